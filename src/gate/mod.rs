//! The core of `match-path`: which gated skills are active, given the files that were touched.
//!
//! Every subcommand that a model can call reaches its entries through a [`Gate`], so a hidden skill
//! stays hidden everywhere. Start reading at [`Gate::open`].

mod literals;
mod matching;
#[cfg(test)]
mod tests;
mod touched;

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use crate::catalog::{Catalog, Entry, Lookup, Scope, Selection, Verdict, Workspace, clean_name};
use crate::document::Kind;
use crate::error::Result;
use crate::util::{Remark, shell_word};

pub use self::matching::ActivatedSkill;

/// What activates gated skills.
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

/// A catalog without the gated skills that no file has activated.
pub struct Gate {
    pub catalog: Catalog,
    no_gate: bool,
    /// The names of the gated skills that are active.
    activated: HashSet<String>,
}

impl Gate {
    pub fn open(workspace: &Workspace, search: Selection, activation: &Activation) -> Self {
        let recorded = activation
            .recorded
            .iter()
            .map(|name| clean_name(name).into_owned());
        let mut gate = Self {
            catalog: Catalog::load(workspace, search),
            no_gate: activation.no_gate,
            activated: recorded.collect(),
        };
        let matched = gate.matched_by(workspace, activation.touched.iter());
        let matched: Vec<String> = matched.iter().map(|it| it.skill.name.clone()).collect();
        gate.activated.extend(matched);
        gate
    }

    /// Opens the skills with none activated, for a caller that matches paths against them.
    pub fn of_skills(workspace: &Workspace) -> Self {
        let skills = Selection::Kind(Kind::Skill);
        Self::open(workspace, skills, &Activation::default())
    }

    /// Keeps the gate until the process ends. Freeing a large catalog would take a tenth of the
    /// run.
    pub fn leak(self) -> &'static Self {
        Box::leak(Box::new(self))
    }

    /// The gated skills that `paths` activate, in the catalog's order.
    pub fn matched_by<'g>(
        &'g self,
        workspace: &Workspace,
        paths: impl Iterator<Item = impl AsRef<str>>,
    ) -> Vec<ActivatedSkill<'g>> {
        let paths = touched::in_project(workspace, paths);
        if paths.is_empty() {
            return Vec::new();
        }
        let gated = self.catalog.loaded().filter(|entry| entry.has_paths());
        let skills: Vec<&Entry> = gated.collect();
        let gates = &self.catalog.harness.gates;
        let match_from = |start: &Path, skills: &[&'g Entry]| {
            let (paths, as_matched) = touched::as_matched(start, gates, &paths);
            matching::activated_by(skills, &paths, &as_matched)
        };
        if gates.from_working_folder {
            return match_from(
                workspace
                    .real_start()
                    .strip_prefix(&workspace.real_root)
                    .unwrap_or(Path::new("")),
                &skills,
            );
        }
        let mut matched = match_from(Path::new(""), &skills);
        // A package's skill may give its paths from that package.
        for base in workspace
            .project_bases()
            .filter(|base| *base != workspace.root)
        {
            let is_left = |skill: &&Entry| {
                skill.file.dir.base.as_deref() == Some(base)
                    && matched.iter().all(|it| it.skill.facts.id != skill.facts.id)
            };
            let own = Vec::from_iter(skills.iter().copied().filter(is_left));
            matched.extend(match_from(
                base.strip_prefix(&workspace.root).unwrap_or(base),
                &own,
            ));
        }
        matched.sort_by_key(|matched| (matched.skill.scope, &matched.skill.name));
        matched
    }

    pub fn withholds(&self, entry: &Entry) -> bool {
        !self.no_gate && entry.is_gated() && !self.activated.contains(&entry.name)
    }

    pub fn withheld(&self) -> impl Iterator<Item = &Entry> {
        self.catalog.loaded().filter(|entry| self.withholds(entry))
    }

    pub fn active(&self) -> impl Iterator<Item = &Entry> {
        self.catalog.loaded().filter(|entry| !self.withholds(entry))
    }

    /// What the model is told of.
    pub fn advertised(&self) -> impl Iterator<Item = &Entry> {
        self.catalog
            .listed()
            .into_iter()
            .filter(|entry| !self.withholds(entry))
    }

    /// Whether the file at `path` is an entry that the model may not simply load. A neighbour must not
    /// be a way around that.
    pub fn hides(&self, path: &Path, kind: Kind) -> bool {
        let is_hidden = |entry: &Entry| {
            entry.header.manual
                || matches!(entry.verdict, Verdict::Disabled(_))
                || self.withholds(entry)
        };
        let mut known = self
            .catalog
            .entries
            .iter()
            .filter(|it| it.file.real().as_os_str() == path);
        known.any(is_hidden) || self.catalog.judge_stray(path, kind).iter().any(is_hidden)
    }

    /// A note that suggests `--from`, if the repository ships entries and has none installed.
    pub fn suggest_from(workspace: &Workspace) -> Option<Remark> {
        let root = workspace.root_that_ships()?;
        // A gated skill does not count, or the note would give it away.
        let gate = Self::open(workspace, Selection::All, &Activation::default());
        if gate.active().any(|entry| entry.scope == Scope::Project) {
            return None;
        }
        let option = format!("--from {}", shell_word(&root));
        Some(Remark::note(format!(
            "this project has nothing installed, but seems to ship skills or commands; to see them, pass `{option}`"
        )))
    }

    /// The entry that `typed` means. A withheld skill leaves no trace in the answer.
    pub fn find(&self, typed: &str, asker: Asker) -> Result<&Entry> {
        let may_ask_for = |entry: &Entry| {
            !self.withholds(entry) && (asker == Asker::Person || entry.is_for_model())
        };
        let what = match (asker, self.catalog.kinds) {
            (Asker::Model, _) => "skill",
            (Asker::Person, [kind]) => kind.as_ref(),
            (Asker::Person, _) => "command or skill",
        };
        Lookup::new(&self.catalog, may_ask_for).find(typed, what)
    }
}
