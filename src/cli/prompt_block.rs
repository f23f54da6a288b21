//! `skills prompt-block`.

use std::path::PathBuf;

use serde_json::json;

use super::globals::{Gating, Globals};
use super::{Console, Status};
use crate::catalog::Catalog;
use crate::error::Result;
use crate::gate::Gate;
use crate::prompt::{self, Block, Layout, Style};
use crate::text::{collapse, count, first_few};

const EXAMPLES: &str = "Examples:
  llm -s \"$(skills prompt-block --preamble)\" hello   Use the block as a system prompt
  skills prompt-block --budget 500 --shorten         Keep it within 500 tokens
  skills prompt-block ./skills                       List one folder only";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Short for --skills-dir DIR
    #[arg(value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    dirs: Vec<PathBuf>,
    /// How to print it
    #[arg(long, default_value = "xml")]
    format: Format,
    /// Put a few sentences on how to use skills above the block
    #[arg(long)]
    preamble: bool,
    /// Keep it within N tokens, estimated at four bytes each
    #[arg(long, value_name = "N")]
    budget: Option<usize>,
    /// A budget of 1% of N, from 64 to 2,000 tokens
    #[arg(long, value_name = "N", conflicts_with = "budget")]
    context_window: Option<usize>,
    /// Under a budget, shorten the longest descriptions before cutting any skill
    #[arg(long)]
    shorten: bool,
    #[command(flatten)]
    gating: Gating,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Xml,
    Lines,
    Json,
}

impl Args {
    pub fn run(self, mut globals: Globals, console: &Console) -> Result<Status> {
        globals.skills_dir.extend(self.dirs);
        // No conversation: an announcement belongs in the log, and the system prompt must not change.
        let (workspace, play) = (globals.workspace()?, self.gating.play(None)?);
        let layout = if self.format == Format::Lines {
            Layout::Lines
        } else {
            Layout::Xml
        };
        let budget = self
            .budget
            .or(self.context_window.map(prompt::budget_for_window));
        let catalog = console
            .with_progress(|| Catalog::for_model(&workspace))
            .keep();
        let gate = Gate::new(&workspace, catalog, &play);
        let block = Block::of(
            gate.advertised(),
            &Style {
                layout,
                preamble: self.preamble,
                budget,
                shorten: self.shorten,
            },
        );
        let cut: Vec<&str> = block.cut.iter().map(|skill| skill.name.as_str()).collect();
        if self.format == Format::Json {
            let skills = block.skills().map(|(skill, description)| {
                json!({"name": collapse(&skill.name), "description": description, "location": skill.path().to_string_lossy()})
            });
            let (text, skills) = (
                block.text.trim_end_matches('\n'),
                skills.collect::<Vec<_>>(),
            );
            console.json(json!({"block": text, "skills": skills, "cut": cut, "tokens": prompt::tokens(text.len()), "budget": budget}))?;
        } else {
            console.print(&block.text)?;
        }
        console.report_left_out(&workspace, catalog);
        if !cut.is_empty() {
            console.warn(format!(
                "{} cut to fit the budget: {}",
                count(cut.len(), "skill"),
                first_few(&cut, usize::MAX)
            ));
        }
        console.aside(|| {
            catalog
                .entries
                .is_empty()
                .then(|| "no skill was found; to list a folder, name it".to_owned())
        });
        console.aside(|| {
            let gated = Some(gate.withheld().count()).filter(|&gated| gated > 0)?;
            Some(format!(
                "{} left out until a matching file is touched; `--no-gate` lists all",
                count(gated, "gated skill")
            ))
        });
        Ok(Status::Done)
    }
}
