//! `skills doctor`.

use std::path::Path;

use super::console::{Console, TextOrJson, terminal_width};
use super::globals::Globals;
use crate::doctor::{CheckupRequest, examine};
use crate::error::{Exit, Result};

const EXAMPLES: &str = "Examples:
  skills doctor                  What does not reach the model, and what the rest costs
  skills doctor pdf              Why pdf does not load somewhere, and how to fix that
  skills doctor --harness codex  One harness alone
  skills doctor --format json    The same facts, for a script";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct DoctorArgs {
    /// Give the details of this entry
    pub name: Option<String>,
    /// Show every harness, not only those in use
    #[arg(long)]
    all: bool,
    /// Size the budgets for a model with N tokens of context [default: each harness's default model]
    #[arg(long, value_name = "N")]
    context_window: Option<usize>,
    /// Output format
    #[arg(long, default_value = "text")]
    format: TextOrJson,
}

impl DoctorArgs {
    pub fn run(self, globals: &Globals, console: &Console) -> Result<Exit> {
        let workspace = globals.workspace_in(Path::new("."))?;
        let request = CheckupRequest {
            name: self.name.as_deref(),
            harnesses: &globals.harnesses,
            all: self.all,
            is_for_json: self.format == TextOrJson::Json,

            window: self.context_window,
        };
        let checkup = console.with_progress(|| examine(&workspace, &request))?;
        console.tell(checkup.remarks.clone());
        match self.format {
            TextOrJson::Json => console.json(checkup)?,
            TextOrJson::Text => console.print_styled(&checkup.to_text(terminal_width()))?,
        };
        Ok(Exit::of(!checkup.has_skipped()))
    }
}
