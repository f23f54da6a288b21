//! `skills search`.

use std::num::NonZeroUsize;

use super::console::Console;
use super::globals::{Gating, Globals};
use super::list::{RowFormat, print_rows};
use crate::catalog::Extent;
use crate::catalog::search::USUAL_LIMIT;
use crate::document::Kind;
use crate::error::{Exit, Result};
use crate::list::{ListRequest, search};

const EXAMPLES: &str = "Examples:
  skills search open a pull request          The ten entries that fit best
  skills search --from . --limit 3 testing   The best three that this repository ships";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct SearchArgs {
    /// What you want done, in your own words
    #[arg(value_name = "WORD", required = true)]
    words: Vec<String>,
    /// Keep only this kind
    #[arg(long)]
    kind: Option<Kind>,
    /// Rank only what a model sees before it loads a skill: its name and description
    #[arg(long)]
    listing: bool,
    /// Show at most N [default: 10]
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroUsize>,
    /// Output format [default: table on a terminal, else tsv]
    #[arg(long)]
    format: Option<RowFormat>,
    #[command(flatten)]
    gating: Gating,
}

impl SearchArgs {
    pub fn run(self, globals: &Globals, console: &Console) -> Result<Exit> {
        let workspace = globals.workspace()?;
        let words = self.words.join(" ");
        let request = ListRequest {
            kind: self.kind,
            activation: self.gating.in_conversation(globals)?,
            text: Some(&words),
            all: false,
        };
        let limit = self.limit.map_or(USUAL_LIMIT, NonZeroUsize::get);
        let extent = if self.listing {
            Extent::Header
        } else {
            Extent::Whole
        };
        let listing = console.with_progress(|| search(&workspace, &request, limit, extent));
        console.tell(listing.remarks);
        if listing.rows.is_empty() {
            return Ok(Exit::No);
        }
        print_rows(&listing.rows, self.format, &workspace, console)?;
        Ok(Exit::Done)
    }
}
