//! Which folders a harness searches, going by its definition and by the environment.

use std::path::Path;

use super::search_dir::{Origin, Priority, Scope, SearchDir};
use super::workspace::Workspace;
use crate::document::Kind;
use crate::harness::{Harness, Precedence, ProjectDir, Reach, SearchPaths};
use crate::util::resolve;

impl Workspace {
    /// The folders in which `harness` looks for this `kind` of entry, in order of precedence.
    pub fn search_dirs(&self, harness: &Harness, kind: Kind) -> Vec<(SearchDir, Priority)> {
        let named = self.named_folders(kind).iter();
        let named = named.map(|folder| SearchDir::new(folder, kind, Origin::Named));
        let usual = named.chain(self.dirs_among(harness, harness.search_paths(kind), kind));
        let mut dirs = Vec::from_iter(usual.map(|dir| (dir, Priority::Normal)));
        if kind == Kind::Command {
            let later = self.dirs_among(harness, &harness.low_priority_command_paths, kind);
            dirs.extend(later.into_iter().map(|dir| (dir, Priority::Low)));
        }
        dirs
    }

    fn dirs_among(&self, harness: &Harness, paths: &SearchPaths, kind: Kind) -> Vec<SearchDir> {
        let mut dirs = Vec::new();
        let under = |base: &Path, folder: &ProjectDir| {
            let is_on = !harness.turns_off(folder.path, &self.environment);
            is_on.then(|| {
                SearchDir::of_harness(
                    &base.join(folder.path),
                    folder.path,
                    kind,
                    Scope::Project,
                    Some(base),
                )
            })
        };
        for base in &self.options.bases {
            if self.is_home(&resolve(base)) {
                dirs.extend(self.user_dirs(harness, paths, kind));
            } else {
                dirs.extend(
                    paths
                        .project
                        .iter()
                        .filter_map(|folder| under(base, folder)),
                );
            }
        }
        if self.is_narrowed() {
            return dirs;
        }
        for base in self.start.ancestors() {
            if !self.is_home(&self.under_real_root(base)) {
                let reached = paths
                    .project
                    .iter()
                    .filter(|it| self.reaches(it.reach, base));
                dirs.extend(reached.filter_map(|folder| under(base, folder)));
            }
        }
        let place = match harness.precedence {
            Precedence::ProjectFirst => dirs.len(),
            Precedence::UserFirst => 0,
        };
        dirs.splice(place..place, self.user_dirs(harness, paths, kind));
        dirs
    }

    fn reaches(&self, reach: Reach, base: &Path) -> bool {
        match reach {
            Reach::WorkingFolder => base == self.start,
            Reach::Root => base == self.root,
            Reach::UpToRoot => base.starts_with(&self.root),
            Reach::UpToRepository => {
                let has_root = || self.options.root.is_some() || self.root.join(".git").exists();
                base.starts_with(&self.root) || !has_root()
            }
        }
    }

    pub(super) fn user_dirs(
        &self,
        harness: &Harness,
        paths: &SearchPaths,
        kind: Kind,
    ) -> Vec<SearchDir> {
        let mut dirs = Vec::new();
        let home = self.environment.home.as_deref();
        for &path in paths.user.iter().filter(|_| !self.options.no_user) {
            for folder in harness.user_dirs(path, &self.environment) {
                dirs.push(SearchDir::of_harness(
                    &folder,
                    path,
                    kind,
                    Scope::User,
                    home,
                ));
            }
        }
        dirs
    }
}
