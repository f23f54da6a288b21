//! The locked, versioned file that holds a conversation's state.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::State;
use crate::error::{Error, Result};
use crate::files::{folder_of, replace};

const VERSION: u64 = 1;
const MAX_ID: usize = 200;

#[derive(Debug, Clone)]
pub struct Conversation {
    id: String,
    path: PathBuf,
}

#[derive(Serialize)]
struct Stored<'a> {
    version: u64,
    /// For a person who looks into the folder; the file's name is a hash.
    conversation: &'a str,
    #[serde(flatten)]
    state: &'a State,
}

#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

enum Unusable {
    Damaged(String),
    Newer(u64),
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
        let path = state_home
            .join("skills")
            .join(format!("{:x}.json", Sha256::digest(id)));
        Ok(Self {
            id: id.to_owned(),
            path,
        })
    }

    /// Needs no lock, since the file is only ever replaced whole.
    pub fn read(&self) -> Result<State> {
        self.load()?.map_err(|why| self.refusal(why))
    }

    /// Applies `change` under the lock. If it or the write fails, the old state stands.
    pub fn update(&self, change: impl FnOnce(&mut State) -> Result<()>) -> Result<State> {
        let _lock = self.lock()?;
        let mut state = self.read()?;
        change(&mut state)?;
        self.write(&state)?;
        Ok(state)
    }

    /// Forgets everything, a damaged file included. A newer release's file is left alone.
    pub fn reset(&self) -> Result<()> {
        if matches!(self.load()?, Ok(state) if state == State::default()) {
            return Ok(());
        }
        let _lock = self.lock()?;
        match self.load()? {
            Err(newer @ Unusable::Newer(_)) => Err(self.refusal(newer)),
            _ => self.write(&State::default()),
        }
    }

    fn load(&self) -> Result<std::result::Result<State, Unusable>> {
        let bytes = match fs::read(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Ok(State::default())),
            other => other.map_err(Error::io("read", &self.path))?,
        };
        let damaged = |error: serde_json::Error| Unusable::Damaged(error.to_string());
        Ok(serde_json::from_slice(&bytes)
            .map_err(damaged)
            .and_then(|Versioned { version }| match version {
                VERSION => match serde_json::from_slice::<State>(&bytes).map_err(damaged)? {
                    state if state.tasks.is_consistent() => Ok(state),
                    _ => Err(Unusable::Damaged(
                        "its task ids are out of order".to_owned(),
                    )),
                },
                0 => Err(Unusable::Damaged("there is no version 0".to_owned())),
                _ => Err(Unusable::Newer(version)),
            }))
    }

    fn refusal(&self, why: Unusable) -> Error {
        let (problem, help) = match why {
            Unusable::Damaged(cause) => (
                format!("the conversation's state is damaged: {cause}"),
                "`skills reset` clears it",
            ),
            Unusable::Newer(version) => (
                format!("the state is in format {version}, newer than {VERSION}"),
                "use the newer `skills` that wrote it",
            ),
        };
        Error::BadFile {
            path: self.path.clone(),
            problem,
            help: help.to_owned(),
        }
    }

    /// The lock is a file of its own, because the state's file is replaced. The system releases it
    /// when its holder dies.
    fn lock(&self) -> Result<File> {
        let mut folder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        folder
            .recursive(true)
            .create(folder_of(&self.path))
            .map_err(Error::io("create", folder_of(&self.path)))?;
        let path = self.path.with_extension("lock");
        let file = File::options()
            .create(true)
            .write(true)
            .truncate(false)
            .open(&path);
        file.and_then(|file| file.lock().map(|()| file))
            .map_err(Error::io("lock", &path))
    }

    fn write(&self, state: &State) -> Result<()> {
        let stored = Stored {
            version: VERSION,
            conversation: &self.id,
            state,
        };
        let json = serde_json::to_string_pretty(&stored).map_err(std::io::Error::from);
        json.and_then(|json| replace(&self.path, (json + "\n").as_bytes()))
            .map_err(Error::io("write", &self.path))
    }
}
