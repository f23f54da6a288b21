//! Which files git tracks.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::repository::linked_git_dir;
use crate::files::relative;

pub fn index_path(top: &Path) -> PathBuf {
    let git_dir = linked_git_dir(top).unwrap_or_else(|| top.join(".git"));
    git_dir.join("index")
}

/// The paths in a repository's index.
pub struct Tracked {
    top: PathBuf,
    paths: HashSet<Box<[u8]>>,
}

impl Tracked {
    /// `None` if there is no index, or it is of a sort that we do not read.
    pub fn in_repository(top: &Path) -> Option<Self> {
        let path = index_path(top);
        let index = path.is_file().then(|| fs::read(path).ok())??;
        Some(Self {
            top: top.to_owned(),
            paths: paths_in_index(&index)?,
        })
    }

    /// Whether git has the file, or a link or submodule on the way to it.
    pub fn has(&self, path: &Path) -> bool {
        let mut steps = path.ancestors().take_while(|step| *step != self.top);
        steps.any(|step| self.paths.contains(relative(&self.top, step).as_bytes()))
    }
}

/// Up to version 3, each entry is fixed fields, its whole path, and NULs up to a multiple of 8.
fn paths_in_index(index: &[u8]) -> Option<HashSet<Box<[u8]>>> {
    const FLAGS: usize = 60;
    const HAS_MORE_FLAGS: u8 = 0x40;
    let [b'D', b'I', b'R', b'C', 0, 0, 0, 2 | 3, rest @ ..] = index else {
        return None;
    };
    let (count, mut rest) = rest.split_first_chunk()?;
    let mut paths = HashSet::new();
    for _ in 0..u32::from_be_bytes(*count) {
        let flags = rest.get(FLAGS..FLAGS + 2)?;
        let start = FLAGS + if flags[0] & HAS_MORE_FLAGS == 0 { 2 } else { 4 };
        let length = memchr::memchr(0, rest.get(start..)?)?;
        let stated = usize::from(flags[0] & 0xf) << 8 | usize::from(flags[1]);
        if length == 0 || stated != length.min(0xfff) {
            return None;
        }
        paths.insert(rest[start..start + length].into());
        rest = rest.get((start + length + 1).next_multiple_of(8)..)?;
    }
    Some(paths)
}
