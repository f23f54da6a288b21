//! What a person asked `expand` for.

use super::shell::Shell;
use crate::catalog::Selection;
use crate::harness::{Kind, Missing};

#[derive(Debug, Default)]
pub struct Request {
    /// As typed, perhaps with a `/` before it.
    pub name: String,
    pub words: Vec<String>,
    pub kind: Option<Kind>,
    pub keep_words: bool,
    pub in_code: bool,
    pub missing: Option<Missing>,
    pub accept_tools: bool,
    pub shell: Shell,
    pub attach: Attach,
    /// Appended last, unscanned.
    pub input: Option<String>,
    pub wrap: bool,
}

/// What to do about the files that the body or the words name.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum Attach {
    #[default]
    Nothing,
    /// Find them, so that a person can be told, and leave the message as it is.
    FindOnly,
    Append,
}

impl Request {
    pub fn bare_name(&self) -> &str {
        self.name.strip_prefix('/').unwrap_or(&self.name)
    }

    /// The part of the catalog that decides what this names.
    pub fn selection(&self) -> Selection<'_> {
        Selection::Named {
            name: self.bare_name(),
            kind: self.kind,
        }
    }
}
