//! Writes a file so that it is never seen half written.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::paths::{children_of, folder_of, name_of};

const PREFIX: &str = ".skills-draft-";

/// New content for a file, safely on disk beside it. Dropping it removes it.
pub struct TempFile {
    file: NamedTempFile,
    target: PathBuf,
}

/// Who may do what with the finished file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// As with the file that it replaces. A new one is its owner's alone.
    Inherited,
    /// As with any new file.
    Usual,
    Executable,
}

impl TempFile {
    pub fn beside(target: &Path, mut content: impl Read, access: Access) -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(access.mode()));
        let mut file = builder.prefix(PREFIX).tempfile_in(folder_of(target))?;
        // The lock tells `remove_temp_files` that this one is in use.
        let _ = file.as_file().lock();
        io::copy(&mut content, file.as_file_mut())?;
        if access == Access::Inherited
            && let Ok(old) = fs::metadata(target)
        {
            inherit(file.as_file(), &old)?;
        }
        file.as_file().sync_all()?;
        Ok(Self {
            file,
            target: target.to_owned(),
        })
    }

    /// Puts the new content in its target's place. On failure the old file stays.
    pub fn commit(self) -> io::Result<()> {
        Ok(self.file.into_temp_path().persist(&self.target)?)
    }

    /// As [`Self::commit`], but fails if the target exists.
    pub fn commit_as_new(self) -> io::Result<()> {
        Ok(self.file.into_temp_path().persist_noclobber(&self.target)?)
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
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::mode(metadata) & 0o100 != 0 {
            return Self::Executable;
        }
        let _ = metadata;
        Self::Usual
    }

    /// Before the umask is applied.
    #[cfg(unix)]
    fn mode(self) -> u32 {
        match self {
            Self::Inherited => 0o600,
            Self::Usual => 0o666,
            Self::Executable => 0o777,
        }
    }
}

pub fn is_temp_file(path: &Path) -> bool {
    name_of(path).starts_with(PREFIX)
}

/// Removes what killed runs left in `folder`.
pub fn remove_temp_files(folder: &Path) {
    for path in children_of(folder).map(|child| child.path()) {
        if is_temp_file(&path)
            && path.is_file()
            && File::open(&path).is_ok_and(|file| file.try_lock().is_ok())
        {
            let _ = fs::remove_file(path);
        }
    }
}
