//! Whose files may run shell, and where the links of the others may lead.

use std::path::{Path, PathBuf};

use super::file::FoundFile;
use crate::document::{Format, is_skill_file};
use crate::util::{name_of, resolve, strip_suffix_ignoring_case};

/// What the caller trusts. No file can grant trust. All the paths here have their links resolved.
#[derive(Debug, Clone)]
pub struct Trust {
    everything: bool,
    folders: Vec<PathBuf>,
    /// The project root, and what was named on the command line.
    named: Vec<PathBuf>,
}

impl Trust {
    pub fn new(everything: bool, folders: &[PathBuf]) -> Self {
        // A relative folder would trust whichever project the run happens to be in.
        let absolute = folders.iter().filter(|folder| folder.is_absolute());
        Self {
            everything,
            folders: absolute.map(|folder| resolve(folder)).collect(),
            named: Vec::new(),
        }
    }

    pub fn add_named(&mut self, real: PathBuf) {
        // Thousands of files may be named, and nearly all are covered already.
        if !self.is_named(&real, Format::Markdown) {
            self.named.push(real);
        }
    }

    /// A plugin is someone else's work, even if it lies among the user's own skills.
    pub(super) fn trusts(&self, file: &FoundFile) -> bool {
        let is_users_own = file.dir.is_trusted && file.context.host_plugin.is_none();
        is_users_own
            || self.everything
            || self
                .folders
                .iter()
                .any(|folder| file.real().starts_with(folder))
    }

    /// If an entry could be any file, a cloned repository could link to a private one and have it
    /// sent to a model.
    pub(super) fn may_read(&self, file: &FoundFile) -> bool {
        let real = file.real();
        if file.is_trusted || is_skill_file(&name_of(real)) || self.is_named(real, file.format()) {
            return true;
        }
        let mut plugins = file.dir.plugin.iter().chain(&file.context.host_plugin);
        plugins.any(|plugin| real.starts_with(&plugin.real_folder))
            && has_suffix_of(real, file.format())
    }

    fn is_named(&self, real: &Path, format: Format) -> bool {
        let is_entry_like = has_suffix_of(real, format);
        self.named
            .iter()
            .any(|named| real == named || (is_entry_like && real.starts_with(named)))
    }
}

fn has_suffix_of(real: &Path, format: Format) -> bool {
    let suffix = match format {
        Format::Markdown | Format::PromptFile => ".md",
        Format::Toml => ".toml",
    };
    strip_suffix_ignoring_case(&name_of(real), suffix).is_some()
}
