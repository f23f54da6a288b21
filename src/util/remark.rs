//! What a job has to say besides its result. `cli` prints it on standard error.

/// A warning or a note.
#[derive(Debug, Clone)]
pub struct Remark {
    pub level: Level,
    pub message: String,
    /// More lines, below the message.
    pub details: Vec<String>,
}

/// How much a [`Remark`] matters.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Level {
    Warning,
    Note,
    /// A note for a person at a terminal. A log is better without it.
    Hint,
}

impl Remark {
    pub fn warning(message: impl Into<String>) -> Self {
        Self {
            level: Level::Warning,
            message: message.into(),
            details: Vec::new(),
        }
    }

    pub fn note(message: impl Into<String>) -> Self {
        Self {
            level: Level::Note,
            ..Self::warning(message)
        }
    }

    pub fn hint(message: impl Into<String>) -> Self {
        Self {
            level: Level::Hint,
            ..Self::warning(message)
        }
    }

    pub fn with(mut self, detail: impl Into<String>) -> Self {
        self.details.push(detail.into());
        self
    }
}
