//! Whose files may run shell, and where the links of the others may lead.

use std::path::{Path, PathBuf};

use super::classify::is_skill_file;
use super::source::Source;
use crate::document::Format;
use crate::util::{name_of, resolve, strip_suffix_ignoring_case};

/// Only the caller can grant trust. All the paths here have their links resolved.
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

    /// Whether the file at `real`, found in `source`, is trusted.
    pub fn trusts(&self, source: &Source, real: &Path) -> bool {
        source.is_trusted
            || self.everything
            || self.folders.iter().any(|folder| real.starts_with(folder))
    }

    /// Whether an entry of `source` may be the file at `real`. If any file could, a cloned
    /// repository could link to a private one and have it sent to a model.
    pub fn may_read(&self, source: &Source, real: &Path, format: Format) -> bool {
        if is_skill_file(&name_of(real)) || self.trusts(source, real) || self.is_named(real, format)
        {
            return true;
        }
        let is_in_own_plugin = source
            .plugin
            .as_ref()
            .is_some_and(|plugin| real.starts_with(&plugin.real_folder));
        is_in_own_plugin && has_suffix_of(real, format)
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
