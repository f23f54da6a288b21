//! What we need to know of git's own files: where a repository is, and what it ignores.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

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
    index_path(top).is_file() && Tracked::in_repository(top).is_none_or(|it| it.has(path))
}

fn index_path(top: &Path) -> PathBuf {
    let git_dir = linked_git_dir(top).unwrap_or_else(|| top.join(".git"));
    git_dir.join("index")
}

/// The paths in a repository's index.
pub struct Tracked {
    top: PathBuf,
    paths: HashSet<Box<[u8]>>,
}

impl Tracked {
    /// `None` if there is no index, or it is of a sort that we do not read.
    pub fn in_repository(top: &Path) -> Option<Self> {
        let path = index_path(top);
        let index = path.is_file().then(|| fs::read(path).ok())??;
        Some(Self {
            top: top.to_owned(),
            paths: paths_in_index(&index)?,
        })
    }

    /// Whether git has the file, or a link or submodule on the way to it.
    pub fn has(&self, path: &Path) -> bool {
        let mut steps = path.ancestors().take_while(|step| *step != self.top);
        steps.any(|step| self.paths.contains(relative(&self.top, step).as_bytes()))
    }
}

/// Up to version 3, each entry is fixed fields, its whole path, and NULs up to a multiple of 8.
fn paths_in_index(index: &[u8]) -> Option<HashSet<Box<[u8]>>> {
    const FLAGS: usize = 60;
    const HAS_MORE_FLAGS: u8 = 0x40;
    let [b'D', b'I', b'R', b'C', 0, 0, 0, 2 | 3, rest @ ..] = index else {
        return None;
    };
    let (count, mut rest) = rest.split_first_chunk()?;
    let mut paths = HashSet::new();
    for _ in 0..u32::from_be_bytes(*count) {
        let flags = rest.get(FLAGS..FLAGS + 2)?;
        let start = FLAGS + if flags[0] & HAS_MORE_FLAGS == 0 { 2 } else { 4 };
        let length = memchr::memchr(0, rest.get(start..)?)?;
        let stated = usize::from(flags[0] & 0xf) << 8 | usize::from(flags[1]);
        if length == 0 || stated != length.min(0xfff) {
            return None;
        }
        paths.insert(rest[start..start + length].into());
        rest = rest.get((start + length + 1).next_multiple_of(8)..)?;
    }
    Some(paths)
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
