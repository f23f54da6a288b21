//! How discovery gets at files.

use std::path::Path;

use super::candidate::Candidate;
use super::entry::Entry;
use super::source::Source;
use super::workspace::Workspace;

/// One may draw on what an earlier discovery saw. By default it knows nothing.
pub trait Reader: Sync {
    /// Makes an entry of `file`, unless it turns out to be none.
    fn entry(&self, file: Candidate, workspace: &Workspace) -> Option<Entry> {
        Entry::read(file, workspace)
    }

    /// Whether it is known that no skill lies further down than this folder.
    fn is_leaf(&self, _folder: &Path, _: &Source) -> bool {
        false
    }

    /// Whether it is known to be a regular file, and no link.
    fn is_regular(&self, _file: &Path) -> bool {
        false
    }
}

pub struct Afresh;

impl Reader for Afresh {}
