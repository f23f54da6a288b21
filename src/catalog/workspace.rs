//! Where a run stands, and which folders that makes it search.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::Trust;
use crate::error::{Error, Result};
use crate::files::{absolute, relative, repository_of, resolve, slashed};
use crate::harness::{Harness, Kind, Loose, Precedence, Reach};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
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

/// What the caller's options and environment say.
#[derive(Debug, Clone, Default)]
pub struct Choices {
    pub cwd: PathBuf,
    pub home: Option<PathBuf>,
    pub root: Option<PathBuf>,
    pub bases: Vec<PathBuf>,
    pub skills_dirs: Vec<PathBuf>,
    pub commands_dirs: Vec<PathBuf>,
    pub no_user: bool,
    pub trust_all: bool,
    pub trusted_folders: Vec<PathBuf>,
    /// The values of the variables that harness rows name, where they are set.
    pub variables: HashMap<&'static str, PathBuf>,
}

#[derive(Debug, Clone)]
pub struct Workspace {
    pub harness: &'static Harness,
    pub root: PathBuf,
    pub real_root: PathBuf,
    pub trust: Trust,
    /// With every path made absolute.
    pub choices: Choices,
    real_home: Option<PathBuf>,
    /// The working folder, or the root if that does not hold it.
    start: PathBuf,
}

/// A folder of skills or of commands. It may not exist.
#[derive(Debug, Clone)]
pub struct Place {
    pub path: PathBuf,
    pub kind: Kind,
    pub scope: Scope,
    pub loose: Option<Loose>,
    /// Named by the caller, so that it may be one skill itself.
    pub given: bool,
    pub above_working_folder: bool,
}

impl Place {
    /// A folder of skills that is not one of a workspace's own.
    pub fn of_skills(path: &Path, loose: Option<Loose>) -> Self {
        let (kind, scope) = (Kind::Skill, Scope::Project);
        Self {
            path: path.to_owned(),
            kind,
            scope,
            loose,
            given: false,
            above_working_folder: false,
        }
    }
}

impl Workspace {
    pub fn new(mut choices: Choices, harness: &'static Harness) -> Result<Self> {
        let Choices {
            cwd,
            home,
            root,
            bases,
            skills_dirs,
            commands_dirs,
            ..
        } = &mut choices;
        let mut given = Vec::new();
        for folder in root
            .iter_mut()
            .chain(bases)
            .chain(skills_dirs)
            .chain(commands_dirs)
        {
            *folder = absolute(cwd, folder);
            if !folder
                .metadata()
                .map_err(Error::io("use the folder", &*folder))?
                .is_dir()
            {
                let problem = format!("{} is not a folder", folder.display());
                return Err(Error::usage(problem, "name the folder that holds it"));
            }
            given.push(resolve(folder));
        }
        *home = home.as_deref().map(|home| absolute(cwd, home));

        // The working folder comes from the system with its links resolved, and so do its parents.
        let found = repository_of(cwd).unwrap_or(cwd);
        let real_root = root.as_deref().map_or_else(|| found.to_owned(), resolve);
        let root = root.clone().unwrap_or_else(|| found.to_owned());
        let start = cwd
            .strip_prefix(&real_root)
            .map_or_else(|_| root.clone(), |below| absolute(&root, below));
        given.push(real_root.clone());
        let real_home = home.as_deref().map(resolve);
        let trust = Trust::new(choices.trust_all, &choices.trusted_folders, given);
        Ok(Self {
            harness,
            root,
            real_root,
            trust,
            choices,
            real_home,
            start,
        })
    }

    /// The same place, as another harness sees it.
    pub fn under(&self, harness: &'static Harness) -> Self {
        Self {
            harness,
            ..self.clone()
        }
    }

    pub fn cwd(&self) -> &Path {
        &self.choices.cwd
    }

    /// `path` in brief, for a person: from the working folder if it is in the project, else from `~`.
    pub fn show(&self, path: &Path) -> String {
        let at_home = self
            .choices
            .home
            .as_ref()
            .and_then(|home| path.strip_prefix(home).ok());
        match (path.strip_prefix(&self.root), at_home) {
            (Ok(below), _) if !self.is_home(&self.real_root) => {
                relative(self.cwd(), &self.real_root.join(below))
            }
            (_, Some(below)) => format!("~/{}", slashed(below)),
            _ => slashed(path),
        }
    }

