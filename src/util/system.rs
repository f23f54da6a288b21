//! What differs between Linux, macOS and Windows, beyond what the standard library covers.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::paths::{children_of, name_of, path_text};

/// The one of three texts that is for this system.
pub const fn by_system(
    linux: &'static str,
    macos: &'static str,
    windows: &'static str,
) -> &'static str {
    if cfg!(windows) {
        windows
    } else if cfg!(target_os = "macos") {
        macos
    } else {
        linux
    }
}

/// Whether any user may make a folder under `path`, a folder as a harness's definition writes it.
pub fn is_open_to_all(path: &str) -> bool {
    path.starts_with("$ProgramData/")
}

/// Whether the disk takes the name of `folder` in any letter case. If that cannot be told, it may.
pub fn folds_case(folder: &Path) -> bool {
    let name = name_of(folder);
    let other = if name.to_uppercase() == name {
        name.to_lowercase()
    } else {
        name.to_uppercase()
    };
    folder.with_file_name(other).exists()
}

/// `path` with each name in the letter case that it has on disk. Links stay unresolved.
pub fn in_case_on_disk(path: &Path) -> PathBuf {
    let (Some(parent), Some(name)) = (path.parent(), path.file_name()) else {
        return path.to_owned();
    };
    let siblings = children_of(parent).map(|it| it.file_name());
    let on_disk = siblings
        .filter(|it| it.eq_ignore_ascii_case(name))
        .min_by_key(|it| it != name);
    in_case_on_disk(parent).join(on_disk.as_deref().unwrap_or(name))
}

/// Whether the file has other names, which replacing it would cut off.
pub fn has_hard_links(path: &Path) -> bool {
    #[cfg(unix)]
    let links = path
        .metadata()
        .map(|it| std::os::unix::fs::MetadataExt::nlink(&it));
    #[cfg(windows)]
    let links = std::fs::File::open(path)
        .and_then(winapi_util::file::information)
        .map(|it| it.number_of_links());
    links.is_ok_and(|links| links > 1)
}

/// Whether standard input is a pipe, or a file with something in it.
pub fn has_input() -> bool {
    #[cfg(unix)]
    let has_input = std::fs::metadata("/dev/stdin").map(|metadata| {
        std::os::unix::fs::FileTypeExt::is_fifo(&metadata.file_type()) || metadata.len() > 0
    });
    #[cfg(windows)]
    let has_input =
        winapi_util::file::typ(std::io::stdin()).map(|input| input.is_pipe() || input.is_disk());
    has_input.unwrap_or(false)
}

/// Expands the wildcards in `paths` on Windows, where no shell does. A pattern that matches nothing
/// stays, so that it is reported.
pub fn with_wildcards_expanded(paths: &[PathBuf]) -> Vec<PathBuf> {
    let matches = |path: &PathBuf| {
        let pattern = path
            .to_str()
            .filter(|it| cfg!(windows) && it.contains(['*', '?']) && !path.exists())?;
        let found: Vec<PathBuf> = glob::glob(&pattern.replace('[', "[[]"))
            .ok()?
            .flatten()
            .collect();
        (!found.is_empty()).then_some(found)
    };
    paths
        .iter()
        .flat_map(|path| matches(path).unwrap_or_else(|| vec![path.clone()]))
        .collect()
}

/// Converts Git Bash's `/c/x` to `C:/x` on Windows.
pub fn from_git_bash(path: &str) -> Cow<'_, str> {
    match path.as_bytes() {
        [b'/', drive, b'/', ..] if cfg!(windows) && drive.is_ascii_alphabetic() => {
            format!("{}:{}", char::from(drive.to_ascii_uppercase()), &path[2..]).into()
        }
        _ => path.into(),
    }
}

/// Whether a path that another program recorded is `path`. On Windows each program has its own spelling.
pub fn is_recorded_as(path: &Path, recorded: &str) -> bool {
    Path::new(recorded) == path
        || (cfg!(windows) && path_text(Path::new(recorded)).eq_ignore_ascii_case(&path_text(path)))
}

/// `path` with this system's own separators, so that two spellings of it have the same bytes.
pub fn native(path: PathBuf) -> PathBuf {
    if cfg!(windows) {
        dunce::simplified(&path).components().collect()
    } else {
        path
    }
}

pub fn remove_file_or_link(path: &Path) -> io::Result<()> {
    // To Windows, a link to a folder is a folder.
    if cfg!(windows) && path.is_symlink() {
        return fs::remove_dir(path);
    }
    fs::remove_file(path)
}
