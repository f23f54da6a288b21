//! Which folders a walk has been in, so that a cycle of links ends.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::classify::DirContext;
use super::location::Location;
use super::search_dir::{Origin, SearchDir};
use crate::document::Kind;
use crate::harness::{HarnessSet, NESTED, Quirks};
use crate::util::{folder_of, resolve};

/// The folders that have been listed.
#[derive(Default)]
pub struct Entered {
    visits: HashSet<Visit>,
    real_parents: HashMap<OsString, PathBuf>,
}

/// A folder is entered once for each role that it is reached in, since a link can make entries of
/// files that mean nothing under their own path.
#[derive(PartialEq, Eq, Hash)]
struct Visit {
    real_folder: OsString,
    dir: Option<DirId>,
    nesting: (Quirks, HarnessSet),
    /// Many harnesses load a skill only from the top of their folder.
    is_at_top: bool,
}

/// Identifies a searched folder, however long the cycle of links that leads back to it.
#[derive(Clone, PartialEq, Eq, Hash)]
enum DirId {
    /// All mere collections of skills give their files the same role.
    Collection,
    /// A harness's or a plugin's folder, by the address of its `SearchDir`.
    Installed(usize),
    At(Kind, PathBuf),
}

impl Entered {
    /// Notes that the walk enters `folder`. Returns false if it has done so in this role before.
    pub fn insert(&mut self, folder: &Location, context: &DirContext) -> bool {
        let nesting = context
            .dir
            .as_ref()
            .map(|_| (context.quirks & NESTED, context.in_skill));
        let dir = context.dir.as_ref().map(|dir| self.id_of(dir));
        self.visits.insert(Visit {
            real_folder: folder.real().into(),
            dir,
            nesting: nesting.unwrap_or_default(),
            is_at_top: context.dir.is_some() && context.depth == 1,
        })
    }

    fn id_of(&mut self, dir: &Arc<SearchDir>) -> DirId {
        if !dir.ranks.is_empty() {
            return DirId::Installed(Arc::as_ptr(dir).addr());
        }
        if dir.origin == Origin::Collection && dir.kind == Kind::Skill {
            return DirId::Collection;
        }

        let parent = folder_of(&dir.folder);
        let known = self.real_parents.entry(parent.into());
        let real_parent = known.or_insert_with(|| resolve(parent));
        let name = dir.folder.file_name().unwrap_or_default();
        DirId::At(dir.kind, real_parent.join(name))
    }
}
