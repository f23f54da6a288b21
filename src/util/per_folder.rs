//! What is worked out once for each folder, and then asked for by many files on many threads.

use std::ffi::OsString;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;

/// A cache with one value for each folder.
#[derive(Debug)]
pub struct PerFolder<T>(Mutex<HashMap<OsString, T>>);

impl<T> Default for PerFolder<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Clone> PerFolder<T> {
    pub fn get(&self, folder: &Path) -> Option<T> {
        self.values().get(folder.as_os_str()).cloned()
    }

    /// `find` runs without the lock, so it may ask about other folders. Two threads may both run it.
    pub fn get_or(&self, folder: &Path, find: impl FnOnce() -> T) -> T {
        self.get(folder).unwrap_or_else(|| {
            let value = find();
            self.values().insert(folder.into(), value.clone());
            value
        })
    }

    fn values(&self) -> MutexGuard<'_, HashMap<OsString, T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
