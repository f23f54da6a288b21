//! The ways in which an entry's file can be written.

/// The syntax of an entry's file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Format {
    Markdown,
    /// VS Code's `*.prompt.md`, which is Markdown too.
    PromptFile,
    /// Gemini CLI's commands.
    Toml,
}

impl Format {
    pub fn suffix(self) -> &'static str {
        match self {
            Self::Markdown => ".md",
            Self::PromptFile => ".prompt.md",
            Self::Toml => ".toml",
        }
    }
}
