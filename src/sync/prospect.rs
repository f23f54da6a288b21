//! What `sync` would make of one source, for `doctor` to tell before it advises a run.

use super::base::Base;
use super::convert::Command;
use super::hold::{self, Hold, Shell};
use super::intent::Method;
use super::skills;
use crate::catalog::{Entry, Workspace};
use crate::document::Document;
use crate::harness::{Harness, Kind, Verdict};

pub struct Prospect<'a> {
    entry: &'a Entry,
    document: &'a Document,
    /// Only for a command in a harness's folder.
    base: Option<Base>,
    shell: Shell,
}

impl<'a> Prospect<'a> {
    pub fn new(entry: &'a Entry, document: &'a Document, workspace: &Workspace) -> Self {
        let base = match entry.kind {
            Kind::Command => workspace.base_of(&entry.file.source),
            Kind::Skill => None,
        };
        Self {
            entry,
            document,
            base: base.map(|path| Base::new(workspace, path)),
            shell: Shell::in_body_of(document),
        }
    }

    /// What in the source itself would hold it back from `harness`.
    pub fn obstacle(&self, harness: &'static Harness) -> Option<Hold> {
        let file = &self.entry.file;
        if self.entry.kind == Kind::Command {
            let base = self.base.as_ref()?;
            let folder = base.own_folder(harness, harness.commands.written_as.kind())?;
            let command = Command::new(file, self.document, base);
            return command.convert(&[harness], folder).err();
        }
        let hold = hold::on_skill(file, self.document, self.shell, harness);
        if let Some(hold) = hold.or_else(|| skills::on_file(self.entry, harness, Method::Link)) {
            return Some(hold);
        }
        match harness.judge(&harness.content_quirks(self.document, Kind::Skill)) {
            Verdict::Drops(quirk) => Some(Hold::dropped_for(quirk, Kind::Skill)),
            Verdict::Loads | Verdict::LosesHeader(_) | Verdict::Unknown(_) => None,
        }
    }
}
