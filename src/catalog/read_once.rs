//! Makes several harnesses' catalogs from one reading of each file that they share.

use std::ffi::OsStr;
use std::path::Path;
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use foldhash::{HashMap, HashSet};

use super::candidate::{Candidate, Content};
use super::classify::{Class, Nesting};
use super::discover::Discovery;
use super::entry::Entry;
use super::installed::Catalog;
use super::judgement::Judgement;
use super::leaves::Leaves;
use super::reader::{Afresh, Reader};
use super::source::Source;
use super::workspace::Workspace;
use crate::document::{Document, Extent};
use crate::harness::{Harness, Kind};

/// What else a caller wants to learn from a file, while its text is at hand.
pub type Inspect<'a, T> = &'a (dyn Fn(&Entry, Document) -> T + Sync);

pub struct ReadOnce<'a, T> {
    /// One for each harness.
    workspaces: &'a [Workspace],
    inspect: Inspect<'a, T>,
    leaves: Leaves,
    known: RwLock<ByPath<T>>,
}

type ByPath<T> = HashMap<Box<OsStr>, Box<Known<T>>>;

/// The text itself is not kept, since that would take more memory than all the catalogs.
struct Known<T> {
    source: Arc<Source>,
    is_linked: bool,
    usual: Judgement,
    exceptions: Box<[(&'static Harness, Judgement)]>,
    learnt: Option<T>,
}

impl<'a, T: Send + Sync> ReadOnce<'a, T> {
    pub fn new(workspaces: &'a [Workspace], inspect: Inspect<'a, T>) -> Self {
        Self {
            workspaces,
            inspect,
            leaves: leaves_for(workspaces),
            known: RwLock::default(),
        }
    }

    /// `workspace` is one of those that this was made with.
    pub fn catalog(&self, workspace: &Workspace) -> Catalog {
        Catalog::of_kinds(workspace, Kind::BOTH, self)
    }

    /// What was learnt of `entry`. If it was not read here, or was asked about before, it is read now.
    pub fn learnt_of(&self, entry: &Entry) -> Option<T> {
        if let Some(known) = self.known_mut().get_mut(entry.path().as_os_str())
            && is_same_role(&known.source, &entry.file.source)
            && let Some(learnt) = known.learnt.take()
        {
            return Some(learnt);
        }
        let trust = &self.workspaces.first()?.trust;
        let document = entry.file.read(trust, Extent::Whole).ok()?;
        Some((self.inspect)(entry, document))
    }

    fn known(&self) -> RwLockReadGuard<'_, ByPath<T>> {
        self.known.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn known_mut(&self) -> RwLockWriteGuard<'_, ByPath<T>> {
        self.known.write().unwrap_or_else(PoisonError::into_inner)
    }

    fn recall(&self, file: &Candidate, harness: &Harness) -> Option<Judgement> {
        let known = self.known();
        let known = known.get(file.path().as_os_str())?;
        is_same_role(&known.source, &file.source).then(|| known.by(harness))
    }

    /// Judges `file` for every harness that shares it, and gives the entry of this workspace's.
    fn learn(&self, file: Candidate, document: Document, workspace: &Workspace) -> Entry {
        let usual = Judgement::of(&file, &document, workspace);
        let mut exceptions = Vec::new();
        for other in self.workspaces {
            if other.harness != workspace.harness && is_shared_by(&file, other.harness) {
                let judgement = Judgement::of(&file, &document, other);
                if judgement != usual {
                    exceptions.push((other.harness, judgement));
                }
            }
        }
        let entry = Entry::judged(file, usual.clone(), workspace);
        let known = Box::new(Known {
            source: entry.file.source.clone(),
            is_linked: entry.file.location.is_linked,
            usual,
            exceptions: exceptions.into(),
            learnt: Some((self.inspect)(&entry, document)),
        });
        let path = entry.path().as_os_str().into();
        self.known_mut().entry(path).or_insert(known);
        entry
    }
}

impl<T: Send + Sync> Reader for ReadOnce<'_, T> {
    fn entry(&self, file: Candidate, workspace: &Workspace) -> Option<Entry> {
        if !is_shared_by(&file, workspace.harness) {
            return Entry::read(file, workspace);
        }
        if let Some(judgement) = self.recall(&file, workspace.harness) {
            return Some(Entry::judged(file, judgement, workspace));
        }
        match file.read(&workspace.trust, Extent::Whole) {
            Ok(document) => Some(self.learn(file, document, workspace)),
            Err(_) => Entry::read(file, workspace),
        }
    }

    fn is_leaf(&self, folder: &Path, source: &Source) -> bool {
        self.leaves.contains(folder, source)
    }

    fn is_regular(&self, file: &Path) -> bool {
        let known = self.known();
        known.get(file.as_os_str()).is_some_and(|it| !it.is_linked)
    }
}

impl<T> Known<T> {
    fn by(&self, harness: &Harness) -> Judgement {
        let exception = self.exceptions.iter().find(|(it, _)| *it == harness);
        exception.map_or(&self.usual, |(_, its)| its).clone()
    }
}

/// From one walk of each source that more than one harness would walk to the bottom.
fn leaves_for(workspaces: &[Workspace]) -> Leaves {
    let mut leaves = Leaves::default();
    let mut seen = HashSet::default();
    for workspace in workspaces
        .iter()
        .filter(|it| it.harness.passes_over.is_empty())
    {
        for source in workspace.sources(Kind::Skill) {
            if seen.insert(source.folder.clone()) || leaves.has_searched(&source) {
                continue;
            }
            let discovery = Discovery {
                workspace,
                only: None,
                reader: &Afresh,
            };
            let deep = discovery.find(&source, &|file| (file.position.depth > 1).then_some(file));
            leaves.add(&source, &deep);
        }
    }
    leaves
}

/// Whether `harness` reads the folder of `file`, and the file lies where all walks take it for the same thing.
fn is_shared_by(file: &Candidate, harness: &Harness) -> bool {
    let is_plain = file.class == Class::of(file.kind())
        && file.position.nesting == Nesting::default()
        && file.misplacement.is_none()
        && matches!(file.content, Content::Regular { .. });
    let is_read = match (file.source.row_path(), file.plugin()) {
        (Some(folder), _) => harness.folders(file.kind()).lists(folder),
        (None, Some(plugin)) => harness.plugins.vendors.contains(&plugin.vendor),
        (None, None) => false,
    };
    is_plain && is_read
}

/// One file can be in a harness's folder and in several plugins, and is judged for each.
fn is_same_role(one: &Source, other: &Source) -> bool {
    let plugins = [one, other].map(|it| it.plugin.as_ref().map(|it| (&it.name, it.vendor)));
    one.folder.as_os_str() == other.folder.as_os_str()
        && one.kind == other.kind
        && one.origin == other.origin
        && plugins[0] == plugins[1]
}
