//! `skills task` and `skills reset`.

use serde_json::json;

use super::globals::Globals;
use super::{Console, Status, TextOrJson};
use crate::conversation::{Change, Stage, parse_id};
use crate::error::{Error, Result};

const EXAMPLES: &str = "Examples:
  export SKILLS_CONVERSATION=demo                    Name the conversation once
  skills task create 'Write tests' 'Update README'   Add two tasks
  skills task in-progress 1                          Start the first";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, subcommand_required = true, arg_required_else_help = true)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
    /// How to print the list
    #[arg(long, default_value = "text", global = true)]
    format: TextOrJson,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Add pending tasks. If any item is blank or a duplicate, none is added
    #[command(after_help = "Examples:\n  skills task create 'Write tests'   Add one task")]
    Create {
        /// One task each
        #[arg(value_name = "ITEM")]
        words: Vec<String>,
        /// A JSON array of strings, or - to read one from standard input
        #[arg(long, value_name = "JSON", conflicts_with = "words")]
        items: Option<String>,
    },
    /// Mark a task as being worked on
    #[command(after_help = "Examples:\n  skills task in-progress 3   Start task #3")]
    InProgress {
        /// 3 or #3
        id: String,
    },
    /// Mark a task as done
    #[command(after_help = "Examples:\n  skills task completed 3   Finish task #3")]
    Completed {
        /// 3 or #3
        id: String,
    },
    /// Take a task off the list
    #[command(after_help = "Examples:\n  skills task delete 3   Drop task #3")]
    Delete {
        /// 3 or #3
        id: String,
    },
    /// Print the list
    #[command(after_help = "Examples:\n  skills task list --format json   The list, for a script")]
    List,
}

impl Args {
    pub fn run(self, globals: &Globals, console: &Console) -> Result<Status> {
        let conversation = globals.required_conversation("task")?;
        let change = match self.action {
            Action::Create { words, items: None } => Some(Change::Create(words)),
            Action::Create {
                items: Some(json), ..
            } => {
                let json = if json == "-" {
                    console.read_input()?
                } else {
                    json
                };
                let invalid = |error| {
                    Error::usage(
                        format!("--items is not a JSON array of strings: {error}"),
                        r#"write '["a", "b"]'"#,
                    )
                };
                Some(Change::Create(
                    serde_json::from_str(&json).map_err(invalid)?,
                ))
            }
            Action::InProgress { id } => Some(Change::Mark(parse_id(&id)?, Stage::InProgress)),
            Action::Completed { id } => Some(Change::Mark(parse_id(&id)?, Stage::Completed)),
            Action::Delete { id } => Some(Change::Delete(parse_id(&id)?)),
            Action::List => None,
        };
        let list = match change {
            Some(change) => conversation.change_tasks(&change)?,
            None => conversation.read()?.tasks,
        };
        match self.format {
            TextOrJson::Text => console.print(&list.to_string()),
            TextOrJson::Json => console.json(json!({"tasks": list.tasks})),
        }?;
        Ok(Status::Done)
    }
}

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  skills reset --conversation demo   What a host does for /clear"
)]
pub struct ResetArgs {}

impl ResetArgs {
    pub fn run(self, globals: &Globals) -> Result<Status> {
        globals
            .required_conversation("reset")?
            .reset()
            .map(|()| Status::Done)
    }
}
