//! Which skills one session has been told of.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use crate::catalog::Entry;
use crate::error::{Error, Result};
use crate::util::{
    Access, Lock, TempFile, children_of, folder_of, is_absent, is_temp_file, path_text, sha256,
    slashed,
};
use crate::versioned::Versioned;

const KEPT_FOR: Duration = Duration::from_secs(30 * 24 * 3600);

/// Where one session's state is kept.
pub struct HookState {
    path: PathBuf,
}

#[derive(Serialize, Deserialize)]
struct HookStateFile {
    version: u32,
    /// The path of each skill's file.
    announced: BTreeSet<String>,
}

impl Versioned for HookStateFile {
    const VERSION: u32 = 1;
    const HELP: &'static str = "delete it";

    fn version(&self) -> u32 {
        self.version
    }
}

impl HookState {
    pub fn new(state_home: &Path, session: &str) -> Self {
        Self {
            path: state_home
                .join("skills")
                .join("hook")
                .join(sha256(session) + ".json"),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn unannounced<'e>(&self, skills: &[&'e Entry]) -> Result<Vec<&'e Entry>> {
        if skills.is_empty() {
            return Ok(Vec::new());
        }
        let announced = self.read()?;
        Ok(skills
            .iter()
            .copied()
            .filter(|it| !announced.contains(&*path_text(it.path())))
            .collect())
    }

    /// The skills that were announced. A damaged file counts as empty, which only repeats an
    /// announcement.
    fn read(&self) -> Result<BTreeSet<String>> {
        let _ = File::options()
            .write(true)
            .open(&self.path)
            .and_then(|file| file.set_modified(SystemTime::now()));
        match HookStateFile::read(&self.path) {
            Ok(file) => Ok(file.map(|it| it.announced).unwrap_or_default()),
            Err(Error::BadFile { .. }) => Ok(BTreeSet::new()),
            Err(error) => Err(error),
        }
    }

    /// The state with `skills` added, ready to be committed.
    pub fn stage(&self, skills: &[&Entry]) -> Result<TempFile> {
        let mut announced = self.read()?;
        if announced.is_empty() {
            self.remove_old_sessions();
        }
        announced.extend(skills.iter().map(|it| slashed(it.path())));
        HookStateFile {
            version: HookStateFile::VERSION,
            announced,
        }
        .stage(&self.path, Access::Inherited)
        .map_err(Error::io("write", &self.path))
    }

    pub fn forget(&self) -> Result<()> {
        if self.read()?.is_empty() {
            return Ok(());
        }
        let _lock = self.lock()?;
        match fs::remove_file(&self.path) {
            Err(error) if !is_absent(&self.path, &error) => {
                Err(Error::io("remove", &self.path)(error))
            }
            _ => Ok(()),
        }
    }

    pub fn lock(&self) -> Result<Lock> {
        Lock::in_private_folder(&self.path).map_err(Error::io("lock", &self.path))
    }

    fn remove_old_sessions(&self) {
        for file in children_of(folder_of(&self.path)) {
            let modified = file.metadata().and_then(|it| it.modified()).ok();
            let age = modified.and_then(|it| it.elapsed().ok());
            let is_ours = file
                .path()
                .extension()
                .is_some_and(|suffix| suffix == "json" || suffix == "lock")
                || is_temp_file(&file.path());
            if is_ours && age.is_some_and(|age| age > KEPT_FOR) {
                let _ = fs::remove_file(file.path());
            }
        }
    }
}
