//! What is installed: the harnesses' folders, then plugins, then the paths of `--from`.

use std::collections::{BTreeSet, HashSet};
use std::io::ErrorKind;
use std::mem;
use std::path::Path;
use std::sync::Arc;

use super::classify::{Class, DirContext};
use super::file::{Content, FindError, FoundBy, FoundFile};
use super::location::Location;
use super::near_miss;
use super::search_dir::{Origin, Priority, Rank, Scope, SearchDir};
use super::tree::{Start, TreeFinds};
use super::walk::{Finds, Folder, Walk, WalkMode};
use crate::catalog::Fingerprint;
use crate::document::Kind;
use crate::harness::plugin::{PluginPart, PluginProblem};
use crate::harness::{DEFAULT, Harness, HarnessSet, Quirk};
use crate::util::parallel::append;
use crate::util::{folder_of, leads_down};

/// The outcome of a walk of what is installed.
#[derive(Default)]
pub struct Installed {
    pub files: Vec<FoundFile>,
    /// The folders that were searched, whether or not they exist.
    pub dirs: Vec<Arc<SearchDir>>,
    ranked: u32,
}

impl Walk<'_> {
    pub fn installed(&self) -> Installed {
        let workspace = self.workspace;
        let mut installed = Installed::default();
        let takes_plugins = self.wanted_command().is_none()
            && !workspace.options.no_plugins
            && !workspace.is_narrowed();
        // A plugin may lie among the skills, and have commands.
        let kinds = if takes_plugins {
            Kind::BOTH
        } else {
            self.kinds
        };
        let dirs = self.harness_dirs(kinds, &mut installed);
        if self.wanted_command().is_some() {
            return self.first_with_a_file(dirs, installed);
        }
        let mut finds = self.search(dirs, &mut installed);
        self.add_sources(&mut installed);
        finds
            .plugins
            .sort_by(|(_, a), (_, b)| a.folder.cmp(&b.folder));
        if takes_plugins {
            for owner in Harness::programs().filter(|_| !workspace.options.no_user) {
                let readers = self.harnesses.loading_plugins_of(owner);
                if !readers.is_empty() {
                    finds.add_plugins(readers, |loaded| {
                        (owner.plugins.add_installed)(&self.places(owner), loaded)
                    });
                }
            }
            self.add_plugins(finds, &mut installed);
        }
        let has_builtins = self
            .harnesses
            .filter(|it| it.commands.builtins && !workspace.is_narrowed());
        if !has_builtins.is_empty() {
            self.add(builtin(has_builtins), has_builtins, &mut installed.files);
        }
        for path in &workspace.options.from {
            self.add_shipped(path, &mut installed);
        }
        installed
    }

    fn first_with_a_file(&self, dirs: Vec<SearchDir>, mut installed: Installed) -> Installed {
        for dir in dirs {
            self.search(vec![dir], &mut installed);
            if !installed.files.is_empty() {
                break;
            }
        }
        installed
    }

    /// The folders that the harnesses search. A folder that several of them search appears once.
    fn harness_dirs(&self, kinds: &[Kind], installed: &mut Installed) -> Vec<SearchDir> {
        let mut dirs: Vec<SearchDir> = Vec::new();
        for harness in self.harnesses.iter() {
            for &kind in kinds {
                for (dir, priority) in self.workspace.search_dirs(harness, kind) {
                    let is_same = |it: &SearchDir| {
                        it.folder.as_os_str() == dir.folder.as_os_str()
                            && it.origin == dir.origin
                            && it.kind == kind
                    };
                    let known = match dirs.iter().position(is_same) {
                        Some(place) => &mut dirs[place],
                        None => dirs.push_mut(dir),
                    };
                    known
                        .ranks
                        .push((HarnessSet::one(harness), installed.next_rank(priority)));
                }
            }
        }
        dirs
    }

    /// Searches the folders of `[sync] from`. Our own view hides what `sync` wrote, so it would
    /// otherwise miss the skills that come from there.
    fn add_sources(&self, installed: &mut Installed) {
        if !self.harnesses.contains(&DEFAULT) || !self.kinds.contains(&Kind::Skill) {
            return;
        }
        let mut dirs = match &self.mode {
            WalkMode::Sync { source_dirs, .. } => source_dirs.clone(),
            _ => recorded_source_dirs(&installed.dirs),
        };
        for dir in &mut dirs {
            dir.ranks = vec![(
                HarnessSet::one(&DEFAULT),
                installed.next_rank(Priority::Normal),
            )];
        }
        self.search(dirs, installed);
    }

    fn search(&self, dirs: Vec<SearchDir>, installed: &mut Installed) -> Finds<'static> {
        let mut finds = Finds::default();
        for dir in dirs.into_iter().map(Arc::new) {
            self.start_in(&dir, &mut finds);
            if self.kinds.contains(&dir.kind) {
                installed.dirs.push(dir);
            }
        }
        self.run(&mut finds);
        append(&mut installed.files, mem::take(&mut finds.files));
        finds
    }

    fn start_in(&self, dir: &Arc<SearchDir>, finds: &mut Finds) {
        let context = DirContext::top_of(dir.clone());
        let mut add = |file| self.add(file, dir.read_by(), &mut finds.files);
        if dir.kind == Kind::Skill && dir.relative_dir().is_some() {
            near_miss::beside(dir).into_iter().for_each(&mut add);
        }
        match dir.folder.metadata() {
            Ok(metadata) if metadata.is_dir() => {}
            Ok(_) => return near_miss::in_place_of(dir).into_iter().for_each(add),
            Err(error) if self.wanted_command().is_none() && dir.folder.is_symlink() => {
                let error = FindError::Dangling(error.to_string());
                return add(FoundFile::unusable(
                    Location::at(dir.folder.clone()),
                    &context,
                    error,
                ));
            }
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                return;
            }
            // Behind a home folder that we may not enter, there is no sign that the folder exists.
            Err(_) if !folder_of(&dir.folder).exists() => return,
            // The walk meets the same error, and reports it.
            Err(_) => {}
        }
        let mut folder = Folder::new(Location::at(dir.folder.clone()), context, dir.read_by());
        if !folder.location.is_real() && dir.folder.is_symlink() {
            folder.context.quirks |= Quirk::LinkedFolder;
        }
        let is_in_project = dir.scope == Scope::Project && !self.workspace.is_narrowed();
        if is_in_project
            && dir
                .base
                .as_ref()
                .is_some_and(|base| *base != self.workspace.start)
        {
            folder.context.quirks |= Quirk::AboveWorkingFolder;
        }
        finds.folders.push(folder);
    }

    fn add_plugins(&self, mut finds: Finds, installed: &mut Installed) {
        // Among plugins of one name, as among folders, the project's comes first.
        finds
            .plugins
            .sort_by_key(|(_, plugin)| !plugin.is_for_project);
        let mut dirs = Vec::new();
        for (readers, plugin) in finds
            .plugins
            .iter()
            .filter(|(_, plugin)| !plugin.is_dropped)
        {
            for part in &plugin.parts {
                let dir = SearchDir {
                    scope: if plugin.is_for_project {
                        Scope::Project
                    } else {
                        Scope::User
                    },
                    ranks: vec![(*readers, installed.next_rank(Priority::Low))],
                    ..SearchDir::of_plugin(plugin, part)
                };
                if let Some(command) = listed_command(part, &dir) {
                    self.add(command, *readers, &mut installed.files);
                }
                // A plugin's commands may have skills among them.
                else if self.kinds.contains(&dir.kind) || dir.kind == Kind::Command {
                    dirs.push(dir);
                }
            }
        }
        self.search(dirs, installed);
        for (readers, problem) in &finds.problems {
            let mut file = self.unusable_manifest(problem);
            Arc::make_mut(&mut file.dir).ranks =
                vec![(*readers, installed.next_rank(Priority::Low))];
            self.add(file, *readers, &mut installed.files);
        }
    }

    /// Adds the files that `path` ships, which are those that `validate` checks there. Of two with
    /// one name, the shallower takes precedence.
    fn add_shipped(&self, path: &Path, installed: &mut Installed) {
        let start = Start {
            path: path.to_owned(),
            kind: None,
        };
        let TreeFinds {
            mut files,
            manifests,
            manifest_paths,
        } = self.tree(&[start], &|_, _| false);
        for plugin in &manifests.plugins {
            for part in &plugin.parts {
                if matches!(part, PluginPart::Inline { file, .. } if manifest_paths.contains(file))
                    && let Some(command) = listed_command(part, &SearchDir::of_plugin(plugin, part))
                {
                    self.add(command, self.harnesses, &mut files);
                }
            }
        }
        for problem in &manifests.problems {
            self.add(self.unusable_manifest(problem), self.harnesses, &mut files);
        }
        files.sort_by_cached_key(|file| (file.path().components().count(), file.path().to_owned()));
        for file in &mut files {
            file.found_by = FoundBy::Tree(installed.next_rank(Priority::Low));
        }
        append(&mut installed.files, files);
    }

    /// A record or manifest that cannot be used is reported like a skipped file, of whichever kind is listed.
    fn unusable_manifest(&self, problem: &PluginProblem) -> FoundFile {
        let workspace = self.workspace;
        let kind = self.kinds.last().copied().unwrap_or(Kind::Skill);
        let is_in_project = problem.file.starts_with(&workspace.real_root)
            && !workspace.is_home(&workspace.real_root);
        let dir = SearchDir {
            scope: if is_in_project {
                Scope::Project
            } else {
                Scope::User
            },
            ..SearchDir::new(folder_of(&problem.file), kind, Origin::Plugin)
        };
        let error = FindError::Plugin(problem.cause.clone());
        let file = FoundFile::unusable(
            Location::nominal(problem.file.clone()),
            &DirContext::top_of(Arc::new(dir)),
            error,
        );
        FoundFile {
            given_name: Some(problem.name.as_str().into()),
            ..file
        }
    }
}

