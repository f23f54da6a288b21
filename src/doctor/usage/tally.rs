//! Matches uses with entries, and counts each use once.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::Serialize;

use super::evidence::Evidence;
use super::transcript::{UseTarget, timestamp};
use crate::catalog::{Catalog, Entry, Scope, Workspace, clean_name};
use crate::document::Kind;
use crate::gate::Asker;
use crate::prompt::listing_tokens;
use crate::util::git::worktrees_of;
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
    /// The entry as the first harness that loads it has it.
    #[serde(skip)]
    pub entry: Option<Entry>,
    /// Some harness that loads it would have recorded a use.
    #[serde(skip)]
    is_checked: bool,
    /// There may be a use in something that we did not read.
    #[serde(skip)]
    is_in_doubt: bool,
}

/// The rows so far.
pub struct UseTally {
    /// The project's root, and its other worktrees.
    checkouts: Vec<PathBuf>,
    since: Option<SystemTime>,
    rows: Vec<UsageRow>,
    places: HashMap<RowKey, usize>,
}

#[derive(PartialEq, Eq, Hash)]
enum RowKey {
    File(PathBuf, Option<Box<str>>),
    Name(String),
}

/// Where a session ran.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Whereabouts {
    ThisProject,
    Elsewhere,
    /// The folder no longer exists. It may have been a worktree, or this project under another name.
    Gone,
}

/// One harness's entries, by each name that a transcript may give them.
struct NameIndex<'c> {
    by_name: HashMap<String, Vec<&'c Entry>>,
}

impl UsageRow {
    pub fn uses(&self) -> usize {
        self.by_model + self.by_person.unwrap_or(0)
    }

    /// A gated skill never is: `hook` has the model read it as a plain file, which may leave no trace.
    pub fn is_unused(&self) -> bool {
        let is_gated = self.entry.as_ref().is_some_and(Entry::is_gated_as_written);
        self.is_checked && !self.is_in_doubt && self.uses() == 0 && !is_gated
    }
}

impl UseTally {
    /// Starts with a row for each entry of `catalogs`.
    pub fn new(workspace: &Workspace, since: Option<SystemTime>, catalogs: &[Catalog]) -> Self {
        let checkouts = worktrees_of(&workspace.real_root);
        let mut tally = Self {
            checkouts,
            since,
            rows: Vec::new(),
            places: HashMap::new(),
        };
        for entry in catalogs.iter().flat_map(Catalog::loaded) {
            tally.place_of(entry);
        }
        tally
    }

    /// Whether a session in `evidence` ran in this project.
    pub fn has_session_here(&self, evidence: &Evidence) -> bool {
        evidence
            .folders
            .iter()
            .any(|folder| self.whereabouts(folder) == Whereabouts::ThisProject)
    }

    /// Keeps the entries of `catalog` from being called unused.
    pub fn doubt_all(&mut self, catalog: &Catalog) {
        for entry in catalog.loaded() {
            let place = self.place_of(entry);
            self.rows[place].is_in_doubt = true;
        }
    }

    pub fn add(&mut self, catalog: &Catalog, evidence: &Evidence, has_session_here: bool) {
        let missed =
            evidence.may_have_missed(&Vec::from_iter(catalog.loaded().map(Entry::bare_name)));
        for (entry, may_be_missed) in catalog.loaded().zip(missed) {
            let place = self.place_of(entry);
            let row = &mut self.rows[place];
            let had_chance =
                evidence.readable > 0 && (has_session_here || entry.scope != Scope::Project);
            if entry.kind == Kind::Command && !evidence.recorder.records_commands {
                row.is_in_doubt |= had_chance;
                continue;
            }
            row.by_person.get_or_insert(0);
            row.is_checked |= had_chance;
            row.is_in_doubt |= may_be_missed;
        }
        self.count(&NameIndex::of(catalog), evidence);
    }

    fn count(&mut self, index: &NameIndex, evidence: &Evidence) {
        let mut folders = HashMap::new();
        let mut targets = HashMap::new();
        let mut earliest = HashMap::new();
        for used in &evidence.uses {
            let whereabouts = *folders
                .entry(&used.folder)
                .or_insert_with(|| self.whereabouts(&used.folder));
            let places = targets
                .entry(&used.target)
                .or_insert_with(|| self.places_for(&used.target, index));
            for &place in &*places {
                let row = &mut self.rows[place];
                let is_the_projects = row
                    .entry
                    .as_ref()
                    .is_some_and(|it| it.scope == Scope::Project);
                if !is_the_projects || whereabouts == Whereabouts::ThisProject {
                    let time = earliest
                        .entry((&used.key, used.by == Asker::Model, place))
                        .or_insert(used.time);
                    *time = used.time.min(*time);
                } else if whereabouts == Whereabouts::Gone {
                    row.is_in_doubt |= Some(used.time) >= self.since;
                }
            }
        }
        for ((_, is_by_model, place), time) in earliest {
            if Some(time) < self.since {
                continue;
            }
            let row = &mut self.rows[place];
            if is_by_model {
                row.by_model += 1;
            } else {
                *row.by_person.get_or_insert(0) += 1;
            }
            row.last_used = row.last_used.take().max(Some(timestamp(time)));
        }
    }

