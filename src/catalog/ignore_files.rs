//! The ignore files inside a folder of skills, which pi obeys. Each is compiled once.

use std::path::Path;

use crate::git::IgnoreRules;
use crate::util::{PerFolder, folder_of};

const NAMES: [&str; 3] = [".gitignore", ".ignore", ".fdignore"];

#[derive(Debug, Default)]
pub struct IgnoreFiles {
    /// The rules in each folder that is above some skill's. `None` if it is ignored itself.
    known: PerFolder<Option<IgnoreRules>>,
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
            rules.add_file(folder, name);
        }
        Some(rules)
    }

    fn inside(&self, top: &Path, folder: &Path) -> Option<IgnoreRules> {
        self.known.get_or(folder, || self.enter(top, folder))
    }
}
