//! The ignore files inside a folder of skills, which pi obeys. Each is compiled once.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::files::folder_of;
use crate::git::IgnoreRules;

const NAMES: [&str; 3] = [".gitignore", ".ignore", ".fdignore"];

#[derive(Debug, Default)]
pub struct IgnoreFiles {
    /// The rules in each folder that is above some skill's. `None` if it is ignored itself.
    known: Mutex<HashMap<PathBuf, Option<IgnoreRules>>>,
}

impl IgnoreFiles {
    /// Whether those at or below `top` exclude `file`.
    pub fn excludes(&self, top: &Path, file: &Path) -> bool {
        let rules = self.enter(top, folder_of(file));
        rules.is_none_or(|rules| rules.ignores_file(file))
    }

    fn enter(&self, top: &Path, folder: &Path) -> Option<IgnoreRules> {
        let mut rules = IgnoreRules::default();
        if folder != top && folder.starts_with(top) {
            rules = self.inside(top, folder_of(folder))?;
            if rules.ignores_folder(folder) {
                return None;
            }
        }
        for name in NAMES {
            rules = rules.with_file(folder, Path::new(name));
        }
        Some(rules)
    }

    fn inside(&self, top: &Path, folder: &Path) -> Option<IgnoreRules> {
        let known = || self.known.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(rules) = known().get(folder) {
            return rules.clone();
        }
        let rules = self.enter(top, folder);
        known().insert(folder.to_owned(), rules.clone());
        rules
    }
}
