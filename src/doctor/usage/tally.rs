//! Matches uses with entries, and counts each use once.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::Serialize;

use super::TranscriptCount;
use super::transcript::{Use, UseTarget};
use crate::catalog::{Catalog, Entry, Lookup, Scope, Workspace};
use crate::document::Kind;
use crate::gate::Asker;
use crate::prompt::listing_tokens;
use crate::util::{folder_of, name_of, resolve, slashed};

/// One file, or one name that was used and matches no entry here.
#[derive(Default, Serialize)]
pub struct UsageRow {
    pub name: String,
    pub kind: Option<Kind>,
    pub path: Option<String>,
    pub plugin: Option<String>,
    pub tokens: Option<usize>,
    pub by_model: usize,
    /// `None` if no harness that loads it records its uses.
    pub by_person: Option<usize>,
    pub last_used: Option<String>,
    /// As the first harness has it.
    #[serde(skip)]
    pub entry: Option<Entry>,
    /// Some harness that loads it would have recorded a use.
    #[serde(skip)]
    is_checked: bool,
}

/// The rows so far.
pub struct UseTally<'a> {
    workspace: &'a Workspace,
    since: Option<SystemTime>,
    rows: Vec<UsageRow>,
    places: HashMap<RowKey, usize>,
}

#[derive(PartialEq, Eq, Hash)]
enum RowKey {
    File(PathBuf, Option<Box<str>>),
    Name(String),
}

impl UsageRow {
    pub fn uses(&self) -> usize {
        self.by_model + self.by_person.unwrap_or(0)
    }

    /// `hook` has the model read a gated skill as a plain file, which may leave no trace.
    pub fn is_unused(&self) -> bool {
        let is_gated = self.entry.as_ref().is_some_and(Entry::is_gated_as_written);
        self.is_checked && self.uses() == 0 && !is_gated
    }
}

impl<'a> UseTally<'a> {
    pub fn new(workspace: &'a Workspace, since: Option<SystemTime>) -> Self {
        Self {
            workspace,
            since,
            rows: Vec::new(),
            places: HashMap::new(),
        }
    }

    pub(super) fn add(&mut self, catalog: &Catalog, uses: &[Use], transcripts: &TranscriptCount) {
        for entry in catalog.loaded() {
            let place = self.place_of(entry);
            if entry.kind == Kind::Skill || transcripts.recorder.records_commands {
                self.rows[place].by_person.get_or_insert(0);
                self.rows[place].is_checked |= transcripts.readable > 0;
            }
        }
        let mut is_in_project = HashMap::new();
        let mut places_by_target = HashMap::new();
        let mut earliest = HashMap::new();
        for used in uses {
            let is_here = *is_in_project
                .entry(&used.folder)
                .or_insert_with(|| resolve(&used.folder).starts_with(&self.workspace.real_root));
            let places = places_by_target
                .entry((&used.target, is_here))
                .or_insert_with(|| self.places_for(&used.target, is_here, catalog));
            for &place in &*places {
                let time = earliest
                    .entry((&used.key, used.by == Asker::Model, place))
                    .or_insert(used.time);
                *time = used.time.min(*time);
            }
        }
        for ((_, is_by_model, place), time) in earliest
            .into_iter()
            .filter(|(_, time)| self.since.is_none_or(|since| *time >= since))
        {
            let row = &mut self.rows[place];
            if is_by_model {
                row.by_model += 1;
            } else {
                *row.by_person.get_or_insert(0) += 1;
            }
            row.last_used = row
                .last_used
                .take()
                .max(Some(humantime::format_rfc3339_seconds(time).to_string()));
        }
    }

    /// Most used first, then costliest.
    pub fn into_rows(mut self) -> Vec<UsageRow> {
        self.rows
            .retain(|row| row.entry.is_some() || row.uses() > 0);
        self.rows.sort_by_cached_key(|row| {
            (
                Reverse(row.uses()),
                Reverse(row.tokens),
                row.name.clone(),
                row.path.clone(),
            )
        });
        self.rows
    }

