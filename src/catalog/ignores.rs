//! The ignore files in force at one point of a walk.

use std::path::Path;
use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::document::read_text;

/// Outermost first.
#[derive(Clone, Default)]
pub struct Ignores(Vec<Arc<Gitignore>>);

impl Ignores {
    /// The rules that git has gathered, in the repository at `top`, by the time it comes to `folder`.
    pub fn above(folder: &Path, top: &Path) -> Self {
        let global = Self(vec![Arc::new(GitignoreBuilder::new(top).build_global().0)]);
        let parents: Vec<&Path> = folder
            .ancestors()
            .skip(1)
            .take_while(|parent| parent.starts_with(top))
            .collect();
        let start = global.with_files(top, &[".git/info/exclude"]);
        parents.iter().rev().fold(start, |rules, parent| {
            rules.with_files(parent, &[".gitignore"])
        })
    }

    pub fn everything_in(folder: &Path) -> Self {
        Self::default().with_lines(folder, ["*"].into_iter())
    }

    /// These rules, and those of whichever of `names` exist in `folder`.
    pub fn with_files(&self, folder: &Path, names: &[&str]) -> Self {
        // The library could open the files itself, but would do so even with a pipe.
        let texts: Vec<String> = names
            .iter()
            .filter_map(|name| read_text(&folder.join(name)).ok())
            .collect();
        self.with_lines(folder, texts.iter().flat_map(|text| text.lines()))
    }

    fn with_lines<'a>(&self, folder: &Path, lines: impl Iterator<Item = &'a str>) -> Self {
        let mut builder = GitignoreBuilder::new(folder);
        // Like git, pass over a pattern that is invalid.
        lines.for_each(|line| drop(builder.add_line(None, line)));
        let added = builder
            .build()
            .ok()
            .filter(|rules| !rules.is_empty())
            .map(Arc::new);
        Self(self.0.iter().cloned().chain(added).collect())
    }

    pub fn excludes(&self, path: &Path, is_folder: bool) -> bool {
        let verdicts = self
            .0
            .iter()
            .rev()
            .map(|rules| rules.matched(path, is_folder));
        verdicts
            .into_iter()
            .find(|verdict| !verdict.is_none())
            .is_some_and(|verdict| verdict.is_ignore())
    }
}
