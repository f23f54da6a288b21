//! The tools as a model reads them, and their arguments as it sends them.

use rmcp::model::{JsonObject, MetaObject, Tool, ToolAnnotations, object};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::client::Client;
use super::session::Session;
use crate::bundle::BundledFiles;
use crate::catalog::{Entry, Selection};
use crate::error::{Error, Result};
use crate::prompt::conversation::{TaskChange, TaskStatus, parse_id};
use crate::prompt::{self, Block, BlockStyle};
use crate::util::{count, printable};

/// The most that Claude Code lets a tool ask for.
const LONGEST_RESULT: usize = 500_000;
const MAX_FILES_LISTED: usize = 500;

const SKILL: &str = "Load a skill: instructions for one kind of task.

- When a task matches a skill's description, call this before you start, and follow what it returns.
- Pass the name exactly as it is listed below, or as it was announced in the conversation.
- Do not guess names, and do not load a skill that you have already loaded.
- When a skill tells you to read one of its files, call this again with the path as `file`.";

const SEARCH: &str = "Find skills that the `skill` tool has no room to list.

- Call it before you start a task that no listed skill matches. Describe the task in a few words.
- It returns the nearest skills, best first, even if none really fits. Load one with `skill`.";

const CREATE: &str = "Add tasks to your task list.

- Use it for work of three or more steps. Send all the steps in one call, in order.
- Write each item as one short imperative sentence. It starts as pending.
- A batch with an empty item, a repeated item, or one that is already listed adds nothing: correct it and resend the whole batch.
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

pub fn list(session: &Session, client: Client) -> Vec<Tool> {
    let gate = session.gate_at_start(Selection::ForModel);
    let mut tools = Vec::new();
    if gate.catalog.loaded().any(Entry::is_for_model) {
        let block = Block::of(gate.advertised(), &session.style());
        tools.push(skill(&block, client));
        if !block.cut.is_empty() {
            let query = json!({"type": "string", "description": "The task"});
            tools.push(in_view(Tool::new(
                "skill_search",
                SEARCH,
                schema("query", &query),
            )));
        }
    }
    if session.tasks.is_some() {
        tools.extend(tasks());
    }
    tools
}

fn skill(block: &Block, client: Client) -> Tool {
    let mut listing = block.text.clone();
    if !block.cut.is_empty() {
        let how_many = count(block.cut.len(), "more skill");
        listing += &format!("There is no room here for {how_many}; use skill_search.");
    }
    let mut description = format!("{SKILL}\n\n{listing}");
    let mut about_name = "The skill's name".to_owned();
    if description.len() > client.longest_description() {
        description = format!("{SKILL}\n\nThe skills are listed in the description of `name`.");
        about_name = format!("{about_name}.\n\n{listing}");
    }
    let mut schema = schema(
        "name",
        &json!({"type": "string", "description": about_name}),
    );
    schema["properties"]["file"] =
        json!({"type": "string", "description": "One of its files, to read in its place"});
    in_view(Tool::new(
        "skill",
        description.trim_end().to_owned(),
        schema,
    ))
}

/// Claude Code would otherwise show the model the tool's name alone, and cut a long result.
fn in_view(tool: Tool) -> Tool {
    let hints =
        json!({"anthropic/alwaysLoad": true, "anthropic/maxResultSizeChars": LONGEST_RESULT});
    tool.with_annotations(ToolAnnotations::new().read_only(true))
        .with_meta(MetaObject(object(hints)))
}

fn tasks() -> [Tool; 4] {
    let items = json!({"type": "array", "items": {"type": "string"}, "description": "The tasks to add, in order"});
    let id = json!({"type": "integer", "description": "The task's id: 3 for #3"});
    [
        Tool::new("task_create", CREATE, schema("items", &items)),
        Tool::new("task_in_progress", IN_PROGRESS, schema("id", &id)),
        Tool::new("task_completed", COMPLETED, schema("id", &id)),
        Tool::new("task_delete", DELETE, schema("id", &id)),
    ]
    // A tool with no hints counts as dangerous, and `codex exec` then cancels every call.
    .map(|tool| {
        let hints = ToolAnnotations::new()
            .destructive(tool.name == "task_delete")
            .open_world(false);
        tool.with_annotations(hints)
    })
}

