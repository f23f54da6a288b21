//! Paths as text: absolute, relative and resolved.

use std::borrow::Cow;
use std::fs::DirEntry;
use std::path::{Component, Path, PathBuf};

/// The system gives up on a chain of links at about this length too.
pub const MAX_LINKS: usize = 40;

/// Resolves `.` and `..` by text alone.
pub fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => {
                normal.pop();
            }
            other => normal.push(other),
        }
    }
    normal
}

/// `path` as seen from `cwd`. Links stay unresolved, unless a `..` steps back out of one.
pub fn absolute(cwd: &Path, path: &Path) -> PathBuf {
    let mut absolute = PathBuf::new();
    for component in cwd.join(dunce::simplified(path)).components() {
        if component != Component::ParentDir {
            absolute.push(component);
            continue;
        }
        if absolute.is_symlink() {
            absolute = resolve(&absolute);
        }
        absolute.pop();
    }
    absolute
}

/// `path` with its links resolved, or as it is if that cannot be done.
pub fn resolve(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// Whether `path`, which has no `..` in it, is in `folder` once the links of both are resolved.
pub fn stays_in(folder: &Path, path: &Path) -> bool {
    // Resolving takes a system call for every folder from the root down.
    let mut steps = path.ancestors().take_while(|step| *step != folder);
    if path.starts_with(folder) && !steps.any(Path::is_symlink) {
        return true;
    }
    resolve(path).starts_with(resolve(folder))
}

/// The absolute `path` with its links resolved, even those that lead to nothing yet.
pub fn resolve_as_far_as_it_exists(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let links = path.ancestors().filter(|step| step.is_symlink());
        let Some(link) = links.last() else {
            break;
        };
        let (Ok(target), Ok(below)) = (link.read_link(), path.strip_prefix(link)) else {
            break;
        };
        path = absolute(folder_of(link), &target.join(below));
    }
    path
}

/// The way from the folder `from` to `path`. Both are absolute.
pub fn relative_path(from: &Path, path: &Path) -> PathBuf {
    let way = pathdiff::diff_paths(path, from).unwrap_or_else(|| path.to_owned());
    if way.as_os_str().is_empty() {
        return ".".into();
    }
    way
}

/// [`relative_path`] as text, written with `/`.
pub fn relative(from: &Path, path: &Path) -> String {
    slashed(&relative_path(from, path))
}

/// `path` as it is printed: with `/` between its parts, which Windows and Git Bash both accept.
pub fn path_text(path: &Path) -> Cow<'_, str> {
    if cfg!(windows) {
        return dunce::simplified(path)
            .to_string_lossy()
            .replace(r"\\?\UNC\", r"\\")
            .replace('\\', "/")
            .into();
    }
    path.to_string_lossy()
}

/// [`path_text`] as an owned string.
pub fn slashed(path: &Path) -> String {
    path_text(path).into_owned()
}

/// `written` without the `./` at its start.
pub fn without_dot(mut written: &str) -> &str {
    // `trim_start_matches` would set up a substring search on each call.
    while let Some(rest) = written.strip_prefix("./") {
        written = rest;
    }
    written
}

/// Serializes a path as text. Serde alone would fail on one that is not UTF-8.
pub fn as_text<S: serde::Serializer>(path: &impl AsRef<Path>, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(&path_text(path.as_ref()))
}

pub fn name_of(path: &Path) -> Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// What is in `folder`, as far as it can be read.
pub fn children_of(folder: &Path) -> impl Iterator<Item = DirEntry> + use<> {
    folder.read_dir().into_iter().flatten().flatten()
}

/// Whether `path` is relative and stays below its start: it has no `..`, root or drive.
pub fn leads_down(path: &str) -> bool {
    path.split('/').all(|name| {
        let first = Path::new(name).components().next();
        first == Some(Component::Normal(name.as_ref())) && !name.contains('\0')
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn relative_paths_climb_as_needed() {
        assert_eq!(relative(Path::new("/a/b"), Path::new("/a/b/c.md")), "c.md");
        assert_eq!(
            relative(Path::new("/a/b"), Path::new("/a/x/c.md")),
            "../x/c.md"
        );
        assert_eq!(relative(Path::new("/a"), Path::new("/a")), ".");
    }
}
