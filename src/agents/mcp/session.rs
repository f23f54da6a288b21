//! What a server has to go on. Nothing is kept between requests but a task list that has no conversation to live in.

use std::sync::{Mutex, PoisonError};

use crate::catalog::{Selection, Workspace};
use crate::error::Result;
use crate::gate::{Activation, Gate};
use crate::prompt::BlockStyle;
use crate::prompt::conversation::{Conversation, TaskChange, Tasks};
use crate::util::Remark;

/// One run of the server.
pub struct Session {
    pub workspace: Workspace,
    pub conversation: Option<Conversation>,
    /// The task list, or `None` without `--tasks`.
    pub tasks: Option<Mutex<Tasks>>,
    /// Whether the model could ever load a skill. `serve` finds that out.
    pub has_skills: bool,
    /// The budget for the block of skills, in tokens.
    pub budget: Option<usize>,
    /// Tells whoever runs the server.
    pub tell: Box<dyn Fn(Remark) + Send + Sync>,
}

impl Session {
    /// What is active before any file is touched.
    pub(super) fn gate_at_start(&self, selection: Selection) -> Gate {
        Gate::open(&self.workspace, selection, &self.activation_at_start())
    }

    /// The skills that are active by now.
    pub(super) fn gate_now(&self) -> Result<Gate> {
        let mut activation = self.activation_at_start();
        if let Some(conversation) = &self.conversation {
            activation.recorded = conversation.read()?.activated;
        }
        Ok(Gate::open(
            &self.workspace,
            Selection::ForModel,
            &activation,
        ))
    }

    fn activation_at_start(&self) -> Activation {
        Activation {
            no_gate: self.conversation.is_none(),
            ..Activation::default()
        }
    }

    pub(super) fn style(&self) -> BlockStyle {
        BlockStyle {
            budget: self.budget,
            ..BlockStyle::default()
        }
    }

    /// The whole list, after the change.
    pub(super) fn change_tasks(
        &self,
        in_memory: &Mutex<Tasks>,
        change: &TaskChange,
    ) -> Result<String> {
        if let Some(conversation) = &self.conversation {
            return conversation.change_tasks(change, |tasks| Ok(tasks.to_string()));
        }
        let mut tasks = in_memory.lock().unwrap_or_else(PoisonError::into_inner);
        tasks.apply(change)?;
        Ok(tasks.to_string())
    }
}
