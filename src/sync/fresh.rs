//! Tells discovery which files are outputs that equal what `sync` would write now. Any other is
//! an entry like the rest, so that no record can hide a file.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, PoisonError, RwLock};

use super::base::Base;
use super::convert::Command;
use super::record::{self, Fingerprint, Record, Recorded};
use super::skills::link_target;
use crate::catalog::{Candidate, Outputs, SKILL_FILE, Source, Workspace};
use crate::document::Extent;
use crate::harness::{DEFAULT, Harness, Kind};
use crate::util::{read_bytes, read_text, slashed};

#[derive(Debug)]
pub struct FreshOutputs {
    workspace: Workspace,
    /// Each base that was asked about.
    bases: RwLock<Vec<(PathBuf, Option<Arc<Synced>>)>>,
}

#[derive(Debug)]
struct Synced {
    base: Base,
    record: Record,
    /// The paths of the files, but not the links, that were made from each source.
    by_source: HashMap<String, Vec<String>>,
}

impl Outputs for FreshOutputs {
    fn hides(&self, path: &Path, source: &Source, harness: &Harness) -> bool {
        // Another harness's view is there to show what that harness gets.
        if *harness != DEFAULT {
            return false;
        }
        let synced = self.synced(source);
        synced.is_some_and(|synced| synced.is_fresh(path).unwrap_or(false))
    }

    fn made_from(&self, file: &Candidate) -> Vec<PathBuf> {
        let Some(synced) = self.synced(&file.source) else {
            return Vec::new();
        };
        let source = synced.base.below(file.path()).unwrap_or_default();
        let outputs = synced.by_source.get(&source).into_iter().flatten();
        let mut paths: Vec<PathBuf> = outputs.map(|path| synced.base.on_disk(path)).collect();
        paths.retain(|path| synced.is_fresh(path).unwrap_or(false));
        paths
    }
}

impl FreshOutputs {
    /// Has every walk in `workspace` pass over the fresh outputs.
    pub fn hide_in(workspace: &mut Workspace) {
        workspace.config.outputs = Some(Arc::new(Self {
            workspace: workspace.clone(),
            bases: RwLock::default(),
        }));
    }

    fn synced(&self, source: &Source) -> Option<Arc<Synced>> {
        let base = self.workspace.base_of(source)?;
        let bases = self.bases.read().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, synced)) = bases.iter().find(|(it, _)| it == base) {
            return synced.clone();
        }
        drop(bases);
        let mut bases = self.bases.write().unwrap_or_else(PoisonError::into_inner);
        let synced = Synced::read(base, &self.workspace).map(Arc::new);
        bases.push((base.to_owned(), synced.clone()));
        synced
    }
}

impl Synced {
    /// A record that cannot be used hides nothing. `sync` itself says what is wrong with it.
    fn read(base: &Path, workspace: &Workspace) -> Option<Self> {
        base.join(record::FILE_NAME).symlink_metadata().ok()?;
        let base = Base::new(workspace, base);
        let record = Record::of(&base).ok()?;
        let mut by_source: HashMap<String, Vec<String>> = HashMap::new();
        for (path, recorded) in &record.outputs {
            if !matches!(recorded.content, Fingerprint::Link(_)) {
                let paths = by_source.entry(recorded.source.clone()).or_default();
                paths.push(path.clone());
            }
        }
        Some(Self {
            base,
            record,
            by_source,
        })
    }

    fn is_fresh(&self, on_disk: &Path) -> Option<bool> {
        let path = slashed(on_disk.strip_prefix(&self.base.real).ok()?);
        let recorded = self.record.outputs.get(&path)?;
        // Two files could otherwise hide each other.
        if self.is_output(&recorded.source) {
            return None;
        }
        match recorded.content {
            Fingerprint::Link(_) => {
                self.base.origin_at(&recorded.source)?;
                let target = slashed(&on_disk.read_link().ok()?);
                Some(target == link_target(&path, &recorded.source))
            }
            Fingerprint::Copy(_) => {
                let folder = self.base.folder_of(&path)?;
                let entry_file = format!("{}/{}", folder.output_of(&path), SKILL_FILE);
                let skill = self
                    .base
                    .origin_at(&self.record.outputs.get(&entry_file)?.source)?;
                let source = self.base.on_disk(&recorded.source);
                let is_same = read_bytes(on_disk).ok()? == read_bytes(&source).ok()?;
                Some(is_same && skill.real() != on_disk)
            }
            Fingerprint::Converted(_) => {
                Some(self.converted(&path, recorded)? == read_text(on_disk).ok()?)
            }
        }
    }

    fn is_output(&self, path: &str) -> bool {
        let output = self.base.folder_of(path).map(|it| it.output_of(path));
        let is_recorded = |path| self.record.outputs.contains_key(path);
        is_recorded(path) || output.is_some_and(is_recorded)
    }

    fn converted(&self, path: &str, recorded: &Recorded) -> Option<String> {
        let file = self.base.origin_at(&recorded.source)?;
        let trust = &self.base.workspace.trust;
        let document = file.read(trust, Extent::Whole).ok()?;
        let harnesses: Vec<&Harness> = recorded.harnesses().collect();
        if file.kind() != Kind::Command {
            return None;
        }
        let command = Command::new(&file, &document, &self.base);
        let converted = command
            .convert(&harnesses, self.base.folder_of(path)?)
            .ok()?;
        let file = converted.files.into_iter().find(|file| file.path == path)?;
        Some(file.text)
    }
}
