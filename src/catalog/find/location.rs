//! A path as it was found, and where it really leads.

use std::path::{Path, PathBuf};

use crate::util::{native, resolve};

/// A path as it was found, and the same with its links resolved.
#[derive(Debug, Clone)]
pub struct Location {
    pub path: PathBuf,
    /// The path with its links resolved, or `None` if that is `path` itself.
    real: Option<Box<Path>>,
    /// Whether the walk followed a link to get here.
    pub is_linked: bool,
}

impl Location {
    pub fn at(path: PathBuf) -> Self {
        let path = native(path);
        let real = resolve(&path);
        let real = if real == path {
            None
        } else {
            Some(real.into())
        };
        Self {
            path,
            real,
            is_linked: false,
        }
    }

    /// The location of something that is not on disk, such as a built-in command.
    pub fn nominal(path: PathBuf) -> Self {
        Self {
            path: native(path),
            real: None,
            is_linked: false,
        }
    }

    pub fn real(&self) -> &Path {
        self.real.as_deref().unwrap_or(&self.path)
    }

    /// Whether there is no link anywhere in the path.
    pub fn is_real(&self) -> bool {
        self.real.is_none()
    }

    /// The entry `name` of this folder, known not to be a link.
    pub fn join(&self, name: impl AsRef<Path>) -> Self {
        let name = name.as_ref();
        Self {
            path: self.path.join(name),
            real: self.real.as_deref().map(|real| real.join(name).into()),
            is_linked: self.is_linked,
        }
    }

    /// Resolves this location, which is known to be a link.
    pub fn followed(self) -> Self {
        Self {
            real: Some(resolve(self.real()).into()),
            is_linked: true,
            path: self.path,
        }
    }
}
