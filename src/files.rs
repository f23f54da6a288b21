//! Paths as text, and replacing a file so that it is never seen half written.

use std::fs;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use tempfile::NamedTempFile;

/// Resolves `.` and `..` by text alone.
pub fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => drop(normal.pop()),
            other => normal.push(other),
        }
    }
    normal
}

/// `path` as seen from `cwd`. Links stay unresolved, unless a `..` steps back out of one.
pub fn absolute(cwd: &Path, path: &Path) -> PathBuf {
    let mut absolute = PathBuf::new();
    for component in cwd.join(path).components() {
        if component == Component::ParentDir {
            if absolute.is_symlink() {
                absolute = resolve(&absolute);
            }
            absolute.pop();
        } else {
            absolute.push(component);
        }
    }
    absolute
}

/// `path` with its links resolved, or as it is if that cannot be done.
pub fn resolve(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// The way from the folder `from` to `path`, written with `/`. Both are absolute.
pub fn relative(from: &Path, path: &Path) -> String {
    let way = from
        .ancestors()
        .enumerate()
        .find_map(|(up, shared)| Some((up, path.strip_prefix(shared).ok()?)));
    match way {
        Some((0, rest)) if rest.as_os_str().is_empty() => ".".to_owned(),
        Some((up, rest)) => "../".repeat(up) + &slashed(rest),
        None => slashed(path),
    }
}

/// `path` with `/` between its parts, on any system.
pub fn slashed(path: &Path) -> String {
    let text = path.to_string_lossy();
    if cfg!(windows) {
        text.replace('\\', "/")
    } else {
        text.into_owned()
    }
}

/// For serde, which would otherwise fail on a path that is not UTF-8.
pub fn as_text<S: serde::Serializer>(path: &impl AsRef<Path>, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(&path.as_ref().to_string_lossy())
}

/// The nearest folder at or above `folder` that has a `.git`.
pub fn repository_of(folder: &Path) -> Option<&Path> {
    folder
        .ancestors()
        .find(|folder| folder.join(".git").exists())
}

pub fn name_of(path: &Path) -> std::borrow::Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// Gives `path` the content `bytes`, keeping its permissions. On failure the old file stands.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    #[cfg(unix)]
    // A file size limit would otherwise kill the process, with no message and no cleaning up.
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());

    let mut draft = NamedTempFile::with_prefix_in(draft_prefix(path), folder_of(path))?;
    draft.as_file_mut().write_all(bytes)?;
    if let Ok(old) = fs::metadata(path) {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, and only root needs to.
            let _ = fchown(draft.as_file(), Some(old.uid()), Some(old.gid()));
        }
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    // The new name is in place by now, so a folder that cannot be synced is no failure.
    let _ = fs::File::open(folder_of(path)).and_then(|folder| folder.sync_all());
    Ok(())
}

fn draft_prefix(path: &Path) -> String {
    format!(".{}.", crate::text::clip(&name_of(path), 40))
}

#[cfg(all(test, unix))]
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
