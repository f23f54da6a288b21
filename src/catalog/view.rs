//! How one harness stands to a file that was found some other way, for `doctor` and `--target`.

use std::ffi::OsStr;
use std::path::Path;

use foldhash::HashMap;

use super::candidate::Candidate;
use super::entry::Entry;
use super::installed::Catalog;
use super::source::Scope;
use super::workspace::Workspace;
use crate::harness::{Kind, Quirk};
use crate::util::resolve;

pub struct View<'a> {
    pub catalog: &'a Catalog,
    by_file: HashMap<&'a OsStr, &'a Entry>,
}

pub enum Sighting<'a> {
    /// The harness finds this very file, perhaps through a link.
    Found(&'a Entry),
    /// It finds what `sync` made of the file.
    Synced(&'a Entry),
    /// It loads another file of that name. A project often keeps a copy for each harness.
    Copy(&'a Entry),
    /// It reads the source, but its walk does not come to the file.
    PassedOver(Quirk),
    /// It reads such a folder, but not this far up.
    OutOfReach(&'static str),
    /// It does not read the source.
    Unread,
}

impl<'a> View<'a> {
    pub fn new(catalog: &'a Catalog) -> Self {
        let entries = catalog.entries.iter();
        let by_file = entries.map(|entry| (entry.file.real().as_os_str(), entry));
        Self {
            catalog,
            by_file: by_file.collect(),
        }
    }

    /// The harness's entry for this very file, loaded or not.
    pub fn of_file(&self, file: &Candidate) -> Option<&'a Entry> {
        self.by_file.get(file.real().as_os_str()).copied()
    }

    /// The entry that it found at `path`.
    pub fn at(&self, path: &Path) -> Option<&'a Entry> {
        self.by_file.get(resolve(path).as_os_str()).copied()
    }

    pub fn loaded_as(&self, kind: Kind, scope: Scope, name: &str) -> Option<&'a Entry> {
        let entries = &self.catalog.entries;
        let start = entries.partition_point(|it| (it.scope, &*it.name) < (scope, name));
        let from_there = entries.get(start..)?.iter();
        let mut rivals = from_there.take_while(|it| it.scope == scope && it.name == name);
        rivals.find(|it| it.kind == kind && it.is_loaded())
    }

    /// `name` is what we call the file.
    pub fn sighting(&self, file: &Candidate, name: &str, workspace: &Workspace) -> Sighting<'a> {
        let harness = self.catalog.harness;
        let source = &file.source;
        if let Some(entry) = self.of_file(file) {
            return Sighting::Found(entry);
        }
        let outputs = workspace.outputs_in(source);
        for output in outputs.map_or_else(Vec::new, |it| it.made_from(file)) {
            if let Some(entry) = self.by_file.get(output.as_os_str()) {
                return Sighting::Synced(entry);
            }
        }
        if let Some(entry) = self.loaded_as(file.kind(), source.scope, name) {
            return Sighting::Copy(entry);
        }
        if self
            .catalog
            .sources
            .iter()
            .any(|read| read.folder.as_os_str() == source.folder.as_os_str())
        {
            let by_name = if file.kind() == Kind::Skill {
                Quirk::WrongCase
            } else {
                Quirk::WrongSuffix
            };
            return Sighting::PassedOver(file.position.passed_over_by(harness).unwrap_or(by_name));
        }
        let mut its_own = harness.folders(file.kind()).in_project();
        match source.row_path() {
            Some(path) if source.scope == Scope::Project && its_own.any(|own| own == path) => {
                Sighting::OutOfReach(path)
            }
            _ => Sighting::Unread,
        }
    }
}
