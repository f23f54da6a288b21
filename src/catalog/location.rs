//! A path as it was found, and where it really leads.

use std::collections::hash_map::Entry;
use std::hash::Hash;
use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashMapExt};

use crate::util::{join_exactly, resolve};

#[derive(Debug, Clone)]
pub struct Location {
    pub path: PathBuf,
    /// `None` if it is `path`, as it mostly is.
    real: Option<Box<Path>>,
    /// Whether the walk followed a link to get here.
    pub is_linked: bool,
}

impl Location {
    pub fn at(path: PathBuf) -> Self {
        let real = resolve(&path);
        let real = if real == path {
            None
        } else {
            Some(real.into())
        };
        Self {
            path,
            real,
            is_linked: false,
        }
    }

    /// For something that is not on disk.
    pub fn nominal(path: PathBuf) -> Self {
        Self {
            path,
            real: None,
            is_linked: false,
        }
    }

    pub fn real(&self) -> &Path {
        self.real.as_deref().unwrap_or(&self.path)
    }

    /// Whether there is no link anywhere in the path.
    pub fn is_real(&self) -> bool {
        self.real.is_none()
    }

    /// The entry `name` of this folder, known not to be a link.
    pub fn join(&self, name: impl AsRef<Path>) -> Self {
        let name = name.as_ref();
        Self {
            path: join_exactly(&self.path, name),
            real: self
                .real
                .as_deref()
                .map(|real| join_exactly(real, name).into()),
            is_linked: self.is_linked,
        }
    }

    /// This location, known to be a link.
    pub fn followed(self) -> Self {
        Self {
            real: Some(resolve(self.real()).into()),
            is_linked: true,
            path: self.path,
        }
    }
}

/// The indices of the items that are one file reached more than once, a group for each such file.
pub fn repeats<'a, T, K: Hash + Eq>(
    items: &'a [T],
    identity: impl Fn(&'a T) -> K,
) -> Vec<Vec<usize>> {
    let mut first_seen = HashMap::with_capacity(items.len());
    let mut groups: HashMap<usize, Vec<usize>> = HashMap::new();
    for (index, item) in items.iter().enumerate() {
        match first_seen.entry(identity(item)) {
            Entry::Vacant(vacant) => {
                vacant.insert(index);
            }
            Entry::Occupied(first) => {
                let first = *first.get();
                groups
                    .entry(first)
                    .or_insert_with(|| vec![first])
                    .push(index);
            }
        }
    }
    groups.into_values().collect()
}
