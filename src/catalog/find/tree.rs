//! Walks a whole tree, and finds every file that is or was meant as an entry, loaded or not.

use std::collections::BTreeSet;
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::classify::{Class, DirContext};
use super::file::{Content, FoundFile};
use super::listing::{DirItem, DirListing};
use super::location::Location;
use super::manifests::{ManifestContents, folder_described_by};
use super::near_miss;
use super::recognize::{KnownContexts, Recognizer};
use super::search_dir::{Origin, Priority, Rank, SearchDir};
use super::walk::{Finds, Folder, Walk, is_never_entered};
use super::workspace::Workspace;
use crate::document::{Kind, SKILL_FILE, is_skill_file};
use crate::harness::plugin::{Unshipped, ships, why_unshipped};
use crate::harness::{ALL, DEFAULT, Quirk};
use crate::util::git::{IgnoreRules, is_linked_worktree, repository_of};
use crate::util::{folder_of, name_of};

/// An absolute PATH, and what the caller said that it contains.
pub struct Start {
    pub path: PathBuf,
    pub kind: Option<Kind>,
}

/// Says whether a path is to be left out. It is also given the folder that the path is counted from.
pub type Exclude<'a> = &'a (dyn Fn(&Path, &Path) -> bool + Sync);

/// The outcome of a walk of a whole tree.
pub struct TreeFinds {
    pub files: Vec<FoundFile>,
    /// The manifests and marketplaces that the walk came to.
    pub manifest_paths: BTreeSet<PathBuf>,
    /// What they declare, and the problems in them.
    pub manifests: ManifestContents,
}

struct Tree<'a> {
    workspace: &'a Workspace,
    recognizer: Recognizer<'a>,
    exclude: Exclude<'a>,
}

/// What a folder of a tree inherits from those above it.
#[derive(Clone)]
pub(super) struct TreeContext<'a> {
    tree: &'a Tree<'a>,
    /// `None` where git's ignore rules play no part.
    ignore_rules: Option<IgnoreRules>,
    /// What excludes are counted from.
    top: &'a Path,
    /// How far below a folder that the caller picked out. `None` in a whole repository.
    below_picked: Option<usize>,
    is_start: bool,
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
            file.tree_rank = Some(Rank {
                priority: Priority::Low,
                order: 0,
            });
        }
        let manifest_paths = BTreeSet::from_iter(finds.manifests);
        TreeFinds {
            files: finds.files,
            manifests: tree.recognizer.manifests.at(&manifest_paths),
            manifest_paths,
        }
    }

    /// Adds to `folder` what its listing says of plugins and ignore rules. False if it is to be left out.
    pub(super) fn enter_in_tree(&self, folder: &mut Folder, listing: &DirListing) -> bool {
        // The context of a start already takes its contents into account.
        let Some(tree) = folder.tree.as_mut().filter(|it| !it.is_start) else {
            return true;
        };
        let path = &folder.location.path;
        // Another checkout of the same files is someone else's work in progress, unless it is installed.
        let is_installed = || {
            folder
                .context
                .dir_for(&DEFAULT)
                .is_some_and(|dir| dir.relative_dir().is_some())
        };
        if listing.has(".git") && !is_installed() && is_linked_worktree(path) {
            return false;
        }
        let has = |name: &str| listing.has(name);
        if let Some(rules) = &mut tree.ignore_rules {
            *rules = self.ignores.enter(rules, path, has);
        }
        folder.context =
            tree.tree
                .recognizer
                .with_contents(mem::take(&mut folder.context), path, has);
        true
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

    /// Besides what the classifier says, a link that leads nowhere may stand for a whole searched folder.
    fn classify_dangling(
        &self,
        context: &DirContext,
        skill_file: Option<&str>,
        path: &Path,
    ) -> Option<Class> {
        let below = self.recognizer.enter(
            context.enter(&name_of(path), context.skill_owners(skill_file)),
            path,
        );
        match &below.dir {
            Some(dir) if below.depth == 0 => Some(Class::of(dir.kind)),
            _ => context.classify_dangling(&name_of(path), skill_file, &DEFAULT),
        }
    }
}

