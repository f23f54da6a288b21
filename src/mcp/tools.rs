//! The tools as a model reads them, and their arguments as it sends them.

use rmcp::model::{JsonObject, Tool, ToolAnnotations};
use serde_json::{Value, json};

use crate::conversation::{Change, TaskStatus, parse_id};
use crate::error::{Error, Result};

const SKILL: &str = "Load a skill: instructions for one kind of task.

- When a task matches a skill's description, call this before you start, and follow what it returns.
- Pass the name exactly as it is listed below, or as it was announced in the conversation.
- Do not guess names, and do not load a skill that you have already loaded.";

const CREATE: &str = "Add tasks to your task list.

- Use it for work of three or more steps. Send all the steps in one call, in order.
- Write each item as one short imperative sentence. It starts as pending.
- A batch with a blank item, a repeated item, or one that is already listed adds nothing: correct it and resend the whole batch.
- It returns the whole list, with each task's id.";

const IN_PROGRESS: &str = "Mark a task as the one that you are working on.

- Call it just before you start on the task.
- It returns the whole list.";

const COMPLETED: &str = "Mark a task as done.

- Call it as soon as the task is fully done, and not while part of it still fails.
- It returns the whole list.";

const DELETE: &str = "Remove a task that is no longer needed.

- For a task that is done, use task_completed instead.
- The other tasks keep their ids. It returns the whole list.";

pub fn skill(block: &str) -> Tool {
    let description = format!("{SKILL}\n\n{block}").trim_end().to_owned();
    let name = json!({"type": "string", "description": "The skill's name"});
    Tool::new("skill", description, schema("name", &name))
        .with_annotations(ToolAnnotations::new().read_only(true))
}

pub fn tasks() -> [Tool; 4] {
    let items = json!({"type": "array", "items": {"type": "string"}, "description": "The tasks to add, in order"});
    let id = json!({"type": "integer", "description": "The task's id: 3 for #3"});
    [
        Tool::new("task_create", CREATE, schema("items", &items)),
        Tool::new("task_in_progress", IN_PROGRESS, schema("id", &id)),
        Tool::new("task_completed", COMPLETED, schema("id", &id)),
        Tool::new("task_delete", DELETE, schema("id", &id)),
    ]
}

fn schema(name: &str, argument: &Value) -> JsonObject {
    let parts = [
        ("type", json!("object")),
        ("properties", json!({name: argument})),
        ("required", json!([name])),
    ];
    parts
        .into_iter()
        .map(|(key, value)| (key.to_owned(), value))
        .collect()
}

/// A call to a tool that exists. Bad arguments are an answer for the model, so that it can retry.
pub enum Call {
    Skill(Result<String>),
    Task(Result<Change>),
}

impl Call {
    pub fn parse(tool: &str, arguments: &JsonObject) -> Option<Self> {
        let id = || match arguments.get("id") {
            Some(Value::String(id)) => parse_id(id),
            _ => argument(arguments, "id", "an integer"),
        };
        Some(match tool {
            "skill" => Self::Skill(argument(arguments, "name", "a string")),
            "task_create" => {
                Self::Task(argument(arguments, "items", "an array of strings").map(Change::Create))
            }
            "task_in_progress" => {
                Self::Task(id().map(|id| Change::Mark(id, TaskStatus::InProgress)))
            }
            "task_completed" => Self::Task(id().map(|id| Change::Mark(id, TaskStatus::Completed))),
            "task_delete" => Self::Task(id().map(Change::Delete)),
            _ => return None,
        })
    }
}

fn argument<T: serde::de::DeserializeOwned>(
    arguments: &JsonObject,
    name: &str,
    shape: &str,
) -> Result<T> {
    let value = arguments
        .get(name)
        .and_then(|value| T::deserialize(value).ok());
    value.ok_or_else(|| {
        Error::usage(
            format!("`{name}` must be {shape}"),
            "nothing was done; send the call again",
        )
    })
}
