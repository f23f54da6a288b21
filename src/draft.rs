//! Replaces a file so that it is never seen half written.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::files::folder_of;

/// New content for a file, safely on disk beside it. Dropping it removes it.
///
/// Its path is fixed rather than random, so that the next writer clears away what a killed one
/// left. Writers must therefore hold a lock.
pub struct Draft {
    path: TempPath,
    target: PathBuf,
}

impl Draft {
    /// Writes `bytes` to `path`, with the owner and permissions that `target` has.
    pub fn write(path: &Path, target: &Path, bytes: &[u8]) -> io::Result<Self> {
        let _ = fs::remove_file(path);
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        // `create_new` follows no link that someone has put there.
        let mut file = options.write(true).create_new(true).open(path)?;
        let draft = Self {
            path: TempPath::try_from_path(path)?,
            target: target.to_owned(),
        };
        file.write_all(bytes)?;
        if let Ok(old) = fs::metadata(target) {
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

    /// Puts the draft in its target's place. On failure the old file stands.
    pub fn commit(self) -> io::Result<()> {
        self.path.persist(&self.target)?;
        // The new name is in place by now, so a folder that cannot be synced is no failure.
        if let Ok(folder) = File::open(folder_of(&self.target)) {
            let _ = folder.sync_all();
        }
        Ok(())
    }
}
