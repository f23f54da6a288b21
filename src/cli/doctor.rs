//! `skills doctor`.

use super::console::{Console, TextOrJson, terminal_width};
use super::globals::Globals;
use crate::doctor::examine;
use crate::util::{Exit, Result};

const EXAMPLES: &str = "Examples:
  skills doctor                  Every skill against every harness
  skills doctor pdf              Why pdf does not load somewhere, and what would mend that
  skills doctor --harness codex  One harness alone
  skills doctor --format json    The same facts, for a script";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct DoctorArgs {
    /// Tell this entry's whole story
    pub name: Option<String>,
    /// How to print the report
    #[arg(long, default_value = "text")]
    format: TextOrJson,
}

impl DoctorArgs {
    pub fn run(self, globals: &Globals, console: &Console) -> Result<Exit> {
        let workspace = globals.workspace()?;
        let checkup = console.with_progress(|| examine(&workspace, self.name.as_deref()))?;
        match self.format {
            TextOrJson::Json => console.json(checkup)?,
            TextOrJson::Text => console.print_styled(&checkup.to_text(terminal_width()))?,
        };
        Ok(Exit::of(!checkup.has_skipped()))
    }
}
