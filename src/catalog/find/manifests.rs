//! The manifests and marketplaces in a tree. Each folder's are read once.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::harness::Harness;
use crate::harness::plugin::{Plugin, PluginFormat, PluginProblem, shipped_in};
use crate::util::{PerFolder, parallel};

/// What some manifests declare, and the problems in them.
#[derive(Clone, Default)]
pub struct ManifestContents {
    pub plugins: Vec<Arc<Plugin>>,
    pub problems: Vec<PluginProblem>,
}

/// The folder that the file at `path` describes, if by its name it is a manifest or a marketplace.
pub fn folder_described_by(path: &Path) -> Option<&Path> {
    let names = Harness::plugin_formats()
        .flat_map(PluginFormat::files)
        .filter(|name| path.ends_with(name));
    path.ancestors()
        .nth(names.map(|name| name.split('/').count()).max()?)
}

/// A cache of what each folder's manifests declare.
#[derive(Default)]
pub struct Manifests(PerFolder<ManifestContents>);

impl Manifests {
    pub fn in_folder(&self, folder: &Path) -> ManifestContents {
        self.0.get_or(folder, || {
            let found = shipped_in(folder, &Vec::from_iter(Harness::plugin_formats()));
            ManifestContents {
                plugins: found.plugins.into_iter().map(Arc::new).collect(),
                problems: found.problems,
            }
        })
    }

    /// What the manifests at `paths` declare. A problem in any other file is left out, since that
    /// file was excluded.
    pub fn at(&self, paths: &BTreeSet<PathBuf>) -> ManifestContents {
        let folders = paths.iter().filter_map(|path| folder_described_by(path));
        let folders = Vec::from_iter(BTreeSet::from_iter(folders));
        let mut all = ManifestContents::default();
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