    /// An output of `sync` shares its source's row.
    fn place_of(&mut self, entry: &Entry) -> usize {
        let recorded = entry
            .file
            .recorded
            .as_ref()
            .filter(|_| entry.facts.is_output);
        let source = recorded
            .zip(entry.file.dir.base.as_ref())
            .map(|(it, base)| base.join(&it.source));
        let real = source
            .as_deref()
            .map_or_else(|| entry.file.real().to_owned(), resolve);
        let path = source
            .as_deref()
            .unwrap_or(if entry.file.location.is_linked {
                &real
            } else {
                entry.path()
            });
        let row = || UsageRow {
            name: entry.name.clone(),
            kind: Some(if entry.facts.marked_source.is_some() {
                Kind::Command
            } else {
                entry.kind
            }),
            path: Some(slashed(path)),
            plugin: entry.file.plugin().map(|it| it.name.clone()),
            tokens: Some(listing_tokens(entry)),
            entry: Some(entry.clone()),
            ..UsageRow::default()
        };
        self.place_or(
            RowKey::File(real.clone(), entry.file.given_name.clone()),
            row,
        )
    }

    fn place_or(&mut self, key: RowKey, row: impl FnOnce() -> UsageRow) -> usize {
        let place = *self.places.entry(key).or_insert(self.rows.len());
        if place == self.rows.len() {
            self.rows.push(row());
        }
        place
    }

    /// The rows that a use counts for. One in another project counts for none of this project's entries.
    fn places_for(&mut self, target: &UseTarget, is_here: bool, catalog: &Catalog) -> Vec<usize> {
        let (name, entries) = entries_for(target, catalog);
        let is_skills_name = || {
            catalog
                .loaded()
                .any(|it| name.rsplit(':').next() == Some(&it.name))
        };
        let is_plain_name = match target {
            UseTarget::TypedFork(_) => false,
            // Gemini CLI records a typed skill as a command too.
            UseTarget::Command(_) => !is_skills_name(),
            UseTarget::Name(_) | UseTarget::File(_) => name.len() <= 200,
        };
        if entries.is_empty() && is_plain_name {
            return vec![self.place_or(RowKey::Name(name.clone()), || UsageRow {
                name,
                by_person: Some(0),
                ..UsageRow::default()
            })];
        }
        entries
            .into_iter()
            .filter(|it| is_here || it.scope != Scope::Project)
            .map(|it| self.place_of(it))
            .collect()
    }
}

/// The name that `target` gives, and the entries that it means. Codex lists two files of one name.
fn entries_for<'c>(target: &UseTarget, catalog: &'c Catalog) -> (String, Vec<&'c Entry>) {
    let name = match target {
        UseTarget::Name(name) | UseTarget::Command(name) | UseTarget::TypedFork(name) => {
            name.clone()
        }
        UseTarget::File(file) => name_of(folder_of(file)).into_owned(),
    };
    if let UseTarget::File(file) = target
        && let real = without_version(&resolve(file))
        && let Some(entry) = catalog
            .loaded()
            .find(|it| without_version(it.file.real()) == real)
    {
        return (name, vec![entry]);
    }
    let may_be_meant = |entry: &Entry| match target {
        UseTarget::Name(_) => true,
        UseTarget::File(_) => entry.kind == Kind::Skill,
        UseTarget::Command(_) => entry.kind == Kind::Command,
        UseTarget::TypedFork(_) => entry.header.context.as_deref() == Some("fork"),
    };
    let mut entries = Vec::from_iter(
        catalog
            .loaded()
            .filter(|it| it.name == name && may_be_meant(it)),
    );
    if entries.is_empty() {
        entries.extend(Lookup::new(catalog, may_be_meant).find(&name, "entry").ok());
    }
    (name, entries)
}

/// Codex keeps a plugin in `plugins/cache/MARKETPLACE/PLUGIN/VERSION`.
fn without_version(path: &Path) -> PathBuf {
    let mut parts: Vec<&OsStr> = path.iter().collect();
    if let Some(at) = parts
        .windows(5)
        .position(|it| it[0] == "plugins" && it[1] == "cache")
    {
        parts.remove(at + 4);
    }
    parts.iter().collect()
}
