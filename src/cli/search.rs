//! `skills search`.

use std::num::NonZeroUsize;

use super::console::Console;
use super::globals::{Gating, Globals};
use super::hint::suggest_from;
use super::list::{Format, print_rows};
use crate::gate::Gate;
use crate::harness::Kind;
use crate::listing;
use crate::search::USUAL_LIMIT;
use crate::util::{Exit, Result};

const EXAMPLES: &str = "Examples:
  skills search open a pull request          The ten entries that fit best
  skills search --from . --limit 3 testing   The best three that this repository ships";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// What you want done, in your own words
    #[arg(value_name = "WORD", required = true)]
    words: Vec<String>,
    /// Keep only this kind
    #[arg(long)]
    kind: Option<Kind>,
    /// Show at most N [default: 10]
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroUsize>,
    /// How to print them [default: table on a terminal, else tsv]
    #[arg(long)]
    format: Option<Format>,
    #[command(flatten)]
    gating: Gating,
}

impl Args {
    pub fn run(self, globals: &Globals, console: &Console) -> Result<Exit> {
        let workspace = globals.workspace()?;
        let activation = self.gating.in_conversation(globals)?;
        let limit = self.limit.map_or(USUAL_LIMIT, NonZeroUsize::get);
        let (gate, rows) = console.with_progress(|| {
            let gate = Gate::open(&workspace, self.kind.into(), &activation).leak();
            (gate, listing::best_rows(gate, &self.words.join(" "), limit))
        });
        console.report_left_out(&workspace, &gate.catalog);
        if rows.is_empty() {
            console.note("no entry has any of those words");
            suggest_from(&workspace, self.kind.is_none().then_some(gate), console);
            return Ok(Exit::No);
        }
        let format = self.format.unwrap_or_else(Format::for_stdout);
        print_rows(&rows, format, &workspace, console)?;
        Ok(Exit::Done)
    }
}
