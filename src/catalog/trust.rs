//! Whose files may run shell, and where the links of the others may lead.

use std::path::{Path, PathBuf};

use super::is_skill_file;
use super::search::has_suffix;
use crate::files::{name_of, resolve};

/// Only the caller can grant trust. All the paths here have their links resolved.
#[derive(Debug, Clone)]
pub struct Trust {
    everything: bool,
    folders: Vec<PathBuf>,
    /// The project root and the folders named on the command line.
    named: Vec<PathBuf>,
}

impl Trust {
    pub(super) fn new(everything: bool, folders: &[PathBuf], named: Vec<PathBuf>) -> Self {
        // A relative folder would trust whichever project the run happens to be in.
        let folders = folders
            .iter()
            .filter(|folder| folder.is_absolute())
            .map(|folder| resolve(folder));
        Self {
            everything,
            folders: folders.collect(),
            named,
        }
    }

    pub fn also_naming(&self, folders: impl IntoIterator<Item = PathBuf>) -> Self {
        Self {
            named: self.named.iter().cloned().chain(folders).collect(),
            ..self.clone()
        }
    }

    pub fn vouches_for(&self, real: &Path) -> bool {
        self.everything || self.folders.iter().any(|folder| real.starts_with(folder))
    }

    /// Whether an untrusted entry may be the file at `real`. Otherwise a cloned repository could
    /// link to a private file and have it sent to a model.
    pub fn may_lead_to(&self, real: &Path) -> bool {
        let name = name_of(real);
        is_skill_file(&name)
            || (has_suffix(&name, ".md")
                && self.named.iter().any(|folder| real.starts_with(folder)))
    }
}
