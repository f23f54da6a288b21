//! Looks at the paths where `sync` wrote or is about to write. No link is followed.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, ErrorKind};
use std::ops::Bound;
use std::path::Path;

use walkdir::WalkDir;

use super::base::{Base, LinkState, OutputDir, is_below};
use super::output::OutputFile;
use crate::bundle::is_system_litter;
use crate::catalog::{Fingerprint, Record, Recorded, converted_hash, marked_source};
use crate::error::{Error, Result};
use crate::util::{Access, is_absent, is_temp_file, name_of, parallel, read_text, slashed};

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
    /// It is a link that git checked out as a text file.
    pub is_link_as_text: bool,
}

/// All that earlier runs wrote, by its path from the base.
#[derive(Debug)]
pub struct PreviousOutputs {
    pub files: BTreeMap<String, Written>,
}

impl Written {
    /// Looks at the recorded `path`. Returns `None` if what is there is no longer an output.
    fn look_at(base: &Base, path: &str, recorded: &Recorded) -> Option<Self> {
        let folder = base.folder_of(path)?;
        let real = base.on_disk(path);
        let mut on_disk = look(base, folder, path, &recorded.content);
        if on_disk == OnDisk::SomethingElse
            && let Some(old) = &recorded.replaces
        {
            on_disk = look(base, folder, path, old);
        }
        let is_link = recorded.content.is_link();
        let mut written = Self {
            recorded: recorded.clone(),
            on_disk,
            is_link_as_text: is_link && real.is_file(),
        };
        if let OnDisk::Has(found, _) = &written.on_disk
            && !written.is_intact()
            && recorded.content.is_exact_hash_of(&real)
        {
            written.recorded.content = found.clone();
        }
        // A folder that someone put in the place of our link is theirs, and may be where the skill
        // now lives.
        let is_replaced = is_link && written.on_disk != OnDisk::Nothing && !written.is_intact();
        (!is_replaced && !recorded.has_become_source(&base.real, &real)).then_some(written)
    }

    pub fn is_intact(&self) -> bool {
        self.intact_content().is_some()
    }

    /// What is there now, if that is something that `sync` wrote.
    pub fn intact_content(&self) -> Option<&Fingerprint> {
        let OnDisk::Has(found, _) = &self.on_disk else {
            return None;
        };
        let is_ours =
            *found == self.recorded.content || Some(found) == self.recorded.replaces.as_ref();
        is_ours.then_some(found)
    }
}

impl PreviousOutputs {
    pub fn of(base: &Base, record: &Record) -> Self {
        let looked = parallel::map(Vec::from_iter(&record.outputs), |(path, recorded)| {
            Some((path.clone(), Written::look_at(base, path, recorded)?))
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

/// What is at `path`, as the same kind of fingerprint as `like`. A file behind a link is never
/// ours.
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

/// Whether `file` already stands in `folder`, just as it would be written.
pub fn is_in_place(base: &Base, folder: &OutputDir, file: &OutputFile) -> bool {
    let on_disk = look(base, folder, &file.path, &file.fingerprint);
    matches!(on_disk, OnDisk::Has(found, _) if found == file.fingerprint)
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
    let metadata = fs::symlink_metadata(path)?;
    let fingerprint = match like {
        Fingerprint::Link(_) if metadata.is_symlink() => {
            Fingerprint::Link(slashed(&path.read_link()?))
        }
        _ if !metadata.is_file() => return Ok(OnDisk::SomethingElse),
        Fingerprint::Link(target) if read_text(path)? == *target => like.clone(),
        Fingerprint::Copy(_) => Fingerprint::of_copy(path)?,
        // With no mark it is a person's file, whatever hash the record gives.
        Fingerprint::Converted(_)
            if let text = read_text(path)?
                && marked_source(&text).is_some() =>
        {
            Fingerprint::Converted(converted_hash(&text))
        }
        _ => return Ok(OnDisk::SomethingElse),
    };
    Ok(OnDisk::Has(
        fingerprint,
        if like.is_link() {
            Access::Usual
        } else {
            Access::like(&metadata)
        },
    ))
}

/// Whether all in `folder` is litter, or a file that `is_ours`, or a folder that leads to such.
pub fn contains_only(folder: &Path, is_ours: impl Fn(&Path) -> bool) -> bool {
    let is_litter = |path: &Path| is_system_litter(&name_of(path)) || is_temp_file(path);
    let mut found = WalkDir::new(folder)
        .min_depth(1)
        .into_iter()
        .filter_entry(|it| !is_litter(it.path()));
    found.all(|entry| entry.is_ok_and(|it| is_ours(it.path())))
}

/// Fails if it cannot be told whether `source`, a path from the base, still exists.
pub fn check_source_is_reachable(base: &Base, source: &str) -> Result<()> {
    base.check_is_checked_out(source)?;
    let path = base.on_disk(source);
    let Err(error) = path.metadata() else {
        return Ok(());
    };
    let broken_link = path
        .ancestors()
        .find(|step| step.is_symlink() && !step.exists());
    if broken_link.is_none() && is_absent(&path, &error) {
        return Ok(());
    }
    Err(Error::io("read", broken_link.unwrap_or(&path))(error))
}
