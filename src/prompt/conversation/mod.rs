//! What is kept for one conversation: the skills that have matched, and the task list.

mod state;
mod store;
mod tasks;

use crate::error::Result;
use crate::gate::ActivatedSkill;

pub use self::store::{Conversation, Update};
pub use self::tasks::{TaskChange, TaskStatus, Tasks, parse_id};

impl Conversation {
    /// Records `matched`, and leaves in it those that had not matched before. `None` if none is new.
    pub fn record(&self, matched: &mut Vec<ActivatedSkill>) -> Result<Option<Update>> {
        // Most touches match nothing new, and need no lock.
        let known = self.read()?.activated;
        matched.retain(|matched| !known.contains(&matched.skill.name));
        if matched.is_empty() {
            return Ok(None);
        }
        let update = self.update(|state| {
            matched.retain(|matched| state.activated.insert(matched.skill.name.clone()));
            Ok(())
        })?;
        Ok(Some(update))
    }

    /// Makes the change, and passes the new list to `deliver`. If that fails the change is undone,
    /// since the caller will try again.
    pub fn change_tasks<T>(
        &self,
        change: &TaskChange,
        deliver: impl FnOnce(&Tasks) -> Result<T>,
    ) -> Result<T> {
        let update = self.update(|state| state.tasks.apply(change))?;
        deliver(&update.state.tasks).or_else(|error| update.take_back().and(Err(error)))
    }
}
