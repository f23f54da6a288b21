//! The one view of which skills are in play. Whatever faces a person or a model gets its catalog,
//! and reaches an entry, through a [`Gate`].

mod firing;
mod literals;
mod lookup;
#[cfg(test)]
mod tests;
mod touched;

use std::collections::{BTreeSet, HashSet};

use self::lookup::Lookup;
use crate::catalog::{Catalog, Entry, Selection, Workspace, clean_name};
use crate::harness::{Kind, Reading};
use crate::util::Result;

pub use self::firing::Fired;

/// What brings gated skills into play.
#[derive(Debug, Default)]
pub struct Activation {
    pub no_gate: bool,
    pub touched: Vec<String>,
    /// The skills that a conversation has recorded.
    pub recorded: BTreeSet<String>,
}

impl Activation {
    pub fn everything() -> Self {
        Self {
            no_gate: true,
            ..Self::default()
        }
    }
}

/// Who asks for an entry by name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Asker {
    Person,
    Model,
}

pub struct Gate {
    pub catalog: Catalog,
    no_gate: bool,
    /// The names of the gated skills that are in play.
    activated: HashSet<String>,
}

impl Gate {
    /// Finds the `selection` of what is installed.
    pub fn open(workspace: &Workspace, selection: Selection, activation: &Activation) -> Self {
        Self::over(
            Catalog::discover(workspace, selection),
            workspace,
            activation,
        )
    }

    pub fn over(catalog: Catalog, workspace: &Workspace, activation: &Activation) -> Self {
        let mut gate = Self {
            catalog,
            no_gate: activation.no_gate,
            activated: activation
                .recorded
                .iter()
                .map(|name| clean_name(name).into_owned())
                .collect(),
        };
        let fired = gate.fired_by(workspace, activation.touched.iter());
        let fired: Vec<String> = fired.iter().map(|fired| fired.skill.name.clone()).collect();
        gate.activated.extend(fired);
        gate
    }

    /// For a run that ends once it has printed: freeing a large catalog takes a tenth of the time.
    pub fn leak(self) -> &'static Self {
        Box::leak(Box::new(self))
    }

    /// The gated skills that `paths` bring into play, in the catalog's order.
    pub fn fired_by(
        &self,
        workspace: &Workspace,
        paths: impl Iterator<Item = impl AsRef<str>>,
    ) -> Vec<Fired<'_>> {
        let paths = touched::in_project(workspace, paths);
        if paths.is_empty() {
            return Vec::new();
        }
        let skills: Vec<&Entry> = self
            .catalog
            .loaded()
            .filter(|entry| has_paths(entry))
            .collect();
        if self.catalog.harness.reading != Reading::ClaudeCode {
            return firing::fire(&skills, &paths, &paths);
        }
        let (paths, as_matched) = touched::as_claude_code_matches(workspace, paths);
        firing::fire(&skills, &paths, &as_matched)
    }

    pub fn withholds(&self, entry: &Entry) -> bool {
        !self.no_gate && is_gated(entry) && !self.activated.contains(&entry.name)
    }

    pub fn withheld(&self) -> impl Iterator<Item = &Entry> {
        self.catalog.loaded().filter(|entry| self.withholds(entry))
    }

    pub fn in_play(&self) -> impl Iterator<Item = &Entry> {
        self.catalog.loaded().filter(|entry| !self.withholds(entry))
    }

    /// Whether the model may load the entry once it is in play.
    pub fn is_for_model(&self, entry: &Entry) -> bool {
        let is_right_kind = entry.kind == Kind::Skill || self.catalog.harness.commands.advertised;
        is_right_kind && !entry.header.manual
    }

    /// What the model is told of.
    pub fn advertised(&self) -> impl Iterator<Item = &Entry> {
        let harness = self.catalog.harness;
        let mut listed: Vec<&Entry> = self
            .in_play()
            .filter(|entry| self.is_for_model(entry))
            .collect();
        // Only our own reading lets a command's name stand in for its description.
        if harness.reading != Reading::Lenient {
            listed.retain(|entry| entry.header.description.is_some());
        }
        if harness.commands.after_skills {
            listed.sort_by_key(|entry| entry.kind == Kind::Command);
        }
        listed.into_iter()
    }

    /// The entry that `name` means. A withheld skill leaves no trace in the answer.
    pub fn find(&self, typed: &str, asker: Asker) -> Result<&Entry> {
        let may_ask_for = |entry: &Entry| {
            !self.withholds(entry) && (asker == Asker::Person || self.is_for_model(entry))
        };
        let what = match (asker, self.catalog.kinds) {
            (Asker::Model, _) => "skill",
            (Asker::Person, [kind]) => kind.as_ref(),
            (Asker::Person, _) => "command or skill",
        };
        Lookup::new(&self.catalog, may_ask_for).find(typed, what)
    }
}

/// Commands and manual skills are never gated.
fn has_paths(entry: &Entry) -> bool {
    entry.kind == Kind::Skill && !entry.header.manual && !entry.header.paths.is_empty()
}

fn is_gated(entry: &Entry) -> bool {
    has_paths(entry) && entry.patterns().is_gate
}
