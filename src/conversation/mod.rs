//! What a host keeps for one conversation: the skills that have fired, and the task list.

mod state;
mod store;
mod tasks;

use crate::gate::Fired;
use crate::util::Result;

pub use self::store::{Conversation, Update};
pub use self::tasks::{Change, TaskStatus, Tasks, parse_id};

impl Conversation {
    /// Records `fired`, and leaves in it those that had not fired before. `None` if none is new.
    pub fn record(&self, fired: &mut Vec<Fired>) -> Result<Option<Update>> {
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

    pub fn change_tasks(&self, change: &Change) -> Result<Update> {
        self.update(|state| state.tasks.apply(change))
    }
}
