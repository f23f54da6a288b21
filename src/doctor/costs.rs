//! What the listing costs, by folder, and the skills that a harness pays for twice.

use std::cmp::Reverse;
use std::path::Path;

use serde::Serialize;

use super::reach::is_the_projects;
use crate::catalog::{BudgetUse, Catalog, Entry};
use crate::harness::Budget;
use crate::prompt::{BYTES_PER_TOKEN, listing_tokens, tokens};

/// The listed skills of one folder.
#[derive(Serialize)]
pub struct FolderCost<'a> {
    pub plugin: Option<&'a str>,
    #[serde(serialize_with = "crate::util::as_text")]
    pub folder: &'a Path,
    pub entries: usize,
    pub tokens: usize,
}

/// Identical skills that one harness lists side by side.
#[derive(Serialize)]
pub struct Duplicates<'a> {
    pub harness: &'static str,
    pub names: Vec<&'a str>,
}

/// What one harness sends about skills in every session, in tokens.
pub struct SessionCost {
    /// For the project's own entries.
    pub project: usize,
    /// For the whole listing, with the skills that come with the harness.
    pub all: usize,
}

impl SessionCost {
    /// `None` if it is not known what the harness sends.
    pub fn of(catalog: &Catalog, budget: &BudgetUse) -> Option<Self> {
        let bundled = match catalog.harness.budget {
            Budget::Unknown => return None,
            Budget::Unlimited { bundled } => bundled,
            Budget::Limited(_) => budget.size.as_ref()?.bundled,
        };
        let (mut project, mut all) = (0, bundled);
        for entry in catalog.listed().into_iter().filter(|it| !it.is_gated()) {
            let characters = budget
                .characters_of(entry)
                .unwrap_or_else(|| BYTES_PER_TOKEN * listing_tokens(entry));
            all += characters;
            if is_the_projects(entry) {
                project += characters;
            }
        }
        Some(Self {
            project: tokens(project),
            all: tokens(all),
        })
    }
}

/// `number` to the nearest `step`, with commas, as in `2,130`. It is 0 only if `number` is.
pub fn rounded(number: usize, step: usize) -> String {
    let steps = ((number + step / 2) / step).max(number.min(1));
    let mut text = (steps * step).to_string();
    for at in (1..text.len()).rev().skip(2).step_by(3) {
        text.insert(at, ',');
    }
    text
}

/// The cost of each folder, the costliest first. A skill counts if one of `catalogs` lists it.
pub fn by_folder<'a>(subjects: &'a [Entry], catalogs: &[&Catalog]) -> Vec<FolderCost<'a>> {
    let mut rows: Vec<FolderCost> = Vec::new();
    let mut places = foldhash::HashMap::default();
    for subject in subjects {
        let dir = &subject.file.dir;
        let place = *places.entry(dir.folder.as_os_str()).or_insert(rows.len());
        if place == rows.len() {
            rows.push(FolderCost {
                plugin: dir.plugin.as_ref().map(|it| &*it.name),
                folder: &dir.folder,
                entries: 0,
                tokens: 0,
            });
        }
        if is_listed(subject, catalogs) {
            rows[place].entries += 1;
            rows[place].tokens += listing_tokens(subject);
        }
    }
    rows.sort_by_key(|row| (Reverse(row.tokens), row.folder));
    rows
}

fn is_listed(subject: &Entry, catalogs: &[&Catalog]) -> bool {
    let mut theirs = catalogs.iter().filter_map(|catalog| {
        catalog
            .entry_for(&subject.facts)
            .or_else(|| catalog.output_of(subject))
    });
    theirs.any(|entry| entry.is_loaded() && entry.is_for_model() && !entry.is_gated())
}

pub fn duplicates(catalog: &Catalog) -> Vec<Duplicates<'_>> {
    let listed = catalog.loaded().filter(|it| it.is_for_model());
    let described = listed.filter(|it| it.facts.header_hash.is_some());
    let texts = described.filter_map(|entry| Some((entry.facts.text_hashes()?, &*entry.name)));
    let mut texts = Vec::from_iter(texts);
    texts.sort_unstable_by_key(|(text, _)| *text);
    let mut groups = Vec::new();
    for group in texts.chunk_by(|a, b| a.0 == b.0).filter(|it| it.len() > 1) {
        let mut names = Vec::from_iter(group.iter().map(|(_, name)| *name));
        names.sort_unstable();
        groups.push(Duplicates {
            harness: catalog.harness.name,
            names,
        });
    }
    groups.sort_by(|a, b| a.names.cmp(&b.names));
    groups
}
