//! What is to be synced: the entries of one base, less all that `sync` wrote, edited or not.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::base::Base;
use super::convert::is_marked;
use super::disk::{Earlier, OnDisk};
use crate::catalog::{Catalog, Entry, Outputs, Selection, Source, Workspace};
use crate::files::{MOST_LINKS, absolute, folder_of, resolve};
use crate::harness::{Harness, Kind};
use crate::parallel;

pub struct Sources {
    pub catalog: Catalog,
    /// It sees no output, under any harness.
    pub workspace: Workspace,
}

/// By their real paths.
#[derive(Debug, Clone)]
struct AllOutputs(HashSet<PathBuf>);

impl Sources {
    pub fn find(base: &Base, earlier: &Earlier) -> Self {
        let mut outputs = AllOutputs(HashSet::new());
        for (path, written) in &earlier.files {
            if written.on_disk != OnDisk::Nothing {
                outputs.0.insert(base.on_disk(path));
            }
        }
        let sources = Self::without(outputs.clone(), base);
        let lost = marked_files(&sources.catalog);
        if lost.is_empty() {
            return sources;
        }
        outputs.0.extend(lost);
        Self::without(outputs, base)
    }

    fn without(outputs: AllOutputs, base: &Base) -> Self {
        let mut workspace = base.workspace.clone();
        workspace.config.outputs = Some(Arc::new(outputs));
        Self {
            catalog: Catalog::discover(&workspace, Selection::All),
            workspace,
        }
    }
}

/// The converted commands that the record has lost.
fn marked_files(catalog: &Catalog) -> Vec<PathBuf> {
    let mut suspects: Vec<&Entry> = catalog.entries.iter().collect();
    suspects.retain(|entry| entry.kind == Kind::Command || entry.header.manual);
    suspects.retain(|entry| !entry.is_skipped());
    let marked = parallel::map(suspects, |entry| {
        let document = entry.open().ok()?;
        is_marked(document.saved_text()).then(|| entry.file.real().to_owned())
    });
    marked.into_iter().flatten().collect()
}

impl Outputs for AllOutputs {
    fn hides(&self, path: &Path, _: &Source, _: &Harness) -> bool {
        self.0.contains(path)
    }

    /// A person's link to one of ours would lead nowhere without it, so it is no source either.
    fn hides_link(&self, path: &Path, _: &Source, _: &Harness) -> bool {
        let mut path = path.to_owned();
        for _ in 0..MOST_LINKS {
            if self.0.contains(&path) {
                return true;
            }
            let Ok(target) = path.read_link() else { break };
            path = absolute(folder_of(&path), &target);
            if let Some(name) = path.file_name() {
                path = resolve(folder_of(&path)).join(name);
            }
        }
        false
    }
}
