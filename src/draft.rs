//! Writes a file so that it is never seen half written.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::digest::sha256;
use crate::files::folder_of;

/// New content for a file, safely on disk beside it. Dropping it removes it.
///
/// Its path is fixed rather than random, so that the next writer clears away what a killed one
/// left. Writers must therefore hold a lock.
pub struct Draft {
    path: TempPath,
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

impl Draft {
    /// Writes `content` to `path`, on its way to `target`.
    pub fn write(
        path: &Path,
        target: &Path,
        mut content: impl Read,
        access: Access,
    ) -> io::Result<Self> {
        let _ = fs::remove_file(path);
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, access.mode());
        // `create_new` follows no link that someone has put there.
        let mut file = options.write(true).create_new(true).open(path)?;
        let draft = Self {
            path: TempPath::try_from_path(path)?,
            target: target.to_owned(),
        };
        io::copy(&mut content, &mut file)?;
        if access == Access::Inherited
            && let Ok(old) = fs::metadata(target)
        {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                // Only root may give a file away, and only root needs to.
                let _ = fchown(&file, Some(old.uid()), Some(old.gid()));
            }
            file.set_permissions(old.permissions())?;
        }
        file.sync_all()?;
        Ok(draft)
    }

    pub fn beside(target: &Path, content: impl Read, access: Access) -> io::Result<Self> {
        Self::write(&path_beside(target), target, content, access)
    }

    /// Puts the draft in its target's place. On failure the old file stands.
    pub fn commit(self) -> io::Result<()> {
        self.path.persist(&self.target)?;
        // The new name is in place by now, so a folder that cannot be synced is no failure.
        if let Ok(folder) = File::open(folder_of(&self.target)) {
            let _ = folder.sync_all();
        }
        Ok(())
    }

    /// As [`Self::commit`], but fails if the target exists.
    pub fn commit_as_new(self) -> io::Result<()> {
        Ok(self.path.persist_noclobber(&self.target)?)
    }
}

impl Access {
    /// That which a copy of the file with this `metadata` needs.
    pub fn like(metadata: &fs::Metadata) -> Self {
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::mode(metadata) & 0o100 != 0 {
            return Self::Executable;
        }
        let _ = metadata;
        Self::Usual
    }

    /// Before the umask takes its part.
    #[cfg(unix)]
    fn mode(self) -> u32 {
        match self {
            Self::Inherited => 0o600,
            Self::Usual => 0o666,
            Self::Executable => 0o777,
        }
    }
}

/// Where [`Draft::beside`] keeps its draft of `target`.
pub fn path_beside(target: &Path) -> PathBuf {
    // A hash, since the file's own name may be as long as a name can be.
    let name = target.file_name().unwrap_or_default();
    let hash = sha256(name.as_encoded_bytes());
    target.with_file_name(format!(".skills-draft-{}", &hash[..16]))
}

/// Keeps two runs from sharing a draft, on systems that can lock a folder.
pub fn lock_folder(folder: &Path) -> Option<File> {
    let folder = File::open(folder).ok()?;
    folder.lock().ok()?;
    Some(folder)
}
