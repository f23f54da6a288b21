//! Makes runs that change one file take turns.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::paths::{folder_of, path_text};

/// A lock that is held until it is dropped. The system releases it if the process dies.
pub struct Lock {
    path: PathBuf,
    _file: Handle,
}

impl Lock {
    /// As [`Self::beside`], in a folder that is made, for its owner alone, if need be.
    pub fn in_private_folder(file: &Path) -> io::Result<Self> {
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(folder_of(file))?;
        Self::beside(file)
    }

    /// Locks `FILE.lock`, since `file` itself is replaced when it changes.
    pub fn beside(file: &Path) -> io::Result<Self> {
        let path = file.with_added_extension("lock");
        loop {
            if path
                .symlink_metadata()
                .is_ok_and(|metadata| !metadata.is_file() || metadata.len() > 0)
            {
                let shown = path_text(&path);
                return Err(io::Error::other(format!("{shown} is in the way")));
            }
            let file = File::options()
                .create(true)
                .append(true)
                .read(true)
                .open(&path)?;
            file.lock()?;
            let held = Handle::from_file(file)?;
            // The run that we waited for has removed the file that it locked.
            if Handle::from_path(&path).is_ok_and(|current| current == held) {
                return Ok(Self { path, _file: held });
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
