//! The locked file that holds a conversation's state.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::state::{FormatError, State};
use crate::digest::sha256;
use crate::draft::{Access, Draft};
use crate::error::{Error, Result};
use crate::files::folder_of;

const MAX_ID: usize = 200;

#[derive(Debug, Clone)]
pub struct Conversation {
    id: String,
    path: PathBuf,
}

/// A change that is on disk, and that can be taken back for as long as this lives.
///
/// The change comes before its report, so that whoever reads the report finds it made. If the report
/// cannot be delivered, the change must not stand: an announcement would be lost for good.
pub struct Update {
    /// The state after the change.
    pub state: State,
    /// Written beforehand, since a report may fail because the disk is full.
    old: Draft,
    path: PathBuf,
    _lock: File,
}

impl Update {
    pub fn take_back(self) -> Result<()> {
        self.old.commit().map_err(Error::io("restore", &self.path))
    }
}

impl Conversation {
    pub fn new(id: &str, state_home: &Path) -> Result<Self> {
        if id.is_empty() || id.len() > MAX_ID {
            let problem = format!("the conversation's id is {} bytes long", id.len());
            return Err(Error::usage(
                problem,
                format!("give an id of 1 to {MAX_ID} bytes"),
            ));
        }
        // A hash cannot steer the path, fits any file system, and keeps `a` apart from `A` on macOS.
        let path = state_home.join("skills").join(sha256(id) + ".json");
        Ok(Self {
            id: id.to_owned(),
            path,
        })
    }

    /// Needs no lock, since the file is only ever replaced whole.
    pub fn read(&self) -> Result<State> {
        self.load()?.map_err(|error| self.unusable(&error))
    }

    /// Applies `change` under the lock. If it or the write fails, the old state stands.
    pub(super) fn update(&self, change: impl FnOnce(&mut State) -> Result<()>) -> Result<Update> {
        let lock = self.lock()?;
        let before = self.read()?;
        let mut state = before.clone();
        change(&mut state)?;
        let old = self
            .draft(&before, "old")
            .map_err(Error::io("write", &self.path))?;
        self.write(&state)?;
        Ok(Update {
            state,
            old,
            path: self.path.clone(),
            _lock: lock,
        })
    }

    /// Forgets everything, a damaged file included. A newer release's file is left alone.
    pub fn reset(&self) -> Result<()> {
        if self.load()?.is_ok_and(|state| state == State::default()) {
            return Ok(());
        }
        let _lock = self.lock()?;
        if let Err(newer @ FormatError::Newer(_)) = self.load()? {
            return Err(self.unusable(&newer));
        }
        self.write(&State::default())
    }

    fn load(&self) -> Result<std::result::Result<State, FormatError>> {
        match fs::read(&self.path) {
            Ok(json) => Ok(State::from_json(&json)),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Ok(State::default())),
            Err(error) => Err(Error::io("read", &self.path)(error)),
        }
    }

    fn unusable(&self, error: &FormatError) -> Error {
        let help = match error {
            FormatError::Damaged(_) => "`skills reset` clears it",
            FormatError::Newer(_) => "use the newer `skills` that wrote it",
        };
        Error::BadFile {
            path: self.path.clone(),
            problem: error.to_string(),
            help: help.to_owned(),
        }
    }

    /// The lock is a file of its own, because the state's file is replaced. The system releases it
    /// when its holder dies.
    fn lock(&self) -> Result<File> {
        let folder = folder_of(&self.path);
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder
            .recursive(true)
            .create(folder)
            .map_err(Error::io("create", folder))?;

        let path = self.path.with_extension("lock");
        let file = File::options()
            .create(true)
            .write(true)
            .truncate(false)
            .open(&path)
            .map_err(Error::io("lock", &path))?;
        file.lock().map_err(Error::io("lock", &path))?;
        Ok(file)
    }

    fn write(&self, state: &State) -> Result<()> {
        self.draft(state, "new")
            .and_then(Draft::commit)
            .map_err(Error::io("write", &self.path))
    }

    fn draft(&self, state: &State, extension: &str) -> io::Result<Draft> {
        let json = state.to_json(&self.id)?;
        Draft::write(
            &self.path.with_extension(extension),
            &self.path,
            json.as_bytes(),
            Access::Inherited,
        )
    }
}
