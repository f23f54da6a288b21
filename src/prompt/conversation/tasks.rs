//! The task list, and the changes that it accepts.

use std::collections::HashSet;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::util::{MAX_NAMED, collapse, first_few, printable};

/// How far a task has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum TaskStatus {
    Pending,
    InProgress,
    Completed,
}

/// One item of the task list.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Task {
    id: u64,
    status: TaskStatus,
    content: String,
}

/// A conversation's task list.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tasks {
    /// The highest id so far, kept so that a deleted task's id is not given out again.
    last_task_id: u64,
    pub tasks: Vec<Task>,
}

/// What a caller asks of the task list.
#[derive(Debug)]
pub enum TaskChange {
    Create(Vec<String>),
    Mark(u64, TaskStatus),
    Delete(u64),
}

/// Parses a task's id, written as `3` or `#3`.
pub fn parse_id(text: &str) -> Result<u64> {
    let digits = text.trim().strip_prefix('#').unwrap_or(text.trim());
    digits.parse().map_err(|_| {
        Error::TaskRejected(format!(
            "there is no task `{text}`; an id looks like 3 or #3"
        ))
    })
}

impl Tasks {
    /// A rejected change leaves the list as it was.
    pub fn apply(&mut self, change: &TaskChange) -> Result<()> {
        match change {
            TaskChange::Create(items) => self.create(items)?,
            TaskChange::Mark(id, status) => {
                let index = self.index_of(*id)?;
                self.tasks[index].status = *status;
            }
            TaskChange::Delete(id) => {
                self.tasks.remove(self.index_of(*id)?);
            }
        }
        Ok(())
    }

    pub(super) fn is_consistent(&self) -> bool {
        self.tasks.is_sorted_by(|a, b| a.id < b.id)
            && self
                .tasks
                .last()
                .is_none_or(|last| last.id <= self.last_task_id)
            && self.last_task_id < u64::MAX / 2
    }

    fn create(&mut self, items: &[String]) -> Result<()> {
        let items: Vec<String> = items
            .iter()
            .map(|item| collapse(item).into_owned())
            .collect();
        if let Some(problem) = self.problem_with(&items) {
            return Err(Error::TaskRejected(format!("{problem}; nothing was added")));
        }
        for content in items {
            self.last_task_id += 1;
            self.tasks.push(Task {
                id: self.last_task_id,
                status: TaskStatus::Pending,
                content,
            });
        }
        Ok(())
    }

    fn problem_with(&self, items: &[String]) -> Option<String> {
        if items.is_empty() {
            return Some("the batch is empty".to_owned());
        }
        let listed: HashSet<&String> = self.tasks.iter().map(|task| &task.content).collect();
        let mut batch = HashSet::new();
        for (index, item) in items.iter().enumerate() {
            if item.is_empty() {
                return Some(format!("item {} is empty", index + 1));
            }
            if listed.contains(item) {
                return Some(format!("`{item}` is already on the list"));
            }
            if !batch.insert(item) {
                return Some(format!("`{item}` appears twice in the batch"));
            }
        }
        None
    }

    fn index_of(&self, id: u64) -> Result<usize> {
        if let Some(index) = self.tasks.iter().position(|task| task.id == id) {
            return Ok(index);
        }
        let known = if self.tasks.is_empty() {
            "the list is empty".to_owned()
        } else {
            let ids = self.tasks.iter().map(|task| format!("#{}", task.id));
            format!("the list has {}", first_few(ids, MAX_NAMED))
        };
        Err(Error::TaskRejected(format!(
            "there is no task #{id}; {known}"
        )))
    }
}

impl fmt::Display for Tasks {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.tasks.is_empty() {
            return f.write_str("<tasks>(empty)</tasks>");
        }
        writeln!(f, "<tasks>")?;
        for Task {
            id,
            status,
            content,
        } in &self.tasks
        {
            let content = quick_xml::escape::partial_escape(printable(content));
            writeln!(f, "- #{id} [{status}] {content}")?;
        }
        f.write_str("</tasks>")
    }
}
