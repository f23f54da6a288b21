//! `skills list`.

mod json;
mod rows;
mod searched;
mod table;

use std::io::IsTerminal;

use super::console::Console;
use super::globals::{Gating, Globals};
use super::hint::suggest_from;
use crate::catalog::Scope;
use crate::gate::Gate;
use crate::harness::Kind;
use crate::listing::{self, Filter};
use crate::util::{Exit, Result, shell_word};

pub use self::rows::{Format, print_rows};

const EXAMPLES: &str = "Examples:
  skills list                         Everything that is installed
  skills list sql --kind skill        Skills whose name or description holds \"sql\"
  skills list --from .                What this repository ships, as plugins or otherwise
  skills list --all --harness codex   What Codex loads, and why it drops the rest";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Keep only entries whose name or description holds WORD, in any case
    word: Option<String>,
    /// Keep only this kind
    #[arg(long)]
    kind: Option<Kind>,
    /// Show skipped, disabled and shadowed files too, with the reason
    #[arg(long)]
    all: bool,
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
        let gate = console
            .with_progress(|| Gate::open(&workspace, self.kind.into(), &activation))
            .leak();
        let filter = Filter {
            word: self.word.as_deref(),
            all: self.all,
        };
        let rows = listing::rows(gate, &filter);
        let format = self.format.unwrap_or_else(Format::for_stdout);
        print_rows(&rows, format, &workspace, console)?;

        if !self.all {
            console.report_left_out(&workspace, &gate.catalog);
        } else if format == Format::Tsv {
            // This format has no column for the reasons.
            for row in rows.iter().filter(|row| !row.entry.is_loaded()) {
                console.note(table::why_left_out(row, &workspace));
            }
        }
        if suggest_from(&workspace, self.kind.is_none().then_some(gate), console) {
            return Ok(Exit::Done);
        }
        if let Some(word) = &self.word
            && rows.is_empty()
        {
            let word = shell_word(word);
            let search = format!("`skills search {word}` looks in their bodies too");
            console.note_with(format!("no name or description holds {word}"), &[search]);
        }
        // Scripts get silence; a person gets told where to put things.
        let is_for_person = format == Format::Table || std::io::stderr().is_terminal();
        if is_for_person
            && gate
                .catalog
                .entries
                .iter()
                .all(|entry| entry.scope == Scope::Builtin)
        {
            console.note_with(
                "nothing is installed; looked in",
                &searched::folders(&workspace, &gate.catalog),
            );
        }
        Ok(Exit::Done)
    }
}
