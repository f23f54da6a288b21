//! The skills and commands that a harness has. Every subcommand starts here.
//!
//! `find/` walks the folders, and `judge/` reads each file and decides whether a harness loads it. A
//! [`Catalog`] is the result for one harness, and a [`Comparison`] for several. Start reading at
//! [`Catalog::load`].

mod budget;
mod comparison;
mod converted;
mod find;
mod judge;
mod lookup;
pub mod search;
pub mod sync_record;

use std::path::Path;
use std::sync::{Arc, OnceLock};

use self::comparison::FileIndex;
use crate::document::Kind;
use crate::harness::{CommandFiles, DEFAULT, Harness, HarnessSet, SkillSwitch};
use crate::util::{Remark, clip, count, first_few, folder_of};

pub use self::budget::BudgetUse;
pub use self::comparison::Comparison;
pub use self::converted::{MARK, converted_hash, marked_source};
pub use self::find::*;
pub use self::judge::*;
pub use self::lookup::Lookup;
pub use self::sync_record::{BaseRecord, Fingerprint, RECORD_NAME, Record, Recorded};

/// Which part of what is installed to read.
#[derive(Debug, Clone, Copy)]
pub enum Selection<'a> {
    All,
    Kind(Kind),
    /// Everything that the model could be told of.
    ForModel,
    /// Only what decides the meaning of one name. For a command that is one file, however much else
    /// is installed.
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

/// One harness's verdicts.
pub struct Catalog {
    pub harness: &'static Harness,
    pub kinds: &'static [Kind],
    /// The folders that it searches, whether or not they exist, in its order.
    pub dirs: Vec<Arc<SearchDir>>,
    /// By scope, then name, a command before a skill. Skipped and shadowed ones are here too.
    pub entries: Vec<Entry>,
    /// The same files under other names, as links give them. They are not listed, but those names find them.
    pub aliases: Vec<Entry>,
    switches: Vec<SkillSwitch>,
    index: OnceLock<FileIndex>,
}

impl Catalog {
    /// Loads the catalog of the workspace's harness.
    pub fn load(workspace: &Workspace, search: Selection) -> Self {
        let commands = &workspace.harness.commands;
        let kinds: &[Kind] = match search {
            Selection::Named { name, kind } => {
                return Self::for_name(workspace, &clean_name(name), kind);
            }
            Selection::All => Kind::BOTH,
            Selection::Kind(Kind::Command) => &[Kind::Command],
            Selection::ForModel if commands.advertised => Kind::BOTH,
            Selection::Kind(Kind::Skill) if commands.files == CommandFiles::AsSkills => Kind::BOTH,
            Selection::Kind(Kind::Skill) | Selection::ForModel => &[Kind::Skill],
        };
        Self::found_by(&Walk::new(
            workspace,
            HarnessSet::one(workspace.harness),
            kinds,
        ))
    }

    /// Looks for a command of that name first. Beside 1,000 skills, that takes a thirtieth of the instructions.
    fn for_name(workspace: &Workspace, name: &str, kind: Option<Kind>) -> Self {
        let commands = &workspace.harness.commands;
        let commands_first = kind.map_or(!commands.after_skills, |kind| kind == Kind::Command);
        if commands_first && !commands.named_by_key && workspace.options.from.is_empty() {
            let found = Self::found_by(&Walk::for_command(workspace, name));
            // The other commands decide whether a link is an entry, and the record decides that for
            // an output.
            let needs_more = |entry: &Entry| {
                !entry.file.location.is_real() || entry.facts.marked_source.is_some()
            };
            if !found.entries.iter().any(needs_more)
                && found
                    .loaded()
                    .any(|entry| entry.rank.priority == Priority::Normal)
            {
                return found;
            }
        }
        Self::load(workspace, kind.into())
    }

    fn found_by(walk: &Walk) -> Self {
        let Walk {
            workspace, kinds, ..
        } = *walk;
        let installed = walk.installed();
        let files = read_all(installed.files, walk.harnesses, Extent::Header);
        Self {
            kinds,
            ..Self::judged(workspace, workspace.harness, &installed.dirs, &files)
        }
    }

    fn judged(
        workspace: &Workspace,
        harness: &'static Harness,
        dirs: &[Arc<SearchDir>],
        files: &[ReadFile],
    ) -> Self {
        let switches = if workspace.options.no_settings {
            Vec::new()
        } else {
            harness.switches(&workspace.places(harness))
        };
        let (entries, aliases) = judge_all(files, harness, &switches);
        let mut dirs = Vec::from_iter(
            dirs.iter()
                .filter(|dir| dir.read_by().contains(harness))
                .cloned(),
        );
        dirs.sort_by_key(|dir| dir.rank_in(harness));
        Self {
            harness,
            kinds: Kind::BOTH,
            dirs,
            entries,
            aliases,
            switches,
            index: OnceLock::new(),
        }
    }

