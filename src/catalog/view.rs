//! How one harness stands to a file that was found some other way, for `doctor` and `--target`.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::Path;

use super::candidate::Candidate;
use super::entry::Entry;
use super::installed::Catalog;
use super::source::Scope;
use super::workspace::Workspace;
use crate::files::resolve;
use crate::harness::{Kind, Quirk};

pub struct View<'a> {
    pub catalog: &'a Catalog,
    by_file: HashMap<&'a OsStr, &'a Entry>,
    by_name: HashMap<(Kind, Scope, &'a str), &'a Entry>,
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
        let mut by_file = HashMap::with_capacity(catalog.entries.len());
        let mut by_name = HashMap::with_capacity(catalog.entries.len());
        for entry in &catalog.entries {
            by_file.insert(entry.file.real().as_os_str(), entry);
            if entry.is_loaded() {
                by_name.insert((entry.kind, entry.scope, entry.name.as_str()), entry);
            }
        }
        Self {
            catalog,
            by_file,
            by_name,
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
        let by_name: &HashMap<(Kind, Scope, &str), &'a Entry> = &self.by_name;
        by_name.get(&(kind, scope, name)).copied()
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
            .any(|read| read.folder.as_os_str() == source.folder)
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
