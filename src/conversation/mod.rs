//! What a host keeps for one conversation: the skills that have fired, and the task list.

mod store;
mod tasks;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

pub use store::Conversation;
pub use tasks::{Change, Stage, Tasks, parse_id};

use crate::error::Result;
use crate::gate::Fired;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    /// The names of the gated skills that are in play.
    pub activated: BTreeSet<String>,
    #[serde(flatten)]
    pub tasks: Tasks,
}

impl Conversation {
    /// Records `fired`, and returns those that had not fired before.
    pub fn record<'a>(&self, mut fired: Vec<Fired<'a>>) -> Result<Vec<Fired<'a>>> {
        // Most touches fire nothing new, and need no lock.
        let known = self.read()?.activated;
        fired.retain(|fired| !known.contains(&fired.skill.name));
        if !fired.is_empty() {
            self.update(|state| {
                fired.retain(|fired| state.activated.insert(fired.skill.name.clone()));
                Ok(())
            })?;
        }
        Ok(fired)
    }

    /// Returns the list as it stands after `change`.
    pub fn change_tasks(&self, change: &Change) -> Result<Tasks> {
        Ok(self.update(|state| state.tasks.apply(change))?.tasks)
    }
}
