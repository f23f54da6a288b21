//! Tells the sources in a tree by their paths, for a walk that was not given them beforehand.

use std::path::Path;
use std::sync::Arc;

use super::classify::{Position, SKILL_FILE};
use super::source::{Origin, Scope, Source};
use super::workspace::Workspace;
use crate::files::{folder_of, name_of};
use crate::harness::{Harness, Kind, OURS};

/// A path such as `.claude/skills`, which some harness reads under a base.
pub struct HarnessFolder {
    pub path: &'static str,
    pub kind: Kind,
}

pub struct Recognizer<'a> {
    root: &'a Path,
    pub harness_folders: Vec<HarnessFolder>,
    user_sources: Vec<Source>,
}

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
        }
    }

    /// The position of the folder at `path`, whose parent is at `parent` and holds `skill_file`.
    pub fn enter(&self, parent: &Position, skill_file: Option<&str>, path: &Path) -> Position {
        let position = parent.enter(&name_of(path), skill_file, &OURS);
        match self.source_at(path, &position) {
            Some(source) => Position::top_of(Arc::new(source)),
            None => position,
        }
    }

    /// The position of `folder`, as a walk from far above would find it.
    pub fn position_of(&self, folder: &Path) -> Position {
        let mut position = Position::default();
        let folders: Vec<&Path> = folder.ancestors().collect();
        for folder in folders.into_iter().rev() {
            let has_skill_file = folder_of(folder).join(SKILL_FILE).exists();
            position = self.enter(&position, has_skill_file.then_some(SKILL_FILE), folder);
            let holds_project = self.root.starts_with(folder) && folder != self.root;
            let is_harness_folder = position
                .source
                .as_ref()
                .is_some_and(|source| source.row_path().is_some());
            // What a project happens to be kept in says nothing of its files.
            if holds_project && !is_harness_folder {
                position = Position::default();
            }
            position = within(position, |name| folder.join(name).exists());
        }
        if position.source.is_none() {
            position.depth = 0;
        }
        position
    }

    /// The source that begins at `path`. `position` is what it would be otherwise.
    fn source_at(&self, path: &Path, position: &Position) -> Option<Source> {
        let name = path.file_name()?.to_str()?;
        if !matches!(
            name,
            "skills" | "skill" | "commands" | "command" | "prompts"
        ) {
            return None;
        }
        // All that discovery reaches in a harness's folder belongs to that folder.
        let enclosing = position.source_for(&OURS);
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
        let in_plugin = parent.join(".claude-plugin").exists();
        match name {
            "commands" if in_plugin => Some(Source::new(path, Kind::Command, Origin::Plugin)),
            "skills" if in_plugin => Some(Source::new(path, Kind::Skill, Origin::Plugin)),
            "skills" if enclosing.is_some() => None,
            "skills" if parent == self.root => {
                Some(Source::new(path, Kind::Skill, Origin::Project))
            }
            "skills" => Some(Source::new(path, Kind::Skill, Origin::Collection)),
            _ => None,
        }
    }
}

/// The position of a folder, now that we know what it `has`. A repository or a plugin is no part
/// of a collection that it lies in.
pub fn within(position: Position, has: impl Fn(&str) -> bool) -> Position {
    let in_collection = match &position.source {
        Some(source) => {
            position.depth > 0 && matches!(source.origin, Origin::Collection | Origin::Project)
        }
        None => position.nesting.in_skill,
    };
    if in_collection && (has(".git") || has(".claude-plugin")) && !has(SKILL_FILE) {
        return Position {
            depth: position.depth,
            ..Position::default()
        };
    }
    position
}
