//! `doctor NAME`: one entry's whole story.

use owo_colors::OwoColorize;

use super::overview::mark;
use crate::catalog::{Standing, Workspace};
use crate::cli::table::{cell, pad, wrap};
use crate::doctor::{Case, Doctor};
use crate::harness::{Harness, Kind};

pub fn tell(doctor: &Doctor, cases: &[Case], workspace: &Workspace, width: usize) -> String {
    cases
        .iter()
        .map(|case| chapter(doctor, case, workspace, width))
        .collect::<Vec<_>>()
        .join("\n")
}

fn chapter(doctor: &Doctor, case: &Case, workspace: &Workspace, width: usize) -> String {
    let Case {
        entry,
        tokens,
        outcomes,
    } = case;
    let line = |text: String| wrap(&format!("  {}", cell(&text)), width, "    ");
    let mut text = format!(
        "{} ({} {})\n",
        cell(&entry.name).bold(),
        entry.scope.as_str(),
        entry.kind.as_str()
    );
    text += &line(workspace.show(entry.path()));
    text += &match &entry.standing {
        Standing::Skipped(why) => line(format!("`skills` skips it, since {why}.")),
        Standing::Shadowed { by, .. } => line(format!("It is shadowed by {}.", workspace.show(by))),
        Standing::Loaded if entry.kind == Kind::Command => String::new(),
        Standing::Loaded if entry.header.manual => line("Only a person may invoke it.".to_owned()),
        Standing::Loaded if entry.header.paths.is_empty() => String::new(),
        Standing::Loaded => line(format!(
            "It is for these paths: {}",
            entry.header.paths.join(", ")
        )),
    };
    text += &line(format!(
        "Estimated tokens: {} in every listing, and {} when it is used.",
        tokens.listing, tokens.body
    ));
    text.push('\n');
    for (harness, outcome) in Harness::programs().zip(outcomes) {
        let (word, style) = mark(outcome.loads);
        let reason = outcome.reason.as_deref().unwrap_or_default();
        let reason = cell(
            reason
                .strip_prefix("unknown")
                .map_or(reason, |rest| rest.trim_start_matches(',')),
        );
        text += &wrap(
            format!(
                "  {:12} {} {reason}",
                harness.name,
                pad(word, 8).style(style)
            )
            .trim_end(),
            width,
            &" ".repeat(24),
        );
    }
    let cure = doctor.cure(case);
    if !cure.is_empty() {
        text += &format!("\n{}\n", "To make it load everywhere that it can".bold());
        text.extend(
            cure.iter()
                .zip(1..)
                .map(|(step, number)| line(format!("{number}. {step}"))),
        );
    }
    text
}
