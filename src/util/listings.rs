//! Folder listings that one walk made, kept for whoever comes to the same folders next.

use std::ffi::OsString;
use std::fs::FileType;
use std::io;
use std::path::Path;
use std::sync::Arc;

use super::per_folder::PerFolder;

/// The names in one folder. The type of a link is that of the link itself.
pub type Children = Arc<[(OsString, FileType)]>;

/// The listings that were kept. They do not follow changes, so use one of these for one job only.
#[derive(Debug, Default)]
pub struct Listings(PerFolder<Children>);

impl Listings {
    pub fn keep(&self, folder: &Path, children: &Children) {
        self.0.get_or(folder, || children.clone());
    }

    pub fn kept(&self, folder: &Path) -> Option<Children> {
        self.0.get(folder)
    }

    /// The listing that was kept, or else a fresh one.
    pub fn of(&self, folder: &Path) -> io::Result<Children> {
        if let Some(children) = self.kept(folder) {
            return Ok(children);
        }
        let children = folder.read_dir()?;
        children
            .map(|child| child.and_then(|child| Ok((child.file_name(), child.file_type()?))))
            .collect()
    }
}
