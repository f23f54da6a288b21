//! Makes several harnesses' catalogs from one reading of each file that they share.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::candidate::Candidate;
use super::classify::{Class, Nesting};
use super::discover::Discovery;
use super::entry::Entry;
use super::installed::{Catalog, Reader, Selection};
use super::judgement::Judgement;
use super::leaves::Leaves;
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
    /// By each file's path.
    known: Mutex<HashMap<Box<OsStr>, Box<Known<T>>>>,
}

/// The text itself is not kept, since that would take more memory than all the catalogs.
struct Known<T> {
    usual: Judgement,
    exceptions: Vec<(&'static Harness, Judgement)>,
    learnt: Option<T>,
}

impl<'a, T: Send> ReadOnce<'a, T> {
    pub fn new(workspaces: &'a [Workspace], inspect: Inspect<'a, T>) -> Self {
        Self {
            workspaces,

            inspect,
            leaves: leaves_for(workspaces),
            known: Mutex::default(),
        }
    }

    /// `workspace` is one of those that this was made with.
    pub fn catalog(&self, workspace: &Workspace) -> Catalog {
        let reader = Reader {
            entry: &|file| self.entry(file, workspace),
            leaves: &self.leaves,
        };
        Catalog::discover_with(workspace, Selection::All, reader)
    }

    /// What was learnt of `entry`. If it was not read here, or was asked about before, it is read now.
    pub fn learnt_of(&self, entry: &Entry) -> Option<T> {
        if let Some(known) = self.known().get_mut(entry.path().as_os_str())
            && let Some(learnt) = known.learnt.take()
        {
            return Some(learnt);
        }
        let trust = &self.workspaces.first()?.trust;
        Some((self.inspect)(
            entry,
            entry.file.read(trust, Extent::Whole).ok()?,
        ))
    }

    fn known(&self) -> MutexGuard<'_, HashMap<Box<OsStr>, Box<Known<T>>>> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn entry(&self, file: Candidate, workspace: &Workspace) -> Option<Entry> {
        if !is_shared_by(&file, workspace.harness) {
            return Entry::read(file, workspace);
        }
        let known = self
            .known()
            .get(file.path().as_os_str())
            .map(|it| it.by(workspace.harness));
        if let Some(judgement) = known {
            return Some(Entry::judged(file, judgement, workspace));
        }
        let Ok(document) = file.read(&workspace.trust, Extent::Whole) else {
            return Entry::read(file, workspace);
        };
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
        exceptions.shrink_to_fit();
        let entry = Entry::judged(file, usual.clone(), workspace);
        let known = Known {
            usual,
            exceptions,
            learnt: Some((self.inspect)(&entry, document)),
        };
        self.known()
            .insert(entry.path().as_os_str().into(), Box::new(known));
        Some(entry)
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
    let mut seen = HashSet::new();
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
                leaves: &Leaves::default(),
            };
            leaves.add(&source, &discovery.candidates(&source));
        }
    }
    leaves
}

/// Whether `harness` reads the folder of `file`, and the file lies where all walks take it for the same thing.
fn is_shared_by(file: &Candidate, harness: &Harness) -> bool {
    let is_plain = file.class == Class::of(file.kind())
        && file.position.nesting == Nesting::default()
        && file.misplacement.is_none();
    let folders = harness.folders(file.kind());
    is_plain && file.source.row_path().is_some_and(|it| folders.lists(it))
}
