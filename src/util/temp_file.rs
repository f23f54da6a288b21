//! Writes a file so that it is never seen half written.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::paths::{children_of, folder_of, name_of};

const PREFIX: &str = ".skills-draft-";

/// New content for a file, safely on disk near it. Dropping it removes it.
pub struct TempFile {
    path: TempPath,
    target: PathBuf,
    /// The open file. Its lock tells `remove_temp_files` that it is in use.
    open: Option<File>,
}

/// Who may do what with the finished file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// The same as for the file that it replaces. A new file is private to its owner.
    Inherited,
    /// The same as for any new file.
    Usual,
    /// The Unix mode of another file.
    Like(u32),
}

impl TempFile {
    pub fn beside(target: &Path, mut content: impl Read, access: Access) -> io::Result<Self> {
        Self::written(folder_of(target), target, access, |file| {
            io::copy(&mut content, file).map(drop)
        })
    }

    /// Has `write` fill a temporary file in `folder`, which must be on the same disk as `target`.
    pub fn written(
        folder: &Path,
        target: &Path,
        access: Access,
        write: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(access.mode()));
        let (mut file, path) = builder.prefix(PREFIX).tempfile_in(folder)?.into_parts();
        #[cfg(unix)]
        let _ = file.lock();
        write(&mut file)?;
        if access == Access::Inherited
            && let Ok(old) = fs::metadata(target)
        {
            inherit(&file, &old)?;
        }
        file.sync_all()?;
        Ok(Self {
            path,
            target: target.to_owned(),
            open: Some(file),
        })
    }

    /// A link to the folder `destination`.
    pub fn link(target: &Path, destination: &str) -> io::Result<Self> {
        #[cfg(unix)]
        let link = |path: &Path| std::os::unix::fs::symlink(destination, path);
        #[cfg(windows)]
        let link =
            |path: &Path| std::os::windows::fs::symlink_dir(destination.replace('/', "\\"), path);
        let path = tempfile::Builder::new()
            .prefix(PREFIX)
            .make_in(folder_of(target), link)?
            .into_temp_path();
        path.read_link()?;
        Ok(Self {
            path,
            target: target.to_owned(),
            open: None,
        })
    }

    /// Closes the file, for a caller that keeps more of these than a process may have open.
    pub fn closed(self) -> Self {
        Self { open: None, ..self }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Puts the new content in its target's place. On failure the old file stays.
    pub fn commit(self) -> io::Result<()> {
        drop(self.open);
        Ok(self.path.persist(&self.target)?)
    }

    /// As [`Self::commit`], but fails if the target exists.
    pub fn commit_as_new(self) -> io::Result<()> {
        drop(self.open);
        Ok(self.path.persist_noclobber(&self.target)?)
    }
}

fn inherit(file: &File, old: &fs::Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, and only root needs to.
        let _ = fchown(file, Some(old.uid()), Some(old.gid()));
    }
    file.set_permissions(old.permissions())
}

impl Access {
    /// What a copy of the file with this `metadata` needs.
    pub fn like(metadata: &fs::Metadata) -> Self {
        cfg_select! {
            unix => Self::Like(std::os::unix::fs::MetadataExt::mode(metadata) & 0o777),
            _ => Self::Like(if metadata.is_dir() { 0o777 } else { 0o666 }),
        }
    }

    pub fn is_executable(self) -> bool {
        self.mode() & 0o100 != 0
    }

    pub fn without_run_bits(self) -> Self {
        Self::Like(self.mode() & 0o666)
    }

    /// Whether this has the run bit of `wanted`, and is no more readable. Git keeps no more of a
    /// mode.
    pub fn satisfies(self, wanted: Self) -> bool {
        self.is_executable() == wanted.is_executable() && self.mode() & !wanted.mode() & 0o044 == 0
    }

    /// The Unix mode, before the umask is applied.
    fn mode(self) -> u32 {
        match self {
            Self::Inherited => 0o600,
            Self::Usual => 0o666,
            Self::Like(mode) => mode,
        }
    }
}

pub fn is_temp_file(path: &Path) -> bool {
    name_of(path).starts_with(PREFIX)
}

/// Removes what killed runs left in `folder`.
pub fn remove_temp_files(folder: &Path) {
    for path in children_of(folder).map(|child| child.path()) {
        let is_unused = || {
            path.is_symlink()
                || (path.is_file() && File::open(&path).is_ok_and(|file| file.try_lock().is_ok()))
        };
        if is_temp_file(&path) && is_unused() {
            let _ = fs::remove_file(path);
        }
    }
}