fn schema(name: &str, argument: &Value) -> JsonObject {
    object(json!({"type": "object", "properties": {name: argument}, "required": [name]}))
}

/// The blocks of text that answer a call. `None` if there is no such tool.
pub fn call(session: &Session, tool: &str, arguments: &JsonObject) -> Option<Result<Vec<String>>> {
    let change = match tool {
        "skill" => return Some(load(session, arguments)),
        "skill_search" => return Some(search(session, arguments)),
        "task_create" => {
            argument(arguments, "items", "an array of strings").map(TaskChange::Create)
        }
        "task_in_progress" => {
            task_id(arguments).map(|id| TaskChange::Mark(id, TaskStatus::InProgress))
        }
        "task_completed" => {
            task_id(arguments).map(|id| TaskChange::Mark(id, TaskStatus::Completed))
        }
        "task_delete" => task_id(arguments).map(TaskChange::Delete),
        _ => return None,
    };
    let tasks = session.tasks.as_ref()?;
    Some(change.and_then(|change| Ok(vec![session.change_tasks(tasks, &change)?])))
}

fn load(session: &Session, arguments: &JsonObject) -> Result<Vec<String>> {
    let name: String = argument(arguments, "name", "a string")?;
    let file: Option<String> = argument(arguments, "file", "a string")?;
    let workspace = &session.workspace;
    let gate = session.gate_now()?;
    if let Some(file) = file.filter(|file| !file.is_empty()) {
        return Ok(vec![prompt::load_file(workspace, &gate, &name, &file)?]);
    }
    let loaded = prompt::load(workspace, &gate, &name)?;
    let mut texts = vec![loaded.wrapped()];
    texts.extend(file_list(&BundledFiles::through(
        &gate,
        loaded.skill,
        workspace,
    )));
    Ok(texts)
}

fn file_list(files: &BundledFiles) -> Option<String> {
    let paths: Vec<_> = files.paths().map(printable).collect();
    if paths.is_empty() {
        return None;
    }
    let (shown, others) = paths.split_at(paths.len().min(MAX_FILES_LISTED));
    let mut list = format!(
        "This skill has these files. To read one, pass it as `file`.\n{}",
        shown.join("\n")
    );
    if !others.is_empty() {
        list += &format!("\nand {} more", others.len());
    }
    Some(list)
}

fn search(session: &Session, arguments: &JsonObject) -> Result<Vec<String>> {
    let query: String = argument(arguments, "query", "a string")?;
    let gate = session.gate_now()?;
    // The session's budget is not used, since it may be too small for the very skill that was cut.
    let block = Block::for_request(&gate, &query, None, &BlockStyle::default());
    if block.listed.is_empty() {
        return Ok(vec!["No skill has any of those words.".to_owned()]);
    }
    Ok(vec![block.text.trim_end().to_owned()])
}

fn task_id(arguments: &JsonObject) -> Result<u64> {
    match arguments.get("id") {
        Some(Value::String(id)) => parse_id(id),
        _ => argument(arguments, "id", "an integer"),
    }
}

fn argument<T: DeserializeOwned>(arguments: &JsonObject, name: &str, shape: &str) -> Result<T> {
    let value = arguments.get(name).unwrap_or(&Value::Null);
    T::deserialize(value).map_err(|_| {
        let help = "nothing was done; send the call again";
        Error::usage(format!("`{name}` must be {shape}"), help)
    })
}

/// An error and its help, for a client.
pub fn in_full(error: &Error) -> String {
    let mut lines = vec![error.to_string()];
    match error {
        // Their usual help names a subcommand, which a model cannot run and which shows gated skills.
        Error::UnknownName { near, .. } | Error::UnknownFile { near, .. } if near.is_empty() => {}
        _ => lines.extend(error.help()),
    }
    lines.join("\n")
}