impl Installed {
    fn next_rank(&mut self, priority: Priority) -> Rank {
        self.ranked += 1;
        Rank {
            priority,
            order: self.ranked,
        }
    }
}

fn recorded_source_dirs(searched: &[Arc<SearchDir>]) -> Vec<SearchDir> {
    let mut dirs: Vec<SearchDir> = Vec::new();
    let mut bases = HashSet::new();
    for dir in searched {
        let (Some(base), Some(Some(read))) = (&dir.base, dir.record.get()) else {
            continue;
        };
        if !bases.insert(base) {
            continue;
        }
        let skills = read
            .record
            .outputs
            .values()
            .filter(|it| !matches!(it.content, Fingerprint::Converted(_)));
        let folders: BTreeSet<&str> = skills
            .filter_map(|recorded| {
                Some(
                    recorded
                        .source
                        .strip_suffix("/SKILL.md")?
                        .rsplit_once('/')?
                        .0,
                )
            })
            .collect();
        for folder in folders.into_iter().filter(|it| leads_down(it)) {
            let is_covered = |other: &SearchDir| base.join(folder).starts_with(&other.folder);
            if !searched.iter().any(|it| is_covered(it)) && !dirs.iter().any(is_covered) {
                dirs.push(SearchDir::of_sources(base, folder, dir.scope));
            }
        }
    }
    dirs
}

