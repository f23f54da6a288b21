//! What the process inherits. Only `cli` asks the system; the rest is handed this.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::paths::{absolute, normalize};
use super::system::from_git_bash;

/// The working folder, the home folder and the environment variables.
#[derive(Debug, Clone)]
pub struct Environment {
    pub cwd: PathBuf,
    pub home: Option<PathBuf>,
    /// An empty variable counts as unset.
    pub variable: fn(&str) -> Option<OsString>,
}

impl Environment {
    /// The absolute path in the variable `name`.
    pub fn path_in(&self, name: &str) -> Option<PathBuf> {
        Some(absolute(&self.cwd, Path::new(&(self.variable)(name)?)))
    }

    /// A path as a person or a model wrote it in `folder`. It may start with `~`.
    pub fn path_from(&self, folder: &Path, written: &str) -> PathBuf {
        match (Path::new(written).strip_prefix("~"), &self.home) {
            (Ok(below), Some(home)) => home.join(below),
            _ => normalize(&folder.join(&*from_git_bash(written))),
        }
    }

    pub fn has_program(&self, name: &str) -> bool {
        let path = (self.variable)("PATH").unwrap_or_default();
        let suffixes: &[&str] = if cfg!(windows) {
            &["", ".exe", ".cmd", ".bat"]
        } else {
            &[""]
        };
        std::env::split_paths(&path).any(|folder| {
            suffixes
                .iter()
                .any(|suffix| folder.join(format!("{name}{suffix}")).is_file())
        })
    }

    pub fn has(&self, name: &str) -> bool {
        (self.variable)(name).is_some()
    }
}

impl Default for Environment {
    fn default() -> Self {
        Self {
            cwd: PathBuf::new(),
            home: None,
            variable: |_| None,
        }
    }
}
