//! A conversation's state, and the versioned JSON that it is stored as.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::tasks::Tasks;
use crate::versioned::Versioned;

/// What one conversation has gathered.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ConversationState {
    /// The names of the gated skills that are active.
    pub activated: BTreeSet<String>,
    #[serde(flatten)]
    pub tasks: Tasks,
}

/// A [`ConversationState`] as it is stored.
#[derive(Serialize, Deserialize)]
pub struct StateFile {
    pub version: u32,
    /// The conversation's id, for a person who looks into the folder. The file's name is only a
    /// hash.
    #[serde(default)]
    pub conversation: String,
    #[serde(flatten)]
    pub state: ConversationState,
}

impl Versioned for StateFile {
    const VERSION: u32 = 1;
    const HELP: &'static str = "`skills reset` clears it";

    fn version(&self) -> u32 {
        self.version
    }
}
