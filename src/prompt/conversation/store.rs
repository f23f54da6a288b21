//! The locked file that contains a conversation's state.

use std::fs;
use std::path::{Path, PathBuf};

use super::state::{ConversationState, StateFile};
use crate::error::{Error, Result};
use crate::util::{Access, Lock, TempFile, folder_of, remove_temp_files, sha256};
use crate::versioned::Versioned;

const MAX_ID: usize = 200;

/// Where one conversation's state is kept.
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
    pub state: ConversationState,
    /// The old state, written beforehand since a report may fail because the disk is full.
    old: TempFile,
    path: PathBuf,
    _lock: Lock,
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
            let help = format!("give an id of 1 to {MAX_ID} bytes");
            return Err(Error::usage(problem, help));
        }
        // A hash cannot steer the path, fits any file system, and keeps `a` apart from `A` on macOS.
        let path = state_home.join("skills").join(sha256(id) + ".json");
        Ok(Self {
            id: id.to_owned(),
            path,
        })
    }

    /// Reads the state. It needs no lock, since the file is only ever replaced whole.
    pub fn read(&self) -> Result<ConversationState> {
        let state = StateFile::read(&self.path)?
            .map(|file| file.state)
            .unwrap_or_default();
        if !state.tasks.is_consistent() {
            return Err(StateFile::damaged(
                &self.path,
                "it is damaged: its task ids are out of order",
            ));
        }
        Ok(state)
    }

    /// Applies `change` under the lock. If it or the write fails, the old state stands.
    pub(super) fn update(
        &self,
        change: impl FnOnce(&mut ConversationState) -> Result<()>,
    ) -> Result<Update> {
        let lock = self.lock()?;
        let before = self.read()?;
        let mut state = before.clone();
        change(&mut state)?;
        let old = self.stored(before).stage(&self.path, Access::Inherited);
        let old = old.map_err(Error::io("write", &self.path))?;
        self.stored(state.clone())
            .write(&self.path, Access::Inherited)?;
        Ok(Update {
            state,
            old,
            path: self.path.clone(),
            _lock: lock,
        })
    }

    /// Forgets everything, a damaged file included. A newer release's file is left alone.
    pub fn reset(&self) -> Result<()> {
        if self.path.symlink_metadata().is_err() {
            return Ok(());
        }
        let _lock = self.lock()?;
        if let Err(newer @ Error::OtherVersion { .. }) = self.read() {
            return Err(newer);
        }
        fs::remove_file(&self.path).map_err(Error::io("remove", &self.path))
    }

    fn stored(&self, state: ConversationState) -> StateFile {
        StateFile {
            version: StateFile::VERSION,
            conversation: self.id.clone(),
            state,
        }
    }

    fn lock(&self) -> Result<Lock> {
        let lock = Lock::in_private_folder(&self.path).map_err(Error::io("lock", &self.path))?;
        remove_temp_files(folder_of(&self.path));
        Ok(lock)
    }
}
