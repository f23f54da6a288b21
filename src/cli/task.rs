//! `skills task` and `skills reset`.

use serde_json::json;

use super::console::{Console, TextOrJson};
use super::globals::Globals;
use crate::error::{Delivery, Error, Exit, Result};
use crate::prompt::conversation::{TaskChange, TaskStatus, Tasks, parse_id};

const EXAMPLES: &str = "Examples:
  export SKILLS_CONVERSATION=demo                    Name the conversation once
  skills task create 'Write tests' 'Update README'   Add two tasks
  skills task in-progress 1                          Start the first";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, subcommand_required = true, arg_required_else_help = true)]
pub struct TaskArgs {
    #[command(subcommand)]
    action: TaskAction,
    /// Output format
    #[arg(long, default_value = "text", global = true)]
    format: TextOrJson,
}

#[derive(clap::Subcommand)]
enum TaskAction {
    /// Add pending tasks. If any item is empty or a duplicate, none is added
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
    #[command(after_help = "Examples:\n  skills task delete 3   Remove task #3")]
    Delete {
        /// 3 or #3
        id: String,
    },
    /// Print the list
    #[command(after_help = "Examples:\n  skills task list --format json   The list, for a script")]
    List,
}

impl TaskArgs {
    pub fn run(self, globals: &Globals, console: &Console) -> Result<Exit> {
        let conversation = globals.required_conversation("task")?;
        let change = match self.action {
            TaskAction::Create { words, items: None } => TaskChange::Create(words),
            TaskAction::Create {
                items: Some(json), ..
            } => TaskChange::Create(parse_items(json, console)?),
            TaskAction::InProgress { id } => {
                TaskChange::Mark(parse_id(&id)?, TaskStatus::InProgress)
            }
            TaskAction::Completed { id } => TaskChange::Mark(parse_id(&id)?, TaskStatus::Completed),
            TaskAction::Delete { id } => TaskChange::Delete(parse_id(&id)?),
            TaskAction::List => {
                print(&conversation.read()?.tasks, self.format, console)?;
                return Ok(Exit::Done);
            }
        };
        conversation.change_tasks(&change, |tasks| print(tasks, self.format, console))?;
        Ok(Exit::Done)
    }
}

fn parse_items(argument: String, console: &Console) -> Result<Vec<String>> {
    let json = if argument == "-" {
        console.read_input()?
    } else {
        argument
    };
    serde_json::from_str(&json).map_err(|error| {
        let problem = format!("--items is not a JSON array of strings: {error}");
        Error::usage(problem, r#"write '["a", "b"]'"#)
    })
}

fn print(list: &Tasks, format: TextOrJson, console: &Console) -> Result<Delivery> {
    match format {
        TextOrJson::Text => console.print(&list.to_string()),
        TextOrJson::Json => console.json(json!({ "tasks": list.tasks })),
    }
}

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  skills reset --conversation demo   What an agent does for /clear"
)]
pub struct ResetArgs {}

impl ResetArgs {
    pub fn run(self, globals: &Globals) -> Result<Exit> {
        globals.required_conversation("reset")?.reset()?;
        Ok(Exit::Done)
    }
}
