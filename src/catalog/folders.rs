//! Which folders a workspace searches, going by its harness's row and by the environment.

use std::path::{Path, PathBuf};

use super::source::{Origin, Scope, Source, Tier};
use super::workspace::Workspace;
use crate::harness::{Folders, Harness, Kind, Precedence, Reach};
use crate::util::{absolute, resolve};

impl Workspace {
    /// The folders to search, in order of precedence.
    pub fn sources(&self, kind: Kind) -> Vec<Source> {
        let named = self.named_folders(kind).iter();
        let mut sources: Vec<Source> = named
            .map(|folder| Source::new(folder, kind, Origin::Named))
            .collect();
        sources.extend(self.sources_among(self.harness.folders(kind), kind));
        if kind == Kind::Command {
            for source in self.sources_among(&self.harness.later_command_folders, kind) {
                sources.push(Source {
                    tier: Tier::Later,
                    ..source
                });
            }
        }
        sources
    }

    fn sources_among(&self, folders: &Folders, kind: Kind) -> Vec<Source> {
        if self.is_narrowed() {
            return self.sources_in_named_bases(folders, kind);
        }
        let project = self.project_sources(folders, kind);
        let user = self.user_sources(self.harness, folders, kind);
        match self.harness.precedence {
            Precedence::ProjectFirst => project.into_iter().chain(user).collect(),
            Precedence::UserFirst => user.into_iter().chain(project).collect(),
        }
    }

    fn sources_in_named_bases(&self, folders: &Folders, kind: Kind) -> Vec<Source> {
        let mut sources = Vec::new();
        for base in &self.config.bases {
            if self.is_home(&resolve(base)) {
                sources.extend(self.user_sources(self.harness, folders, kind));
                continue;
            }
            for path in folders.in_project() {
                if !self.is_switched_off(self.harness, path) {
                    sources.push(Source::of_harness(
                        base.join(path),
                        path,
                        kind,
                        Scope::Project,
                    ));
                }
            }
        }
        sources
    }

    fn project_sources(&self, folders: &Folders, kind: Kind) -> Vec<Source> {
        let mut sources = Vec::new();
        for base in self.start.ancestors() {
            if self.is_home(&self.under_real_root(base)) {
                continue;
            }
            for folder in folders.project {
                if self.reaches(folder.reach, base)
                    && !self.is_switched_off(self.harness, folder.path)
                {
                    sources.push(Source::of_harness(
                        base.join(folder.path),
                        folder.path,
                        kind,
                        Scope::Project,
                    ));
                }
            }
        }
        sources
    }

    fn reaches(&self, reach: Reach, base: &Path) -> bool {
        match reach {
            Reach::WorkingFolder => base == self.start,
            Reach::Root => base == self.root,
            Reach::UpToRoot => base.starts_with(&self.root),
            Reach::UpToRepository => {
                let has_root = self.config.root.is_some() || self.root.join(".git").exists();
                base.starts_with(&self.root) || !has_root
            }
        }
    }

    pub fn user_sources(&self, harness: &Harness, folders: &Folders, kind: Kind) -> Vec<Source> {
        let mut sources = Vec::new();
        for &path in folders.user {
            let mut moves = harness.moves.iter();
            let is_hidden = moves.any(|moved| {
                moved.hides.contains(&path) && self.config.environment.has(moved.variable)
            });
            if self.config.no_user || is_hidden || self.is_switched_off(harness, path) {
                continue;
            }
            for folder in self.user_folders(harness, path) {
                sources.push(Source::of_harness(folder, path, kind, Scope::User));
            }
        }
        sources
    }

    /// Where the user's folder that a row calls `path` is. A variable alone holds a list of folders.
    fn user_folders(&self, harness: &Harness, path: &str) -> Vec<PathBuf> {
        let Some(by_variable) = path.strip_prefix('$') else {
            return Vec::from_iter(self.home_path(harness, path));
        };
        if let Some((variable, below)) = by_variable.split_once('/') {
            return Vec::from_iter(
                self.variable_path(variable)
                    .map(|folder| folder.join(below)),
            );
        }
        let Some(list) = (self.config.environment.variable)(by_variable) else {
            return Vec::new();
        };
        let list = list.to_string_lossy();
        let folders = list
            .split(',')
            .map(str::trim)
            .filter(|folder| !folder.is_empty());
        folders
            .map(|folder| absolute(self.cwd(), Path::new(folder)))
            .collect()
    }

    /// `path` under the home folder, or wherever one of the harness's variables has moved it.
    pub fn home_path(&self, harness: &Harness, path: &str) -> Option<PathBuf> {
        for moved in harness.moves {
            if let Some(below) = path.strip_prefix(moved.replaces)
                && let Some(folder) = self.variable_path(moved.variable)
            {
                return Some(folder.join(moved.adds).join(below));
            }
        }
        Some(self.config.environment.home.as_ref()?.join(path))
    }

    pub fn variable_path(&self, variable: &str) -> Option<PathBuf> {
        self.config.environment.path_in(variable)
    }

    fn is_switched_off(&self, harness: &Harness, path: &str) -> bool {
        harness.switches.iter().any(|switch| {
            let value = (self.config.environment.variable)(switch.variable);
            path.starts_with(switch.turns_off)
                && value.is_some_and(|value| value == "1" || value == "true")
        })
    }
}
