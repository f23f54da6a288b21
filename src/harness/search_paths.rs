//! Where a harness looks for files.

use std::path::{Path, PathBuf};

use super::definition::Harness;
use crate::document::Kind;
use crate::util::{Environment, absolute};

/// Any project may have a folder of this name, so it says nothing of a harness, and `sync` never writes there.
pub const BARE_SKILLS: &str = "skills";

/// The folders in which a harness looks for one kind of entry, the strongest first.
#[derive(Debug)]
pub struct SearchPaths {
    pub project: &'static [ProjectDir],
    /// The user's folders, which are under the home folder unless absolute. One that starts with
    /// `$NAME` is under that environment variable, and counts only if it is set.
    pub user: &'static [&'static str],
    /// The folders of skills in which any Markdown file with a description is one.
    pub loose: &'static [(&'static str, Loose)],
}

/// A folder such as `.claude/skills`, and the bases under which it counts.
#[derive(Debug)]
pub struct ProjectDir {
    pub path: &'static str,
    pub reach: Reach,
}

/// Which of the folders from the working folder upwards are bases.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    WorkingFolder,
    Root,
    UpToRoot,
    /// As `UpToRoot` in a repository; otherwise every parent.
    UpToRepository,
}

/// Where in a folder of skills a loose Markdown file counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Loose {
    AtTop,
    BelowTop,
}

/// An environment variable that moves some of the user's folders.
#[derive(Debug)]
pub struct Move {
    pub variable: &'static str,
    /// The start of their paths under the home folder.
    pub replaces: &'static str,
    /// What follows the variable's value in its place.
    pub adds: &'static str,
    /// Other folders of the user's that are not read while it is set.
    pub hides: &'static [&'static str],
}

/// An environment variable that turns off the folders whose paths start a certain way.
#[derive(Debug)]
pub struct OffSwitch {
    pub variable: &'static str,
    pub turns_off: &'static [&'static str],
}

impl Harness {
    pub fn search_paths(&self, kind: Kind) -> &SearchPaths {
        match kind {
            Kind::Command => &self.command_paths,
            Kind::Skill => &self.skill_paths,
        }
    }

    /// `path` under the home folder, or wherever one of this harness's variables has moved it.
    pub fn home_path(&self, path: &str, environment: &Environment) -> Option<PathBuf> {
        for moved in self.moves {
            if let Some(below) = path.strip_prefix(moved.replaces)
                && let Some(folder) = environment.path_in(moved.variable)
            {
                return Some(folder.join(moved.adds).join(below));
            }
        }
        Some(environment.home.as_ref()?.join(path))
    }

    /// Where the user's folder `path` is, unless a variable turns it off. A variable alone has a list of folders.
    pub fn user_dirs(&self, path: &str, environment: &Environment) -> Vec<PathBuf> {
        let is_hidden =
            |moved: &Move| moved.hides.contains(&path) && environment.has(moved.variable);
        if self.moves.iter().any(is_hidden) || self.turns_off(path, environment) {
            return Vec::new();
        }
        let Some(by_variable) = path.strip_prefix('$') else {
            return Vec::from_iter(self.home_path(path, environment));
        };
        if let Some((variable, below)) = by_variable.split_once('/') {
            return Vec::from_iter(
                environment
                    .path_in(variable)
                    .map(|folder| folder.join(below)),
            );
        }
        let list = (environment.variable)(by_variable).unwrap_or_default();
        let list = list.to_string_lossy();
        let folders = list.split(',').map(str::trim).filter(|it| !it.is_empty());
        folders
            .map(|folder| absolute(&environment.cwd, Path::new(folder)))
            .collect()
    }

    pub fn turns_off(&self, path: &str, environment: &Environment) -> bool {
        self.off_switches.iter().any(|switch| {
            let is_set = || {
                (environment.variable)(switch.variable)
                    .is_some_and(|value| value == "1" || value == "true")
            };
            switch.turns_off.iter().any(|start| path.starts_with(start)) && is_set()
        })
    }
}

impl SearchPaths {
    pub const NONE: Self = Self::new(&[], &[]);

    pub const fn new(project: &'static [ProjectDir], user: &'static [&'static str]) -> Self {
        Self {
            project,
            user,
            loose: &[],
        }
    }

    pub fn in_project(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.project
            .iter()
            .map(|folder| folder.path)
            .filter(|path| *path != BARE_SKILLS)
    }

    /// The user's folders that are under the home folder, unless a variable moves them.
    pub fn at_home(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.user
            .iter()
            .copied()
            .filter(|path| path.starts_with('.'))
    }

    /// The folders that lie under a project or the home folder.
    pub fn under_any_base(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.in_project().chain(self.at_home())
    }

    pub fn lists(&self, path: &str) -> bool {
        self.user.contains(&path) || self.in_project().any(|own| own == path)
    }

    pub fn loose_in(&self, path: &str) -> Option<Loose> {
        let (_, depth) = self.loose.iter().find(|(folder, _)| *folder == path)?;
        Some(*depth)
    }
}

impl Move {
    pub const fn of(replaces: &'static str, variable: &'static str) -> Self {
        Self {
            variable,
            replaces,
            adds: "",
            hides: &[],
        }
    }
}

pub const fn in_working_folder(path: &'static str) -> ProjectDir {
    ProjectDir {
        path,
        reach: Reach::WorkingFolder,
    }
}

pub const fn in_root(path: &'static str) -> ProjectDir {
    ProjectDir {
        path,
        reach: Reach::Root,
    }
}

pub const fn up_to_root(path: &'static str) -> ProjectDir {
    ProjectDir {
        path,
        reach: Reach::UpToRoot,
    }
}

pub const fn up_to_repository(path: &'static str) -> ProjectDir {
    ProjectDir {
        path,
        reach: Reach::UpToRepository,
    }
}
