//! What is wrong, with everything that shares a problem on one line.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::HashMap;
use owo_colors::OwoColorize;

use super::screen::Screen;
use crate::doctor::{Addressed, Loads, Outcome, RENAME};
use crate::harness::Harness;
use crate::util::{cell, first_few, wrap};

const MAX_PROBLEMS: usize = 8;
pub const UNTRACKED: &str = "not tracked by git, so a new worktree or clone lacks it";

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Problem {
    heading: String,
    advice: String,
}

impl Problem {
    fn of(outcome: &Outcome, harnesses: &[&Harness]) -> Option<Self> {
        let reason = outcome.reason.as_ref()?;
        let names = first_few(harnesses.iter().map(|it| it.name), harnesses.len());
        let heading = match outcome.loads {
            Loads::Yes => format!("loaded by {names} {reason}"),
            Loads::No => format!("not loaded by {names}, since {reason}"),
            Loads::Unknown => return None,
        };
        let advice = Addressed(outcome.advice.as_ref()?, harnesses).to_string();
        Some(Self { heading, advice })
    }
}

/// Each problem, and the files or skills that have it.
#[derive(Default)]
struct Problems(BTreeMap<Problem, Vec<String>>);

impl Problems {
    fn add(&mut self, subject: String, heading: String, advice: &str) {
        let advice = advice.to_owned();
        let subjects = self.0.entry(Problem { heading, advice }).or_default();
        subjects.push(subject);
    }
}

pub fn show(screen: &Screen) -> String {
    let mut theirs = Vec::from_iter(in_harnesses(screen).0);
    theirs.sort_by_key(|(_, skills)| Reverse(skills.len()));
    let all: Vec<_> = in_any_harness(screen).0.into_iter().chain(theirs).collect();
    if all.is_empty() {
        return String::new();
    }
    let mut text = format!("{}\n", "Problems".bold());
    for (problem, affected) in all.iter().take(MAX_PROBLEMS) {
        let affected = cell(&first_few(affected, 3));
        let heading = format!("  {}: {}", affected.bold(), cell(&problem.heading));
        let advice = format!("    {} {}", "mend:".cyan(), cell(&problem.advice));
        text += &wrap(&heading, screen.width, "    ");
        text += &wrap(&advice, screen.width, "    ");
    }
    if all.len() > MAX_PROBLEMS {
        let more = all.len() - MAX_PROBLEMS;
        text += &format!("  and {more} more; see `skills doctor NAME` or `--format json`\n");
    }
    text
}

fn in_any_harness(screen: &Screen) -> Problems {
    let Screen {
        report, workspace, ..
    } = screen;
    let mut problems = Problems::default();
    for (entry, reason) in report.rest.skipped() {
        let heading = format!("skipped, since {reason}");
        problems.add(workspace.show(entry.path()), heading, reason.advice());
    }
    for entry in report.rest.hidden_by_others() {
        let heading = "shadowed by another of the same name".to_owned();
        problems.add(workspace.show(entry.path()), heading, RENAME);
    }
    for skill in &report.elsewhere {
        let heading = format!("not loaded here, since {}", skill.reason);
        problems.add(skill.name.clone(), heading, &skill.advice);
    }
    for diagnosis in report.diagnoses.iter().filter(|it| it.is_untracked) {
        let advice = "commit it, or move it to the home folder";
        problems.add(diagnosis.entry.name.clone(), UNTRACKED.to_owned(), advice);
    }
    problems
}

fn in_harnesses(screen: &Screen) -> Problems {
    // Thousands of skills share a few outcomes, so each is put into words once.
    let mut groups: HashMap<(&Outcome, Vec<&Harness>), Vec<String>> = HashMap::default();
    for diagnosis in &screen.report.diagnoses {
        let mut by_outcome: BTreeMap<&Outcome, Vec<&Harness>> = BTreeMap::new();
        for (harness, outcome) in diagnosis.outcomes_in(&screen.harnesses) {
            if outcome.advice.is_some() {
                by_outcome.entry(outcome).or_default().push(harness);
            }
        }
        for group in by_outcome {
            let skills = groups.entry(group).or_default();
            skills.push(diagnosis.entry.name.clone());
        }
    }
    let mut problems = Problems::default();
    for ((outcome, harnesses), skills) in groups {
        if let Some(problem) = Problem::of(outcome, &harnesses) {
            problems.0.entry(problem).or_default().extend(skills);
        }
    }
    problems
}
