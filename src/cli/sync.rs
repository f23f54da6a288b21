//! `skills sync`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use owo_colors::OwoColorize;
use serde_json::{Value, json};

use super::console::{Console, TextOrJson, terminal_width};
use super::globals::Globals;
use crate::catalog::Workspace;
use crate::config::{self, SyncOptions};
use crate::harness::Harness;
use crate::sync::{self, Method, Mode, Plan, Request};
use crate::util::{Error, Exit, MAX_NAMED, Result, cell, count, first_few, wrap};

const EXAMPLES: &str = "Examples:
  skills sync --to claude-code,codex,gemini  Make the project's skills and commands load in all three
  skills sync --check                        In CI, with `[sync] to = [...]` in .skills.toml
  skills sync --user --to pi                 The same for the home folder";

const SEE_ALL: &str = "`--format json` lists all";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The harnesses to serve [default: `[sync] to` in .skills.toml]
    #[arg(long, value_name = "HARNESS", value_delimiter = ',', value_parser = PossibleValuesParser::new(names()))]
    to: Vec<String>,
    /// Sync the home folder, not the project
    #[arg(long)]
    user: bool,
    /// Write nothing; print what would change, and fail if anything would
    #[arg(long)]
    check: bool,
    /// Copy skills, and make no links [default on Windows]
    #[arg(long)]
    copy: bool,
    /// How to print the report
    #[arg(long, default_value = "text")]
    format: TextOrJson,
}

fn names() -> Vec<&'static str> {
    Harness::programs().map(|harness| harness.name).collect()
}

impl Args {
    pub fn run(self, globals: &Globals, console: &Console) -> Result<Exit> {
        let workspace = globals.workspace()?;
        let base = self.base(&workspace)?;
        let config_path = base.join(config::FILE_NAME);
        let options = config::read(&config_path, "correct that file")?.sync;
        let copies = self.copy || options.copy || cfg!(windows);
        let request = Request {
            base: &base,
            harnesses: &self.harnesses(&options, config_path)?,
            method: if copies { Method::Copy } else { Method::Link },
            mode: if self.check { Mode::Check } else { Mode::Apply },
        };
        let outcome = console.with_progress(|| sync::sync(&workspace, &request))?;
        let plan = &outcome.plan;
        if self.format == TextOrJson::Json {
            console.json(as_json(plan))?;
        } else {
            console.print_styled(&as_text(plan, request.mode))?;
            remark(plan, console);
        }
        let is_out_of_step = !plan.conflicts.is_empty() || (self.check && !plan.changes.is_empty());
        let mut status = if is_out_of_step { Exit::No } else { Exit::Done };
        for failure in &outcome.failures {
            status = console.fail(failure);
        }
        Ok(status)
    }

    fn base(&self, workspace: &Workspace) -> Result<PathBuf> {
        if workspace.is_narrowed() {
            let problem =
                "`sync` works on a project's root or the home folder, and on nothing narrower";
            return Err(Error::usage(problem, "name the project with `--root DIR`"));
        }
        if !self.user {
            return Ok(workspace.root.clone());
        }
        let home = workspace.config.environment.home.clone();
        home.ok_or_else(|| Error::usage("there is no home folder", "set HOME"))
    }

    fn harnesses(&self, options: &SyncOptions, path: PathBuf) -> Result<Vec<&'static Harness>> {
        let wanted = if self.to.is_empty() {
            &options.to
        } else {
            &self.to
        };
        let all = format!("the harnesses are {}", names().join(", "));
        if wanted.is_empty() {
            let help =
                format!("pass `--to HARNESS,...`, or set `[sync] to` in .skills.toml\n{all}");
            return Err(Error::usage("no harness is named", help));
        }
        if let Some(unknown) = wanted.iter().find(|name| !names().contains(&name.as_str())) {
            return Err(Error::BadFile {
                path,
                problem: format!("no harness is named `{unknown}`"),
                help: all,
            });
        }
        Ok(wanted.iter().filter_map(|it| Harness::named(it)).collect())
    }
}

