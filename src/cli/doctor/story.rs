//! `doctor NAME`: one entry's whole story.

use owo_colors::OwoColorize;

use super::grid::style_of;
use crate::catalog::{Entry, State, Workspace};
use crate::cli::columns::{cell, pad, wrap};
use crate::doctor::{Diagnosis, Doctor, Loads, Outcome};
use crate::harness::Kind;

pub fn tell(
    doctor: &Doctor,
    diagnoses: &[Diagnosis],
    workspace: &Workspace,
    width: usize,
) -> String {
    let stories: Vec<String> = diagnoses
        .iter()
        .map(|diagnosis| tell_one(doctor, diagnosis, workspace, width))
        .collect();
    stories.join("\n")
}

fn tell_one(doctor: &Doctor, diagnosis: &Diagnosis, workspace: &Workspace, width: usize) -> String {
    let Diagnosis {
        entry,
        tokens,
        outcomes,
    } = diagnosis;
    let mut text = format!(
        "{} ({} {})\n",
        cell(&entry.name).bold(),
        entry.scope.as_str(),
        entry.kind.as_str()
    );
    text += &indented(&workspace.show(entry.path()), width);
    if let Some(remark) = remark_on(entry, workspace) {
        text += &indented(&remark, width);
    }
    let cost = format!(
        "Estimated tokens: {} in every listing, and {} when it is used.",
        tokens.listing, tokens.body
    );
    text += &indented(&cost, width);

    text.push('\n');
    for outcome in outcomes {
        text += &wrap(verdict_line(outcome).trim_end(), width, &" ".repeat(24));
    }

    let cure = doctor.cure(diagnosis);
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

fn verdict_line(outcome: &Outcome) -> String {
    let word = match outcome.loads {
        Loads::Yes => "yes",
        Loads::No => "no",
        Loads::Unknown => "unknown",
    };
    let reason = outcome.reason.as_deref().unwrap_or_default();
    // The word stands just before it.
    let reason = reason.trim_start_matches("unknown").trim_start_matches(',');
    format!(
        "  {:12} {} {}",
        outcome.harness.name,
        pad(word, 8).style(style_of(outcome.loads)),
        cell(reason)
    )
}

fn indented(line: &str, width: usize) -> String {
    wrap(&format!("  {}", cell(line)), width, "    ")
}
