//! The skill folders with no other skill below them. Several harnesses look all through every
//! skill, and once that has been done for one, the others need not.

use std::path::{Path, PathBuf};

use foldhash::HashSet;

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
    /// `deep` is all that lies in `source` more than one folder down.
    pub fn add(&mut self, source: &Source, deep: &[Candidate]) {
        self.searched.push(source.folder.clone());
        for file in deep {
            let above = file.folder().ancestors().take(file.position.depth);
            self.branches.extend(above.map(Path::to_owned));
        }
    }

    pub fn has_searched(&self, source: &Source) -> bool {
        self.searched
            .iter()
            .any(|it| it.as_os_str() == source.folder.as_os_str())
    }

    pub fn contains(&self, folder: &Path, source: &Source) -> bool {
        self.has_searched(source) && !self.branches.contains(folder)
    }
}
