//! A folder of skills or of commands, as a plain value.

use std::path::{Path, PathBuf};
use std::slice;
use std::sync::{Arc, OnceLock};

use serde::Serialize;

use crate::catalog::BaseRecord;
use crate::document::{Format, Kind};
use crate::harness::plugin::{Plugin, PluginPart};
use crate::harness::{Harness, HarnessSet, Loose, SearchPaths, Syntax};
use crate::util::{folder_of, is_open_to_all, native, strip_suffix_ignoring_case};

/// Who an entry belongs to.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    strum::Display,
    strum::AsRefStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Scope {
    Project,
    User,
    Builtin,
}

impl Scope {
    /// The paths of those of a harness's `folders` that are in this scope.
    pub fn paths_among(self, folders: &SearchPaths) -> Vec<&'static str> {
        match self {
            Self::User => folders.at_home().collect(),
            Self::Project | Self::Builtin => folders.in_project().collect(),
        }
    }
}

/// A folder that is searched for entries. It may not exist.
#[derive(Debug, Clone)]
pub struct SearchDir {
    pub folder: PathBuf,
    pub kind: Kind,
    /// What its files may be written in. Each file's suffix tells which it is.
    pub formats: &'static [Format],
    pub scope: Scope,
    /// Whether its files are the user's own.
    pub is_trusted: bool,
    pub origin: Origin,
    /// The harnesses that search it, and its place in each one's order. Empty in a whole tree.
    pub ranks: Vec<(HarnessSet, Rank)>,
    /// Its entries' names start with this plugin's.
    pub plugin: Option<Arc<Plugin>>,
    /// For a harness's folder: the home folder, or the project's folder that it lies under.
    pub base: Option<PathBuf>,
    pub(super) folds_case: OnceLock<bool>,
    /// What `sync` wrote under that base. The record is read when a file here first needs it.
    pub(super) record: OnceLock<Option<Arc<BaseRecord>>>,
}

/// Of two entries with one name, the one with the lesser rank takes precedence.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    pub priority: Priority,
    pub order: u32,
}

impl Rank {
    pub fn low(order: u32) -> Self {
        Self {
            priority: Priority::Low,
            order,
        }
    }
}

/// Plugins and older folders have low priority: they never take a name from an entry in the usual
/// folders.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    Normal,
    Low,
}

/// The reason why a folder is searched.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// A harness reads it. This is its path from the base, such as `.claude/skills`.
    Harness(&'static str),
    Plugin,
    /// It is the folder of one skill that a plugin loads.
    PluginSkill,
    /// The caller said what it contains, so it may be one skill itself.
    Named,
    /// It is the project's own `skills`, or a PATH of that name.
    Project,
    /// It is called `skills` or has a skill in it, and nothing more is known.
    Collection,
}

impl SearchDir {
    /// A folder of the project that no harness's definition names.
    pub fn new(folder: &Path, kind: Kind, origin: Origin) -> Self {
        Self {
            folder: native(folder.to_owned()),
            folds_case: OnceLock::new(),
            kind,
            formats: match kind {
                Kind::Skill => &[Format::Markdown],
                Kind::Command => &[Format::Markdown, Format::Toml],
            },
            ranks: Vec::new(),
            record: OnceLock::new(),
            plugin: None,
            scope: Scope::Project,
            is_trusted: false,
            base: None,
            origin,
        }
    }

    /// The folder that some harness calls `relative_dir`, under `base`.
    pub fn of_harness(
        folder: &Path,
        relative_dir: &'static str,
        kind: Kind,
        scope: Scope,
        base: Option<&Path>,
    ) -> Self {
        let reader = Harness::programs()
            .find(|it| kind == Kind::Command && it.command_paths.lists(relative_dir));
        let format = reader.map_or(&Format::Markdown, |it| &it.commands.format);
        Self {
            base: base.map(Path::to_owned),
            formats: slice::from_ref(format),
            scope,
            is_trusted: scope == Scope::User && !is_open_to_all(relative_dir),
            ..Self::new(folder, kind, Origin::Harness(relative_dir))
        }
    }

    /// A bare folder of skills, at `relative_dir` under `base`, that `sync` takes sources from.
    pub fn of_sources(base: &Path, relative_dir: &str, scope: Scope) -> Self {
        Self {
            base: Some(base.to_owned()),
            scope,
            is_trusted: scope == Scope::User,
            ..Self::new(&base.join(relative_dir), Kind::Skill, Origin::Project)
        }
    }

    /// Whether it is the folder of a harness whose commands may have `$@` and its like.
    pub fn has_shell_forms(&self) -> bool {
        self.relative_dir().is_some_and(|dir| {
            Harness::programs().any(|harness| {
                harness.in_commands.syntax == Syntax::ShellLike && harness.command_paths.lists(dir)
            })
        })
    }

    pub fn read_by(&self) -> HarnessSet {
        self.ranks
            .iter()
            .fold(HarnessSet::default(), |all, (set, _)| all.with(*set))
    }

    pub fn rank_in(&self, harness: &Harness) -> Option<Rank> {
        let (_, rank) = self.ranks.iter().find(|(set, _)| set.contains(harness))?;
        Some(*rank)
    }

    /// Where `part` of `plugin` lies. A plugin is someone else's work, so it is never trusted as such.
    pub fn of_plugin(plugin: &Arc<Plugin>, part: &PluginPart) -> Self {
        let dir = match part {
            PluginPart::Skills(folder) => Self::new(folder, Kind::Skill, Origin::Plugin),
            PluginPart::Skill(folder) => Self::new(folder, Kind::Skill, Origin::PluginSkill),
            PluginPart::Commands(folder, format) => Self {
                formats: if *format == Format::Toml {
                    &[Format::Toml]
                } else {
                    &[Format::Markdown]
                },
                ..Self::new(folder, Kind::Command, Origin::Plugin)
            },
            PluginPart::Command { file, .. } | PluginPart::Inline { file, .. } => {
                Self::new(folder_of(file), Kind::Command, Origin::Plugin)
            }
        };
        Self {
            plugin: Some(plugin.clone()),
            ..dir
        }
    }

    /// Whether a `SKILL.md` at its top makes all of it one skill, and is no stray.
    pub fn may_be_one_skill(&self) -> bool {
        matches!(self.origin, Origin::Named | Origin::PluginSkill)
    }

    /// Whether a plugin would load it, rather than merely lie above it.
    pub fn is_part_of_plugin(&self) -> bool {
        matches!(self.origin, Origin::Plugin | Origin::PluginSkill)
    }

    pub fn relative_dir(&self) -> Option<&'static str> {
        match self.origin {
            Origin::Harness(relative_dir) => Some(relative_dir),
            _ => None,
        }
    }

    /// The format of the file `name`, if this folder can have such files.
    pub fn format_of(&self, name: &str) -> Option<Format> {
        let mut formats = self.formats.iter().copied();
        formats.find(|format| strip_suffix_ignoring_case(name, format.suffix()).is_some())
    }

    /// Whether `harness` takes any Markdown file with a description for a skill, `depth` folders down.
    pub fn takes_loose_at(&self, depth: usize, harness: &Harness) -> bool {
        let Some(relative_dir) = self.relative_dir() else {
            return false;
        };
        let here = if depth == 0 {
            Loose::AtTop
        } else {
            Loose::BelowTop
        };
        harness.skill_paths.loose_in(relative_dir) == Some(here)
    }
}
