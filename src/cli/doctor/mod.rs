//! `skills doctor`.

mod grid;
mod json;
mod overview;
mod problems;
mod screen;
mod story;

use self::screen::Screen;
use super::console::{Console, TextOrJson, terminal_width};
use super::globals::Globals;
use crate::catalog::Entry;
use crate::doctor;
use crate::harness::{DEFAULT, Evidence, Harness};
use crate::util::{Exit, Result};

const EXAMPLES: &str = "Examples:
  skills doctor                  Every skill against every harness
  skills doctor pdf              Why pdf does not load somewhere, and what would mend that
  skills doctor --harness codex  One harness alone
  skills doctor --format json    The same facts, for a script";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Tell this entry's whole story
    pub name: Option<String>,
    /// How to print the report
    #[arg(long, default_value = "text")]
    format: TextOrJson,
}

impl Args {
    pub fn run(self, globals: &Globals, console: &Console) -> Result<Exit> {
        let mut workspace = globals.workspace()?;
        let mut harnesses: Vec<&Harness> = Harness::programs().collect();
        if workspace.harness.evidence != Evidence::Design {
            harnesses = vec![workspace.harness];
            workspace.harness = &DEFAULT;
        }
        let name = self.name.as_deref();
        let report = console.with_progress(|| doctor::examine(&workspace, name))?;
        // The run ends once it has printed, and freeing a large report takes time.
        let report = &*Box::leak(Box::new(report));
        let screen = Screen {
            report,
            workspace: &workspace,
            harnesses,
            width: terminal_width(),
        };
        let concerned: Vec<&Entry> = match name {
            Some(_) => report.diagnoses.iter().map(|it| &it.entry).collect(),
            None => report.rest.entries.iter().collect(),
        };
        match (self.format, name) {
            (TextOrJson::Json, _) => console.json(json::report(&screen, &concerned, name))?,
            (TextOrJson::Text, Some(_)) => console.print_styled(&story::tell(&screen))?,
            (TextOrJson::Text, None) => console.print_styled(&overview::show(&screen))?,
        };
        let is_any_skipped = concerned.iter().any(|entry| entry.is_skipped());
        Ok(if is_any_skipped { Exit::No } else { Exit::Done })
    }
}
