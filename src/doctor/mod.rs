//! Which harness loads which skill, why the others do not, and what the skills cost.

mod advice;
mod budget;
mod chart;
mod diagnosis;
mod elsewhere;
mod folders;
mod outcome;

use std::collections::HashSet;
use std::path::Path;

pub use self::advice::Addressed;
pub use self::budget::{Characters, Cut, Usage};
pub use self::diagnosis::Diagnosis;
pub use self::elsewhere::Elsewhere;
pub use self::folders::SearchedFolder;
pub use self::outcome::{Loads, Outcome, RENAME};

use crate::catalog::{Catalog, Entry, Selection, Workspace, clean_name};
use crate::error::Result;
use crate::gate::{Activation, Asker, Gate};
use crate::harness::{Harness, Kind};

pub struct Report {
    /// The entries that we load, and then those that only some other harness finds.
    pub diagnoses: Vec<Diagnosis>,
    /// Our catalog, less the entries that have a diagnosis.
    pub rest: Catalog,
    pub elsewhere: Vec<Elsewhere>,
    pub budgets: Vec<Usage>,
    pub folders: Vec<SearchedFolder>,
}

/// With no `name`, every skill that loads anywhere. With one, every file that goes or would go by it.
pub fn examine(workspace: &Workspace, name: Option<&str>) -> Result<Report> {
    let name = name.map(|name| clean_name(name.strip_prefix('/').unwrap_or(name)));
    let ours = Gate::open(workspace, Selection::All, &Activation::everything());
    // The gate knows more ways to a file than its name, and which names are near.
    let resolved = name.as_ref().map(|name| ours.find(name, Asker::Person));
    let resolved = resolved.map(|found| found.map(|entry| entry.path().to_owned()));
    let is_wanted = |entry: &Entry| match (&name, &resolved) {
        (_, Some(Ok(path))) if entry.path() == path => true,
        (Some(name), _) => {
            entry.name == *name || entry.bare_name() == name || entry.is_in_folder(name)
        }
        (None, _) => entry.kind == Kind::Skill && entry.is_loaded(),
    };

    let mut report = Report::of_ours(ours.catalog, &is_wanted, workspace);
    report
        .elsewhere
        .retain(|skill| name.as_ref().is_none_or(|name| skill.name == *name));
    // One harness's catalog at a time is kept whole, since each is as large as ours.
    let programs = Harness::programs();
    let remains =
        programs.map(|harness| report.add_harness(&workspace.under(harness), name.is_some()));
    let remains: Vec<Catalog> = remains.collect();
    report.add_strangers(remains, &is_wanted, workspace);

    if let Some(Err(unknown)) = resolved
        && report.diagnoses.is_empty()
        && report.elsewhere.is_empty()
    {
        return Err(unknown);
    }
    report.diagnoses.sort_by_key(|it| !it.entry.is_loaded());
    Ok(report)
}

impl Report {
    fn of_ours(
        mut ours: Catalog,
        is_wanted: &dyn Fn(&Entry) -> bool,
        workspace: &Workspace,
    ) -> Self {
        let elsewhere = elsewhere::find(&ours, workspace);
        let mut folders = Vec::new();
        folders::add(&mut folders, &ours);
        let wanted = ours
            .entries
            .extract_if(.., |entry| is_wanted(entry))
            .collect();
        ours.entries.shrink_to_fit();
        Self {
            diagnoses: diagnosis::begin(wanted, workspace),
            rest: ours,
            elsewhere,
            budgets: Vec::new(),
            folders,
        }
    }

    /// Returns the harness's catalog, less what has been judged unless `keeps_all`.
    fn add_harness(&mut self, workspace: &Workspace, keeps_all: bool) -> Catalog {
        let gate = Gate::open(workspace, Selection::All, &Activation::default());
        self.budgets.push(budget::usage(&gate));
        let mut catalog = gate.catalog;
        folders::add(&mut self.folders, &catalog);
        diagnosis::add_outcomes(&mut self.diagnoses, &catalog, workspace);
        if !keeps_all {
            let judged = self.diagnoses.iter().map(|it| it.entry.file.real());
            let judged: HashSet<&Path> = judged.collect();
            catalog
                .entries
                .retain(|entry| !judged.contains(entry.file.real()));
            catalog.entries.shrink_to_fit();
        }
        catalog
    }

    /// Adds the files that only some other harness finds.
    fn add_strangers(
        &mut self,
        catalogs: Vec<Catalog>,
        is_wanted: &dyn Fn(&Entry) -> bool,
        workspace: &Workspace,
    ) {
        let mut strangers = Vec::new();
        let mut seen: HashSet<&Path> = self.ours().map(|entry| entry.file.real()).collect();
        for entry in catalogs.iter().flat_map(|catalog| &catalog.entries) {
            if is_wanted(entry) && seen.insert(entry.file.real()) && !workspace.hides(&entry.file) {
                strangers.push(entry.clone());
            }
        }
        let mut diagnoses = diagnosis::begin(strangers, workspace);
        for catalog in &catalogs {
            diagnosis::add_outcomes(&mut diagnoses, catalog, workspace);
        }
        self.diagnoses.extend(diagnoses);
    }

    /// The entries with a diagnosis, and the rest of ours.
    pub fn ours(&self) -> impl Iterator<Item = &Entry> {
        let diagnosed = self.diagnoses.iter().map(|diagnosis| &diagnosis.entry);
        diagnosed.chain(&self.rest.entries)
    }
}
