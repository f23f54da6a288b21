//! What one source needs in each named harness, going by the harness's row and by what it loads now.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::base::{Base, Folder};
use super::disk::Earlier;
use super::hold::Hold;
use super::output::Output;
use super::remarks::{Conflict, Held, Note};
use crate::catalog::{Candidate, Entry, State, View, Workspace, verdict_on};
use crate::document::Document;
use crate::git::Ignores;
use crate::harness::{Clash, Harness, Kind, Verdict};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Method {
    Link,
    Copy,
}

/// A named harness, and what it loads without our outputs.
pub struct Target<'a> {
    pub harness: &'static Harness,
    pub workspace: &'a Workspace,
    pub view: View<'a>,
}

/// What is the same for every source.
pub struct Setting<'a> {
    pub base: &'a Base,
    pub earlier: &'a Earlier,
    pub targets: &'a [Target<'a>],
    pub method: Method,
    pub ignores: Ignores,
}

pub struct Intent<'a> {
    pub entry: &'a Entry,
    /// Its path from the base.
    pub source: String,
    pub outputs: Vec<Output>,
    pub held: Vec<Held>,
    /// The harnesses that must not see it at all, since something would be lost or come alive.
    pub barred: Vec<&'static Harness>,
    pub conflicts: Vec<Conflict>,
    pub notes: Vec<Note>,
    /// The named harnesses that load the source itself.
    pub native: Vec<&'static Harness>,
}

impl<'a> Intent<'a> {
    pub fn new(entry: &'a Entry, base: &Base) -> Self {
        Self {
            entry,
            source: base.below(entry.path()).unwrap_or_default(),
            outputs: Vec::new(),
            held: Vec::new(),
            barred: Vec::new(),
            conflicts: Vec::new(),
            notes: Vec::new(),
            native: Vec::new(),
        }
    }

    /// The targets that need something written.
    pub fn needing<'s>(&mut self, setting: &Setting<'s>) -> Vec<&'s Target<'s>> {
        let mut needing = Vec::new();
        for target in setting.targets {
            let theirs = target.view.of_file(&self.entry.file);
            let theirs = theirs.filter(|entry| setting.base.holds(entry.path()));
            match theirs.map(|entry| &entry.state) {
                Some(State::Loaded) => self.native.push(target.harness),
                Some(State::Shadowed { .. }) if target.harness.clash == Clash::Unpredictable => {
                    self.native.push(target.harness);
                    self.note(target.harness, "another file of that name may win");
                }
                Some(State::Shadowed { by, .. }) => {
                    let rival = setting.base.below(by);
                    self.add_rival(
                        rival.unwrap_or_else(|| setting.base.workspace.show(by)),
                        target,
                    );
                }
                Some(State::Disabled(why)) => {
                    self.hold(target.harness, Hold::new(&**why, "switch it on there"))
                }
                Some(State::Skipped(_)) | None => needing.push(target),
            }
        }
        needing
    }

    pub fn hold(&mut self, harness: &'static Harness, hold: Hold) {
        self.held.push(Held {
            name: self.entry.name.clone(),
            source: self.source.clone(),
            harness: harness.name,
            hold,
        });
    }

    pub fn note(&mut self, harness: &'static Harness, text: impl Into<String>) {
        self.notes.push(Note {
            harness: harness.name,
            text: text.into(),
            name: self.entry.name.clone(),
        });
    }

    fn add_rival(&mut self, path: String, target: &Target) {
        let reason = format!(
            "{} loads this under the name of {}; rename or remove one of the two",
            target.harness.name, self.source
        );
        self.conflicts.push(Conflict { path, reason });
    }

    /// Whether `target` would load `document` from `path` in `folder`. If not, it is noted why.
    pub fn is_taken_by(
        &mut self,
        target: &Target,
        place: &Place,
        document: &Document,
        base: &Base,
    ) -> bool {
        let source = Arc::clone(&place.folder.source);
        let below = &place.path[place.folder.path.len() + 1..];
        let planned = Candidate::planned(source.folder.join(below), source);
        let harness = target.harness;
        match verdict_on(&planned, document, target.workspace) {
            Verdict::Drops(quirk) => {
                self.hold(harness, Hold::dropped_for(quirk, self.entry.kind));
                return false;
            }
            Verdict::LosesHeader(quirk) => self.note(
                harness,
                format!("every field is lost, since {}", quirk.cause()),
            ),
            Verdict::Loads | Verdict::Unknown(_) => {}
        }
        let name = planned.name(document, harness);
        let rival = target.view.loaded_as(planned.kind(), base.scope, &name);
        if let Some(rival) = rival.and_then(|rival| base.below(rival.path()))
            // What is in the very place is looked at when the output is.
            && rival != place.path
        {
            self.add_rival(rival, target);
            return false;
        }
        let hides_command = harness.commands.after_skills && planned.kind() == Kind::Skill;
        if hides_command
            && target
                .view
                .loaded_as(Kind::Command, base.scope, &name)
                .is_some()
        {
            self.note(harness, "the skill hides a command of its name");
        }
        true
    }
}

/// Where an entry's file is to be.
pub struct Place<'a> {
    pub folder: &'a Folder,
    pub path: String,
}

impl Setting<'_> {
    pub fn names(&self, harness: &str) -> bool {
        let mut targets = self.targets.iter();
        targets.any(|target| target.harness.name == harness)
    }

    /// The harnesses that are not named now, and for which an earlier run put `source` at `path`.
    pub fn others_at(&self, path: &str, source: &str) -> BTreeSet<String> {
        let mut others = BTreeSet::new();
        for (_, written) in self.earlier.within(path) {
            if written.recorded.source == source {
                let harnesses = written.recorded.harnesses.iter();
                others.extend(harnesses.filter(|name| !self.names(name)).cloned());
            }
        }
        others
    }
}
