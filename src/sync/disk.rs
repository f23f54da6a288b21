//! What stands where `sync` wrote, or is about to. No link is followed.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, ErrorKind};
use std::ops::Bound;
use std::path::Path;

use super::base::{Base, Folder, Reality, is_below};
use super::convert;
use super::record::{Fingerprint, Record, Recorded};
use crate::util::{Access, parallel, read_text, sha256, sha256_of_file, slashed};

#[derive(Debug, Clone, PartialEq)]
pub enum OnDisk {
    Nothing,
    /// A link or a file, of the sort that was looked for.
    Has(Fingerprint, Access),
    SomethingElse,
}

/// What a look found.
pub struct Sight {
    pub on_disk: OnDisk,
    /// That of a converted file.
    text: Option<String>,
}

impl From<OnDisk> for Sight {
    fn from(on_disk: OnDisk) -> Self {
        Self {
            on_disk,
            text: None,
        }
    }
}

/// One thing that the record names.
#[derive(Debug)]
pub struct Written {
    pub recorded: Recorded,
    pub on_disk: OnDisk,
    text: Option<String>,
}

/// All that earlier runs wrote, by its path from the base.
#[derive(Debug)]
pub struct Earlier {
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

impl Earlier {
    pub fn of(base: &Base, record: &Record) -> Self {
        let looked = parallel::map(Vec::from_iter(&record.outputs), |(path, recorded)| {
            let folder = base.folder_of(path)?;
            let mut sight = look(base, folder, path, &recorded.content);
            if sight.on_disk == OnDisk::SomethingElse
                && let Some(old) = &recorded.replaces
            {
                sight = look(base, folder, path, old);
            }
            let written = Written {
                recorded: recorded.clone(),
                on_disk: sight.on_disk,
                text: sight.text,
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

    /// That of converted `text` for `path`. If it is there already, it has been hashed already.
    pub fn fingerprint_for(&self, path: &str, text: &str) -> Fingerprint {
        if let Some(written) = self.files.get(path)
            && let OnDisk::Has(found, _) = &written.on_disk
            && written.text.as_deref() == Some(text)
        {
            return found.clone();
        }
        Fingerprint::Converted(sha256(text))
    }
}

/// What is at `path`, in the terms of the fingerprint `like`. Behind a link there is nothing of ours.
pub fn look(base: &Base, folder: &Folder, path: &str, like: &Fingerprint) -> Sight {
    if !is_reached_directly(base, folder, path) {
        return OnDisk::Nothing.into();
    }
    match fingerprint_at(&base.on_disk(path), like) {
        Ok(sight) => sight,
        Err(error) if error.kind() == ErrorKind::NotFound => OnDisk::Nothing.into(),
        Err(_) => OnDisk::SomethingElse.into(),
    }
}

/// Whether only real folders lie on the way to `path`.
pub fn is_reached_directly(base: &Base, folder: &Folder, path: &str) -> bool {
    let is_real_folder = |step: &str| {
        let metadata = base.on_disk(step).symlink_metadata();
        metadata.is_ok_and(|metadata| metadata.is_dir())
    };
    folder.reality == Reality::Itself && folders_between(folder, path).all(is_real_folder)
}

/// The folders below `folder` that lead to `path`, outermost first.
pub fn folders_between<'p>(
    folder: &Folder,
    path: &'p str,
) -> impl DoubleEndedIterator<Item = &'p str> + use<'p> {
    let start = folder.path.len() + 1;
    let slashes = path[start..].match_indices('/');
    slashes.map(move |(at, _)| &path[..start + at])
}

fn fingerprint_at(path: &Path, like: &Fingerprint) -> io::Result<Sight> {
    if let Fingerprint::Link(_) = like {
        let target = slashed(&path.read_link()?);
        return Ok(OnDisk::Has(Fingerprint::Link(target), Access::Usual).into());
    }
    let metadata = fs::symlink_metadata(path)?;
    if !metadata.is_file() {
        return Ok(OnDisk::SomethingElse.into());
    }
    if let Fingerprint::Copy(_) = like {
        let fingerprint = Fingerprint::Copy(sha256_of_file(path)?);
        return Ok(OnDisk::Has(fingerprint, Access::like(&metadata)).into());
    }
    // With no mark it is a person's file, whatever hash the record gives.
    Ok(match read_text(path) {
        Ok(text) if convert::is_marked(&text) => Sight {
            on_disk: OnDisk::Has(Fingerprint::Converted(sha256(&text)), Access::Usual),
            text: Some(text),
        },
        _ => OnDisk::SomethingElse.into(),
    })
}
