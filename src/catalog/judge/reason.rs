//! Why a harness does not load a file, and what to do about it.

use std::borrow::Cow;
use std::sync::Arc;

use crate::catalog::find::{FindError, Misplacement};
use crate::document::{Kind, ReadError};
use crate::harness::Quirk;
use crate::harness::plugin::{Plugin, Unshipped};

/// A reason why a file does not load. Each has one message, and one piece of advice.
#[derive(Debug, Clone, thiserror::Error)]
pub enum Reason {
    #[error("{0}")]
    Find(Arc<FindError>),
    #[error("{0}")]
    Read(Arc<ReadError>),
    #[error("{0}")]
    Misplaced(Misplacement),
    #[error("{}", .0.cause())]
    Quirk(Quirk),
    #[error("{}", .0.cause_and_advice().0)]
    Unshipped(Unshipped),
    #[error("that harness has no commands in this format")]
    OtherFormat,
    #[error("`{0}` is not read")]
    OtherFolder(Cow<'static, str>),
    #[error("it reads `{0}` in the working folder only")]
    OutOfReach(&'static str),
    #[error("it does not have the plugin `{}`", .0.name)]
    OtherPlugin(Arc<Plugin>),
    #[error("it is built into `skills`")]
    Builtin,
}

impl From<ReadError> for Reason {
    fn from(error: ReadError) -> Self {
        Self::Read(Arc::new(error))
    }
}

impl Reason {
    pub fn advice(&self, kind: Kind) -> &'static str {
        match self {
            Self::Quirk(quirk) => quirk.advice_for(kind),
            Self::Misplaced(misplacement) => misplacement.advice(),
            Self::Unshipped(unshipped) => unshipped.cause_and_advice().1,
            Self::OutOfReach(_) => Quirk::AboveWorkingFolder.advice(),
            Self::OtherFormat | Self::OtherFolder(_) | Self::Builtin => {
                "put a copy in a folder that it reads"
            }
            Self::OtherPlugin(_) => "install that plugin there",
            Self::Read(error) => match **error {
                ReadError::NotUtf8 { .. } => Quirk::NotUtf8.advice(),
                ReadError::Limit(_) => {
                    "make it smaller, and move the bulk into files that it links to"
                }
                ReadError::Toml { .. } => {
                    "correct the TOML; a string between `'''` needs no escapes"
                }
                ReadError::NoPrompt => "put the instructions in `prompt`, at the top level",
                ReadError::Io(_) => "check its permissions",
            },
            Self::Find(error) => match **error {
                FindError::NotAFile => "replace it with a regular file",
                FindError::Unreadable(_) => "check its permissions",
                FindError::Dangling(_) => "point the link at something that exists, or remove it",
                FindError::TooDeep => "move what it contains further up",
                FindError::Plugin(_) => "correct that file, or install the plugin again",
                FindError::UntrustedLink => "copy the file into the project, or pass `--trust`",
            },
        }
    }

    pub fn is_io_error(&self) -> bool {
        match self {
            Self::Find(error) => matches!(**error, FindError::Unreadable(_)),
            Self::Read(error) => matches!(**error, ReadError::Io(_)),
            _ => false,
        }
    }

    /// Whether it is one of our limits or guards, which says nothing of other programs.
    pub fn is_our_own(&self) -> bool {
        match self {
            Self::Find(error) => matches!(**error, FindError::UntrustedLink | FindError::TooDeep),
            Self::Read(error) => matches!(**error, ReadError::Limit(_)),
            _ => false,
        }
    }
}
