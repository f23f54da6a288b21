//! Tells the sources in a tree by their paths and by manifests, for a walk that was not given them
//! beforehand.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::classify::{Position, SKILL_FILE};
use super::declared::Declared;
use super::manifests::Manifests;
use super::source::{Origin, Scope, Source};
use super::workspace::Workspace;
use crate::harness::{DEFAULT, Harness, Kind};
use crate::plugins::MARKERS;
use crate::util::{folder_of, name_of};

/// A path such as `.claude/skills`, which some harness reads under a base.
pub struct HarnessFolder {
    pub path: &'static str,
    pub kind: Kind,
}

pub struct Recognizer<'a> {
    root: &'a Path,
    pub harness_folders: Vec<HarnessFolder>,
    user_sources: Vec<Source>,
    pub manifests: Manifests,
}

/// The positions that have been worked out, since thousands of files may be named one by one.
pub type KnownPositions = HashMap<PathBuf, Position>;

impl<'a> Recognizer<'a> {
    pub fn new(workspace: &'a Workspace) -> Self {
        let mut harness_folders: Vec<HarnessFolder> = Vec::new();
        let mut user_sources = Vec::new();
        for harness in Harness::ours_and_all() {
            for &kind in Kind::BOTH {
                let folders = harness.folders(kind);
                for path in folders.in_project().chain(folders.at_home()) {
                    if !harness_folders.iter().any(|known| known.path == path) {
                        harness_folders.push(HarnessFolder { path, kind });
                    }
                }
                user_sources.extend(workspace.user_sources(harness, folders, kind));
            }
        }
        Self {
            root: &workspace.root,
            harness_folders,
            user_sources,
            manifests: Manifests::default(),
        }
    }

    /// The position of the folder at `path`, whose parent is at `parent` and holds `skill_file`.
    pub fn enter(&self, parent: &Position, skill_file: Option<&str>, path: &Path) -> Position {
        let position = parent.enter(&name_of(path), skill_file, &DEFAULT);
        if let Some(source) = declared_source(&position, path) {
            return position.starting(source);
        }
        match self.source_by_name(path, &position) {
            Some(source) => position.starting(Arc::new(Source {
                plugin: position.owner(),
                ..source
            })),
            None => position,
        }
    }

    /// The position of `folder`, as a walk from far above would find it.
    pub fn position_of(&self, folder: &Path, known: &mut KnownPositions) -> Position {
        let mut position = Position::default();
        let folders: Vec<&Path> = folder.ancestors().collect();
        for folder in folders.into_iter().rev() {
            let entry = known.entry(folder.to_owned());
            position = entry
                .or_insert_with(|| self.step_into(folder, &position))
                .clone();
        }
        if position.source.is_none() {
            position.depth = 0;
        }
        position
    }

    fn step_into(&self, folder: &Path, parent: &Position) -> Position {
        let has_skill_file = folder_of(folder).join(SKILL_FILE).exists();
        let position = self.enter(parent, has_skill_file.then_some(SKILL_FILE), folder);
        let holds_project = self.root.starts_with(folder) && folder != self.root;
        let is_harness_folder = position
            .source
            .as_ref()
            .is_some_and(|source| source.row_path().is_some());
        // What a project happens to be kept in says nothing of its files.
        if holds_project && !is_harness_folder {
            return Position::default();
        }
        self.with_contents(position, folder, |name| folder.join(name).exists())
    }

    /// The position of `folder`, now that we know what it `has`.
    pub fn with_contents(
        &self,
        mut position: Position,
        folder: &Path,
        has: impl Fn(&str) -> bool,
    ) -> Position {
        let mut is_self_contained = has(".git");
        if MARKERS.iter().any(|marker| has(marker)) {
            let plugins = self.manifests.in_folder(folder).plugins;
            if !plugins.is_empty() {
                is_self_contained = true;
                position.declared = Some(Arc::new(Declared::new(
                    folder,
                    plugins,
                    position.declared.take(),
                )));
            }
        }
        // A repository or a plugin is no part of a collection that it merely lies in.
        let is_placed = position
            .source_for(&DEFAULT)
            .is_some_and(|source| source.row_path().is_some() || source.is_part_of_plugin());
        if !is_self_contained || is_placed {
            return position;
        }
        if let Some(source) = declared_source(&position, folder) {
            return position.starting(source);
        }
        let is_top = position.depth == 0 && position.source.is_some();
        if is_top || (has(SKILL_FILE) && !is_plugin(folder, &position)) {
            return position;
        }
        Position {
            depth: position.depth,
            declared: position.declared,
            ..Position::default()
        }
    }

    /// The source that begins at `path`, going by its name. `position` is what it would be otherwise.
    fn source_by_name(&self, path: &Path, position: &Position) -> Option<Source> {
        let name = path.file_name()?.to_str()?;
        if !matches!(
            name,
            "skills" | "skill" | "commands" | "command" | "prompts"
        ) {
            return None;
        }
        // All that discovery reaches in a harness's folder belongs to that folder.
        let enclosing = position.source_for(&DEFAULT);
        if enclosing
            .is_some_and(|source| source.kind == Kind::Command || source.row_path().is_some())
        {
            return None;
        }
        if let Some(source) = self
            .user_sources
            .iter()
            .find(|source| source.folder == path)
        {
            return Some(source.clone());
        }
        if let Some(known) = self
            .harness_folders
            .iter()
            .find(|known| path.ends_with(known.path))
        {
            return Some(Source::of_harness(
                path.to_owned(),
                known.path,
                known.kind,
                Scope::Project,
            ));
        }
        let parent = folder_of(path);
        let is_in_plugin = parent.ends_with(".claude-plugin") || is_plugin(parent, position);
        let (kind, origin) = match name {
            "commands" if is_in_plugin => (Kind::Command, Origin::Plugin),
            "commands" if parent.join("skills").is_dir() => (Kind::Command, Origin::Collection),
            "skills" if is_in_plugin => (Kind::Skill, Origin::Plugin),
            "skills" if enclosing.is_some() => return None,
            "skills" if parent == self.root => (Kind::Skill, Origin::Project),
            "skills" => (Kind::Skill, Origin::Collection),
            _ => return None,
        };
        Some(Source::new(path, kind, origin))
    }
}

fn is_plugin(folder: &Path, position: &Position) -> bool {
    position
        .declared
        .as_ref()
        .is_some_and(|declared| !declared.plugins_at(folder).is_empty())
}

/// The source that a plugin has at `folder`, unless discovery finds its skills as a harness's own.
fn declared_source(position: &Position, folder: &Path) -> Option<Arc<Source>> {
    let source = position.declared.as_ref()?.source_at(folder)?;
    let is_in_harness_folder = position
        .source_for(&DEFAULT)
        .is_some_and(|it| it.row_path().is_some());
    if is_in_harness_folder && source.kind == Kind::Skill {
        return None;
    }
    Some(source.clone())
}
