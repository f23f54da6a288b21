//! `skills prompt-block`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::console::Console;
use super::globals::{Gating, Globals};
use crate::catalog::Selection;
use crate::gate::Gate;
use crate::prompt::{self, Block, Layout, Style};
use crate::util::{Exit, MAX_NAMED, Result, count, first_few};

const EXAMPLES: &str = "Examples:
  llm -s \"$(skills prompt-block --preamble)\" hello   Use the block as a system prompt
  skills prompt-block --budget 500 --shorten         Keep it within 500 tokens
  skills prompt-block --for 'fill in this PDF'       List only the skills that fit a request
  skills prompt-block ./skills                       List one folder only";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Short for --skills-dir DIR
    #[arg(value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    dirs: Vec<PathBuf>,
    /// List only the skills that best fit TEXT, best first; `-` reads standard input
    #[arg(long = "for", value_name = "TEXT", allow_hyphen_values = true)]
    request: Option<String>,
    /// With --for, list at most N [default: 10, or under a budget as many as fit]
    #[arg(long, value_name = "N", requires = "request")]
    limit: Option<NonZeroUsize>,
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
    pub fn run(self, globals: &mut Globals, console: &Console) -> Result<Exit> {
        globals.skills_dir.extend(self.dirs.iter().cloned());
        let workspace = globals.workspace()?;
        // No conversation: an announcement belongs in the log, and the system prompt must not change.
        let activation = self.gating.alone();
        let gate = console
            .with_progress(|| Gate::open(&workspace, Selection::ForModel, &activation))
            .leak();
        let style = self.style();
        let limit = self.limit.map(NonZeroUsize::get);
        let block = match self.request.as_deref() {
            None => Block::of(gate.advertised(), &style),
            Some("-") => Block::for_request(gate, &console.read_input()?, limit, &style),
            Some(request) => Block::for_request(gate, request, limit, &style),
        };
        match self.format {
            Format::Xml | Format::Lines => console.print(&block.text)?,
            Format::Json => console.json(as_json(&block, &style))?,
        };

        console.report_left_out(&workspace, &gate.catalog);
        warn_of_cuts(&block, console);
        if console.is_watched() {
            explain_absences(gate, console);
        }
        Ok(Exit::Done)
    }

    fn style(&self) -> Style {
        Style {
            layout: match self.format {
                Format::Xml | Format::Json => Layout::Xml,
                Format::Lines => Layout::Lines,
            },
            preamble: self.preamble,
            budget: self
                .budget
                .or(self.context_window.map(prompt::budget_for_window)),
            shorten: self.shorten,
            ..Style::default()
        }
    }
}

fn as_json(block: &Block, style: &Style) -> Value {
    let text = block.text.trim_end_matches('\n');
    let mut skills = Vec::new();
    for listed in &block.listed {
        skills.push(json!({
            "name": listed.skill.name,
            "description": listed.description,
            "location": listed.skill.path().to_string_lossy(),
        }));
    }
    let cut: Vec<&str> = block.cut.iter().map(|skill| skill.name.as_str()).collect();
    json!({
        "block": text,
        "skills": skills,
        "cut": cut,
        "tokens": prompt::tokens(text.len()),
        "budget": style.budget,
    })
}

fn warn_of_cuts(block: &Block, console: &Console) {
    if block.cut.is_empty() {
        return;
    }
    let how_many = count(block.cut.len(), "skill");
    let names = first_few(block.cut.iter().map(|skill| &skill.name), MAX_NAMED);
    let see_all = if block.cut.len() > MAX_NAMED {
        "; `--format json` names all"
    } else {
        ""
    };
    console.warn(format!(
        "{how_many} cut to fit the budget: {names}{see_all}"
    ));
}

fn explain_absences(gate: &Gate, console: &Console) {
    if gate.catalog.entries.is_empty() {
        console.note("no skill was found; to list a folder, name it or pass `--from PATH`");
    }
    let gated = gate.withheld().count();
    if gated > 0 {
        let gated = count(gated, "gated skill");
        console.note(format!(
            "{gated} left out until a matching file is touched; `--no-gate` lists all"
        ));
    }
}
