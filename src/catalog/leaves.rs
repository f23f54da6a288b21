//! The skill folders with no other skill below them. Several harnesses look all through every
//! skill, and once that has been done for one, the others need not.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::candidate::Candidate;
use super::source::Source;

#[derive(Default)]
pub struct Leaves {
    /// The folders of the sources that were walked to the bottom.
    searched: Vec<PathBuf>,
    /// Each folder with something further down.
    branches: HashSet<PathBuf>,
}

impl Leaves {
    /// `found` is all that lies in `source`, at any depth.
    pub fn add(&mut self, source: &Source, found: &[Candidate]) {
        self.searched.push(source.folder.clone());
        for file in found.iter().filter(|file| file.position.depth > 1) {
            let above = file.folder().ancestors().take(file.position.depth);
            self.branches.extend(above.map(Path::to_owned));
        }
    }

    pub fn has_searched(&self, source: &Source) -> bool {
        self.searched
            .iter()
            .any(|it| it.as_os_str() == source.folder)
    }

    pub fn contains(&self, folder: &Path, source: &Source) -> bool {
        self.has_searched(source) && !self.branches.contains(folder)
    }
}
