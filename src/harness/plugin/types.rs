//! A plugin, and what can go wrong with one, as plain values.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::format::{PluginFamily, PluginFormat};
use crate::document::Format;
use crate::util::path_text;

/// A plugin, as one harness reads it.
#[derive(Debug)]
pub struct Plugin {
    /// What its entries' names start with.
    pub name: String,
    pub folder: PathBuf,
    pub real_folder: PathBuf,
    /// The format whose rules chose its parts.
    pub format: &'static PluginFormat,
    pub manifest: Option<PathBuf>,
    pub parts: Vec<PluginPart>,
    /// The names of the plugins that it needs.
    pub dependencies: Vec<String>,
    /// The marketplace whose entry had a say in its parts.
    pub listed_in: Option<PathBuf>,
    /// The version in its manifest, and the one in the marketplace's entry.
    pub version: Option<String>,
    pub listed_version: Option<String>,
    /// Its skills count only one folder down, whatever the harness does otherwise.
    pub is_flat: bool,
    /// Its manifest has a fault for which the harness loads none of it.
    pub is_dropped: bool,
    pub is_for_project: bool,
    /// Why it is off, if it is.
    pub disabled: Option<Arc<str>>,
    /// Its harness loads it only once the person has trusted the project there.
    pub awaits_trust: bool,
}

/// A folder or a file from which a plugin's entries load.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum PluginPart {
    /// A folder of skills.
    Skills(PathBuf),
    /// The folder of one skill.
    Skill(PathBuf),
    Commands(PathBuf, Format),
    Command {
        name: String,
        file: PathBuf,
    },
    /// A command that the manifest at `file` contains, as Markdown.
    Inline {
        name: String,
        file: PathBuf,
        text: String,
    },
}

impl Plugin {
    pub fn is_for_claude_code(&self) -> bool {
        self.format.family == PluginFamily::ClaudeCode
    }
    pub fn is_listed(&self) -> bool {
        self.listed_in.is_some()
    }

    pub fn switched_off_in(&mut self, settings: &Path) {
        self.disabled =
            Some(format!("its plugin is switched off in {}", path_text(settings)).into());
    }
}

/// A record or manifest that cannot be used, in whole or in part.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PluginProblem {
    pub file: PathBuf,
    /// The name of the plugin that is affected, or else of the file.
    pub name: String,
    pub kind: ProblemKind,
    pub cause: String,
    pub place: JsonPlace,
}

/// How much a fault in a plugin's file costs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ProblemKind {
    /// The harness skips a plugin, or all that the file lists.
    Invalid,
    /// Only one path is lost.
    MissingPath,
}

/// Where in its file a problem is.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum JsonPlace {
    Whole,
    /// Both count from 1, and the column counts bytes.
    At {
        line: usize,
        column: usize,
    },
    /// At this JSON string.
    String(String),
}

impl PluginProblem {
    pub fn invalid(file: &Path, cause: impl Into<String>) -> Self {
        Self {
            file: file.to_owned(),
            name: crate::util::name_of(file).into_owned(),
            kind: ProblemKind::Invalid,
            cause: cause.into(),
            place: JsonPlace::Whole,
        }
    }

    pub fn missing_path(file: &Path, cause: String) -> Self {
        Self {
            kind: ProblemKind::MissingPath,
            ..Self::invalid(file, cause)
        }
    }

    pub fn at(self, string: &str) -> Self {
        Self {
            place: JsonPlace::String(string.to_owned()),
            ..self
        }
    }

    pub fn of_plugin(self, name: &str) -> Self {
        Self {
            name: name.to_owned(),
            ..self
        }
    }
}

/// Some plugins, and what is wrong with their records and manifests.
#[derive(Debug, Default)]
pub struct LoadedPlugins {
    pub plugins: Vec<Plugin>,
    pub problems: Vec<PluginProblem>,
}

impl LoadedPlugins {
    /// The value, or `None` once its problem is noted.
    pub fn or_note<T>(&mut self, result: Result<T, PluginProblem>) -> Option<T> {
        result.map_err(|problem| self.problems.push(problem)).ok()
    }

    /// Adds a plugin, unless it is dropped. What is wrong with one that is switched off costs nothing.
    pub fn add(&mut self, mut plugin: Plugin, problems: Vec<PluginProblem>, off_in: Option<&Path>) {
        match off_in {
            Some(settings) => plugin.switched_off_in(settings),
            None => self.problems.extend(problems),
        }
        if !plugin.is_dropped {
            self.plugins.push(plugin);
        }
    }
}
