//! Why a file cannot be used, and what to do about it.

use super::classify::Misplacement;
use crate::document::ReadError;
use crate::harness::Quirk;

pub const MAX_DEPTH: usize = 32;

#[derive(Debug, Clone, thiserror::Error)]
pub enum WalkError {
    #[error("the folder cannot be read: {0}")]
    Unreadable(String),
    #[error("it is a link that leads nowhere: {0}")]
    Dangling(String),
    #[error("the folder is deeper than the limit of {MAX_DEPTH}")]
    TooDeep,
    /// A plugin's record or manifest cannot be used.
    #[error("{0}")]
    Plugin(String),
}

impl WalkError {
    pub fn plugin_problem(&self) -> Option<&str> {
        match self {
            Self::Plugin(cause) => Some(cause),
            _ => None,
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum SkipReason {
    #[error(transparent)]
    Walk(#[from] WalkError),
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("it is a link to a file that an untrusted project may not read")]
    UntrustedLink,
    #[error(transparent)]
    Misplaced(#[from] Misplacement),
    #[error("{}", .0.cause())]
    Quirk(Quirk),
}

impl SkipReason {
    pub fn advice(&self) -> &'static str {
        match self {
            Self::Quirk(quirk) => quirk.advice(),
            Self::Misplaced(misplacement) => misplacement.advice(),
            Self::Read(ReadError::NotUtf8 { .. }) => Quirk::NotUtf8.advice(),
            Self::Read(ReadError::Limit(_)) => {
                "make it smaller, and move the bulk into files that it links to"
            }
            Self::Read(ReadError::Toml { .. }) => {
                "correct the TOML; a string between `'''` needs no escapes"
            }
            Self::Read(ReadError::NoPrompt) => "put the instructions in `prompt`, at the top level",
            Self::Read(ReadError::NotAFile) => "replace it with a regular file",
            Self::Read(ReadError::Io(_)) | Self::Walk(WalkError::Unreadable(_)) => {
                "check its permissions"
            }
            Self::Walk(WalkError::Dangling(_)) => {
                "point the link at something that exists, or remove it"
            }
            Self::Walk(WalkError::TooDeep) => "move what it holds further up",
            Self::Walk(WalkError::Plugin(_)) => "correct that file, or install the plugin again",
            Self::UntrustedLink => "copy the file into the project, or pass `--trust`",
        }
    }

    /// Whether it is one of our limits or guards, which says nothing of other programs.
    pub fn is_our_own(&self) -> bool {
        matches!(
            self,
            Self::UntrustedLink | Self::Read(ReadError::Limit(_)) | Self::Walk(WalkError::TooDeep)
        )
    }
}
