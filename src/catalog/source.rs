//! A folder of skills or of commands, as a plain value.

use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::harness::{Format, Harness, Kind, Loose};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    Project,
    User,
    Builtin,
}

impl Scope {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Project => "project",
            Self::User => "user",
            Self::Builtin => "builtin",
        }
    }
}

/// The folder may not exist.
#[derive(Debug, Clone)]
pub struct Source {
    pub folder: PathBuf,
    pub kind: Kind,
    pub format: Format,
    pub scope: Scope,
    /// Whether its files are the user's own.
    pub is_trusted: bool,
    pub origin: Origin,
}

/// Why a folder is taken for a source.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// A harness reads it. This is its path in the harness's row, such as `.claude/skills`.
    Harness(&'static str),
    Plugin,
    /// The caller said what it holds, so it may be one skill itself.
    Named,
    /// It is the project's own `skills`, or a PATH of that name.
    Project,
    /// It is called `skills` or has a skill in it, and nothing more is known.
    Collection,
}

impl Source {
    /// A folder of Markdown that belongs to the project.
    pub fn new(folder: &Path, kind: Kind, origin: Origin) -> Self {
        Self {
            folder: folder.to_owned(),
            kind,
            format: Format::Markdown,
            scope: Scope::Project,
            is_trusted: false,
            origin,
        }
    }

    /// The folder that a harness's row calls `row_path`.
    pub fn of_harness(folder: PathBuf, row_path: &'static str, kind: Kind, scope: Scope) -> Self {
        Self {
            folder,
            kind,
            format: Format::of_folder(row_path),
            scope,
            is_trusted: scope == Scope::User,
            origin: Origin::Harness(row_path),
        }
    }

    pub fn row_path(&self) -> Option<&'static str> {
        match self.origin {
            Origin::Harness(row_path) => Some(row_path),
            _ => None,
        }
    }

    /// The project folder that holds this harness folder.
    pub fn base(&self) -> Option<&Path> {
        let depth = Path::new(self.row_path()?).components().count();
        self.folder.ancestors().nth(depth)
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