    pub fn has_builtins(&self) -> bool {
        self.harness.commands.builtins && !self.is_narrowed()
    }

    /// Whether the caller named the only folders to search.
    pub fn is_narrowed(&self) -> bool {
        let Choices {
            bases,
            skills_dirs,
            commands_dirs,
            ..
        } = &self.choices;
        !(bases.is_empty() && skills_dirs.is_empty() && commands_dirs.is_empty())
    }

    /// The folders to search, in order of precedence.
    pub fn places(&self, kind: Kind) -> Vec<Place> {
        let given = if kind == Kind::Skill {
            &self.choices.skills_dirs
        } else {
            &self.choices.commands_dirs
        };
        let given = given.iter().map(|path| Place {
            given: true,
            ..self.place(path.clone(), kind, Scope::Project, "")
        });
        let mut places: Vec<Place> = given.collect();
        for base in &self.choices.bases {
            if self.is_home(&resolve(base)) {
                places.extend(self.user_places(kind));
            } else {
                places.extend(self.project_places(base, kind, |_| true));
            }
        }
        if self.is_narrowed() {
            return places;
        }
        let in_repository = || self.root.join(".git").exists() || self.choices.root.is_some();
        for base in self.start.ancestors() {
            let below_root = base.strip_prefix(&self.root).ok();
            let real =
                below_root.map_or_else(|| base.to_owned(), |below| self.real_root.join(below));
            let reaches = |reach| match reach {
                Reach::WorkingFolder => base == self.start,
                Reach::Root => base == self.root,
                Reach::UpToRoot => below_root.is_some(),
                Reach::UpToRepository => below_root.is_some() || !in_repository(),
            };
            if !self.is_home(&real) {
                let above_working_folder = base != self.start;
                places.extend(self.project_places(base, kind, reaches).map(|p| Place {
                    above_working_folder,
                    ..p
                }));
            }
        }
        let at = if self.harness.precedence == Precedence::UserFirst {
            0
        } else {
            places.len()
        };
        places.splice(at..at, self.user_places(kind));
        places
    }

    pub fn is_home(&self, real: &Path) -> bool {
        self.real_home.as_deref() == Some(real)
    }

    fn project_places(
        &self,
        base: &Path,
        kind: Kind,
        reaches: impl Fn(Reach) -> bool,
    ) -> impl Iterator<Item = Place> {
        let folders = self.harness.folders(kind).project.iter();
        folders
            .filter(move |(folder, reach)| reaches(*reach) && self.is_on(folder))
            .map(move |(folder, _)| self.place(base.join(folder), kind, Scope::Project, folder))
    }

    fn user_places(&self, kind: Kind) -> impl Iterator<Item = Place> {
        let folders = self.harness.folders(kind).user.iter();
        folders
            .filter(|folder| !self.choices.no_user && self.is_on(folder))
            .filter_map(move |folder| {
                let moved = self.harness.moves.iter().find_map(|(variable, start)| {
                    Some(
                        absolute(self.cwd(), self.choices.variables.get(variable)?)
                            .join(folder.strip_prefix(start)?),
                    )
                });
                let at_home = || {
                    self.choices
                        .home
                        .as_ref()
                        .filter(|_| !folder.starts_with('$'))
                        .map(|h| h.join(folder))
                };
                Some(self.place(moved.or_else(at_home)?, kind, Scope::User, folder))
            })
    }

    fn is_on(&self, folder: &str) -> bool {
        let is_set = |variable| {
            self.choices
                .variables
                .get(variable)
                .is_some_and(|v| v == "1" || v == "true")
        };
        !self
            .harness
            .switches
            .iter()
            .any(|(variable, start)| folder.starts_with(start) && is_set(variable))
    }

    fn place(&self, path: PathBuf, kind: Kind, scope: Scope, row_folder: &str) -> Place {
        Place {
            path,
            kind,
            scope,
            loose: self.harness.folders(kind).loose_in(row_folder),
            given: false,
            above_working_folder: false,
        }
    }
}
