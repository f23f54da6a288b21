//! The one view of which skills are in play. Whatever faces the model reaches a skill through here.

mod firing;
pub mod pattern;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

pub use firing::Fired;
use firing::Touched;

use crate::catalog::{Catalog, Entry, Workspace};
use crate::error::{Error, Result};
use crate::files::name_of;
use crate::harness::Kind;
use crate::text::near_matches;

/// What has opened gates so far.
#[derive(Debug, Default)]
pub struct Play {
    pub no_gate: bool,
    pub touched: Vec<String>,
    /// The skills that a conversation has recorded.
    pub recorded: BTreeSet<String>,
}

pub struct Gate<'a> {
    catalog: &'a Catalog,
    play: &'a Play,
    fired: HashSet<&'a Path>,
}

impl<'a> Gate<'a> {
    pub fn new(workspace: &Workspace, catalog: &'a Catalog, play: &'a Play) -> Self {
        let fired = fire(workspace, catalog, play.touched.iter());
        Self {
            catalog,
            play,
            fired: fired.iter().map(|fired| fired.skill.path()).collect(),
        }
    }

    pub fn withholds(&self, entry: &Entry) -> bool {
        !self.play.no_gate
            && is_gated(entry)
            && !self.play.recorded.contains(&entry.name)
            && !self.fired.contains(entry.path())
    }

    pub fn withheld(&self) -> impl Iterator<Item = &'a Entry> {
        self.catalog.loaded().filter(|entry| self.withholds(entry))
    }

    /// Whether the model may load the entry once it is in play.
    pub fn is_for_model(&self, entry: &Entry) -> bool {
        !entry.header.manual
            && (entry.kind == Kind::Skill || self.catalog.harness.commands.advertised)
    }

    /// What the model is told of.
    pub fn advertised(&self) -> impl Iterator<Item = &'a Entry> {
        self.in_play()
            .filter(|entry| self.is_for_model(entry) && entry.description().is_some())
    }

    /// The entry that the model means by `name`.
    pub fn for_model(&self, name: &str) -> Result<&'a Entry> {
        self.find(name, "skill", |entry| self.is_for_model(entry))
    }

    /// The entry that a person means by `name`, among those that `counts`. A withheld skill leaves
    /// no trace in the answer.
    pub fn find(
        &self,
        name: &str,
        what: &'static str,
        counts: impl Fn(&Entry) -> bool,
    ) -> Result<&'a Entry> {
        let candidates = || self.in_play().filter(|entry| counts(entry));
        let in_folder =
            |entry: &Entry| entry.kind == Kind::Skill && name_of(entry.folder()) == name;
        let skills_first = self.catalog.harness.commands.after_skills;
        let named = candidates().filter(|entry| entry.name == name);
        if let Some(entry) =
            named.min_by_key(|entry| ((entry.kind == Kind::Skill) != skills_first, entry.rank))
        {
            return Ok(entry);
        }
        if let [entry] = candidates()
            .filter(|entry| in_folder(entry))
            .collect::<Vec<_>>()[..]
        {
            return Ok(entry);
        }
        let mut skipped = self.catalog.skipped().filter(|(entry, _)| counts(entry));
        Err(
            match skipped.find(|(entry, _)| entry.name == name || in_folder(entry)) {
                Some((entry, why)) => Error::Skipped {
                    name: name.to_owned(),
                    path: entry.path().to_owned(),
                    reason: why.to_string(),
                    mend: why.mend(),
                },
                None => {
                    let near = near_matches(name, candidates().map(|entry| entry.name.as_str()));
                    Error::UnknownName {
                        what,
                        name: name.to_owned(),
                        near,
                    }
                }
            },
        )
    }

    pub fn in_play(&self) -> impl Iterator<Item = &'a Entry> {
        self.catalog.loaded().filter(|entry| !self.withholds(entry))
    }
}

/// The gated skills that `paths` bring into play, in the catalog's order.
pub fn fire<'a>(
    workspace: &Workspace,
    catalog: &'a Catalog,
    paths: impl Iterator<Item = impl AsRef<str>>,
) -> Vec<Fired<'a>> {
    let mut touched = Touched::below(workspace, paths).peekable();
    if touched.peek().is_none() {
        return Vec::new();
    }
    firing::fire(
        catalog
            .loaded()
            .filter(|entry| may_be_gated(entry))
            .collect(),
        touched,
    )
}

fn may_be_gated(entry: &Entry) -> bool {
    entry.kind == Kind::Skill && !entry.header.manual && !entry.header.paths.is_empty()
}

fn is_gated(entry: &Entry) -> bool {
    may_be_gated(entry) && pattern::Patterns::parse(&entry.header.paths).is_gate()
}
