//! Which harness loads which skill, why the others do not, and what the skills cost.

mod advice;
mod budget;
mod chart;
mod diagnosis;
mod elsewhere;
mod folders;
mod outcome;

use std::ffi::OsStr;

use foldhash::HashSet;

use self::chart::Chart;
use self::diagnosis::Reader;
use crate::catalog::{Catalog, Entry, Workspace, clean_name};
use crate::document::Document;
use crate::gate::{Activation, Asker, Gate};
use crate::harness::{Harness, Kind};
use crate::util::Result;

pub use self::advice::Addressed;
pub use self::budget::{Characters, Cut, Usage};
pub use self::diagnosis::Diagnosis;
pub use self::elsewhere::Elsewhere;
pub use self::folders::SearchedFolder;
pub use self::outcome::{Loads, Outcome, RENAME};

/// A harness's catalog with more entries than this is not kept whole.
const MAX_KEPT: usize = 500;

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
    let mut workspaces = vec![workspace.clone()];
    workspaces.extend(Harness::programs().map(|harness| workspace.under(harness)));
    let is_named = |entry: &Entry, name: &str| {
        entry.name == name || entry.bare_name() == name || entry.is_in_folder(name)
    };
    let chart = |entry: &Entry, document: Document| {
        let is_of_interest = name
            .as_ref()
            .map_or(entry.kind == Kind::Skill, |name| is_named(entry, name));
        is_of_interest.then(|| Chart::of(entry, &document, workspace))
    };
    let reader = Reader::new(&workspaces, &chart);
    let ours = Gate::over(
        reader.catalog(workspace),
        workspace,
        &Activation::everything(),
    );
    let unknown = name
        .as_ref()
        .and_then(|name| ours.find(name, Asker::Person).err());
    let examiner = Examiner {
        reader,
        is_wanted: &|entry| match &name {
            Some(name) => is_named(entry, name),
            None => entry.kind == Kind::Skill && entry.is_loaded(),
        },
        workspaces: &workspaces,
    };
    let mut report = examiner.report(ours.catalog);
    report
        .elsewhere
        .retain(|skill| name.as_ref().is_none_or(|name| skill.name == *name));
    match unknown {
        Some(error) if report.diagnoses.is_empty() && report.elsewhere.is_empty() => Err(error),
        _ => Ok(report),
    }
}

struct Examiner<'a> {
    reader: Reader<'a>,
    is_wanted: &'a dyn Fn(&Entry) -> bool,
    /// Ours, and then each harness's.
    workspaces: &'a [Workspace],
}

impl Examiner<'_> {
    fn report(&self, mut ours: Catalog) -> Report {
        let workspace = &self.workspaces[0];
        let elsewhere = elsewhere::find(&ours, workspace);
        let mut folders = Vec::new();
        folders::add(&mut folders, &ours);
        let mut wanted = std::mem::take(&mut ours.entries);
        ours.entries = wanted.extract_if(.., |it| !(self.is_wanted)(it)).collect();
        wanted.extend(
            ours.aliases
                .extract_if(.., |it| it.kind == Kind::Command && (self.is_wanted)(it)),
        );
        let mut report = Report {
            diagnoses: diagnosis::begin(wanted, &self.reader, workspace),
            rest: ours,
            elsewhere,
            budgets: Vec::new(),
            folders,
        };
        let theirs = self.workspaces[1..].iter();
        let remains: Vec<Catalog> = theirs.map(|it| self.add_harness(&mut report, it)).collect();
        self.add_strangers(&mut report, &remains);
        if !report
            .diagnoses
            .is_sorted_by_key(|it| !it.entry.is_loaded())
        {
            report.diagnoses.sort_by_key(|it| !it.entry.is_loaded());
        }
        report
    }

    /// Returns what else the harness finds. All the catalogs at once would take too much memory.
    fn add_harness(&self, report: &mut Report, workspace: &Workspace) -> Catalog {
        let gate = Gate::over(
            self.reader.catalog(workspace),
            workspace,
            &Activation::default(),
        );
        report.budgets.push(budget::usage(&gate));
        let mut catalog = gate.catalog;
        folders::add(&mut report.folders, &catalog);
        diagnosis::add_outcomes(&mut report.diagnoses, &catalog, workspace);
        if catalog.entries.len() > MAX_KEPT {
            let judged = report
                .diagnoses
                .iter()
                .map(|it| it.entry.file.real().as_os_str());
            let judged: HashSet<&OsStr> = judged.collect();
            catalog
                .entries
                .retain(|it| !judged.contains(it.file.real().as_os_str()));
            catalog.entries.shrink_to_fit();
        }
        catalog
    }

    /// Adds the files that only some other harness finds.
    fn add_strangers(&self, report: &mut Report, catalogs: &[Catalog]) {
        let workspace = &self.workspaces[0];
        let mut strangers = Vec::new();
        let ours = report.ours().map(|entry| entry.file.real().as_os_str());
        let mut seen: HashSet<&OsStr> = ours.collect();
        for entry in catalogs.iter().flat_map(|catalog| &catalog.entries) {
            let file = &entry.file;
            if (self.is_wanted)(entry)
                && seen.insert(file.real().as_os_str())
                && !workspace.hides(file)
            {
                strangers.push(entry.clone());
            }
        }
        let mut diagnoses = diagnosis::begin(strangers, &self.reader, workspace);
        for catalog in catalogs {
            diagnosis::add_outcomes(&mut diagnoses, catalog, workspace);
        }
        report.diagnoses.reserve_exact(diagnoses.len());
        report.diagnoses.extend(diagnoses);
    }
}

impl Report {
    /// The entries with a diagnosis, and the rest of ours.
    pub fn ours(&self) -> impl Iterator<Item = &Entry> {
        let diagnosed = self.diagnoses.iter().map(|diagnosis| &diagnosis.entry);
        diagnosed.chain(&self.rest.entries)
    }
}