/// The command that `part` is, if it is a single one.
fn listed_command(part: &PluginPart, dir: &SearchDir) -> Option<FoundFile> {
    let (name, file, content) = match part {
        PluginPart::Command { name, file } => (name, file, Content::look_at(file)),
        PluginPart::Inline { name, file, text } => {
            (name, file, Content::Inline(text.as_str().into()))
        }
        PluginPart::Skills(_) | PluginPart::Skill(_) | PluginPart::Commands(..) => return None,
    };
    let context = DirContext::top_of(Arc::new(dir.clone()));
    Some(FoundFile::listed(
        name,
        Location::at(file.clone()),
        &context,
        content,
    ))
}

fn builtin(harnesses: HarnessSet) -> FoundFile {
    let last = Rank {
        priority: Priority::Normal,
        order: u32::MAX,
    };
    let dir = SearchDir {
        scope: Scope::Builtin,
        is_trusted: true,
        ranks: vec![(harnesses, last)],
        ..SearchDir::new(Path::new("<builtin>"), Kind::Command, Origin::Named)
    };
    let location = Location::nominal(dir.folder.join("new-skill.md"));
    let content = Content::Inline(include_str!("new-skill.md").into());
    FoundFile::new(
        location,
        Class::Command,
        &DirContext::top_of(Arc::new(dir)),
        content,
    )
}
