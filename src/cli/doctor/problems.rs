//! What is wrong, with everything that shares a problem on one line.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use owo_colors::OwoColorize;

use crate::catalog::{Catalog, Workspace};
use crate::cli::columns::{cell, wrap};
use crate::doctor::{Diagnosis, Loads};
use crate::text::first_few;

const MOST_PROBLEMS: usize = 8;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Problem<'a> {
    heading: String,
    advice: &'a str,
}

/// Each problem, and the files or skills that have it.
type Problems<'a> = BTreeMap<Problem<'a>, Vec<String>>;

pub fn show(
    catalog: &Catalog,
    diagnoses: &[Diagnosis],
    workspace: &Workspace,
    width: usize,
) -> String {
    let mut theirs = Vec::from_iter(in_harnesses(diagnoses));
    theirs.sort_by_key(|(_, skills)| Reverse(skills.len()));
    let all: Vec<_> = in_our_catalog(catalog, workspace)
        .into_iter()
        .chain(theirs)
        .collect();
    if all.is_empty() {
        return String::new();
    }
    let mut text = format!("{}\n", "Problems".bold());
    for (problem, affected) in all.iter().take(MOST_PROBLEMS) {
        let affected = cell(&first_few(affected, 3));
        text += &wrap(
            &format!("  {}: {}", affected.bold(), cell(&problem.heading)),
            width,
            "    ",
        );
        text += &wrap(
            &format!("    {} {}", "mend:".cyan(), cell(problem.advice)),
            width,
            "    ",
        );
    }
    if all.len() > MOST_PROBLEMS {
        let more = all.len() - MOST_PROBLEMS;
        text += &format!("  and {more} more; see `skills doctor NAME` or `--format json`\n");
    }
    text
}

fn in_our_catalog(catalog: &Catalog, workspace: &Workspace) -> Problems<'static> {
    let mut problems = Problems::new();
    for (entry, reason) in catalog.skipped() {
        let problem = Problem {
            heading: format!("skipped, since {reason}"),
            advice: reason.advice(),
        };
        problems
            .entry(problem)
            .or_default()
            .push(workspace.show(entry.path()));
    }
    for entry in catalog.hidden_by_others() {
        let problem = Problem {
            heading: "shadowed by another of the same name".to_owned(),
            advice: "rename or remove one of the two",
        };
        problems
            .entry(problem)
            .or_default()
            .push(workspace.show(entry.path()));
    }
    problems
}

fn in_harnesses<'a>(diagnoses: &'a [Diagnosis]) -> Problems<'a> {
    let mut problems = Problems::new();
    for diagnosis in diagnoses {
        let mut harnesses_by_cause: BTreeMap<_, Vec<&str>> = BTreeMap::new();
        for outcome in &diagnosis.outcomes {
            if let Some(reason) = &outcome.reason
                && let Some(advice) = &outcome.advice
            {
                let cause = (outcome.loads, reason, advice);
                harnesses_by_cause
                    .entry(cause)
                    .or_default()
                    .push(outcome.harness.name);
            }
        }
        for ((loads, reason, advice), harnesses) in harnesses_by_cause {
            let harnesses = harnesses.join(", ");
            let heading = match loads {
                Loads::Yes => format!("loaded by {harnesses} {reason}"),
                Loads::No => format!("not loaded by {harnesses}, since {reason}"),
                Loads::Unknown => continue,
            };
            problems
                .entry(Problem { heading, advice })
                .or_default()
                .push(diagnosis.entry.name.clone());
        }
    }
    problems
}
