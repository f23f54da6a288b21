//! What `sync` wrote is no entry of its own. The walk asks here, and need not know how that is told.

use std::fmt::Debug;
use std::path::{Path, PathBuf};

use super::candidate::Candidate;
use super::source::Source;
use crate::harness::Harness;

pub trait Outputs: Debug + Send + Sync {
    /// Whether the walk of `harness` passes over the file at the real `path`, which it found in `source`.
    fn hides(&self, path: &Path, source: &Source, harness: &Harness) -> bool;

    /// The same for a link, before it is followed.
    fn hides_link(&self, path: &Path, source: &Source, harness: &Harness) -> bool {
        self.hides(path, source, harness)
    }

    /// The real paths of the files that are up-to-date conversions or copies of this one.
    fn made_from(&self, _: &Candidate) -> Vec<PathBuf> {
        Vec::new()
    }
}
