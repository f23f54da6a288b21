//! `skills usage`.

use clap::builder::PossibleValuesParser;
use std::path::Path;

use super::console::{Console, terminal_width};
use super::globals::{Globals, harness_value};
use super::list::RowFormat;
use crate::doctor::usage::{UsageRequest, count_uses, recorder_names};
use crate::error::{Exit, Result};
use crate::harness::Harness;
use crate::util::cell;

const EXAMPLES: &str = "Examples:
  skills usage --days 30                      What was used in the last month
  skills usage --unused                       What was never used, and what it costs
  skills usage --print-config claude-code     The settings that switch those off";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct UsageArgs {
    /// Count only the last N days [default: all]
    #[arg(long, value_name = "N")]
    days: Option<u32>,
    /// Keep only the entries that were never used
    #[arg(long)]
    unused: bool,
    /// Add the names that were used, and match no entry here
    #[arg(long)]
    all: bool,
    /// Print the settings that take the unused entries out of that harness's listing
    #[arg(long, value_name = "HARNESS", conflicts_with_all = ["all", "format"], value_parser = PossibleValuesParser::new(recorder_names().map(harness_value)))]
    print_config: Option<String>,
    /// Output format [default: table on a terminal, else tsv]
    #[arg(long)]
    format: Option<RowFormat>,
}

impl UsageArgs {
    pub fn run(self, globals: &Globals, console: &Console) -> Result<Exit> {
        let workspace = globals.workspace_in(Path::new("."))?;
        let to_configure = self.print_config.as_deref().and_then(Harness::named);
        let request = UsageRequest {
            harnesses: to_configure.map_or_else(|| globals.harnesses.clone(), |it| vec![it]),
            days: self.days,
            only_unused: self.unused || to_configure.is_some(),
            all: self.all,
        };
        let mut usage = console.with_progress(|| count_uses(&workspace, &request))?;
        if request.only_unused && !usage.has_transcripts() {
            console.tell(usage.remarks);
            return Ok(Exit::No);
        }
        match RowFormat::or_usual(self.format) {
            _ if to_configure.is_some() => {
                let (settings, remarks) = usage.settings();
                usage.remarks.extend(remarks);
                console.print(&settings)?
            }
            RowFormat::Table => console.print_styled(&usage.to_table(terminal_width()))?,
            RowFormat::Tsv => console.print(&usage.to_tsv())?,
            RowFormat::Names => console
                .print(&Vec::from_iter(usage.rows.iter().map(|it| cell(&it.name))).join("\n"))?,
            RowFormat::Json => console.json(usage.to_json())?,
        };
        console.tell(usage.remarks);
        Ok(Exit::Done)
    }
}
