//! What a person asked `expand` for.

use super::shell::{ShellMode, ShellOptions};
use crate::catalog::Selection;
use crate::document::Kind;
use crate::harness::Missing;

/// A name, the typed words, and the options of `expand`.
#[derive(Debug, Default)]
pub struct ExpandRequest {
    /// The name as it was typed, perhaps with a `/` before it.
    pub name: String,
    pub words: Vec<String>,
    pub kind: Option<Kind>,
    pub keep_words: bool,
    pub in_code: bool,
    pub missing: Option<Missing>,
    pub accept_tools: bool,
    pub shell: ShellOptions,
    pub defaults: PersonalDefaults,
    pub attach: Attach,
    /// Text to append last. Nothing in it is filled in.
    pub input: Option<String>,
    pub wrap: bool,
}

/// What a person's environment asks for, where no option does. It applies to trusted entries only.
#[derive(Debug, Default)]
pub struct PersonalDefaults {
    pub shell: Option<ShellMode>,
    pub accept_tools: bool,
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

impl ExpandRequest {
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
