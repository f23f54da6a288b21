//! What the walk does differently in a whole tree: it recognizes folders of entries as it comes to
//! them, and obeys excludes and git's ignore rules.

use std::mem;
use std::path::{Path, PathBuf};

use super::classify::{Class, DirContext, is_never_entered};
use super::file::{Content, FoundFile};
use super::listing::{DirItem, DirListing};
use super::location::Location;
use super::manifests::folder_described_by;
use super::recognize::Recognizer;
use super::workspace::Workspace;
use crate::harness::DEFAULT;
use crate::util::git::{IgnoreRules, Ignores, is_linked_worktree};
use crate::util::{folder_of, name_of};

/// Says whether a path is excluded. The second argument is the folder that patterns start at.
pub type Exclude<'a> = &'a (dyn Fn(&Path, &Path) -> bool + Sync);

/// What is the same everywhere in one walk of a tree.
pub struct Tree<'a> {
    pub workspace: &'a Workspace,
    pub recognizer: Recognizer<'a>,
    pub exclude: Exclude<'a>,
}

/// What a folder of a tree inherits from those above it.
#[derive(Clone)]
pub struct TreeContext<'a> {
    pub tree: &'a Tree<'a>,
    /// `None` where git's ignore rules play no part.
    pub ignore_rules: Option<IgnoreRules>,
    /// The folder that the patterns of excludes start at.
    pub top: &'a Path,
    /// The depth below a folder that the caller named. `None` in a whole repository.
    pub below_picked: Option<usize>,
    pub is_start: bool,
}

impl Tree<'_> {
    /// Besides what the classifier says, a link that leads nowhere may stand for a whole searched folder.
    pub fn classify_dangling(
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

impl TreeContext<'_> {
    /// Updates this and `context` from the listing of the folder at `path`. Returns false if the
    /// walk must leave that folder out.
    pub fn read_listing(
        &mut self,
        path: &Path,
        context: &mut DirContext,
        listing: &DirListing,
        ignores: &Ignores,
    ) -> bool {
        // The context of a start already takes its contents into account.
        if self.is_start {
            return true;
        }
        // Another checkout of the same files is someone else's work in progress, unless it is installed.
        let is_installed = context
            .dir_for(&DEFAULT)
            .is_some_and(|dir| dir.relative_dir().is_some());
        if listing.has(".git") && !is_installed && is_linked_worktree(path) {
            return false;
        }
        let has = |name: &str| listing.has(name);
        if let Some(rules) = &mut self.ignore_rules {
            *rules = ignores.enter(rules, path, has);
        }
        *context = self
            .tree
            .recognizer
            .with_contents(mem::take(context), path, has);
        true
    }

    /// Steps into the sub-folder at `path`, and updates its `context`. `None` if the walk stays out.
    pub fn enter(&self, path: &Path, context: &mut DirContext) -> Option<Self> {
        let recognizer = &self.tree.recognizer;
        if is_never_entered(&name_of(path)) || (self.tree.exclude)(path, self.top) {
            return None;
        }
        let mut inside = Self {
            is_start: false,
            below_picked: self.below_picked.map(|depth| depth + 1),
            ..self.clone()
        };
        *context = recognizer.enter(mem::take(context), path);
        if context.depth == 0 && context.is_in_harness_dir() {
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
        Some(inside)
    }

    /// The file `item`, if it is or was meant as an entry. A manifest goes to `manifests`.
    pub fn file(
        &self,
        folder: &Location,
        context: &DirContext,
        listing: &DirListing,
        item: &DirItem,
        manifests: &mut Vec<PathBuf>,
    ) -> Option<FoundFile> {
        let name = item.name();
        let location = || item.location_in(folder);
        if name.ends_with(".json")
            && let path = location().path
            && folder_described_by(&path).is_some()
            && !self.leaves_out(&path)
        {
            manifests.push(path);
        }
        let may_be_listed = context.declared.is_some() && name.ends_with(".md");
        let listed = may_be_listed.then(|| listed_command(context, &location()));
        let dangling = || {
            let content = item.content.clone().filter(Content::is_dangling)?;
            let class = self.tree.classify_dangling(
                context,
                listing.skill_file.as_deref(),
                &location().path,
            )?;
            Some(FoundFile::new(location(), class, context, content))
        };
        // With `--harness`, more may count in that harness's folders, such as a loose Markdown file.
        let for_named_harness = || {
            let harness = self.tree.workspace.harness;
            let dir = context.dir.as_ref().filter(|_| harness.is_external)?;
            let is_its_folder = harness.search_paths(dir.kind).lists(dir.relative_dir()?);
            listing
                .file(item, folder, context, harness)
                .filter(|_| is_its_folder)
        };
        let mut file = listed
            .flatten()
            .or_else(|| listing.file(item, folder, context, &DEFAULT))
            .or_else(for_named_harness)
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

/// The file at `location`, if a manifest names it as a command.
pub fn listed_command(context: &DirContext, location: &Location) -> Option<FoundFile> {
    let command = context.declared.as_ref()?.command_at(&location.path)?;
    let context = context.starting(command.dir.clone());
    Some(FoundFile::listed(
        &command.name,
        location.clone(),
        &context,
        Content::look_at(&location.path),
    ))
}
