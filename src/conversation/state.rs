//! A conversation's state, and the versioned JSON that it is stored as.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::tasks::Tasks;

const VERSION: u64 = 1;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    /// The names of the gated skills that are in play.
    pub activated: BTreeSet<String>,
    #[serde(flatten)]
    pub tasks: Tasks,
}

#[derive(Debug, thiserror::Error)]
pub enum FormatError {
    #[error("the conversation's state is damaged: {0}")]
    Damaged(String),
    #[error("the state is in format {0}, newer than {VERSION}")]
    Newer(u64),
}

#[derive(Serialize)]
struct Stored<'a> {
    version: u64,
    /// For a person who looks into the folder; the file's name is a hash.
    conversation: &'a str,
    #[serde(flatten)]
    state: &'a State,
}

#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

impl State {
    pub fn from_json(json: &[u8]) -> Result<Self, FormatError> {
        match serde_json::from_slice::<Versioned>(json)?.version {
            0 => return Err(FormatError::Damaged("there is no version 0".to_owned())),
            VERSION => {}
            newer => return Err(FormatError::Newer(newer)),
        }
        let state: Self = serde_json::from_slice(json)?;
        if !state.tasks.is_consistent() {
            return Err(FormatError::Damaged(
                "its task ids are out of order".to_owned(),
            ));
        }
        Ok(state)
    }

    pub fn to_json(&self, conversation: &str) -> serde_json::Result<String> {
        let stored = Stored {
            version: VERSION,
            conversation,
            state: self,
        };
        Ok(serde_json::to_string_pretty(&stored)? + "\n")
    }
}

impl From<serde_json::Error> for FormatError {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}
