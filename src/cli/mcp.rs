//! `skills mcp`.

use super::console::Console;
use super::globals::Globals;
use crate::catalog::Selection;
use crate::error::{Result, Status};
use crate::gate::{Activation, Gate};
use crate::mcp::{self, Server};

const EXAMPLES: &str = "Examples:
  skills mcp                                Serve skills as a tool, and commands as prompts
  skills mcp --tasks --conversation demo    Add the task tools, and hold the gate";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Also serve the task tools
    #[arg(long)]
    tasks: bool,
}

impl Args {
    pub fn run(self, globals: &Globals, console: &Console) -> Result<Status> {
        let workspace = globals.workspace()?;
        let conversation = globals.conversation()?;
        let gate = Gate::open(&workspace, Selection::All, &Activation::default());
        console.report_left_out(&workspace, &gate.catalog);
        drop(gate);
        if conversation.is_none() {
            console.note(
                "with no conversation nothing could open a gate, so every skill is advertised",
            );
        }
        mcp::serve(Server::new(workspace, conversation, self.tasks))?;
        Ok(Status::Done)
    }
}
