//! The task list, and the changes that it accepts.

use std::collections::HashSet;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::text::{collapse, first_few, printable};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Pending,
    InProgress,
    Completed,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Task {
    id: u64,
    status: Stage,
    content: String,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tasks {
    /// Kept apart from the list, so that a deleted task's id is not given out again.
    last_task_id: u64,
    pub tasks: Vec<Task>,
}

#[derive(Debug)]
pub enum Change {
    Create(Vec<String>),
    Mark(u64, Stage),
    Delete(u64),
}

/// `3` or `#3`.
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
    pub fn apply(&mut self, change: &Change) -> Result<()> {
        match *change {
            Change::Create(ref items) => self.create(items),
            Change::Mark(id, status) => self.position(id).map(|at| self.tasks[at].status = status),
            Change::Delete(id) => self.position(id).map(|at| drop(self.tasks.remove(at))),
        }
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
        let reject = |why: String| Err(Error::TaskRejected(format!("{why}; nothing was added")));
        let items: Vec<_> = items.iter().map(|item| collapse(item)).collect();
        let listed: HashSet<&str> = self
            .tasks
            .iter()
            .map(|task| task.content.as_str())
            .collect();
        let mut batch = HashSet::new();
        for (index, item) in items.iter().enumerate() {
            if item.is_empty() {
                return reject(format!("item {} is blank", index + 1));
            } else if listed.contains(&**item) {
                return reject(format!("`{item}` is already on the list"));
            } else if !batch.insert(item) {
                return reject(format!("`{item}` stands twice in the batch"));
            }
        }
        if items.is_empty() {
            return reject("the batch is empty".to_owned());
        }
        for item in items {
            self.last_task_id += 1;
            self.tasks.push(Task {
                id: self.last_task_id,
                status: Stage::Pending,
                content: item.into_owned(),
            });
        }
        Ok(())
    }

    fn position(&self, id: u64) -> Result<usize> {
        self.tasks
            .iter()
            .position(|task| task.id == id)
            .ok_or_else(|| {
                let known =
                    match first_few(self.tasks.iter().map(|task| format!("#{}", task.id)), 20) {
                        ids if ids.is_empty() => "the list is empty".to_owned(),
                        ids => format!("the list has {ids}"),
                    };
                Error::TaskRejected(format!("there is no task #{id}; {known}"))
            })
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
            let status = match status {
                Stage::Pending => "pending",
                Stage::InProgress => "in_progress",
                Stage::Completed => "completed",
            };
            let content = printable(content)
                .replace('&', "&amp;")
                .replace('<', "&lt;")
                .replace('>', "&gt;");
            writeln!(f, "- #{id} [{status}] {content}")?;
        }
        f.write_str("</tasks>")
    }
}
