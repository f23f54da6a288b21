//! The manifests and marketplaces in a tree. Each folder's are read once.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::plugins::{Plugin, Problem, folder_described_by, shipped_in};
use crate::util::{PerFolder, parallel};

/// What some manifests declare, and the problems in them.
#[derive(Clone, Default)]
pub struct Described {
    pub plugins: Vec<Arc<Plugin>>,
    pub problems: Vec<Problem>,
}

#[derive(Default)]
pub struct Manifests(PerFolder<Described>);

impl Manifests {
    pub fn in_folder(&self, folder: &Path) -> Described {
        self.0.get_or(folder, || {
            let found = shipped_in(folder);
            Described {
                plugins: found.plugins.into_iter().map(Arc::new).collect(),
                problems: found.problems,
            }
        })
    }

    /// Those at `paths`. A problem in any other file is left out, as that file was.
    pub fn at(&self, paths: &BTreeSet<PathBuf>) -> Described {
        let folders = paths.iter().filter_map(|path| folder_described_by(path));
        let folders = Vec::from_iter(BTreeSet::from_iter(folders));
        let mut all = Described::default();
        let mut seen = BTreeSet::new();
        for described in parallel::map(folders, |folder| self.in_folder(folder)) {
            all.plugins.extend(described.plugins);
            for problem in described.problems {
                let identity = (
                    problem.file.clone(),
                    problem.cause.clone(),
                    problem.place.clone(),
                );
                if paths.contains(&problem.file) && seen.insert(identity) {
                    all.problems.push(problem);
                }
            }
        }
        all
    }
}
