//! `skills usage`.

use clap::builder::PossibleValuesParser;
use std::path::Path;

use super::console::{Console, terminal_width};
use super::globals::{Globals, harness_value};
use super::list::RowFormat;
use crate::doctor::usage::{UsageRequest, count_uses, recorder_names, settings_to_switch_off};
use crate::error::{Exit, Result};
use crate::harness::Harness;
use crate::util::cell;

const EXAMPLES: &str = "Examples:
  skills usage --days 30                      What was used in the last month
  skills usage --unused                       What has no use since the oldest transcript
  skills usage --print-config codex pdf       The settings that switch pdf off in Codex";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct UsageArgs {
    /// Count only the last N days [default: all]
    #[arg(long, value_name = "N")]
    days: Option<u32>,
    /// Keep only the entries with no use in the period that the transcripts cover
    #[arg(long)]
    unused: bool,
    /// Add the names that were used, and match no entry here
    #[arg(long)]
    all: bool,
    /// With --print-config, the skills and commands to switch off
    #[arg(value_name = "NAME", requires = "print_config")]
    names: Vec<String>,
    /// Print the settings that switch each NAME off in that harness
    #[arg(long, value_name = "HARNESS", conflicts_with_all = ["all", "format", "days", "unused"], value_parser = PossibleValuesParser::new(recorder_names().map(harness_value)))]
    print_config: Option<String>,
    /// Output format [default: table on a terminal, else tsv]
    #[arg(long)]
    format: Option<RowFormat>,
}

impl UsageArgs {
    pub fn run(self, globals: &Globals, console: &Console) -> Result<Exit> {
        let workspace = globals.workspace_in(Path::new("."))?;
        if let Some(harness) = self.print_config.as_deref().and_then(Harness::named) {
            let (settings, remarks) =
                settings_to_switch_off(&workspace.under(harness), &self.names)?;
            console.print(&settings)?;
            console.tell(remarks);
            return Ok(Exit::Done);
        }
        let request = UsageRequest {
            harnesses: globals.harnesses.clone(),
            days: self.days,
            only_unused: self.unused,
            all: self.all,
        };
        let usage = console.with_progress(|| count_uses(&workspace, &request))?;
        if request.only_unused && !usage.has_transcripts() {
            console.tell(usage.remarks);
            return Ok(Exit::No);
        }
        match RowFormat::or_usual(self.format) {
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
