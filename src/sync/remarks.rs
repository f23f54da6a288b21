//! What a plan has to say besides its changes.

use serde::Serialize;

use super::not_synced::NotSynced;

/// Something that is so for one entry in one harness: a reason why it is not synced, or a note.
pub struct InHarness<T> {
    pub name: String,
    pub source: String,
    pub harness: &'static str,
    pub what: T,
}

impl InHarness<NotSynced> {
    /// The source, and the line if there is one.
    pub fn place(&self) -> String {
        match self.what.line {
            Some(line) => format!("{}:{line}", self.source),
            None => self.source.clone(),
        }
    }
}

/// Something in an output's way, which is left as it is.
#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Conflict {
    pub path: String,
    pub reason: String,
}
