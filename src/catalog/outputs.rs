//! What `sync` wrote is no entry of its own. The walk asks here, and need not know how that is told.

use std::fmt::Debug;
use std::path::{Path, PathBuf};

use super::candidate::Candidate;

use super::source::Source;
use super::workspace::Workspace;

pub trait Outputs: Debug + Send + Sync {
    /// Whether to pass over the file at the real `path`, which the walk found in `source`.
    fn hides(&self, path: &Path, source: &Source, workspace: &Workspace) -> bool;

    /// The same for a link, before it is followed.
    fn hides_link(&self, path: &Path, source: &Source, workspace: &Workspace) -> bool {
        self.hides(path, source, workspace)
    }

    /// The real paths of the files that are up-to-date conversions or copies of `file`.
    fn made_from(&self, _file: &Candidate, _: &Workspace) -> Vec<PathBuf> {
        Vec::new()
    }
}

impl Workspace {
    /// `sync` writes only in the harnesses' folders.
    pub(super) fn outputs_in(&self, source: &Source) -> Option<&dyn Outputs> {
        source.row_path()?;
        self.config.outputs.as_deref()
    }

    pub(super) fn hides(&self, file: &Candidate) -> bool {
        let outputs = self.outputs_in(&file.source);
        outputs.is_some_and(|outputs| outputs.hides(file.real(), &file.source, self))
    }

    pub(super) fn made_from(&self, file: &Candidate) -> Vec<PathBuf> {
        let outputs = self.outputs_in(&file.source);
        outputs.map_or_else(Vec::new, |outputs| outputs.made_from(file, self))
    }
}
