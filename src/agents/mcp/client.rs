//! The ways of clients that the server works around, as they were observed.

/// Who is asking, by the name that it gave.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Client {
    ClaudeCode,
    /// It fills only a prompt's required arguments.
    Gemini,
    /// It never sends the typed words, hides errors, and takes a prompt's answer for one of its own commands.
    Opencode,
    Other,
}

impl Client {
    pub fn named(name: &str) -> Self {
        match name {
            "claude-code" => Self::ClaudeCode,
            "gemini-cli-mcp-client" => Self::Gemini,
            "opencode" => Self::Opencode,
            _ => Self::Other,
        }
    }

    /// How much of a tool's description is sure to reach the model. That of a parameter is not cut.
    pub fn longest_description(self) -> usize {
        if self == Self::ClaudeCode {
            2048
        } else {
            usize::MAX
        }
    }

    /// How many arguments a prompt declares. Claude Code deals out a word to each and loses the
    /// rest. An unknown client may do so too, or may ask a person for each in turn, so it gets fewer.
    pub fn prompt_arguments(self) -> usize {
        match self {
            Self::ClaudeCode => 100,
            Self::Gemini | Self::Opencode => 1,
            Self::Other => 16,
        }
    }
}
