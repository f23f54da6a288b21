//! Recognizes the folders of skills and commands in a tree, by their paths and by manifests.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::classify::DirContext;
use super::declared::DeclaredPlugins;
use super::manifests::Manifests;
use super::search_dir::{Origin, Scope, SearchDir};
use super::workspace::Workspace;
use crate::document::{Kind, SKILL_FILE};
use crate::harness::plugin::PluginFormat;
use crate::harness::{ALL, DEFAULT, Harness};
use crate::util::{folder_of, name_of};

/// A path such as `.claude/skills`, which some harness reads under a base.
pub struct HarnessFolder {
    pub path: &'static str,
    pub kind: Kind,
}

/// Knows the folders of every harness, and the manifests of one tree.
pub struct Recognizer<'a> {
    /// A folder with none of these in it has no manifest and no marketplace.
    markers: BTreeSet<&'static str>,
    root: &'a Path,
    pub harness_folders: Vec<HarnessFolder>,
    user_dirs: Vec<SearchDir>,
    pub manifests: Manifests,
}

/// The contexts of the folders that were seen before, since thousands of files may be named one by
/// one.
pub type KnownContexts = HashMap<PathBuf, DirContext>;

impl<'a> Recognizer<'a> {
    pub fn new(workspace: &'a Workspace) -> Self {
        let mut harness_folders: Vec<HarnessFolder> = Vec::new();
        let mut user_dirs = Vec::new();
        for harness in ALL {
            for &kind in Kind::BOTH {
                let folders = harness.search_paths(kind);
                for path in folders.under_any_base() {
                    if !harness_folders.iter().any(|known| known.path == path) {
                        harness_folders.push(HarnessFolder { path, kind });
                    }
                }
                user_dirs.extend(workspace.user_dirs(harness, folders, kind));
            }
        }
        Self {
            root: &workspace.root,
            markers: Harness::plugin_formats()
                .flat_map(PluginFormat::files)
                .filter_map(|file| file.split('/').next())
                .collect(),
            harness_folders,
            user_dirs,
            manifests: Manifests::default(),
        }
    }

    /// The context of the folder at `path`, which would be `context` unless it starts a searched folder.
    pub fn enter(&self, context: DirContext, path: &Path) -> DirContext {
        if let Some(dir) = declared_dir(&context, path) {
            return context.starting(dir);
        }
        match self.dir_by_name(path, &context) {
            Some(dir) => context.starting(Arc::new(SearchDir {
                plugin: context.owner(),
                ..dir
            })),
            None => context,
        }
    }

    /// The context of `folder`, as a walk from the top of the disk would find it.
    pub fn context_of(&self, folder: &Path, known: &mut KnownContexts) -> DirContext {
        let mut context = DirContext::default();
        let folders: Vec<&Path> = folder.ancestors().collect();
        for folder in folders.into_iter().rev() {
            let entry = known.entry(folder.to_owned());
            context = entry
                .or_insert_with(|| self.step_into(folder, &context))
                .clone();
        }
        if context.dir.is_none() {
            context.depth = 0;
        }
        context
    }

    fn step_into(&self, folder: &Path, parent: &DirContext) -> DirContext {
        let has_skill_file = folder_of(folder).join(SKILL_FILE).exists();
        let owners = parent.skill_owners(has_skill_file.then_some(SKILL_FILE));
        let context = self.enter(parent.enter(&name_of(folder), owners), folder);
        let holds_project = self.root.starts_with(folder) && folder != self.root;
        let is_harness_folder = context.is_in_harness_dir();
        // What a project happens to be kept in says nothing of its files.
        if holds_project && !is_harness_folder {
            return DirContext::default();
        }
        self.with_contents(context, folder, |name| folder.join(name).exists())
    }

    /// Updates the `context` of `folder` from its contents. `has` says whether a name is in it.
    pub fn with_contents(
        &self,
        mut context: DirContext,
        folder: &Path,
        has: impl Fn(&str) -> bool,
    ) -> DirContext {
        let mut is_self_contained = has(".git");
        if self.markers.iter().any(|marker| has(marker)) {
            let plugins = self.manifests.in_folder(folder).plugins;
            if !plugins.is_empty() {
                is_self_contained = true;
                context.declared = Some(Arc::new(DeclaredPlugins::new(
                    folder,
                    plugins,
                    context.declared.take(),
                )));
            }
        }
        // A repository or a plugin is no part of a collection that it merely lies in.
        let is_placed = context
            .dir_for(&DEFAULT)
            .is_some_and(|dir| dir.relative_dir().is_some() || dir.is_part_of_plugin());
        if !is_self_contained || is_placed {
            return context;
        }
        if let Some(dir) = declared_dir(&context, folder) {
            return context.starting(dir);
        }
        let is_top = context.depth == 0 && context.dir.is_some();
        if is_top || (has(SKILL_FILE) && !is_plugin(folder, &context)) {
            return context;
        }
        DirContext {
            depth: context.depth,
            declared: context.declared,
            ..DirContext::default()
        }
    }

    /// The searched folder that starts at `path`, going by its name. `context` is what the folder
    /// would be otherwise.
    fn dir_by_name(&self, path: &Path, context: &DirContext) -> Option<SearchDir> {
        let name = path.file_name()?.to_str()?;
        if !matches!(
            name,
            "skills" | "skill" | "commands" | "command" | "prompts"
        ) {
            return None;
        }
        // All that discovery reaches in a harness's folder belongs to that folder.
        let enclosing = context.dir_for(&DEFAULT);
        if enclosing.is_some_and(|dir| dir.kind == Kind::Command || dir.relative_dir().is_some()) {
            return None;
        }
        if let Some(dir) = self.user_dirs.iter().find(|dir| dir.folder == path) {
            return Some(dir.clone());
        }
        if let Some(known) = self
            .harness_folders
            .iter()
            .find(|known| path.ends_with(known.path))
        {
            let base = path.ancestors().nth(known.path.split('/').count());
            return Some(SearchDir::of_harness(
                path,
                known.path,
                known.kind,
                Scope::Project,
                base,
            ));
        }
        let parent = folder_of(path);
        let is_in_plugin = parent.ends_with(".claude-plugin") || is_plugin(parent, context);
        let (kind, origin) = match name {
            "commands" if is_in_plugin => (Kind::Command, Origin::Plugin),
            "commands" if parent.join("skills").is_dir() => (Kind::Command, Origin::Collection),
            "skills" if is_in_plugin => (Kind::Skill, Origin::Plugin),
            "skills" if enclosing.is_some() => return None,
            "skills" if parent == self.root => (Kind::Skill, Origin::Project),
            "skills" => (Kind::Skill, Origin::Collection),
            _ => return None,
        };
        Some(SearchDir::new(path, kind, origin))
    }
}

fn is_plugin(folder: &Path, context: &DirContext) -> bool {
    context
        .declared
        .as_ref()
        .is_some_and(|declared| declared.plugins_at(folder).next().is_some())
}

/// The searched folder that a plugin has at `folder`, unless a harness loads those skills directly.
fn declared_dir(context: &DirContext, folder: &Path) -> Option<Arc<SearchDir>> {
    let dir = context.declared.as_ref()?.dir_at(folder)?;
    let is_in_harness_folder = context
        .dir_for(&DEFAULT)
        .is_some_and(|it| it.relative_dir().is_some());
    if is_in_harness_folder && dir.kind == Kind::Skill {
        return None;
    }
    Some(dir.clone())
}
