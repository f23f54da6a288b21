//! Where one harness's records and settings are.

use std::path::{Path, PathBuf};

/// The working folder and the root have their links resolved, as the paths in records do.
pub struct Places<'a> {
    /// Such as `~/.claude`. `None` if the home folder is left out.
    pub config: Option<PathBuf>,
    /// Claude Code's `plugins` folder, if a variable has moved it.
    pub moved_plugins: Option<PathBuf>,
    pub cwd: &'a Path,
    pub root: &'a Path,
    /// Claude Code's list of trusted projects, if the others' plugins are to stay off as they do there.
    pub trust_record: Option<PathBuf>,
}

impl Places<'_> {
    pub fn in_config(&self, name: &str) -> Option<PathBuf> {
        Some(self.config.as_ref()?.join(name))
    }
}
