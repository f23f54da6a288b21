//! The entries of a workspace, with each name settled.

use super::candidate::clean_name;
use super::discover::Discovery;
use super::entry::{Entry, State};
use super::precedence;
use super::skip::SkipReason;
use super::source::{Source, Tier};
use super::workspace::Workspace;
use crate::harness::{Harness, Kind};
use crate::parallel;

/// Which part of what is installed to read.
#[derive(Debug, Clone, Copy)]
pub enum Selection<'a> {
    All,
    Kind(Kind),
    /// Everything that the model could be told of.
    ForModel,
    /// As much as decides what a person means by a name. For a command that is one file, however
    /// much else is installed.
    Named {
        name: &'a str,
        kind: Option<Kind>,
    },
}

impl From<Option<Kind>> for Selection<'_> {
    fn from(kind: Option<Kind>) -> Self {
        kind.map_or(Self::All, Self::Kind)
    }
}

pub struct Catalog {
    pub harness: &'static Harness,
    pub kinds: &'static [Kind],
    /// The folders that were searched, whether or not they exist.
    pub sources: Vec<Source>,
    /// By scope, then name, a command before a skill. Skipped and shadowed ones are here too.
    pub entries: Vec<Entry>,
    /// Links to a command under other names. They are not listed, but their names still find it.
    pub aliases: Vec<Entry>,
}

impl Catalog {
    pub fn discover(workspace: &Workspace, selection: Selection) -> Self {
        let kinds: &[Kind] = match selection {
            Selection::All => Kind::BOTH,
            Selection::Kind(Kind::Command) => &[Kind::Command],
            Selection::ForModel if workspace.harness.commands.advertised => Kind::BOTH,
            Selection::Kind(Kind::Skill) | Selection::ForModel => &[Kind::Skill],
            Selection::Named { name, kind } => {
                return Self::for_name(workspace, &clean_name(name), kind);
            }
        };
        Self::gather(workspace, kinds, None)
    }

    fn for_name(workspace: &Workspace, name: &str, kind: Option<Kind>) -> Self {
        let commands = &workspace.harness.commands;
        let commands_first = kind.map_or(!commands.after_skills, |kind| kind == Kind::Command);
        if commands_first && !commands.named_by_key {
            let mut found = Self::gather(workspace, &[Kind::Command], Some(name));
            // Whether a link is an entry of its own depends on the other commands.
            if found
                .entries
                .iter()
                .any(|entry| !entry.file.location.is_real())
            {
                found = Self::gather(workspace, &[Kind::Command], None);
            }
            let is_settled =
                |entry: &Entry| entry.name == name && entry.file.tier() == Tier::Standard;
            if found.loaded().any(is_settled) {
                return found;
            }
        }
        Self::discover(workspace, kind.into())
    }

    /// The entries of `kinds`, or `only` the commands of one name.
    fn gather(workspace: &Workspace, kinds: &'static [Kind], only: Option<&str>) -> Self {
        let harness = workspace.harness;
        let discovery = Discovery { harness, only };
        let sources: Vec<Source> = kinds
            .iter()
            .flat_map(|&kind| workspace.sources(kind))
            .collect();
        let mut entries = Vec::new();
        for (rank, source) in sources.iter().enumerate() {
            let candidates = discovery.candidates(source);
            let read = parallel::map(candidates, |file| Entry::read(file, rank, workspace));
            entries.extend(read.into_iter().flatten());
        }

        if kinds.contains(&Kind::Command) && workspace.has_builtins() {
            entries.extend(Entry::builtin(workspace));
        }
        let aliases = precedence::remove_repeats(&mut entries);
        precedence::settle_names(&mut entries, harness);
        Self {
            harness,
            kinds,
            sources,
            entries,
            aliases,
        }
    }

    /// Among loaded entries of one name, a person means the one for which this is least.
    pub fn precedence(&self, entry: &Entry) -> impl Ord + use<> {
        let first_kind = if self.harness.commands.after_skills {
            Kind::Skill
        } else {
            Kind::Command
        };
        (entry.kind != first_kind, entry.rank)
    }

    pub fn loaded(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| entry.is_loaded())
    }

    pub fn skipped(&self) -> impl Iterator<Item = (&Entry, &SkipReason)> {
        self.entries.iter().filter_map(|entry| match &entry.state {
            State::Skipped(reason) => Some((entry, &**reason)),
            _ => None,
        })
    }

    /// The shadowed entries that are worth a word.
    pub fn hidden_by_others(&self) -> impl Iterator<Item = &Entry> {
        self.entries
            .iter()
            .filter(|entry| matches!(entry.state, State::Shadowed { is_copy: false, .. }))
    }
}
