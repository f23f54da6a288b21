//! Turns the paths that an agent reports into paths inside the project. No file need exist.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::catalog::Workspace;
use crate::document::patterns::ProjectPath;
use crate::harness::Gates;
use crate::util::{from_git_bash, nfc, normalize, resolve, slashed};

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
        .filter_map(|path| resolver.project_path(&from_git_bash(path.as_ref())))
        .collect()
}

/// The `paths` that are below the folder `start`: first from the project root, then as patterns see
/// them from `start`.
pub fn as_matched(
    start: &Path,
    gates: &Gates,
    paths: &[ProjectPath],
) -> (Vec<ProjectPath>, Vec<ProjectPath>) {
    let start = if start.as_os_str().is_empty() {
        String::new()
    } else {
        slashed(start) + "/"
    };
    let paths = Vec::from_iter(
        paths
            .iter()
            .filter(|path| path.text.starts_with(&start))
            .cloned(),
    );
    let seen = paths.iter().map(|path| {
        let text = nfc(&path.text[start.len()..]);
        ProjectPath {
            text: if gates.ignores_case {
                text.to_lowercase()
            } else {
                text.into_owned()
            },
            is_folder: path.is_folder,
        }
    });
    let seen = seen.collect();
    (paths, seen)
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
        if is_plain && !given.contains(['\\', ':']) {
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
            let known = self.resolved.entry(folder.to_owned());
            let real = known.or_insert_with(|| resolve(folder));
            if let Ok(inside) = real.strip_prefix(&self.workspace.real_root) {
                return Some(inside.join(full.strip_prefix(folder).ok()?));
            }
        }
        None
    }
}
