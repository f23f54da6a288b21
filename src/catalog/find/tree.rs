//! Walks a whole tree, and finds every file that is or was meant as an entry, loaded or not.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::classify::{Class, DirContext, is_never_entered};
use super::file::{Content, FoundBy, FoundFile};
use super::in_tree::{Exclude, Tree, TreeContext, listed_command};
use super::location::Location;
use super::manifests::{ManifestContents, folder_described_by};
use super::near_miss;
use super::recognize::{KnownContexts, Recognizer};
use super::search_dir::{Origin, Rank, SearchDir};
use super::walk::{Finds, Folder, Walk};
use crate::document::{Kind, SKILL_FILE, is_skill_file};
use crate::harness::plugin::{Unshipped, ships, why_unshipped};
use crate::harness::{ALL, DEFAULT, Quirk};
use crate::util::git::{is_linked_worktree, repository_of};
use crate::util::{folder_of, name_of};

/// An absolute PATH, and what the caller said that it contains.
pub struct Start {
    pub path: PathBuf,
    pub kind: Option<Kind>,
}

/// The outcome of a walk of a whole tree.
pub struct TreeFinds {
    pub files: Vec<FoundFile>,
    /// The manifests and marketplaces that the walk came to.
    pub manifest_paths: BTreeSet<PathBuf>,
    /// What they declare, and the problems in them.
    pub manifests: ManifestContents,
}

impl Walk<'_> {
    pub fn tree(&self, starts: &[Start], exclude: Exclude) -> TreeFinds {
        let tree = Tree {
            workspace: self.workspace,
            recognizer: Recognizer::new(self.workspace),
            exclude,
        };
        let mut known = KnownContexts::new();
        let mut finds = Finds::default();
        for start in starts {
            if start.path.is_dir() {
                finds
                    .folders
                    .extend(tree.start_folder(start, self, &mut known));
            } else if let Some(file) = tree.named_file(start, &mut known, &mut finds.manifests) {
                self.add(file, self.harnesses, &mut finds.files);
            }
        }
        self.run(&mut finds);
        for file in &mut finds.files {
            near_miss::mark_if_in_near_miss(file);
            file.unshipped = unshipped(file);
            file.found_by = FoundBy::Tree(Rank::low(0));
        }
        let manifest_paths = BTreeSet::from_iter(finds.manifests);
        TreeFinds {
            files: finds.files,
            manifests: tree.recognizer.manifests.at(&manifest_paths),
            manifest_paths,
        }
    }
}

