//! What the listing costs, by folder, and the skills that a harness pays for twice.

use std::cmp::Reverse;
use std::path::Path;

use serde::Serialize;

use crate::catalog::{Catalog, Entry};
use crate::prompt::listing_tokens;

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

/// The costliest first. A skill counts if one of `catalogs` lists it.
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
    let mut theirs = catalogs.iter().filter_map(|it| {
        it.entry_for(&subject.facts)
            .or_else(|| it.output_of(subject))
    });
    theirs.any(|it| it.is_loaded() && it.is_for_model() && !it.is_gated())
}

pub fn duplicates(catalog: &Catalog) -> Vec<Duplicates<'_>> {
    let listed = catalog.loaded().filter(|it| it.is_for_model());
    let mut texts = Vec::from_iter(listed.filter_map(|it| {
        Some((
            (it.facts.header_hash?, it.facts.body.as_ref()?.hash),
            &*it.name,
        ))
    }));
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