impl<'a> TreeContext<'a> {
    /// The sub-folder `folder` as a part of this tree, unless the walk stays out of it.
    pub fn enter(&self, mut folder: Folder<'a>) -> Option<Folder<'a>> {
        let path = &folder.location.path;
        let recognizer = &self.tree.recognizer;
        if is_never_entered(&name_of(path)) || (self.tree.exclude)(path, self.top) {
            return None;
        }
        let mut inside = Self {
            is_start: false,
            below_picked: self.below_picked.map(|depth| depth + 1),
            ..self.clone()
        };
        folder.context = recognizer.enter(folder.context, path);
        if folder.context.depth == 0
            && folder
                .context
                .dir
                .as_ref()
                .is_some_and(|dir| dir.relative_dir().is_some())
        {
            // A harness reads this folder whatever git says.
            inside.ignore_rules = None;
        } else if self
            .ignore_rules
            .as_ref()
            .is_some_and(|rules| rules.ignores_folder(path))
        {
            // Git often ignores all of `.claude`. Only the folders that harnesses read are spared.
            let mut known = recognizer.harness_folders.iter();
            known.find(|known| path.ends_with(folder_of(Path::new(known.path))))?;
        }
        folder.tree = Some(Box::new(inside));
        Some(folder)
    }

    /// The file `item`, if it is or was meant as an entry. A manifest goes to `manifests`.
    pub fn file(
        &self,
        folder: &Folder,
        listing: &DirListing,
        item: &DirItem,
        manifests: &mut Vec<PathBuf>,
    ) -> Option<FoundFile> {
        let name = item.name();
        let location = || item.location_in(&folder.location);
        if name.ends_with(".json")
            && let path = location().path
            && folder_described_by(&path).is_some()
            && !self.leaves_out(&path)
        {
            manifests.push(path);
        }
        let may_be_listed = folder.context.declared.is_some() && name.ends_with(".md");
        let listed = may_be_listed.then(|| listed_command(&folder.context, &location()));
        let dangling = || {
            let content = item.content.clone().filter(Content::is_dangling)?;
            let class = self.tree.classify_dangling(
                &folder.context,
                listing.skill_file.as_deref(),
                &location().path,
            )?;
            Some(FoundFile::new(location(), class, &folder.context, content))
        };
        let mut file = listed
            .flatten()
            .or_else(|| folder.file(item, listing, &DEFAULT))
            .or_else(dangling)?;
        // The caller pointed right at it, so it is no page about skills.
        if file.class == Class::MaybeSkill && matches!(self.below_picked, Some(0 | 1)) {
            file.class = Class::Skill;
        }
        (!self.leaves_out(file.path())).then_some(file)
    }

    fn leaves_out(&self, file: &Path) -> bool {
        let is_ignored = self
            .ignore_rules
            .as_ref()
            .is_some_and(|rules| rules.ignores_file(file));
        is_ignored || (self.tree.exclude)(file, self.top)
    }
}

impl Start {
    /// The folders under `base` that any harness reads.
    pub fn harness_folders_in(base: &Path) -> Vec<Self> {
        let searched = ALL
            .iter()
            .flat_map(|it| [&it.skill_paths, &it.command_paths]);
        let names: BTreeSet<&str> = searched.flat_map(|it| it.under_any_base()).collect();
        let paths = names.into_iter().map(|name| base.join(name));
        paths
            .filter(|path| path.symlink_metadata().is_ok())
            .map(|path| Self { path, kind: None })
            .collect()
    }
}

/// The file at `location`, if a manifest names it as a command.
fn listed_command(context: &DirContext, location: &Location) -> Option<FoundFile> {
    let command = context.declared.as_ref()?.command_at(&location.path)?;
    let context = context.starting(command.dir.clone());
    Some(FoundFile::listed(
        &command.name,
        location.clone(),
        &context,
        Content::look_at(&location.path),
    ))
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
    // Thousands of plugins may share one folder, so the file's own is asked first.
    if file
        .plugin()
        .is_some_and(|plugin| ships(plugin, file.path(), file.kind()))
    {
        return None;
    }
    let plugins = file.context.declared.as_ref()?.plugins_around(file.path());
    why_unshipped(file.path(), file.kind(), &plugins)
}
