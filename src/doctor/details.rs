//! `doctor NAME`: one entry's details.

use owo_colors::{OwoColorize, Style};

use super::Checkup;
use super::outcome::Outcome;
use crate::catalog::{Entry, Scope, Verdict, Workspace};
use crate::document::Kind;
use crate::harness::Harness;
use crate::util::{cell, wrap};

pub fn tell(checkup: &Checkup, width: usize) -> String {
    let mut details = Vec::from_iter(
        checkup
            .subjects
            .iter()
            .map(|it| tell_one(it, checkup, width)),
    );
    for skill in &checkup.elsewhere {
        let place = indented(&checkup.workspace.show(&skill.path), width);
        let reason = &skill.reason;
        let advice = &skill.advice;
        let remark = format!("It is not loaded here, since {reason}; {advice}.");
        details.push(format!(
            "{}\n{place}{}",
            cell(&skill.name).bold(),
            indented(&remark, width)
        ));
    }
    details.join("\n")
}

fn tell_one(entry: &Entry, checkup: &Checkup, width: usize) -> String {
    let workspace = checkup.workspace;
    let tokens = checkup.tokens_of(entry);
    let mut text = format!(
        "{} ({} {})\n",
        cell(&entry.name).bold(),
        entry.scope.as_ref(),
        entry.kind.as_ref()
    );
    text += &indented(&workspace.show(entry.path()), width);
    if let Some(remark) = remark_on(entry, workspace) {
        text += &indented(&remark, width);
    }
    if checkup.is_untracked(entry) {
        text += &indented(
            "It is not tracked by git, so a new worktree or clone lacks it.",
            width,
        );
    }
    let listing = &tokens.listing;
    let body = &tokens.body;
    let cost = format!("Estimated tokens: {listing} in every listing, and {body} when it is used.");
    text += &indented(&cost, width);

    text.push('\n');
    for catalog in checkup.shown() {
        text += &wrap(
            verdict_line(catalog.harness, &checkup.outcome(entry, catalog), entry).trim_end(),
            width,
            &" ".repeat(24),
        );
    }

    let steps = checkup.steps_to_load(entry);
    if !steps.is_empty() {
        text += &format!("\n{}\n", "To make it load everywhere that it can".bold());
    }
    for (index, step) in steps.iter().enumerate() {
        text += &indented(&format!("{}. {step}", index + 1), width);
    }
    text
}

fn remark_on(entry: &Entry, workspace: &Workspace) -> Option<String> {
    let header = &entry.header;
    match &entry.verdict {
        Verdict::Skipped(reason) | Verdict::NotSearched(reason) => {
            Some(format!("`skills` skips it, since {reason}."))
        }
        Verdict::Shadowed { by, .. } => {
            Some(format!("It is shadowed by {}.", workspace.show(by.path())))
        }
        Verdict::Disabled(reason) => Some(format!("It is disabled, since {reason}.")),
        _ if entry.kind == Kind::Command => None,
        _ if header.manual => Some("Only a person may invoke it.".to_owned()),
        _ if header.paths.is_empty() => None,
        _ => Some(format!(
            "It is for these paths: {}",
            header.paths.join(", ")
        )),
    }
}

fn verdict_line(harness: &Harness, outcome: &Outcome, entry: &Entry) -> String {
    let (word, style) = match outcome.loads {
        Some(true) => ("yes", Style::new().green()),
        Some(false) => ("no", Style::new().red()),
        None => ("unknown", Style::new().yellow()),
    };
    let reason = outcome.reason.as_deref().unwrap_or_default();
    // The word stands just before it.
    let reason = reason.trim_start_matches("unknown").trim_start_matches(',');
    // What makes it load is told below. What fixes a limitation is told here.
    let reason = match &outcome.advice {
        Some(advice) if outcome.loads == Some(true) => {
            format!("{reason}; {}", advice.text(&[harness]))
        }
        Some(advice) if advice.sync_options.is_some() => {
            format!("{reason}{}", folders_read_by(harness, entry))
        }
        _ => reason.to_owned(),
    };
    let gap = " ".repeat("unknown ".len() - word.len());
    format!(
        "  {harness:12} {}{gap} {}",
        word.style(style),
        cell(&reason)
    )
}

fn folders_read_by(harness: &Harness, entry: &Entry) -> String {
    let paths = entry.scope.paths_among(harness.search_paths(entry.kind));
    if paths.is_empty() {
        return String::new();
    }
    let home = if entry.scope == Scope::User { "~/" } else { "" };
    let paths: Vec<String> = paths.iter().map(|path| format!("{home}{path}")).collect();
    format!("; it reads {}", paths.join(", "))
}

fn indented(line: &str, width: usize) -> String {
    wrap(&format!("  {}", cell(line)), width, "    ")
}
