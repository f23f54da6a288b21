//! Code hosts resolve paths against the repository, wherever the command was run.

use std::path::Path;

use crate::lint::finding::Finding;
use crate::util::git::repository_of;
use crate::util::{folder_of, normalize, read_text, relative, resolve};

/// Gives a finding's path from the top of the repository.
pub struct RepositoryPaths<'a> {
    cwd: &'a Path,
    top: &'a Path,
}

impl<'a> RepositoryPaths<'a> {
    pub fn around(cwd: &'a Path) -> Self {
        Self {
            cwd,
            top: repository_of(cwd).unwrap_or(cwd),
        }
    }

    /// The path that git tracks, which for a file behind a link is where the link leads.
    fn path_of(&self, finding: &Finding) -> String {
        let path = normalize(&self.cwd.join(&finding.path));
        let in_real_folder = resolve(folder_of(&path)).join(path.file_name().unwrap_or_default());
        let mut ways = [resolve(&in_real_folder), in_real_folder].into_iter();
        let inside = ways.find(|way| way.starts_with(self.top));
        relative(self.top, &inside.unwrap_or(path))
    }

    /// The file's text. It is empty if `path` is a link, which could lead to a private file.
    pub fn text_of(&self, path: &str) -> String {
        let path = self.top.join(path);
        if path.is_symlink() {
            String::new()
        } else {
            read_text(&path).unwrap_or_default()
        }
    }

    /// The findings of each file, and its path.
    pub fn by_file<'f>(
        &self,
        findings: &'f [Finding],
    ) -> impl Iterator<Item = (String, &'f [Finding])> {
        let files = findings.chunk_by(|a, b| a.path == b.path);
        files.map(|findings| (self.path_of(&findings[0]), findings))
    }
}
