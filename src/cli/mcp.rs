//! `skills mcp`.

use std::sync::Mutex;

use super::console::Console;
use super::globals::Globals;
use crate::agents::mcp::{self, Session};
use crate::error::{Exit, Result};

const EXAMPLES: &str = "Examples:
  skills mcp                                Serve skills as a tool, and commands as prompts
  skills mcp --tasks --conversation demo    Add the task tools, and hide gated skills";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct McpArgs {
    /// Also serve the task tools
    #[arg(long)]
    tasks: bool,
    /// List skills within N tokens, and offer a search for the rest; 0 for no limit
    #[arg(long, value_name = "N", default_value = "4000")]
    budget: usize,
}

impl McpArgs {
    pub fn run(self, globals: &Globals, console: &Console) -> Result<Exit> {
        let workspace = globals.workspace()?;
        let conversation = globals.conversation()?;
        let console = *console;
        let session = Session {
            workspace,
            conversation,
            has_skills: false,
            tasks: self.tasks.then(Mutex::default),
            budget: (self.budget > 0).then_some(self.budget),
            tell: Box::new(move |remark| console.tell([remark])),
        };
        mcp::serve(session)?;
        Ok(Exit::Done)
    }
}
