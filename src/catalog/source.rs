//! A folder of skills or of commands, as a plain value.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;

use crate::document::Format;
use crate::harness::{Folders, Harness, Kind, Loose, formats_in};
use crate::plugins::{Part, Plugin};
use crate::util::{folder_of, strip_suffix_ignoring_case};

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
    pub fn paths_among(self, folders: &Folders) -> Vec<&'static str> {
        match self {
            Self::User => folders.at_home().collect(),
            Self::Project | Self::Builtin => folders.in_project().collect(),
        }
    }
}

/// The folder may not exist.
#[derive(Debug, Clone)]
pub struct Source {
    pub folder: PathBuf,
    pub kind: Kind,
    /// What its files may be written in. Each file's suffix tells which it is.
    pub formats: &'static [Format],
    pub scope: Scope,
    /// Whether its files are the user's own.
    pub is_trusted: bool,
    pub origin: Origin,
    pub tier: Tier,
    /// Its entries' names start with this plugin's.
    pub plugin: Option<Arc<Plugin>>,
    /// For a harness's folder, the one that its path in the row counts from.
    pub base: Option<PathBuf>,
}

/// A name that the standard folders resolve, as a command or as a skill, is never a later source's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    Standard,
    Later,
}

/// Why a folder is taken for a source.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// A harness reads it. This is its path in the harness's row, such as `.claude/skills`.
    Harness(&'static str),
    Plugin,
    /// It is the folder of one skill that a plugin loads.
    PluginSkill,
    /// The caller said what it holds, so it may be one skill itself.
    Named,
    /// It is the project's own `skills`, or a PATH of that name.
    Project,
    /// It is called `skills` or has a skill in it, and nothing more is known.
    Collection,
}

impl Source {
    /// A folder that belongs to the project, and that no harness's row describes.
    pub fn new(folder: &Path, kind: Kind, origin: Origin) -> Self {
        Self {
            folder: folder.to_owned(),
            kind,
            formats: match kind {
                Kind::Skill => &[Format::Markdown],
                Kind::Command => &[Format::Markdown, Format::Toml],
            },
            tier: Tier::Standard,
            plugin: None,
            scope: Scope::Project,
            is_trusted: false,
            base: None,
            origin,
        }
    }

    /// The folder that a harness's row calls `row_path`.
    pub fn of_harness(folder: PathBuf, row_path: &'static str, kind: Kind, scope: Scope) -> Self {
        let depth = Path::new(row_path).components().count();
        Self {
            base: folder.ancestors().nth(depth).map(Path::to_owned),
            folder,
            kind,
            formats: formats_in(row_path),
            tier: Tier::Standard,
            plugin: None,
            scope,
            is_trusted: scope == Scope::User,
            origin: Origin::Harness(row_path),
        }
    }

    /// Where `part` of `plugin` lies. A plugin is someone else's work, so it is never trusted as such.
    pub fn of_plugin(plugin: &Arc<Plugin>, part: &Part) -> Self {
        let source = match part {
            Part::Skills(folder) => Self::new(folder, Kind::Skill, Origin::Plugin),
            Part::Skill(folder) => Self::new(folder, Kind::Skill, Origin::PluginSkill),
            Part::Commands(folder, format) => Self {
                formats: if *format == Format::Toml {
                    &[Format::Toml]
                } else {
                    &[Format::Markdown]
                },
                ..Self::new(folder, Kind::Command, Origin::Plugin)
            },
            Part::Command { file, .. } | Part::Inline { file, .. } => {
                Self::new(folder_of(file), Kind::Command, Origin::Plugin)
            }
        };
        Self {
            tier: Tier::Later,
            plugin: Some(plugin.clone()),
            ..source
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

    pub fn row_path(&self) -> Option<&'static str> {
        match self.origin {
            Origin::Harness(row_path) => Some(row_path),
            _ => None,
        }
    }

    /// The format of the file `name`, if it is one that this source holds.
    pub fn format_of(&self, name: &str) -> Option<Format> {
        let mut formats = self.formats.iter().copied();
        formats.find(|format| strip_suffix_ignoring_case(name, format.suffix()).is_some())
    }

    /// Whether `harness` takes any Markdown file with a description for a skill, `depth` folders down.
    pub fn takes_loose_at(&self, depth: usize, harness: &Harness) -> bool {
        let Some(row_path) = self.row_path() else {
            return false;
        };
        let here = if depth == 0 {
            Loose::AtTop
        } else {
            Loose::BelowTop
        };
        harness.skill_folders.loose_in(row_path) == Some(here)
    }
}