    /// The rows, most used first, and then costliest first.
    pub fn into_rows(mut self) -> Vec<UsageRow> {
        self.rows
            .retain(|row| row.entry.is_some() || row.uses() > 0);
        self.rows.sort_by_cached_key(|row| {
            (
                Reverse((row.uses(), row.tokens)),
                row.name.clone(),
                row.path.clone(),
            )
        });
        self.rows
    }

    fn whereabouts(&self, folder: &Path) -> Whereabouts {
        let real = resolve(folder);
        if self.checkouts.iter().any(|top| real.starts_with(top)) {
            return Whereabouts::ThisProject;
        }
        if real.exists() {
            Whereabouts::Elsewhere
        } else {
            Whereabouts::Gone
        }
    }

    /// The index of the row of `entry`. An output of `sync` shares its source's row.
    fn place_of(&mut self, entry: &Entry) -> usize {
        let file = &entry.file;
        let recorded = file.recorded.as_ref().filter(|_| entry.facts.is_output);
        let source = recorded
            .zip(file.dir.base.as_ref())
            .map(|(recorded, base)| base.join(&recorded.source));
        let real = source
            .as_deref()
            .map_or_else(|| file.real().to_owned(), resolve);
        let own_path = if file.location.is_linked {
            &real
        } else {
            entry.path()
        };
        let is_converted = entry.facts.marked_source.is_some();
        let row = || UsageRow {
            name: entry.name.clone(),
            kind: Some(if is_converted {
                Kind::Command
            } else {
                entry.kind
            }),
            path: Some(slashed(source.as_deref().unwrap_or(own_path))),
            plugin: file.plugin().map(|it| it.name.clone()),
            tokens: Some(listing_tokens(entry)),
            entry: Some(entry.clone()),
            ..UsageRow::default()
        };
        let key = RowKey::File(without_version(&real), file.given_name.clone());
        self.place_or(key, row)
    }

    fn place_or(&mut self, key: RowKey, row: impl FnOnce() -> UsageRow) -> usize {
        let place = *self.places.entry(key).or_insert(self.rows.len());
        if place == self.rows.len() {
            self.rows.push(row());
        }
        place
    }

    /// The rows that `target` may mean. Codex lists two files of one name.
    fn places_for(&mut self, target: &UseTarget, index: &NameIndex) -> Vec<usize> {
        let name = match target {
            UseTarget::Name(name) | UseTarget::Command(name) | UseTarget::TypedFork(name) => {
                name.clone()
            }
            UseTarget::File(file) => {
                let key = RowKey::File(without_version(&resolve(file)), None);
                if let Some(&place) = self.places.get(&key) {
                    return vec![place];
                }
                name_of(folder_of(file)).into_owned()
            }
        };
        let mut entries = index.named(&name).to_vec();
        entries.retain(|entry| match target {
            UseTarget::Name(_) => true,
            UseTarget::File(_) => entry.kind == Kind::Skill,
            UseTarget::Command(_) => entry.kind == Kind::Command,
            UseTarget::TypedFork(_) => entry.header.context.as_deref() == Some("fork"),
        });
        if entries.iter().any(|it| it.name == name) {
            entries.retain(|it| it.name == name);
        }
        let is_plain_name = match target {
            UseTarget::TypedFork(_) => false,
            // Gemini CLI records a typed skill as a command too.
            UseTarget::Command(_) => index
                .named(name.rsplit(':').next().unwrap_or(&name))
                .is_empty(),
            UseTarget::Name(_) | UseTarget::File(_) => name.len() <= 200,
        };
        if !entries.is_empty() || !is_plain_name {
            return entries.iter().map(|it| self.place_of(it)).collect();
        }
        let key = RowKey::Name(name.clone());
        vec![self.place_or(key, || UsageRow {
            name,
            by_person: Some(0),
            ..UsageRow::default()
        })]
    }
}

impl<'c> NameIndex<'c> {
    fn of(catalog: &'c Catalog) -> Self {
        let mut by_name: HashMap<String, Vec<&Entry>> = HashMap::new();
        for entry in catalog.loaded().chain(&catalog.aliases) {
            let mut names = BTreeSet::from([entry.name.clone(), entry.bare_name().to_owned()]);
            if entry.kind == Kind::Skill {
                names.insert(name_of(entry.folder()).into_owned());
                names.extend(entry.header.name.as_deref().map(str::to_owned));
            }
            for name in names {
                by_name.entry(name).or_default().push(entry);
            }
        }
        Self { by_name }
    }

    fn named(&self, name: &str) -> &[&'c Entry] {
        self.by_name
            .get(&*clean_name(name))
            .map_or(&[], Vec::as_slice)
    }
}

/// Codex keeps a plugin in `plugins/cache/MARKETPLACE/PLUGIN/VERSION`.
fn without_version(path: &Path) -> PathBuf {
    let mut parts: Vec<&OsStr> = path.iter().collect();
    let is_cache = |steps: &[&OsStr]| steps[0] == "plugins" && steps[1] == "cache";
    if let Some(at) = parts.windows(5).position(is_cache) {
        parts.remove(at + 4);
    }
    parts.iter().collect()
}