fn as_json(plan: &Plan) -> Value {
    let mut held = Vec::new();
    for entry in &plan.held {
        held.push(json!({
            "name": entry.name,
            "harness": entry.harness,
            "reason": format!("{}; {}", entry.hold.cause, entry.hold.cure),
            "source": entry.source,
        }));
    }
    let notes = plan.notes.iter();
    let notes: Value = notes
        .map(|it| format!("{}: in {}, {}", it.name, it.harness, it.text))
        .collect();
    json!({
        "changes": plan.changes,
        "held": held,
        "conflicts": plan.conflicts,
        "notes": notes,
    })
}

/// Empty if all is in step.
fn as_text(plan: &Plan, mode: Mode) -> String {
    let mut text = String::new();
    let would = if mode == Mode::Check { "would " } else { "" };
    for change in plan.changes.iter().take(MAX_NAMED) {
        let action = format!("{would}{:6}", change.action.as_ref());
        text += &format!("{} {}\n", action.green(), cell(&change.path));
    }
    text += &more_than_named(plan.changes.len());
    for conflict in plan.conflicts.iter().take(MAX_NAMED) {
        let (path, reason) = (cell(&conflict.path), cell(&conflict.reason));
        let line = format!("{} {path}: {reason}", "conflict".red().bold());
        text += &wrap(&line, terminal_width(), "  ");
    }
    text += &more_than_named(plan.conflicts.len());
    if mode == Mode::Apply && !text.is_empty() {
        for tally in &plan.tallies {
            let skills = count(tally.skills, "skill");
            let commands = count(tally.commands, "command");
            text += &format!("{} loads {skills} and {commands}\n", tally.harness.bold());
        }
    }
    text
}

fn more_than_named(total: usize) -> String {
    match total.saturating_sub(MAX_NAMED) {
        0 => String::new(),
        more => format!("and {more} more; {SEE_ALL}\n"),
    }
}

/// What was held back, and what is different in a harness. All that share a cause share a line.
fn remark(plan: &Plan, console: &Console) {
    let held = grouped(plan.held.iter().map(|it| (&it.hold, &*it.name, it.harness)));
    for ((hold, harnesses), names) in held.iter().take(MAX_NAMED) {
        let names = first_few(names, 3);
        let message = format!("held back from {harnesses}: {names}, since {}", hold.cause);
        console.warn_with(message, std::slice::from_ref(&hold.cure));
    }
    if held.len() > MAX_NAMED || held.values().any(|names| names.len() > 3) {
        console.note(format!("{SEE_ALL} that is held back"));
    }
    // The rest is news only when something has changed.
    if plan.changes.is_empty() {
        if plan.conflicts.is_empty() && console.is_watched() {
            console.note("nothing to change");
        }
        return;
    }
    let notes = grouped(
        plan.notes
            .iter()
            .map(|it| (&it.text, &*it.name, it.harness)),
    );
    for ((text, harnesses), names) in notes {
        console.note(format!("in {harnesses}, {text}: {}", first_few(names, 3)));
    }
}

/// From each cause, entry and harness, to the entries that share a cause in the same harnesses.
fn grouped<'a, Cause: Ord>(
    remarks: impl Iterator<Item = (Cause, &'a str, &'a str)>,
) -> BTreeMap<(Cause, String), Vec<&'a str>> {
    let mut by_entry: BTreeMap<(Cause, &str), Vec<&str>> = BTreeMap::new();
    for (cause, name, harness) in remarks {
        by_entry.entry((cause, name)).or_default().push(harness);
    }
    let mut groups: BTreeMap<(Cause, String), Vec<&str>> = BTreeMap::new();
    for ((cause, name), harnesses) in by_entry {
        groups
            .entry((cause, harnesses.join(", ")))
            .or_default()
            .push(name);
    }
    groups
}
