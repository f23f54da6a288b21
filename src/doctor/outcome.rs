//! What one harness makes of a file that we know of, in words.

use std::collections::HashMap;
use std::path::Path;

use serde::Serialize;

use super::links::links_for;
use crate::catalog::{Catalog, Entry, Scope, Sighting, SkipReason, State, View, Workspace};
use crate::harness::{Clash, Harness, Quirk, Verdict};

const RENAME: &str = "rename or remove one of the two";

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(into = "Option<bool>")]
pub enum Loads {
    No,
    Yes,
    Unknown,
}

impl From<Loads> for Option<bool> {
    fn from(loads: Loads) -> Self {
        match loads {
            Loads::No => Some(false),
            Loads::Yes => Some(true),
            Loads::Unknown => None,
        }
    }
}

#[derive(Debug, Clone, Serialize)]
pub struct Outcome {
    #[serde(skip)]
    pub harness: &'static Harness,
    pub loads: Loads,
    pub reason: Option<String>,
    #[serde(rename = "mend")]
    pub advice: Option<String>,
    /// The harness does not read the folder that the file is in.
    #[serde(skip)]
    pub is_unread: bool,
}

impl Outcome {
    fn because(self, reason: impl Into<String>) -> Self {
        Self {
            reason: Some(reason.into()),
            ..self
        }
    }

    fn advising(self, advice: impl Into<String>) -> Self {
        Self {
            advice: Some(advice.into()),
            ..self
        }
    }
}

/// Gives the outcomes of one harness.
pub struct Judge<'a> {
    harness: &'static Harness,
    workspace: &'a Workspace,
    view: View<'a>,
    /// For each winner of a name, a rival that is no mere copy.
    rivals: HashMap<&'a Path, &'a Path>,
}

impl<'a> Judge<'a> {
    pub fn new(workspace: &'a Workspace, catalog: &'a Catalog) -> Self {
        let mut rivals = HashMap::new();
        for loser in catalog.hidden_by_others() {
            if let State::Shadowed { by, .. } = &loser.state {
                rivals.insert(&**by, loser.path());
            }
        }
        Self {
            harness: catalog.harness,
            workspace,
            view: View::new(catalog),
            rivals,
        }
    }

    pub fn outcome(&self, ours: &Entry) -> Outcome {
        match self.view.sighting(&ours.file, &ours.name, self.workspace) {
            Sighting::Found(theirs) | Sighting::Synced(theirs) => self.of_found(theirs),
            Sighting::Copy(copy) => self.by_copy(self.of_found(copy).loads, copy.path()),
            Sighting::PassedOver(quirk) => self.dropped_for(quirk),
            Sighting::OutOfReach(folder) => self
                .plain(Loads::No)
                .because(format!("it reads `{folder}` in the working folder only"))
                .advising(Quirk::AboveWorkingFolder.advice()),
            Sighting::Unread => self.of_unread(ours),
        }
    }

    fn of_found(&self, theirs: &Entry) -> Outcome {
        let is_unpredictable = self.harness.clash == Clash::Unpredictable;
        match &theirs.state {
            State::Skipped(reason) => self.of_skipped(reason),
            State::Shadowed { by, is_copy: true } => self.by_copy(Loads::Yes, by),
            State::Shadowed { by, .. } if is_unpredictable => self.contested_with(by),
            State::Shadowed { by, .. } => self
                .plain(Loads::No)
                .because(format!("{} wins the name", self.workspace.show(by)))
                .advising(RENAME),
            State::Disabled(reason) => self
                .plain(Loads::No)
                .because(&**reason)
                .advising("switch it on there"),
            State::Loaded => self.of_loaded(theirs),
        }
    }

    fn of_skipped(&self, reason: &SkipReason) -> Outcome {
        // The harness may have none of our limits and guards.
        if reason.is_our_own() {
            return self
                .plain(Loads::Unknown)
                .because(format!("unknown, since {reason}"));
        }
        self.plain(Loads::No)
            .because(reason.to_string())
            .advising(reason.advice())
    }

    fn of_loaded(&self, theirs: &Entry) -> Outcome {
        match theirs.verdict {
            Verdict::LosesHeader(quirk) => {
                let reason = format!("with every field lost, since {}", quirk.cause());
                return self
                    .plain(Loads::Yes)
                    .because(reason)
                    .advising(quirk.advice());
            }
            Verdict::Unknown(quirk) => {
                let reason = format!("unknown when {}", quirk.cause());
                return self
                    .plain(Loads::Unknown)
                    .because(reason)
                    .advising(quirk.advice());
            }
            Verdict::Loads | Verdict::Drops(_) => {}
        }
        if self.harness.clash == Clash::Unpredictable
            && let Some(rival) = self.rivals.get(theirs.path())
        {
            return self.contested_with(rival);
        }
        if theirs.description().is_none() {
            return self
                .plain(Loads::Yes)
                .because("but unlisted, with no description");
        }
        self.plain(Loads::Yes)
    }

    fn of_unread(&self, ours: &Entry) -> Outcome {
        let no = self.plain(Loads::No);
        if ours.scope == Scope::Builtin {
            return no.because("it is built into `skills`");
        }
        if let Some(plugin) = ours.file.plugin() {
            return no.because(format!("it does not have the plugin `{}`", plugin.name));
        }
        if self.harness.folders(ours.kind).project.is_empty() {
            return no.because("it has no commands");
        }
        let source = &ours.file.source;
        let folder = match source.row_path() {
            Some(path) if ours.scope == Scope::Project => path.to_owned(),
            _ => self.workspace.show(&source.folder),
        };
        Outcome {
            advice: links_for(vec![self.harness], ours).pop(),
            is_unread: true,
            ..no.because(format!("`{folder}` is not read"))
        }
    }

    fn by_copy(&self, loads: Loads, copy: &Path) -> Outcome {
        self.plain(loads)
            .because(format!("from the copy at {}", self.workspace.show(copy)))
    }

    fn contested_with(&self, rival: &Path) -> Outcome {
        let reason = format!(
            "unknown whether it or {} wins the name",
            self.workspace.show(rival)
        );
        self.plain(Loads::Unknown).because(reason).advising(RENAME)
    }

    fn dropped_for(&self, quirk: Quirk) -> Outcome {
        self.plain(Loads::No)
            .because(quirk.cause())
            .advising(quirk.advice())
    }

    fn plain(&self, loads: Loads) -> Outcome {
        Outcome {
            harness: self.harness,
            loads,
            reason: None,
            advice: None,
            is_unread: false,
        }
    }
}
