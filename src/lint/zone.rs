//! What a folder is for, going by its name and its surroundings. That decides what its files are.

use std::path::Path;
use std::sync::Arc;

use crate::files::{folder_of, name_of};
use crate::harness::{Kind, OURS};

#[derive(Debug, Clone, Default)]
pub enum Zone {
    #[default]
    Open,
    /// In or below a folder of skills, and not inside a skill.
    Skills(Shelf),
    Commands(Shelf),
    InsideSkill,
}

/// A folder of skills or of commands: the place within which a name must be unique.
#[derive(Debug, Clone)]
pub struct Shelf {
    pub path: Arc<Path>,
    pub owner: Owner,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    /// It is one of the folders that discovery searches.
    Harness,
    Plugin,
    /// The caller said what it holds, or it is the project's own `skills`.
    Project,
    /// It only has the name.
    Unknown,
}

impl Shelf {
    pub fn new(path: &Path, owner: Owner) -> Self {
        Self {
            path: path.into(),
            owner,
        }
    }
}

impl Zone {
    pub fn holding(kind: Kind, shelf: Shelf) -> Self {
        if kind == Kind::Skill {
            Self::Skills(shelf)
        } else {
            Self::Commands(shelf)
        }
    }

    /// Whether this is one of the folders that discovery reads, where git's rules play no part.
    pub fn is_searched(&self) -> bool {
        matches!(self, Self::Skills(shelf) | Self::Commands(shelf) if shelf.owner == Owner::Harness)
    }

    /// The zone of `folder`, as a walk from the project's `root` would find it.
    pub fn of(folder: &Path, root: &Path) -> Self {
        let folders: Vec<&Path> = folder.ancestors().collect();
        folders.into_iter().rev().fold(Self::Open, |zone, folder| {
            let is_above_project = folder != root && root.starts_with(folder);
            let zone = zone
                .holding_files(|name| folder_of(folder).join(name).exists())
                .below(folder, &name_of(folder), root);
            match zone {
                Self::Skills(Shelf {
                    owner: Owner::Unknown,
                    ..
                })
                | Self::InsideSkill
                    if is_above_project =>
                {
                    Self::Open
                }
                zone => zone,
            }
        })
    }

    /// What this zone becomes for the sub-folders of a folder that `has` certain entries.
    pub fn holding_files(&self, has: impl Fn(&str) -> bool) -> Self {
        match self {
            Self::Commands(_) => self.clone(),
            _ if has(".git") || has(".claude-plugin") => Self::Open,
            _ if has("SKILL.md") => Self::InsideSkill,
            _ => self.clone(),
        }
    }

    /// The zone of the sub-folder at `path`, which is called `name`.
    pub fn below(&self, path: &Path, name: &str, root: &Path) -> Self {
        if !matches!(name, "skills" | "commands" | "prompts") {
            // Discovery passes over dot-folders, so what is in them claims no name on the shelf.
            return if name.starts_with('.') {
                Self::Open
            } else {
                self.clone()
            };
        }
        let is_known = |kind| {
            OURS.folders(kind)
                .all()
                .any(|folder| path.ends_with(folder))
        };
        let in_plugin = || folder_of(path).join(".claude-plugin").exists();
        match (self, name) {
            (Self::Commands(_), _) => self.clone(),
            _ if is_known(Kind::Skill) => Self::Skills(Shelf::new(path, Owner::Harness)),
            _ if is_known(Kind::Command) => Self::Commands(Shelf::new(path, Owner::Harness)),
            (_, "commands") if in_plugin() => Self::Commands(Shelf::new(path, Owner::Plugin)),
            (_, "skills") if in_plugin() => Self::Skills(Shelf::new(path, Owner::Plugin)),
            (Self::Open | Self::InsideSkill, "skills") => Self::Skills(Shelf::new(
                path,
                if folder_of(path) == root {
                    Owner::Project
                } else {
                    Owner::Unknown
                },
            )),
            _ => self.clone(),
        }
    }
}
