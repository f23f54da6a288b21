//! Turns the paths that a host reports into paths inside the project. No file need exist.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::catalog::Workspace;
use crate::patterns::ProjectPath;
use crate::util::{normalize, resolve, slashed};

/// How far down a path a link to the project is looked for.
const MAX_FOLDERS_RESOLVED: usize = 64;

/// Those of `paths` that lie in the project.
pub fn in_project(
    workspace: &Workspace,
    paths: impl Iterator<Item = impl AsRef<str>>,
) -> Vec<ProjectPath> {
    let mut resolver = Resolver {
        workspace,
        resolved: HashMap::new(),
    };
    paths
        .filter_map(|path| resolver.project_path(path.as_ref()))
        .collect()
}

/// Those of `paths` that are below the working folder; and the same from there, in lower case.
pub fn as_claude_code_matches(
    workspace: &Workspace,
    mut paths: Vec<ProjectPath>,
) -> (Vec<ProjectPath>, Vec<ProjectPath>) {
    let start = workspace
        .real_start()
        .strip_prefix(&workspace.real_root)
        .unwrap_or(Path::new(""));
    let mut as_matched = Vec::new();
    paths.retain(|path| {
        let Ok(below) = Path::new(&path.text).strip_prefix(start) else {
            return false;
        };
        as_matched.push(ProjectPath {
            text: slashed(below).to_lowercase(),
            is_folder: path.is_folder,
        });
        true
    });
    (paths, as_matched)
}

struct Resolver<'a> {
    workspace: &'a Workspace,
    resolved: HashMap<PathBuf, PathBuf>,
}

impl Resolver<'_> {
    fn project_path(&mut self, given: &str) -> Option<ProjectPath> {
        let is_folder = given.ends_with(std::path::is_separator);
        let is_plain = given
            .split('/')
            .all(|part| !matches!(part, "" | "." | ".."));
        if cfg!(unix) && is_plain {
            return Some(ProjectPath {
                text: given.to_owned(),
                is_folder,
            });
        }
        let full = normalize(&self.workspace.root.join(given));
        let text = match full.strip_prefix(&self.workspace.root) {
            Ok(inside) => slashed(inside),
            Err(_) if Path::new(given).is_absolute() => slashed(&self.through_link(&full)?),
            Err(_) => return None,
        };
        if text.is_empty() {
            None
        } else {
            Some(ProjectPath { text, is_folder })
        }
    }

    /// `full` from the project's root, if a link on its way leads into the project.
    fn through_link(&mut self, full: &Path) -> Option<PathBuf> {
        let folders: Vec<&Path> = full.ancestors().skip(1).collect();
        for folder in folders.into_iter().rev().take(MAX_FOLDERS_RESOLVED) {
            let real = self
                .resolved
                .entry(folder.to_owned())
                .or_insert_with(|| resolve(folder));
            if let Ok(inside) = real.strip_prefix(&self.workspace.real_root) {
                return Some(inside.join(full.strip_prefix(folder).ok()?));
            }
        }
        None
    }
}
