//! One entry, and how it fares in each harness.

use std::sync::Arc;

use foldhash::HashSet;

use super::chart::{self, Chart};
use super::outcome::{Judge, Loads, Outcome, Subject};
use crate::catalog::{Catalog, Entry, ReadOnce, Scope, Workspace};
use crate::git::Repository;
use crate::harness::Harness;
use crate::util::parallel;

pub struct Diagnosis {
    pub entry: Entry,
    pub chart: Chart,
    /// It is in the project, and a new worktree or clone would lack it.
    pub is_untracked: bool,
    /// In the order of [`Harness::programs`]. Thousands of skills share a few.
    outcomes: Vec<Arc<Outcome>>,
}

/// It makes a chart of each entry that is to be diagnosed.
pub type Reader<'a> = ReadOnce<'a, Option<Chart>>;

/// Diagnoses with no outcomes yet.
pub fn begin(entries: Vec<Entry>, reader: &Reader, workspace: &Workspace) -> Vec<Diagnosis> {
    let tracked = Repository::open(&workspace.root, &workspace.config.environment);
    parallel::map(entries, |entry| {
        let is_the_projects = entry.scope == Scope::Project
            && entry.file.source.row_path().is_some()
            && entry.path().starts_with(&workspace.root);
        let chart = reader.learnt_of(&entry).flatten();
        Diagnosis {
            chart: chart.unwrap_or_else(|| Chart::of_unreadable(&entry)),
            is_untracked: is_the_projects && tracked.lacks(entry.path()),
            outcomes: Vec::with_capacity(Harness::programs().count()),
            entry,
        }
    })
}

pub fn add_outcomes(diagnoses: &mut [Diagnosis], catalog: &Catalog, workspace: &Workspace) {
    let judge = Judge::new(workspace, catalog);
    let add = |distinct: &mut HashSet<Arc<Outcome>>, diagnosis: &mut Diagnosis| {
        let outcome = judge.outcome(Subject {
            entry: &diagnosis.entry,
            chart: &diagnosis.chart,
        });
        let shared = distinct.get(&outcome).cloned().unwrap_or_else(|| {
            let shared = Arc::new(outcome);
            distinct.insert(shared.clone());
            shared
        });
        diagnosis.outcomes.push(shared);
    };
    parallel::fold(Vec::from_iter(diagnoses), add);
}

impl Diagnosis {
    pub fn outcomes(&self) -> impl Iterator<Item = (&'static Harness, &Outcome)> {
        Harness::programs().zip(self.outcomes.iter().map(|outcome| &**outcome))
    }

    /// That of the harness at this `place` among [`Harness::programs`].
    pub fn outcome_at(&self, place: usize) -> Option<&Outcome> {
        Some(self.outcomes.get(place)?)
    }

    pub fn outcomes_in(
        &self,
        harnesses: &[&Harness],
    ) -> impl Iterator<Item = (&'static Harness, &Outcome)> {
        self.outcomes()
            .filter(|(harness, _)| harnesses.contains(harness))
    }

    /// The steps that would make the entry load in each of `harnesses` that can take it.
    pub fn cure(&self, harnesses: &[&Harness], workspace: &Workspace) -> Vec<String> {
        let faults = chart::faults(&self.entry, harnesses, workspace);
        let mut steps: Vec<String> = faults.iter().map(|it| it.advice().to_owned()).collect();
        let mut sharing = None;
        let mut to_serve = Vec::new();
        for (harness, outcome) in self.outcomes_in(harnesses) {
            let Some(advice) = outcome
                .advice
                .as_ref()
                .filter(|_| outcome.loads == Loads::No)
            else {
                continue;
            };
            steps.extend(advice.by_hand.clone());
            if advice.sync_options.is_some() {
                sharing = Some(advice);
                to_serve.push(harness);
            }
        }
        steps.extend(sharing.and_then(|advice| advice.sync_command(&to_serve)));
        let mut seen = HashSet::default();
        steps.retain(|step| seen.insert(step.clone()));
        steps
    }
}
