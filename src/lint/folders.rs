//! What is in the folders around a skill. Thousands of skills ask about the same few.

use std::collections::{HashMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use crate::files::children_of;

pub type Names = Arc<HashSet<OsString>>;

#[derive(Default)]
pub struct Folders(Mutex<HashMap<OsString, Names>>);

impl Folders {
    pub fn names_in(&self, folder: &Path) -> Names {
        let key: &OsStr = folder.as_os_str();
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(names) = known.get(key) {
            return names.clone();
        }
        let children = children_of(folder);
        let names: Names = Arc::new(children.map(|child| child.file_name()).collect());
        known.insert(key.to_owned(), names.clone());
        names
    }
}
