//! The ignore rules that a walk gathers on its way down.

use std::path::Path;
use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::repository::common_dir;
use crate::document::read_text;

/// The ignore rules in force at one point of a walk, outermost first.
#[derive(Debug, Clone, Default)]
pub struct IgnoreRules(Vec<Arc<Gitignore>>);

impl IgnoreRules {
    /// The rules of the repository at `top` that are in no `.gitignore`.
    pub fn of_repository(top: &Path, global_excludes: Option<&Path>) -> Self {
        let mut rules = Self::default();
        if let Some(file) = global_excludes {
            rules = rules.with_file(top, file);
        }
        rules.with_file(top, &common_dir(top).join("info/exclude"))
    }

    /// The rules that git has gathered by the time it comes to `folder`, in the repository at `top`.
    pub fn above(top: &Path, folder: &Path, global_excludes: Option<&Path>) -> Self {
        let mut rules = Self::of_repository(top, global_excludes);
        if folder != top {
            rules = rules.with_gitignore(top);
        }
        for step in folders_between(top, folder) {
            rules = rules.with_gitignore(step);
        }
        rules
    }

    pub fn everything_in(folder: &Path) -> Self {
        Self::default().with_text(folder, "*")
    }

    /// These rules, and those that `file` gives for `folder` if it exists.
    pub fn with_file(&self, folder: &Path, file: &Path) -> Self {
        // The library could open the file itself, but would do so even with a pipe.
        match read_text(&folder.join(file)) {
            Ok(text) => self.with_text(folder, &text),
            Err(_) => self.clone(),
        }
    }

    pub fn with_gitignore(&self, folder: &Path) -> Self {
        self.with_file(folder, Path::new(".gitignore"))
    }

    fn with_text(&self, folder: &Path, text: &str) -> Self {
        let mut builder = GitignoreBuilder::new(folder);
        for line in text.lines() {
            // Like git, pass over a pattern that is invalid.
            let _ = builder.add_line(None, line);
        }
        let mut rules = self.clone();
        if let Ok(added) = builder.build()
            && !added.is_empty()
        {
            rules.0.push(Arc::new(added));
        }
        rules
    }

    pub fn ignores_file(&self, path: &Path) -> bool {
        self.ignores(path, false)
    }

    pub fn ignores_folder(&self, path: &Path) -> bool {
        self.ignores(path, true)
    }

    fn ignores(&self, path: &Path, is_folder: bool) -> bool {
        for rules in self.0.iter().rev() {
            let verdict = rules.matched(path, is_folder);
            if !verdict.is_none() {
                return verdict.is_ignore();
            }
        }
        false
    }
}

/// The folders below `top` that lead to `path`, outermost first.
fn folders_between<'a>(top: &Path, path: &'a Path) -> Vec<&'a Path> {
    let above = path.ancestors().skip(1);
    let mut folders: Vec<&Path> = above
        .take_while(|folder| *folder != top && folder.starts_with(top))
        .collect();
    folders.reverse();
    folders
}
