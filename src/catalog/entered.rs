//! Which folders a walk has been in, so that a cycle of links ends.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::classify::{Nesting, Position};
use super::location::Location;
use super::source::{Origin, Source};
use crate::harness::Kind;
use crate::util::{folder_of, resolve};

#[derive(Default)]
pub struct Entered {
    roles: HashSet<Role>,
    real_parents: HashMap<OsString, PathBuf>,
    /// Folders come in long runs with one source.
    last_source: Option<(Arc<Source>, SourceId)>,
}

/// A folder is entered once for each role that it is reached in, since a link can make entries of
/// files that mean nothing under their own path.
#[derive(PartialEq, Eq, Hash)]
struct Role {
    real_folder: OsString,
    source: Option<SourceId>,
    nesting: Nesting,
}

/// Tells sources apart, but not the ever longer paths by which a cycle of links leads back to one.
#[derive(Clone, PartialEq, Eq, Hash)]
enum SourceId {
    /// All mere collections of skills give their files the same role.
    Collection,
    At(Kind, Arc<OsString>),
}

impl Entered {
    /// False if the folder was entered in this role before.
    pub fn insert(&mut self, folder: &Location, position: &Position) -> bool {
        let mut role = Role {
            real_folder: folder.real().into(),
            source: None,
            nesting: Nesting::default(),
        };
        if let Some(source) = &position.source {
            role.source = Some(self.id_of(source));
            role.nesting = position.nesting;
        }
        self.roles.insert(role)
    }

    fn id_of(&mut self, source: &Arc<Source>) -> SourceId {
        if source.origin == Origin::Collection && source.kind == Kind::Skill {
            return SourceId::Collection;
        }
        if let Some((last, id)) = &self.last_source
            && Arc::ptr_eq(last, source)
        {
            return id.clone();
        }
        let parent = folder_of(&source.folder);
        let real_parent = self
            .real_parents
            .entry(parent.into())
            .or_insert_with(|| resolve(parent));
        let name = source.folder.file_name().unwrap_or_default();
        let id = SourceId::At(source.kind, Arc::new(real_parent.join(name).into()));
        self.last_source = Some((source.clone(), id.clone()));
        id
    }
}
