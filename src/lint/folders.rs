//! What is in the folders around a skill. Thousands of skills ask about the same few.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

use crate::util::{PerFolder, children_of};

pub type Names = Arc<HashSet<OsString>>;

#[derive(Default)]
pub struct Folders(PerFolder<Names>);

impl Folders {
    pub fn names_in(&self, folder: &Path) -> Names {
        self.0.get_or(folder, || {
            let children = children_of(folder);
            Arc::new(children.map(|child| child.file_name()).collect())
        })
    }
}
