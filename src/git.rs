//! What we need to know of git's own files: where a repository is, and what it ignores.

use std::borrow::Cow;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::document::read_text;
use crate::files::{folder_of, relative};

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

/// Where the `.git` of `top` points, if it is a file.
fn linked_git_dir(top: &Path) -> Option<PathBuf> {
    let pointer = read_text(&top.join(".git")).ok()?;
    Some(top.join(pointer.strip_prefix("gitdir:")?.trim()))
}

/// The folder that holds `info/exclude`. All the worktrees of a repository share it.
fn common_dir(top: &Path) -> PathBuf {
    let Some(git_dir) = linked_git_dir(top) else {
        return top.join(".git");
    };
    match read_text(&git_dir.join("commondir")) {
        Ok(common) => git_dir.join(common.trim()),
        Err(_) => git_dir,
    }
}

/// Git prints `café.rb` as `"caf\303\251.rb"`.
pub fn unquote_path(line: &str) -> Cow<'_, str> {
    let inner = line
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    let mut rest = match inner {
        Some(inner) if inner.contains('\\') => inner.as_bytes(),
        _ => return line.into(),
    };
    let mut bytes = Vec::new();
    while let Some((byte, after)) = split_escaped_byte(rest) {
        bytes.push(byte);
        rest = after;
    }
    String::from_utf8_lossy(&bytes).into_owned().into()
}

/// Whether git's rules ignore the file at `path`, or a folder above it.
pub fn ignores(path: &Path, global_excludes: Option<&Path>) -> bool {
    let Some(top) = repository_of(folder_of(path)) else {
        return false;
    };
    let mut rules = IgnoreRules::of_repository(top, global_excludes).with_gitignore(top);
    for folder in folders_between(top, path) {
        if rules.ignores_folder(folder) {
            return true;
        }
        rules = rules.with_gitignore(folder);
    }
    rules.ignores_file(path)
}

/// As [`ignores`], unless the file was committed in spite of the rules, which is how it comes to be in a clone.
pub fn ignores_untracked(path: &Path, global_excludes: Option<&Path>) -> bool {
    ignores(path, global_excludes) && !may_be_tracked(path)
}

/// Errs towards yes.
fn may_be_tracked(path: &Path) -> bool {
    let Some(top) = repository_of(folder_of(path)) else {
        return false;
    };
    let git_dir = linked_git_dir(top).unwrap_or_else(|| top.join(".git"));
    let index_path = git_dir.join("index");
    if !index_path.is_file() {
        return false;
    }
    let Ok(index) = fs::read(index_path) else {
        return true;
    };
    // Up to version 3, the index holds each path whole, with a NUL after it.
    let has_whole_paths = index.get(7).is_some_and(|version| *version <= 3);
    let whole_path = relative(top, path) + "\0";
    !has_whole_paths || memchr::memmem::find(&index, whole_path.as_bytes()).is_some()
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

/// The byte that a C string starts with, and what follows it.
fn split_escaped_byte(text: &[u8]) -> Option<(u8, &[u8])> {
    Some(match text {
        [
            b'\\',
            a @ b'0'..=b'3',
            b @ b'0'..=b'7',
            c @ b'0'..=b'7',
            rest @ ..,
        ] => ((a - b'0') * 64 + (b - b'0') * 8 + (c - b'0'), rest),
        [b'\\', b'a', rest @ ..] => (0x07, rest),
        [b'\\', b'b', rest @ ..] => (0x08, rest),
        [b'\\', b't', rest @ ..] => (b'\t', rest),
        [b'\\', b'n', rest @ ..] => (b'\n', rest),
        [b'\\', b'v', rest @ ..] => (0x0b, rest),
        [b'\\', b'f', rest @ ..] => (0x0c, rest),
        [b'\\', b'r', rest @ ..] => (b'\r', rest),
        [b'\\', byte, rest @ ..] | [byte, rest @ ..] => (*byte, rest),
        [] => return None,
    })
}

/// The ignore rules in force at one point of a walk, outermost first.
#[derive(Clone, Default)]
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
