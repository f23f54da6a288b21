//! Which harness loads which skill, why the others do not, and what the skills cost.

mod budget;
mod links;
mod outcome;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use serde::Serialize;

pub use self::budget::{Characters, Cut, Usage};
pub use self::outcome::{Loads, Outcome};

use self::outcome::Judge;
use crate::catalog::{Catalog, Entry, Scope, Selection, Workspace, clean_name};
use crate::document::{Document, Extent};
use crate::error::Result;
use crate::gate::{Activation, Asker, Gate};
use crate::harness::{Harness, Kind};
use crate::parallel;
use crate::prompt::{listing_tokens, tokens};

/// Our catalog, and each harness's own.
pub struct Doctor<'w> {
    workspace: &'w Workspace,
    ours: Gate,
    others: Vec<Gate>,
}

/// One entry, and how it fares.
pub struct Diagnosis<'a> {
    pub entry: &'a Entry,
    pub tokens: Tokens,
    /// In the order of [`Harness::programs`].
    pub outcomes: Vec<Outcome>,
}

/// Estimates.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Tokens {
    /// Spent in every conversation.
    pub listing: usize,
    /// Spent when it is loaded.
    pub body: usize,
}

#[derive(Serialize)]
pub struct SearchedFolder {
    #[serde(serialize_with = "crate::files::as_text")]
    pub path: PathBuf,
    pub kind: Kind,
    pub scope: Scope,
    pub exists: bool,
    pub read_by: Vec<&'static str>,
}

impl<'w> Doctor<'w> {
    pub fn new(workspace: &'w Workspace) -> Self {
        let mut others = Vec::new();
        for harness in Harness::programs() {
            others.push(Gate::open(
                &workspace.under(harness),
                Selection::All,
                &Activation::default(),
            ));
        }
        Self {
            workspace,
            ours: Gate::open(workspace, Selection::All, &Activation::everything()),
            others,
        }
    }

    pub fn catalog(&self) -> &Catalog {
        &self.ours.catalog
    }

    /// Ours first.
    fn catalogs(&self) -> impl Iterator<Item = &Catalog> {
        [&self.ours]
            .into_iter()
            .chain(&self.others)
            .map(|gate| &gate.catalog)
    }

    /// The skills that we load, and then those that only some other harness finds.
    pub fn skills(&self) -> Vec<Diagnosis<'_>> {
        let mut entries: Vec<&Entry> = self.catalog().loaded().collect();
        let mut seen: HashSet<&Path> = self
            .catalog()
            .entries
            .iter()
            .map(|entry| entry.file.real())
            .collect();
        for gate in &self.others {
            entries.extend(
                gate.catalog
                    .loaded()
                    .filter(|entry| seen.insert(entry.file.real())),
            );
        }
        entries.retain(|entry| entry.kind == Kind::Skill);
        self.diagnose(entries)
    }

    /// Every file that goes, or would go, by `name`.
    pub fn named(&self, name: &str) -> Result<Vec<Diagnosis<'_>>> {
        let name = clean_name(name.strip_prefix('/').unwrap_or(name));
        let mut seen = HashSet::new();
        let mut meant = Vec::new();
        for entry in self.catalogs().flat_map(|catalog| &catalog.entries) {
            if (entry.name == name || entry.bare_name() == name || entry.is_in_folder(&name))
                && seen.insert(entry.file.real())
            {
                meant.push(entry);
            }
        }
        if meant.is_empty() {
            meant.push(self.ours.find(&name, Asker::Person)?);
        }
        meant.sort_by_key(|entry| !entry.is_loaded());
        Ok(self.diagnose(meant))
    }

    fn diagnose<'a>(&'a self, entries: Vec<&'a Entry>) -> Vec<Diagnosis<'a>> {
        let judges: Vec<Judge> = self
            .others
            .iter()
            .map(|gate| Judge::new(self.workspace, &gate.catalog))
            .collect();
        parallel::map(entries, |entry| Diagnosis {
            entry,
            tokens: self.tokens_of(entry),
            outcomes: judges.iter().map(|judge| judge.outcome(entry)).collect(),
        })
    }

    fn tokens_of(&self, entry: &Entry) -> Tokens {
        let body = self.read(entry).map_or(0, |document| document.body().len());
        Tokens {
            listing: if entry.kind == Kind::Skill {
                listing_tokens(entry)
            } else {
                0
            },
            body: tokens(body),
        }
    }

    fn read(&self, entry: &Entry) -> Option<Document> {
        entry.file.read(&self.workspace.trust, Extent::Whole).ok()
    }

    /// The steps that would make the entry load in every harness.
    pub fn cure(&self, diagnosis: &Diagnosis) -> Vec<String> {
        let entry = diagnosis.entry;
        let document = self.read(entry);
        let mut steps = Vec::new();
        let mut unread_by = Vec::new();
        for outcome in &diagnosis.outcomes {
            if let Some(document) = &document {
                steps.extend(advice_on_content(outcome.harness, document, entry.kind));
            }
            if outcome.is_unread {
                unread_by.push(outcome.harness);
            } else if outcome.loads == Loads::No {
                steps.extend(outcome.advice.clone());
            }
        }
        steps.extend(links::links_for(unread_by, entry));
        let mut seen = HashSet::new();
        steps.retain(|step| seen.insert(step.clone()));
        steps
    }

    pub fn budgets(&self) -> Vec<Usage<'_>> {
        self.others.iter().map(budget::usage).collect()
    }

    /// Every folder that we or any harness look in.
    pub fn folders(&self) -> Vec<SearchedFolder> {
        let mut folders: Vec<SearchedFolder> = Vec::new();
        for catalog in self.catalogs() {
            let reader = catalog.harness.name;
            let mut sources: Vec<_> = catalog.sources.iter().collect();
            sources.sort_by_key(|source| source.kind == Kind::Command);
            for source in sources {
                let is_same = |known: &&mut SearchedFolder| {
                    known.path == source.folder && known.kind == source.kind
                };
                match folders.iter_mut().find(is_same) {
                    Some(known) if known.read_by.contains(&reader) => {}
                    Some(known) => known.read_by.push(reader),
                    None => folders.push(SearchedFolder {
                        path: source.folder.clone(),
                        kind: source.kind,
                        scope: source.scope,
                        exists: source.folder.is_dir(),
                        read_by: vec![reader],
                    }),
                }
            }
        }
        folders
    }
}

/// This includes the faults that would bite only once the harness comes to read the file's folder.
fn advice_on_content(harness: &Harness, document: &Document, kind: Kind) -> Vec<String> {
    if harness.folders(kind).project.is_empty() {
        return Vec::new();
    }
    let mut quirks = harness.content_quirks(document, kind);
    quirks.retain(|quirk| harness.drops.contains(quirk) || harness.loses_header.contains(quirk));
    quirks
        .into_iter()
        .map(|quirk| quirk.advice().to_owned())
        .collect()
}
