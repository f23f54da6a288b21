//! Which harness loads which skill, why the others do not, and what the skills cost.

mod budget;
mod view;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

pub use budget::{Cut, Usage};
use serde::Serialize;
pub use view::Outcome;

use self::view::View;
use crate::catalog::{BOTH, Catalog, Entry, Scope, Standing, Workspace};
use crate::document::{Document, Extent};
use crate::error::Result;
use crate::gate::{Gate, Play};
use crate::harness::{Harness, Kind};
use crate::parallel;
use crate::prompt::{Layout, tokens};

/// Our catalog, and each harness's own.
pub struct Doctor<'w> {
    workspace: &'w Workspace,
    pub catalog: Catalog,
    others: Vec<(Workspace, Catalog)>,
}

pub struct Case<'a> {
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
pub struct Searched {
    #[serde(serialize_with = "crate::files::as_text")]
    pub path: PathBuf,
    pub kind: Kind,
    pub scope: Scope,
    pub exists: bool,
    pub read_by: Vec<&'static str>,
}

impl<'w> Doctor<'w> {
    pub fn new(workspace: &'w Workspace) -> Self {
        let other = |harness| {
            let workspace = workspace.under(harness);
            let catalog = Catalog::discover(&workspace, BOTH);
            (workspace, catalog)
        };
        Self {
            workspace,
            catalog: Catalog::discover(workspace, BOTH),
            others: Harness::programs().map(other).collect(),
        }
    }

    /// The skills that we load, and then those that only some other harness finds.
    pub fn skills(&self) -> Vec<Case<'_>> {
        let mut seen: HashSet<&Path> = self
            .catalog
            .entries
            .iter()
            .map(|entry| entry.spot.real())
            .collect();
        let theirs = self.others.iter().flat_map(|(_, catalog)| catalog.loaded());
        let all = self
            .catalog
            .loaded()
            .chain(theirs.filter(|entry| seen.insert(entry.spot.real())));
        self.cases(all.filter(|entry| entry.kind == Kind::Skill).collect())
    }

    /// Every file that goes, or would go, by `name`.
    pub fn named(&self, name: &str) -> Result<Vec<Case<'_>>> {
        let name = name.strip_prefix('/').unwrap_or(name);
        let is_meant = |entry: &&Entry| {
            entry.name == name || (entry.kind == Kind::Skill && entry.folder().ends_with(name))
        };
        let catalogs =
            std::iter::once(&self.catalog).chain(self.others.iter().map(|(_, catalog)| catalog));
        let mut seen = HashSet::new();
        let mut meant: Vec<&Entry> = catalogs
            .flat_map(|catalog| &catalog.entries)
            .filter(is_meant)
            .collect();
        meant.retain(|entry| seen.insert(entry.spot.real()));
        if meant.is_empty() {
            let play = Play {
                no_gate: true,
                ..Play::default()
            };
            Gate::new(self.workspace, &self.catalog, &play).find(
                name,
                "command or skill",
                |_| true,
            )?;
        }
        meant.sort_by_key(|entry| !entry.is_loaded());
        Ok(self.cases(meant))
    }

    fn cases<'a>(&'a self, entries: Vec<&'a Entry>) -> Vec<Case<'a>> {
        let views: Vec<View> = self
            .others
            .iter()
            .map(|(workspace, catalog)| View::new(workspace, catalog))
            .collect();
        parallel::map(entries, |entry| {
            let mut listing = String::new();
            if entry.kind == Kind::Skill {
                Layout::Xml.write(&mut listing, entry, usize::MAX);
            }
            let body = readable(entry).map_or(0, |document| document.body_span().len());
            let tokens = Tokens {
                listing: tokens(listing.len()),
                body: tokens(body),
            };
            Case {
                entry,
                tokens,
                outcomes: views.iter().map(|view| view.outcome(entry)).collect(),
            }
        })
    }

    /// The changes that would make `case` load in every harness, with the faults that would bite
    /// only once a harness comes to read its folder.
    pub fn cure(&self, case: &Case) -> Vec<String> {
        let mut steps = Vec::new();
        let document = readable(case.entry);
        for (harness, outcome) in Harness::programs().zip(&case.outcomes) {
            let mut quirks = Vec::new();
            let could_read = !harness.folders(case.entry.kind).project.is_empty();
            if let Some(document) = document.as_ref().filter(|_| could_read) {
                harness.examine(document, case.entry.kind, &mut quirks);
            }
            let fatal = quirks.iter().filter(|quirk| {
                harness.drops.contains(quirk) || harness.loses_header.contains(quirk)
            });
            steps.extend(fatal.map(|quirk| quirk.explain().1.to_owned()));
            steps.extend(
                outcome
                    .mend
                    .clone()
                    .filter(|_| outcome.loads == Some(false) && !outcome.is_elsewhere),
            );
        }
        let elsewhere = Harness::programs()
            .zip(&case.outcomes)
            .filter(|(_, outcome)| outcome.is_elsewhere);
        steps.extend(view::links_for(
            elsewhere.map(|(harness, _)| harness).collect(),
            case.entry,
        ));
        let mut seen = HashSet::new();
        steps.retain(|step| seen.insert(step.clone()));
        steps
    }

    pub fn budgets(&self) -> Vec<Usage<'_>> {
        self.others
            .iter()
            .map(|(workspace, catalog)| budget::usage(workspace, catalog))
            .collect()
    }

    /// Every folder that we or any harness look in.
    pub fn folders(&self) -> Vec<Searched> {
        let mut folders: Vec<Searched> = Vec::new();
        let readers = std::iter::once(self.workspace)
            .chain(self.others.iter().map(|(workspace, _)| workspace));
        for (reader, place) in readers.flat_map(|reader| {
            BOTH.iter()
                .rev()
                .flat_map(move |&kind| reader.places(kind).into_iter().map(move |p| (reader, p)))
        }) {
            let name = reader.harness.name;
            match folders
                .iter_mut()
                .find(|known| (&known.path, known.kind) == (&place.path, place.kind))
            {
                Some(known) if known.read_by.contains(&name) => {}
                Some(known) => known.read_by.push(name),
                None => {
                    let exists = place.path.is_dir();
                    folders.push(Searched {
                        path: place.path,
                        kind: place.kind,
                        scope: place.scope,
                        exists,
                        read_by: vec![name],
                    });
                }
            }
        }
        folders
    }
}

/// The whole file, unless discovery refused to open it.
fn readable(entry: &Entry) -> Option<Document> {
    match &entry.standing {
        Standing::Skipped(why) if !why.is_about_content() => None,
        _ => Document::open(entry.file().map(|_| entry.spot.real())?, Extent::Whole).ok(),
    }
}
