//! The files of a skill's copy, and the copies and links that a person made by hand.

use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;

use super::base::{Base, LinkState, is_below};
use super::diff::Steps;
use super::disk::{contains_only, is_in_place};
use super::output::{ChangeKind, OutputFile};
use super::plan::SyncChange;
use super::skills::folder_name;
use crate::bundle::BundledFiles;
use crate::catalog::{Entry, Record, Recorded};
use crate::document::{Kind, SKILL_FILE};
use crate::error::{Error, Result};
use crate::harness::Harness;
use crate::util::{resolve, slashed};

/// What a copy of a skill consists of.
pub struct SkillCopy {
    pub files: Vec<OutputFile>,
    pub bundled: BundledFiles,
}

impl SkillCopy {
    /// Plans a copy of `skill` in the folder `path`. `source` is the skill's file. Both paths start
    /// at the base.
    pub fn new(skill: &Entry, source: &str, path: &str, base: &Base) -> Result<Self> {
        let mut bundled = BundledFiles::travelling(&skill.file, &base.workspace, &base.ignores);
        if let Some((folder, error)) = bundled.errors.pop() {
            return Err(Error::io("read", folder)(error));
        }
        let (source_folder, _) = source.rsplit_once('/').unwrap_or_default();
        let mut files = vec![OutputFile::copy(
            format!("{path}/{SKILL_FILE}"),
            source.to_owned(),
            skill.file.real(),
        )?];
        for (below, real) in bundled.iter() {
            files.push(OutputFile::copy(
                format!("{path}/{below}"),
                format!("{source_folder}/{below}"),
                real,
            )?);
        }
        Ok(Self { files, bundled })
    }

    /// Whether each of its files is there already.
    pub fn exists(&self, base: &Base) -> bool {
        self.files.iter().all(|file| {
            let folder = base.folder_of(&file.path);
            folder.is_some_and(|folder| is_in_place(base, folder, file))
        })
    }
}

/// Adds to `record` each link and copy that a person made of `skills`, and that a named harness reads.
pub fn adopt<'a>(
    skills: impl Iterator<Item = &'a Entry>,
    named: &[&Harness],
    base: &Base,
    record: &mut Record,
) -> Vec<SyncChange> {
    let mut changes = Vec::new();
    for skill in skills {
        // Where one harness's folder has a link to another's, the source is the real one.
        let real = base
            .below(skill.file.real())
            .filter(|it| base.origin_at(it).is_some());
        let source = real
            .or_else(|| base.below(skill.path()))
            .unwrap_or_default();
        for folder in base.folders.iter().filter(|folder| {
            folder.dir.kind == Kind::Skill && folder.link_state == LinkState::NotALink
        }) {
            let readers = named.iter().filter(|it| folder.is_read_by(it));
            let readers: BTreeSet<String> = readers.map(|it| it.name.to_owned()).collect();
            let path = format!("{}/{}", folder.path, folder_name(skill));
            let is_recorded = [path.clone(), format!("{path}/{SKILL_FILE}")]
                .iter()
                .any(|it| record.outputs.contains_key(it));
            if readers.is_empty() || is_recorded || is_below(&source, &path) {
                continue;
            }
            let Some(files) = made_by_hand(skill, &source, &path, base) else {
                continue;
            };
            record.outputs.extend(files.into_iter().map(|file| {
                (
                    file.path,
                    Recorded::new(&file.source, &readers, file.fingerprint),
                )
            }));
            changes.push(SyncChange::new(
                ChangeKind::Adopt,
                &path,
                &source,
                Steps::default(),
            ));
        }
    }
    changes
}

/// The link or the files at `path`, if that is a link to `skill` or a copy with nothing else in it.
fn made_by_hand(skill: &Entry, source: &str, path: &str, base: &Base) -> Option<Vec<OutputFile>> {
    let on_disk = base.on_disk(path);
    if let Ok(target) = on_disk.read_link() {
        return (resolve(&on_disk) == skill.file.real_folder())
            .then(|| vec![OutputFile::link(path, source, slashed(&target))]);
    }
    // A source that only a link leads to would be lost with the folder.
    if !on_disk.is_dir() || skill.file.real().starts_with(&on_disk) {
        return None;
    }
    let copy = SkillCopy::new(skill, source, path, base).ok()?;
    let files: HashSet<PathBuf> = copy.files.iter().map(|it| base.on_disk(&it.path)).collect();
    let is_whole = copy.exists(base)
        && contains_only(&on_disk, |it| {
            files.contains(it) || (it.is_dir() && !it.is_symlink())
        });
    is_whole.then_some(copy.files)
}
