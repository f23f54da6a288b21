//! What a host keeps for one conversation: the skills that have fired, and the task list.

mod state;
mod store;
mod tasks;

use crate::gate::ActivatedSkill;
use crate::util::Result;

pub use self::store::{Conversation, Update};
pub use self::tasks::{TaskChange, TaskStatus, Tasks, parse_id};

impl Conversation {
    /// Records `fired`, and leaves in it those that had not fired before. `None` if none is new.
    pub fn record(&self, fired: &mut Vec<ActivatedSkill>) -> Result<Option<Update>> {
        // Most touches fire nothing new, and need no lock.
        let known = self.read()?.activated;
        fired.retain(|fired| !known.contains(&fired.skill.name));
        if fired.is_empty() {
            return Ok(None);
        }
        let update = self.update(|state| {
            fired.retain(|fired| state.activated.insert(fired.skill.name.clone()));
            Ok(())
        })?;
        Ok(Some(update))
    }

    /// Has `deliver` report the list after the change. If that fails the change is undone, since a caller
    /// that is told of a failure will try again.
    pub fn change_tasks<T>(
        &self,
        change: &TaskChange,
        deliver: impl FnOnce(&Tasks) -> Result<T>,
    ) -> Result<T> {
        let update = self.update(|state| state.tasks.apply(change))?;
        deliver(&update.state.tasks).or_else(|error| update.take_back().and(Err(error)))
    }
}
