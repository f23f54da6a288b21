//! `skills list`.

use std::io::{self, IsTerminal};

use super::console::{Console, terminal_width};
use super::globals::{Gating, Globals};
use crate::catalog::Workspace;
use crate::document::Kind;
use crate::error::{Delivery, Exit, Result};
use crate::list::{
    ListJson, ListRequest, Row, list_entries, table, why_left_out, write_names, write_tsv,
};
use crate::util::{Level, Remark};

const EXAMPLES: &str = "Examples:
  skills list                         Everything that is installed
  skills list sql --kind skill        Skills whose name or description contains \"sql\"
  skills list --from .                What this repository ships, as plugins or otherwise
  skills list --all --harness codex   What Codex loads, and why it skips the rest";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ListArgs {
    /// Keep only entries whose name or description contains WORD, in any case
    word: Option<String>,
    /// Keep only this kind
    #[arg(long)]
    kind: Option<Kind>,
    /// Show skipped, disabled and shadowed files too, with the reason
    #[arg(long)]
    all: bool,
    /// Output format [default: table on a terminal, else tsv]
    #[arg(long)]
    format: Option<RowFormat>,
    #[command(flatten)]
    gating: Gating,
}

/// How `list` and `search` print their rows.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum RowFormat {
    Table,
    Tsv,
    Names,
    Json,
}

impl RowFormat {
    pub fn or_usual(format: Option<Self>) -> Self {
        format.unwrap_or_else(|| {
            if io::stdout().is_terminal() {
                Self::Table
            } else {
                Self::Tsv
            }
        })
    }
}

impl ListArgs {
    pub fn run(self, globals: &Globals, console: &Console) -> Result<Exit> {
        let workspace = globals.workspace()?;
        let request = ListRequest {
            kind: self.kind,
            activation: self.gating.in_conversation(globals)?,
            text: self.word.as_deref(),
            all: self.all,
        };
        let listing = console.with_progress(|| list_entries(&workspace, &request));
        print_rows(&listing.rows, self.format, &workspace, console)?;
        // Whoever asks for a table is a person, wherever it goes.
        let is_for_person = self.format == Some(RowFormat::Table);
        console.tell(
            listing
                .remarks
                .into_iter()
                .map(|remark| match remark.level {
                    Level::Hint if is_for_person => Remark {
                        level: Level::Note,
                        ..remark
                    },
                    _ => remark,
                }),
        );
        Ok(Exit::Done)
    }
}

pub fn print_rows(
    rows: &[Row],
    format: Option<RowFormat>,
    workspace: &Workspace,
    console: &Console,
) -> Result<Delivery> {
    match RowFormat::or_usual(format) {
        RowFormat::Table => console.print_styled(&table(rows, workspace, terminal_width())),
        RowFormat::Names => console.write(|out| write_names(out, rows)),
        RowFormat::Json => console.json(ListJson::new(rows, workspace)),
        RowFormat::Tsv => {
            // This format has no column for the reasons.
            let left_out = rows.iter().filter(|row| !row.entry.is_loaded());
            console.tell(left_out.map(|row| Remark::note(why_left_out(row, workspace))));
            console.write(|out| write_tsv(out, rows))
        }
    }
}
