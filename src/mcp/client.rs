//! The ways of clients that the server works around, as they were observed.

/// Who is asking, by the name that it gave.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Client {
    ClaudeCode,
    Other,
}

impl Client {
    pub fn named(name: &str) -> Self {
        if name == "claude-code" {
            Self::ClaudeCode
        } else {
            Self::Other
        }
    }

    /// How much of a tool's description is sure to reach the model. That of a parameter is not cut.
    pub fn longest_description(self) -> usize {
        match self {
            Self::ClaudeCode => 2048,
            Self::Other => usize::MAX,
        }
    }

    /// How many arguments a prompt declares. Claude Code deals out a word to each and drops the
    /// rest. Another client may do so too, or may ask a person for each in turn, so it gets fewer.
    pub fn prompt_arguments(self) -> usize {
        match self {
            Self::ClaudeCode => 100,
            Self::Other => 16,
        }
    }
}