    pub fn loaded(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| entry.is_loaded())
    }

    pub fn skipped(&self) -> impl Iterator<Item = (&Entry, &Reason)> {
        self.entries
            .iter()
            .filter_map(|entry| Some((entry, entry.skip_reason()?)))
    }

    /// The skipped entries to report. Those in a plugin that is switched off are left out.
    pub fn skipped_and_missed(&self) -> impl Iterator<Item = (&Entry, &Reason)> {
        self.skipped()
            .filter(|(entry, _)| entry.file.plugin().is_none_or(|it| it.disabled.is_none()))
    }

    /// What the model is told of, once any gate is open.
    pub fn listed(&self) -> Vec<&Entry> {
        // Only our own view lets a command's name stand in for its description.
        let is_described =
            |entry: &Entry| entry.header.description.is_some() || !self.harness.is_external;
        let mut listed: Vec<&Entry> = self
            .loaded()
            .filter(|entry| entry.is_for_model() && is_described(entry))
            .collect();
        if self.harness.commands.after_skills {
            listed.sort_by_key(|entry| entry.kind == Kind::Command);
        }
        listed
    }

    /// The shadowed entries to report. A mere copy of the winning file is left out.
    pub fn hidden_by_others(&self) -> impl Iterator<Item = &Entry> {
        self.entries
            .iter()
            .filter(|entry| matches!(entry.verdict, Verdict::Shadowed { is_copy: false, .. }))
    }

    /// The entries of one name, loaded or not.
    pub fn named(&self, scope: Scope, name: &str) -> &[Entry] {
        let start = self
            .entries
            .partition_point(|entry| (entry.scope, &*entry.name) < (scope, name));
        let rest = &self.entries[start..];
        &rest[..rest
            .iter()
            .take_while(|entry| entry.scope == scope && entry.name == name)
            .count()]
    }

    pub fn loaded_as(&self, kind: Kind, scope: Scope, name: &str) -> Option<&Entry> {
        self.named(scope, name)
            .iter()
            .find(|entry| entry.kind == kind && entry.is_loaded())
    }

    /// The verdict on a file with these `facts`, if it were put where `planned` is. Any other file of
    /// its name counts as shadowing it, since one of the two would be hidden.
    pub fn if_placed(&self, planned: FoundFile, facts: &Arc<Facts>) -> Option<Entry> {
        let mut entry = judge(&Arc::new(planned), facts, self.harness)?;
        apply_switches(&mut entry, &self.switches);
        if entry.is_loaded()
            && let Some(other) = self.loaded_as(entry.kind, entry.scope, &entry.name)
            && other.facts.id != facts.id
        {
            entry.verdict = Verdict::Shadowed {
                by: other.file.clone(),
                is_copy: other.facts.has_same_text(facts),
            };
        }
        Some(entry)
    }

    /// What we and this harness make of the file at `path`, if it were an entry of this `kind`.
    pub fn judge_stray(&self, path: &Path, kind: Kind) -> Vec<Entry> {
        let dir = SearchDir::new(folder_of(folder_of(path)), kind, Origin::Named);
        let mut context = DirContext::top_of(Arc::new(dir));
        context.depth = usize::from(kind == Kind::Skill);
        let harnesses = HarnessSet::from_iter([&DEFAULT, self.harness]);
        let mut file = FoundFile::new(
            Location::at(path.to_owned()),
            Class::of(kind),
            &context,
            Content::look_at(path),
        );
        file.seen_by = harnesses;
        let files = read_all(vec![file], harnesses, Extent::Header);
        harnesses
            .iter()
            .flat_map(|harness| judge_all(&files, harness, &self.switches).0)
            .collect()
    }

    /// Warnings of what was left out, so that no skill is skipped silently.
    pub fn left_out(&self, workspace: &Workspace) -> Vec<Remark> {
        let show = |path| clip(&workspace.show(path), 200).into_owned();
        let skipped: Vec<String> = self
            .skipped_and_missed()
            .map(|(entry, reason)| format!("{} ({reason})", show(entry.path())))
            .collect();
        let shadowed = self.hidden_by_others().map(|entry| show(entry.path()));
        let mut remarks = Vec::new();
        for (files, fate) in [
            (skipped, "skipped"),
            (
                shadowed.collect(),
                "shadowed by another file with the same name",
            ),
        ] {
            if !files.is_empty() {
                let how_many = count(files.len(), "file");
                remarks.push(Remark::warning(format!(
                    "{how_many} {fate}: {}; see `skills list --all`",
                    first_few(files, 3)
                )));
            }
        }
        remarks
    }
}

pub fn read_all(files: Vec<FoundFile>, harnesses: HarnessSet, extent: Extent) -> Vec<ReadFile> {
    read_files(files, harnesses, extent, |_, _| ())
        .into_iter()
        .map(|(file, ())| file)
        .collect()
}
