//! `skills sync`.

use clap::builder::PossibleValuesParser;

use super::console::{Console, TextOrJson, terminal_width};
use super::globals::{Globals, harness_value};
use crate::error::{Exit, Result};
use crate::harness::Harness;
use crate::sync::{self, Method, SyncMode, SyncRequest};

const EXAMPLES: &str = "Examples:
  skills sync --to claude-code,codex,gemini  Make the project's skills and commands load in all three
  skills sync --check                        In CI: fail if a run would change anything
  skills sync --user --to pi                 The same for the home folder";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct SyncArgs {
    /// The harnesses to sync to [default: `[sync] to` in .skills.toml, else as before]
    #[arg(long, value_name = "HARNESS", value_delimiter = ',', value_parser = PossibleValuesParser::new(Harness::programs().map(|it| harness_value(it.name))))]
    to: Vec<String>,
    /// Sync the home folder, not the project
    #[arg(long)]
    user: bool,
    /// Write nothing; print what would change, and fail if anything would
    #[arg(long)]
    check: bool,
    /// Copy skills [default: `[sync] copy`, else as before]
    #[arg(long, conflicts_with = "link")]
    copy: bool,
    /// Link skills
    #[arg(long)]
    link: bool,
    /// Take over the identical copies and links that you made by hand
    #[arg(long)]
    adopt: bool,
    /// Remove what was written for harnesses that are not named
    #[arg(long)]
    prune: bool,
    /// Fail on warnings too, such as an entry that is not synced
    #[arg(long)]
    strict: bool,
    /// Output format
    #[arg(long, default_value = "text")]
    format: TextOrJson,
}

impl SyncArgs {
    pub fn run(self, globals: &Globals, console: &Console) -> Result<Exit> {
        let workspace = globals.workspace()?;
        let request = SyncRequest {
            to: self.to,
            user: self.user,
            method: self
                .copy
                .then_some(Method::Copy)
                .or(self.link.then_some(Method::Link)),
            adopt: self.adopt,
            prune: self.prune,
            strict: self.strict,
            mode: if self.check {
                SyncMode::Check
            } else {
                SyncMode::Apply
            },
        };
        let plan = console.with_progress(|| sync::sync(&workspace, &request))?;
        if self.format == TextOrJson::Json {
            console.json(plan.to_json())?;
        } else {
            console.print_styled(&plan.to_text(request.mode, terminal_width()))?;
            console.tell(plan.remarks());
        }
        Ok(console.finish(&plan.failures, Exit::of(plan.passes(&request))))
    }
}
