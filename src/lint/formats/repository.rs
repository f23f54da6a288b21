//! Code hosts resolve paths against the repository, wherever the command was run.

use std::path::Path;

use crate::files::{normalize, relative};
use crate::git::repository_of;
use crate::lint::finding::Finding;

pub struct Repository<'a> {
    cwd: &'a Path,
    top: &'a Path,
}

impl<'a> Repository<'a> {
    pub fn around(cwd: &'a Path) -> Self {
        Self {
            cwd,
            top: repository_of(cwd).unwrap_or(cwd),
        }
    }

    pub fn path_of(&self, finding: &Finding) -> String {
        relative(self.top, &normalize(&self.cwd.join(&finding.path)))
    }
}
