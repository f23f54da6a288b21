//! What a plan has to say besides its changes.

use serde::Serialize;

use super::hold::Hold;

pub struct Held {
    pub name: String,
    pub source: String,
    pub harness: &'static str,
    pub hold: Hold,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Conflict {
    pub path: String,
    pub reason: String,
}

pub struct Note {
    pub harness: &'static str,
    /// What is so in that harness, as a clause.
    pub text: String,
    /// The entry that it is about.
    pub name: String,
}
