//! What one harness makes of a file that we know of, in words.

use std::collections::HashMap;
use std::path::Path;

use serde::Serialize;

use super::advice::Advice;
use super::chart::Chart;
use crate::catalog::{Catalog, Entry, Scope, Sighting, SkipReason, State, View, Workspace};
use crate::document::Key;
use crate::harness::{Clash, Harness, Kind, Quirk, Verdict};
use crate::patterns::Patterns;
use crate::sync;

pub const RENAME: &str = "rename or remove one of the two";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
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

/// A yes with no reason means loaded with its restrictions, and hidden by no rival.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Outcome {
    pub loads: Loads,
    pub reason: Option<String>,
    pub advice: Option<Advice>,
}

impl Outcome {
    const YES: Self = Self {
        loads: Loads::Yes,
        reason: None,
        advice: None,
    };

    fn new(loads: Loads, reason: impl Into<String>) -> Self {
        Self {
            loads,
            reason: Some(reason.into()),
            advice: None,
        }
    }

    fn advising(self, step: impl Into<String>) -> Self {
        Self {
            advice: Some(Advice::by_hand(step)),
            ..self
        }
    }
}

/// An entry that is being judged.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub entry: &'a Entry,
    pub chart: &'a Chart,
}

/// Gives the outcomes of one harness.
pub struct Judge<'a> {
    harness: &'static Harness,
    workspace: &'a Workspace,
    view: View<'a>,
    /// For each file that loads, another of its name that is no mere copy.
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
        let mut loaded: Vec<&Entry> = catalog.loaded().collect();
        loaded.sort_by_key(|entry| &entry.name);
        for pair in loaded
            .windows(2)
            .filter(|pair| pair[0].name == pair[1].name)
        {
            rivals.insert(pair[0].path(), pair[1].path());
            rivals.insert(pair[1].path(), pair[0].path());
        }
        Self {
            harness: catalog.harness,
            workspace,
            view: View::new(catalog),
            rivals,
        }
    }

    pub fn outcome(&self, subject: Subject) -> Outcome {
        let ours = subject.entry;
        match self.view.sighting(&ours.file, &ours.name, self.workspace) {
            Sighting::Found(theirs) => self.of_found(subject, theirs),
            Sighting::Synced(theirs) if theirs.is_loaded() && ours.kind == Kind::Command => {
                Outcome::YES
            }
            Sighting::Synced(theirs) => self.of_found(subject, theirs),
            Sighting::Copy(copy) => self.of_copy(subject, copy),
            Sighting::PassedOver(quirk) => self.dropped_for(subject, quirk),
            Sighting::OutOfReach(folder) => {
                let reason = format!("it reads `{folder}` in the working folder only");
                Outcome::new(Loads::No, reason).advising(Quirk::AboveWorkingFolder.advice())
            }
            Sighting::Unread => self.of_unread(subject),
        }
    }

    fn of_found(&self, subject: Subject, theirs: &Entry) -> Outcome {
        match &theirs.state {
            State::Loaded => self.of_loaded(subject, theirs),
            State::Skipped(reason) => self.of_skipped(subject, reason),
            State::Disabled(reason) => {
                Outcome::new(Loads::No, &**reason).advising("switch it on there")
            }
            State::Shadowed { by, is_copy } => match self.view.at(by) {
                Some(copy) if *is_copy && copy.kind == theirs.kind => self.of_copy(subject, copy),
                _ if self.harness.clash == Clash::Unpredictable => self.contested_with(by),
                _ => {
                    let reason = format!("{} wins the name", self.workspace.show(by));
                    Outcome::new(Loads::No, reason).advising(RENAME)
                }
            },
        }
    }

    fn of_skipped(&self, subject: Subject, reason: &SkipReason) -> Outcome {
        match reason {
            // The harness may have none of our limits and guards.
            _ if reason.is_our_own() => {
                Outcome::new(Loads::Unknown, format!("unknown, since {reason}"))
            }
            SkipReason::Quirk(quirk) => self.dropped_for(subject, *quirk),
            _ => Outcome::new(Loads::No, reason.to_string()).advising(reason.advice()),
        }
    }

    fn of_loaded(&self, subject: Subject, theirs: &Entry) -> Outcome {
        let lost = self.lost_restrictions(subject, theirs);
        if let Verdict::LosesHeader(quirk) = theirs.verdict {
            let among = lost
                .first()
                .map(|key| format!(", `{}` too", key.spelling()));
            let reason = format!(
                "with every field lost{}, since {}",
                among.unwrap_or_default(),
                quirk.cause()
            );
            return Outcome::new(Loads::Yes, reason).advising(quirk.advice());
        }
        if let Verdict::Unknown(quirk) = theirs.verdict {
            let reason = format!("unknown when {}", quirk.cause());
            return Outcome::new(Loads::Unknown, reason).advising(quirk.advice());
        }
        if let Some(&key) = lost.first() {
            let keys: Vec<&str> = lost.iter().map(|key| key.spelling()).collect();
            let reason = format!("but `{}` is ignored", keys.join("` and `"));
            return Outcome::new(Loads::Yes, reason).advising(self.harness.how_to_restrict(key));
        }
        match self.rivals.get(theirs.path()) {
            Some(rival) if self.harness.clash == Clash::Unpredictable => self.contested_with(rival),
            Some(rival) if self.view.at(rival).is_some_and(Entry::is_loaded) => {
                let reason = format!("but {} has the same name", self.workspace.show(rival));
                Outcome::new(Loads::Yes, reason).advising(RENAME)
            }
            _ => self.of_listing(subject.entry, theirs),
        }
    }

    fn lost_restrictions(&self, subject: Subject, theirs: &Entry) -> Vec<Key> {
        let concern = subject.chart.concern_in(self.harness);
        let mut lost = concern.map_or_else(Vec::new, |it| it.lost_restrictions.clone());
        // A side file or a setting can stand in for the key, and a copy may lack it.
        lost.retain(|&key| key != Key::DisableModelInvocation);
        let is_advertised = theirs.kind == Kind::Skill || self.harness.commands.advertised;
        if subject.entry.header.manual && !theirs.header.manual && is_advertised {
            lost.insert(0, Key::DisableModelInvocation);
        }
        lost
    }

    /// Whether the model is told of it when the author meant it to be.
    fn of_listing(&self, ours: &Entry, theirs: &Entry) -> Outcome {
        let is_gated = |entry: &Entry| Patterns::parse(&entry.header.paths).is_gate;
        if theirs.header.manual && !ours.header.manual {
            let Some(side) = self.harness.manual_file else {
                return Outcome::new(Loads::Yes, "but a setting hides it from the model");
            };
            let reason = format!("but `{}` hides it from the model", side.path);
            let step = format!("remove `{}` from that file, unless that is meant", side.key);
            Outcome::new(Loads::Yes, reason).advising(step)
        } else if theirs.description().is_none() {
            Outcome::new(Loads::Yes, "but unlisted, with no description")
                .advising(Quirk::NoDescription.advice())
        } else if ours.kind == Kind::Skill
            && !ours.header.manual
            && is_gated(ours)
            && !is_gated(theirs)
        {
            Outcome::new(Loads::Yes, "but always, since `paths` is ignored")
        } else {
            Outcome::YES
        }
    }

    fn of_copy(&self, subject: Subject, copy: &Entry) -> Outcome {
        let from = format!("from the copy at {}", self.workspace.show(copy.path()));
        let text = |entry: &Entry| entry.open().ok().map(|document| document.text);
        if text(subject.entry) != text(copy) {
            let step = "make the two the same, or keep one and let `skills sync` share it";
            return Outcome::new(Loads::Yes, format!("{from}, which differs")).advising(step);
        }
        let outcome = self.of_loaded(subject, copy);
        Outcome {
            reason: outcome.reason.or(Some(from)),
            ..outcome
        }
    }

    fn of_unread(&self, subject: Subject) -> Outcome {
        let ours = subject.entry;
        if ours.scope == Scope::Builtin {
            return Outcome::new(Loads::No, "it is built into `skills`");
        }
        if let Some(plugin) = ours.file.plugin() {
            return Outcome::new(
                Loads::No,
                format!("it does not have the plugin `{}`", plugin.name),
            );
        }
        let source = &ours.file.source;
        let folder = match source.row_path() {
            Some(path) if ours.scope == Scope::Project => path.to_owned(),
            _ => self.workspace.show(&source.folder),
        };
        self.for_sync_to_cure(subject, format!("`{folder}` is not read"))
    }

    fn dropped_for(&self, subject: Subject, quirk: Quirk) -> Outcome {
        let ours = subject.entry;
        if matches!(quirk, Quirk::TooDeep | Quirk::Grouped) && sync::is_source(ours) {
            return self.for_sync_to_cure(subject, quirk.cause().to_owned());
        }
        Outcome::new(Loads::No, quirk.cause()).advising(quirk.advice_for(ours.kind))
    }

    fn for_sync_to_cure(&self, subject: Subject, reason: String) -> Outcome {
        let concern = subject.chart.concern_in(self.harness);
        let first = match concern.and_then(|concern| concern.obstacle.as_ref()) {
            Some(hold) if hold.is_harmless_to_cure => Some(&*hold.cure),
            Some(hold) => {
                let reason = format!("{reason}, and if it were shared {}", hold.cause);
                return Outcome::new(Loads::No, reason);
            }
            None => None,
        };
        Outcome {
            advice: Some(Advice::to_share(subject.entry, first, self.workspace)),
            ..Outcome::new(Loads::No, reason)
        }
    }

    fn contested_with(&self, rival: &Path) -> Outcome {
        let rival = self.workspace.show(rival);
        let reason = format!("unknown whether it or {rival} wins the name");
        Outcome::new(Loads::Unknown, reason).advising(RENAME)
    }
}
