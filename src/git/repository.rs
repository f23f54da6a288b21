//! Where a repository is, and where it keeps its own files.

use std::path::{Path, PathBuf};

use crate::document::read_text;
use crate::files::{folder_of, relative, resolve};

/// The nearest folder at or above `folder` that has a `.git`.
pub fn repository_of(folder: &Path) -> Option<&Path> {
    folder
        .ancestors()
        .find(|folder| folder.join(".git").exists())
}

/// Whether `folder` is a second checkout, made by `git worktree add`. A submodule is not.
pub fn is_linked_worktree(folder: &Path) -> bool {
    let Some(git_dir) = linked_git_dir(folder) else {
        return false;
    };
    git_dir
        .parent()
        .is_some_and(|parent| parent.ends_with("worktrees"))
}

/// The first checkout of the repository, if `top` is a linked worktree of it.
pub fn main_checkout(top: &Path) -> Option<PathBuf> {
    if !is_linked_worktree(top) {
        return None;
    }
    let common = resolve(&common_dir(top));
    common
        .ends_with(".git")
        .then(|| folder_of(&common).to_owned())
}

/// Whether git keeps another repository in `folder`.
pub fn is_submodule(folder: &Path) -> bool {
    let Some(top) = repository_of(folder) else {
        return false;
    };
    let path = relative(top, folder);
    let modules = read_text(&top.join(".gitmodules")).unwrap_or_default();
    let mut settings = modules.lines().filter_map(|line| line.split_once('='));
    settings.any(|(key, value)| key.trim() == "path" && value.trim().trim_matches('"') == path)
}

/// Where the `.git` of `top` points, if it is a file.
pub fn linked_git_dir(top: &Path) -> Option<PathBuf> {
    let pointer = read_text(&top.join(".git")).ok()?;
    Some(top.join(pointer.strip_prefix("gitdir:")?.trim()))
}

/// The folder that holds `info/exclude`. All the worktrees of a repository share it.
pub fn common_dir(top: &Path) -> PathBuf {
    let Some(git_dir) = linked_git_dir(top) else {
        return top.join(".git");
    };
    match read_text(&git_dir.join("commondir")) {
        Ok(common) => git_dir.join(common.trim()),
        Err(_) => git_dir,
    }
}
