//! What a plan has to say besides its changes.

use serde::Serialize;

use super::not_synced::NotSynced;

/// An entry that is not synced to one harness.
pub struct Unsynced {
    pub name: String,
    pub source: String,
    pub harness: &'static str,
    pub why: NotSynced,
}

impl Unsynced {
    /// The source, and the line if there is one.
    pub fn place(&self) -> String {
        match self.why.line {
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

/// Something that is different about an entry in one harness.
pub struct SyncNote {
    pub harness: &'static str,
    /// What is so in that harness, as a clause.
    pub text: String,
    /// The entry that it is about.
    pub name: String,
}
