//! What stands where `sync` wrote, or is about to. No link is followed.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, ErrorKind};
use std::ops::Bound;
use std::path::Path;

use super::base::{Base, LinkState, OutputDir, is_below};
use crate::sync_record::{Fingerprint, Record, Recorded, is_marked};
use crate::util::{Access, parallel, read_text, sha256, sha256_of_file, slashed};

/// What is at one path.
#[derive(Debug, Clone, PartialEq)]
pub enum OnDisk {
    Nothing,
    /// A link or a file, of the sort that was looked for.
    Has(Fingerprint, Access),
    SomethingElse,
}

/// One thing that the record names.
#[derive(Debug)]
pub struct Written {
    pub recorded: Recorded,
    pub on_disk: OnDisk,
}

/// All that earlier runs wrote, by its path from the base.
#[derive(Debug)]
pub struct PreviousOutputs {
    pub files: BTreeMap<String, Written>,
}

impl Written {
    pub fn is_intact(&self) -> bool {
        let OnDisk::Has(found, _) = &self.on_disk else {
            return false;
        };
        *found == self.recorded.content || Some(found) == self.recorded.replaces.as_ref()
    }
}

impl PreviousOutputs {
    pub fn of(base: &Base, record: &Record) -> Self {
        let looked = parallel::map(Vec::from_iter(&record.outputs), |(path, recorded)| {
            let folder = base.folder_of(path)?;
            let mut on_disk = look(base, folder, path, &recorded.content);
            if on_disk == OnDisk::SomethingElse
                && let Some(old) = &recorded.replaces
            {
                on_disk = look(base, folder, path, old);
            }
            let written = Written {
                recorded: recorded.clone(),
                on_disk,
            };
            // What someone puts in a link's place is theirs, and may be where the skill now lives.
            let is_link = matches!(recorded.content, Fingerprint::Link(_));
            let is_replaced = written.on_disk != OnDisk::Nothing && !written.is_intact();
            (!(is_link && is_replaced)).then(|| (path.clone(), written))
        });
        Self {
            files: looked.into_iter().flatten().collect(),
        }
    }

    /// The link or the files of the output at `path`, in order.
    pub fn within(&self, path: &str) -> Vec<(&str, &Written)> {
        let from_path = (Bound::Included(path), Bound::Unbounded);
        let alike = self.files.range::<str, _>(from_path);
        let alike = alike.take_while(|(own, _)| own.starts_with(path));
        let inside = alike.filter(|(own, _)| *own == path || is_below(own, path));
        inside
            .map(|(own, written)| (own.as_str(), written))
            .collect()
    }
}

/// What is at `path`, in the terms of the fingerprint `like`. Behind a link there is nothing of ours.
pub fn look(base: &Base, folder: &OutputDir, path: &str, like: &Fingerprint) -> OnDisk {
    if !is_reached_directly(base, folder, path) {
        return OnDisk::Nothing;
    }
    match fingerprint_at(&base.on_disk(path), like) {
        Ok(state) => state,
        Err(error) if error.kind() == ErrorKind::NotFound => OnDisk::Nothing,
        Err(_) => OnDisk::SomethingElse,
    }
}

/// Whether only real folders lie on the way to `path`.
pub fn is_reached_directly(base: &Base, folder: &OutputDir, path: &str) -> bool {
    let is_real_folder = |step: &str| {
        let metadata = base.on_disk(step).symlink_metadata();
        metadata.is_ok_and(|metadata| metadata.is_dir())
    };
    folder.link_state == LinkState::NotALink && folders_between(folder, path).all(is_real_folder)
}

/// The folders below `folder` that lead to `path`, outermost first.
pub fn folders_between<'p>(
    folder: &OutputDir,
    path: &'p str,
) -> impl DoubleEndedIterator<Item = &'p str> + use<'p> {
    let start = folder.path.len() + 1;
    let slashes = path[start..].match_indices('/');
    slashes.map(move |(at, _)| &path[..start + at])
}

fn fingerprint_at(path: &Path, like: &Fingerprint) -> io::Result<OnDisk> {
    if let Fingerprint::Link(_) = like {
        let target = slashed(&path.read_link()?);
        return Ok(OnDisk::Has(Fingerprint::Link(target), Access::Usual));
    }
    let metadata = fs::symlink_metadata(path)?;
    if !metadata.is_file() {
        return Ok(OnDisk::SomethingElse);
    }
    if let Fingerprint::Copy(_) = like {
        let fingerprint = Fingerprint::Copy(sha256_of_file(path)?);
        return Ok(OnDisk::Has(fingerprint, Access::like(&metadata)));
    }
    // With no mark it is a person's file, whatever hash the record gives.
    Ok(match read_text(path) {
        Ok(text) if is_marked(&text) => {
            OnDisk::Has(Fingerprint::Converted(sha256(&text)), Access::Usual)
        }
        _ => OnDisk::SomethingElse,
    })
}
