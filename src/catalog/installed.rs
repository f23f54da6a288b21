//! The entries of a workspace, with each name settled.

use super::candidate::{Candidate, clean_name};
use super::discover::Discovery;
use super::entry::{Entry, State};
use super::reader::{Afresh, Reader};
use super::skip::SkipReason;
use super::source::{Source, Tier};
use super::walk::merge;
use super::workspace::Workspace;
use super::{plugin_sources, precedence, shipped};
use crate::harness::{CommandFiles, Harness, Kind};
use crate::util::parallel;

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
    /// The same files under other names, as links give them. They are not listed, but those names find them.
    pub aliases: Vec<Entry>,
}

impl Catalog {
    pub fn discover(workspace: &Workspace, selection: Selection) -> Self {
        let kinds: &[Kind] = match selection {
            Selection::All => Kind::BOTH,
            Selection::Kind(Kind::Command) => &[Kind::Command],
            Selection::ForModel if workspace.harness.commands.advertised => Kind::BOTH,
            Selection::Kind(Kind::Skill)
                if workspace.harness.commands.files == CommandFiles::AsSkills =>
            {
                Kind::BOTH
            }
            Selection::Kind(Kind::Skill) | Selection::ForModel => &[Kind::Skill],
            Selection::Named { name, kind } => {
                return Self::for_name(workspace, &clean_name(name), kind);
            }
        };
        Self::of_kinds(workspace, kinds, &Afresh)
    }

    pub(super) fn of_kinds(
        workspace: &Workspace,
        kinds: &'static [Kind],
        reader: &dyn Reader,
    ) -> Self {
        let discovery = Discovery {
            workspace,
            only: None,
            reader,
        };
        let mut catalog = Self::from_folders(&discovery, kinds);
        let plugins = plugin_sources::installed(workspace, kinds);
        catalog.add(plugins.sources, plugins.files, &discovery);
        for path in &workspace.config.from {
            let first_rank = catalog.sources.len() + catalog.entries.len();
            catalog
                .entries
                .extend(shipped::entries(path, kinds, first_rank, workspace));
        }
        catalog.settle(workspace);
        catalog
    }

    fn for_name(workspace: &Workspace, name: &str, kind: Option<Kind>) -> Self {
        let commands = &workspace.harness.commands;
        let commands_first = kind.map_or(!commands.after_skills, |kind| kind == Kind::Command);
        if commands_first && !commands.named_by_key {
            let mut discovery = Discovery {
                workspace,
                only: Some(name),
                reader: &Afresh,
            };
            let mut found = Self::from_folders(&discovery, &[Kind::Command]);
            // Whether a link is an entry of its own depends on the other commands.
            if found
                .entries
                .iter()
                .any(|entry| !entry.file.location.is_real())
            {
                discovery.only = None;
                found = Self::from_folders(&discovery, &[Kind::Command]);
            }
            found.settle(workspace);
            if found
                .loaded()
                .any(|entry| entry.name == name && entry.tier == Tier::Standard)
            {
                return found;
            }
        }
        Self::discover(workspace, kind.into())
    }

    /// The entries of `kinds` that `discovery` finds in the workspace's folders.
    fn from_folders(discovery: &Discovery, kinds: &'static [Kind]) -> Self {
        let workspace = discovery.workspace;
        let mut catalog = Self {
            harness: workspace.harness,
            kinds,
            sources: Vec::new(),
            entries: Vec::new(),
            aliases: Vec::new(),
        };
        // Any one of these may be large, so the threads work within it. Plugins are many and small.
        for source in kinds.iter().flat_map(|&kind| workspace.sources(kind)) {
            catalog.add(vec![source], Vec::new(), discovery);
        }
        if kinds.contains(&Kind::Command) && workspace.has_builtins() {
            catalog.entries.extend(Entry::builtin(workspace));
        }
        catalog
    }

    /// Reads what is in `sources`, and then single `files`.
    fn add(&mut self, sources: Vec<Source>, files: Vec<Candidate>, discovery: &Discovery) {
        let kinds = self.kinds;
        let entry_of = |file: Candidate, rank| {
            if !kinds.contains(&file.kind()) {
                return None;
            }
            Some(
                discovery
                    .reader
                    .entry(file, discovery.workspace)?
                    .ranked(rank),
            )
        };
        let ranked = sources.iter().zip(self.sources.len()..).collect();
        let read = |(source, rank)| discovery.find(source, &|file| entry_of(file, rank));
        let mut found = Vec::new();
        for entries in parallel::map(ranked, read) {
            merge(&mut found, entries);
        }
        self.sources.extend(sources);
        let last = self.sources.len();
        found.extend(parallel::filter_map(files, |file| entry_of(file, last)));
        merge(&mut self.entries, found);
    }

    fn settle(&mut self, workspace: &Workspace) {
        self.aliases = precedence::remove_repeats(&mut self.entries);
        precedence::drop_prefixes(&mut self.entries, self.harness);
        plugin_sources::apply_switches(&mut self.entries, workspace);
        precedence::settle_names(&mut self.entries, self.harness);
    }

    /// Among loaded entries of one name, a person means the one for which this is least.
    pub fn precedence(&self, entry: &Entry) -> impl Ord + use<> {
        (
            entry.tier,
            !precedence::is_first_kind(entry, self.harness),
            entry.rank,
        )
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