impl Tree<'_> {
    fn start_folder<'t>(
        &'t self,
        start: &'t Start,
        walk: &Walk,
        known: &mut KnownContexts,
    ) -> Option<Folder<'t>> {
        let path = &start.path;
        let top = self.top_for(path);
        if on_the_way(top, path).any(|step| (self.exclude)(step, top)) {
            return None;
        }
        // Git's rules count in a whole repository, and not in a folder that was picked out.
        let is_picked = *path != self.workspace.root && !path.join(".git").exists();
        let mut folder = Folder::new(
            Location::at(path.clone()),
            self.start_context(start, known),
            walk.harnesses,
        );
        folder.tree = Some(Box::new(TreeContext {
            tree: self,
            ignore_rules: (!is_picked).then(|| walk.ignores.inside(path)),
            top,
            below_picked: is_picked.then_some(0),
            is_start: true,
        }));
        Some(folder)
    }

    fn start_context(&self, start: &Start, known: &mut KnownContexts) -> DirContext {
        let context = self.recognizer.context_of(&start.path, known);
        let dir = context.dir_for(&DEFAULT);
        let kind = dir.map(|dir| dir.kind);
        let is_collection = dir.is_some_and(|dir| dir.origin == Origin::Collection);
        let (kind, origin) = match start.kind {
            Some(named) if kind != Some(named) || is_collection => (named, Origin::Named),
            None if kind != Some(Kind::Command) && start.path.ends_with("commands") => {
                (Kind::Command, Origin::Named)
            }
            None if is_collection && context.depth == 0 && kind == Some(Kind::Skill) => {
                (Kind::Skill, Origin::Project)
            }
            _ => return context,
        };
        let dir = SearchDir {
            plugin: context.owner(),
            ..SearchDir::new(&start.path, kind, origin)
        };
        context.starting(Arc::new(dir))
    }

    /// The project root, or for a path outside the project its own repository or folder.
    fn top_for<'p>(&'p self, path: &'p Path) -> &'p Path {
        if path.starts_with(&self.workspace.root) {
            return &self.workspace.root;
        }
        repository_of(path).unwrap_or(folder_of(path))
    }

    /// A file named outright is classed as the walk would class it, unless the caller says what it is.
    fn named_file(
        &self,
        start: &Start,
        known: &mut KnownContexts,
        manifests: &mut Vec<PathBuf>,
    ) -> Option<FoundFile> {
        let path = &start.path;
        let top = self.top_for(path);
        let follows_walk = start.kind.is_none() && top == self.workspace.root;
        for step in on_the_way(top, path) {
            let is_never_entered = is_never_entered(&name_of(step)) || is_linked_worktree(step);
            if (self.exclude)(step, top) || (follows_walk && is_never_entered) {
                return None;
            }
        }
        let folder = folder_of(path);
        let name = name_of(path);
        let skill_file = if is_skill_file(&name) {
            Some(&*name)
        } else {
            folder.join(SKILL_FILE).exists().then_some(SKILL_FILE)
        };
        manifests.extend(folder_described_by(path).map(|_| path.clone()));
        let mut location = Location::at(path.clone());
        location.is_linked = path.is_symlink();
        let mut context = self.recognizer.context_of(folder, known);
        if let Some(command) = listed_command(&context, &location) {
            return Some(command);
        }
        let mut class = context.classify(&name, skill_file, &DEFAULT);
        if !path.exists() {
            class = self.classify_dangling(&context, skill_file, path).or(class);
        }
        if let Some(kind) = start.kind
            && class != Some(Class::of(kind))
        {
            context = DirContext::top_of(Arc::new(SearchDir::new(folder, kind, Origin::Named)));
            class = Some(Class::of(kind));
        }
        if class.is_none() && skill_file.is_none() {
            return Some(near_miss::of_file(&name, folder, &context)?.at(location, &context));
        }
        if location.is_linked {
            context.quirks |= Quirk::LinkedFile;
        }
        Some(FoundFile::new(
            location,
            class?,
            &context,
            Content::look_at(path),
        ))
    }
}

impl Start {
    /// The folders under `base` that any harness reads.
    pub fn harness_folders_in(base: &Path) -> Vec<Self> {
        let searched = ALL
            .iter()
            .flat_map(|harness| [&harness.skill_paths, &harness.command_paths]);
        let names: BTreeSet<&str> = searched.flat_map(|it| it.under_any_base()).collect();
        let paths = names.into_iter().map(|name| base.join(name));
        let existing = paths.filter(|path| path.symlink_metadata().is_ok());
        existing.map(|path| Self { path, kind: None }).collect()
    }
}

/// `path` and its parents, as far up as just below `top`.
fn on_the_way<'p>(top: &'p Path, path: &'p Path) -> impl Iterator<Item = &'p Path> {
    path.ancestors()
        .take_while(move |step| !top.starts_with(step))
}

fn unshipped(file: &FoundFile) -> Option<Unshipped> {
    // Such a skill loads as it is, with or without the plugin around it.
    let is_installed = file.dir.relative_dir().is_some() && file.context.depth == 1;
    if is_installed || name_of(file.path()) != SKILL_FILE && file.kind() == Kind::Skill {
        return None;
    }
    // The file's own plugin is asked first, since thousands of plugins may share one folder.
    if file
        .plugin()
        .is_some_and(|plugin| ships(plugin, file.path(), file.kind()))
    {
        return None;
    }
    let plugins = file.context.declared.as_ref()?.plugins_around(file.path());
    why_unshipped(file.path(), file.kind(), &plugins)
}
