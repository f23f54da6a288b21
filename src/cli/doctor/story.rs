//! `doctor NAME`: one entry's whole story.

use owo_colors::OwoColorize;

use super::grid::style_of;
use super::problems::UNTRACKED;
use super::screen::Screen;
use crate::catalog::{Entry, Scope, State, Workspace};
use crate::doctor::{Addressed, Diagnosis, Elsewhere, Loads, Outcome};
use crate::harness::{Harness, Kind};
use crate::util::{cell, pad, wrap};

pub fn tell(screen: &Screen) -> String {
    let here = screen
        .report
        .diagnoses
        .iter()
        .map(|it| tell_one(it, screen));
    let elsewhere = screen.report.elsewhere.iter();
    let stories = here.chain(elsewhere.map(|skill| tell_where(skill, screen)));
    Vec::from_iter(stories).join("\n")
}

fn tell_where(skill: &Elsewhere, screen: &Screen) -> String {
    let mut text = format!("{}\n", cell(&skill.name).bold());
    text += &indented(&screen.workspace.show(&skill.path), screen.width);
    let remark = format!(
        "It is not loaded here, since {}; {}.",
        skill.reason, skill.advice
    );
    text + &indented(&remark, screen.width)
}

fn tell_one(diagnosis: &Diagnosis, screen: &Screen) -> String {
    let Screen {
        workspace, width, ..
    } = *screen;
    let entry = &diagnosis.entry;
    let tokens = diagnosis.chart.tokens;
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
    if diagnosis.is_untracked {
        text += &indented(&format!("It is {UNTRACKED}."), width);
    }
    let cost = format!(
        "Estimated tokens: {} in every listing, and {} when it is used.",
        tokens.listing, tokens.body
    );
    text += &indented(&cost, width);

    text.push('\n');
    for (harness, outcome) in diagnosis.outcomes_in(&screen.harnesses) {
        text += &wrap(
            verdict_line(harness, outcome, entry).trim_end(),
            width,
            &" ".repeat(24),
        );
    }

    let cure = diagnosis.cure(&screen.harnesses, workspace);
    if !cure.is_empty() {
        text += &format!("\n{}\n", "To make it load everywhere that it can".bold());
    }
    for (index, step) in cure.iter().enumerate() {
        text += &indented(&format!("{}. {step}", index + 1), width);
    }
    text
}

fn remark_on(entry: &Entry, workspace: &Workspace) -> Option<String> {
    let header = &entry.header;
    match &entry.state {
        State::Skipped(reason) => Some(format!("`skills` skips it, since {reason}.")),
        State::Shadowed { by, .. } => Some(format!("It is shadowed by {}.", workspace.show(by))),
        State::Disabled(reason) => Some(format!("It is disabled, since {reason}.")),
        State::Loaded if entry.kind == Kind::Command => None,
        State::Loaded if header.manual => Some("Only a person may invoke it.".to_owned()),
        State::Loaded if header.paths.is_empty() => None,
        State::Loaded => Some(format!(
            "It is for these paths: {}",
            header.paths.join(", ")
        )),
    }
}

fn verdict_line(harness: &Harness, outcome: &Outcome, entry: &Entry) -> String {
    let word = match outcome.loads {
        Loads::Yes => "yes",
        Loads::No => "no",
        Loads::Unknown => "unknown",
    };
    let reason = outcome.reason.as_deref().unwrap_or_default();
    // The word stands just before it.
    let reason = reason.trim_start_matches("unknown").trim_start_matches(',');
    // What makes it load is told below. What mends a catch is told here.
    let reason = match &outcome.advice {
        Some(advice) if outcome.loads == Loads::Yes => {
            format!("{reason}; {}", Addressed(advice, &[harness]))
        }
        Some(advice) if advice.sync_options.is_some() => {
            format!("{reason}{}", folders_read_by(harness, entry))
        }
        _ => reason.to_owned(),
    };
    format!(
        "  {:12} {} {}",
        harness.name,
        pad(word, 8).style(style_of(outcome.loads)),
        cell(&reason)
    )
}

fn folders_read_by(harness: &Harness, entry: &Entry) -> String {
    let paths = entry.scope.paths_among(harness.folders(entry.kind));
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
