//! What is wrong, with everything that shares a problem on one line.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::HashMap;
use owo_colors::OwoColorize;

use super::Checkup;
use super::costs::duplicates;
use super::outcome::{
    ASK_AUTHOR, Harm, Loads, Outcome, RENAME, how_to_make_room, is_in_installed_plugin,
};
use crate::catalog::{Entry, Reason};
use crate::harness::{Harness, HarnessSet};
use crate::util::{cell, first_few, parallel, wrap};

const MAX_PROBLEMS: usize = 8;
pub const UNTRACKED: &str = "not tracked by git, so a new worktree or clone lacks it";

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Problem {
    harm: Harm,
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
        let advice = outcome.advice.as_ref()?.text(harnesses);
        Some(Self {
            harm: outcome.harm?,
            heading,
            advice,
        })
    }
}

/// Each problem, and the files or skills that have it.
#[derive(Default)]
struct Problems(BTreeMap<Problem, Vec<String>>);

impl Problems {
    fn add(&mut self, harm: Harm, subject: String, heading: String, advice: &str) {
        let advice = advice.to_owned();
        let subjects = self
            .0
            .entry(Problem {
                harm,
                heading,
                advice,
            })
            .or_default();
        subjects.push(subject);
    }
}

pub fn show(checkup: &Checkup, tally: &OutcomeTally, width: usize) -> String {
    let mut all = Vec::from_iter(
        [
            in_listings(checkup),
            in_any_harness(checkup),
            in_harnesses(tally),
        ]
        .into_iter()
        .flat_map(|it| it.0),
    );
    all.sort_by_key(|(problem, affected)| (problem.harm, Reverse(affected.len())));
    if all.is_empty() {
        return String::new();
    }
    let mut text = format!("{}\n", "Problems".bold());
    for (problem, affected) in all.iter().take(MAX_PROBLEMS) {
        let affected = cell(&first_few(affected, 3));
        let heading = format!("  {}: {}", affected.bold(), cell(&problem.heading));
        let advice = format!("    {} {}", "fix:".cyan(), cell(&problem.advice));
        text += &wrap(&heading, width, "    ");
        text += &wrap(&advice, width, "    ");
    }
    if all.len() > MAX_PROBLEMS {
        let more = all.len() - MAX_PROBLEMS;
        text += &format!("  and {more} more; see `skills doctor NAME` or `--format json`\n");
    }
    text
}

fn in_listings(checkup: &Checkup) -> Problems {
    let mut problems = Problems::default();
    for catalog in checkup.shown() {
        let name = catalog.harness.name;
        for budget in checkup.budget_of(catalog.harness).into_iter() {
            for (cut, names) in budget.cuts() {
                let heading = format!(
                    "{name} is over its budget, and each of these {} is {}",
                    names.len(),
                    cut.effect()
                );
                let problem = Problem {
                    harm: Harm::OverBudget,
                    heading,
                    advice: how_to_make_room(budget),
                };
                problems
                    .0
                    .insert(problem, names.into_iter().map(str::to_owned).collect());
            }
        }
        // Two of one name are a problem of each skill's own.
        for group in duplicates(catalog)
            .iter()
            .filter(|it| it.names.first() != it.names.last())
        {
            problems.add(
                Harm::Duplicate,
                group.names.join(" = "),
                format!("the same skill, which {name} lists twice"),
                "remove your own copy, or switch the plugin off",
            );
        }
    }
    problems
}

fn in_any_harness(checkup: &Checkup) -> Problems {
    let workspace = checkup.workspace;
    let mut problems = Problems::default();
    for (entry, reason) in checkup.comparison.ours.skipped_and_missed() {
        let heading = format!("skipped, since {reason}");
        let harm = if matches!(reason, Reason::Misplaced(_)) {
            Harm::Misplaced
        } else {
            Harm::Skipped
        };
        let advice = if is_in_installed_plugin(entry) {
            ASK_AUTHOR
        } else {
            reason.advice(entry.kind)
        };
        problems.add(harm, workspace.show(entry.path()), heading, advice);
    }
    for entry in checkup.comparison.ours.hidden_by_others() {
        let heading = "shadowed by another file with the same name".to_owned();
        problems.add(Harm::Skipped, workspace.show(entry.path()), heading, RENAME);
    }
    for remark in &checkup.outdated {
        problems.add(
            Harm::Outdated,
            "sync".to_owned(),
            remark.message.clone(),
            &remark.details.join("; "),
        );
    }
    for skill in &checkup.elsewhere {
        let heading = format!("not loaded here, since {}", skill.reason);
        problems.add(Harm::Elsewhere, skill.name.clone(), heading, &skill.advice);
    }
    for entry in checkup
        .subjects
        .iter()
        .filter(|it| checkup.is_untracked(it))
    {
        let advice = "commit it, or move it to the home folder";
        problems.add(
            Harm::Untracked,
            entry.name.clone(),
            UNTRACKED.to_owned(),
            advice,
        );
    }
    problems
}

/// What the harnesses that are shown make of all the subjects.
#[derive(Default)]
pub struct OutcomeTally<'a> {
    /// Thousands of skills share a few outcomes, so each is put into words once.
    groups: foldhash::HashMap<(Outcome, HarnessSet), Vec<&'a str>>,
    pub totals: HashMap<(&'static str, Loads), usize>,
}

impl<'a> OutcomeTally<'a> {
    pub fn of(checkup: &'a Checkup) -> Self {
        let mut all = Self::default();
        for part in parallel::fold(Vec::from_iter(&checkup.subjects), |tally: &mut Self, it| {
            tally.add(it, checkup)
        }) {
            for (group, names) in part.groups {
                all.groups.entry(group).or_default().extend(names);
            }
            for (answer, total) in part.totals {
                *all.totals.entry(answer).or_default() += total;
            }
        }
        all
    }

    fn add(&mut self, subject: &'a Entry, checkup: &Checkup) {
        let mut by_outcome: BTreeMap<Outcome, HarnessSet> = BTreeMap::new();
        for catalog in checkup.shown() {
            let outcome = checkup.outcome(subject, catalog);
            *self
                .totals
                .entry((catalog.harness.name, outcome.loads))
                .or_default() += 1;
            if outcome.harm.is_some() {
                let harnesses = by_outcome.entry(outcome).or_default();
                *harnesses = harnesses.with(HarnessSet::one(catalog.harness));
            }
        }
        for group in by_outcome {
            self.groups.entry(group).or_default().push(&subject.name);
        }
    }
}

fn in_harnesses(tally: &OutcomeTally) -> Problems {
    let mut problems = Problems::default();
    for ((outcome, harnesses), skills) in &tally.groups {
        if let Some(problem) = Problem::of(outcome, &Vec::from_iter(harnesses.iter())) {
            problems
                .0
                .entry(problem)
                .or_default()
                .extend(skills.iter().map(|&it| it.to_owned()));
        }
    }
    problems
}
