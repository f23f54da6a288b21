//! The plugins that the manifests and marketplaces above one point of a tree declare.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::search_dir::SearchDir;
use crate::document::{Format, Kind};
use crate::harness::plugin::{Plugin, PluginPart};

/// The plugins that apply in one folder of a tree.
#[derive(Debug, Default)]
pub struct DeclaredPlugins {
    /// The nearest plugin that has a manifest. What no plugin would load belongs to it.
    pub owner: Option<Arc<Plugin>>,
    outer: Option<Arc<DeclaredPlugins>>,
    plugins: HashMap<PathBuf, Vec<Arc<Plugin>>>,
    dirs: HashMap<PathBuf, Arc<SearchDir>>,
    commands: HashMap<PathBuf, ListedCommand>,
}

/// A file that a manifest names as a command.
#[derive(Debug)]
pub struct ListedCommand {
    pub name: String,
    pub dir: Arc<SearchDir>,
}

impl DeclaredPlugins {
    /// `plugins` are those that `folder` describes.
    pub fn new(folder: &Path, plugins: Vec<Arc<Plugin>>, outer: Option<Arc<Self>>) -> Self {
        let mut declared = Self {
            outer,
            ..Self::default()
        };
        for plugin in plugins {
            if !plugin.is_listed() && plugin.folder == folder {
                declared.owner.get_or_insert(plugin.clone());
            }
            // A marketplace's entry may add to what the manifest says, or pick from it.
            let is_relisted = |other: &Plugin| other.is_listed() && other.format == plugin.format;
            if plugin.is_listed() || !declared.plugins_at(&plugin.folder).any(is_relisted) {
                declared.add(plugin);
            }
        }
        if declared.owner.is_none()
            && let Some(outer) = &declared.outer
        {
            declared.owner = outer.owner.clone();
        }
        declared
    }

    fn add(&mut self, plugin: Arc<Plugin>) {
        for part in &plugin.parts {
            let mut dir = SearchDir::of_plugin(&plugin, part);
            match part {
                PluginPart::Inline { .. } => {}
                PluginPart::Command { name, file } => {
                    let command = ListedCommand {
                        name: name.clone(),
                        dir: Arc::new(dir),
                    };
                    self.commands.entry(file.clone()).or_insert(command);
                }
                PluginPart::Skills(_) | PluginPart::Skill(_) | PluginPart::Commands(..) => {
                    // A plugin often keeps its commands for several harnesses in one folder.
                    if dir.kind == Kind::Command {
                        dir.formats = &[Format::Markdown, Format::Toml];
                    }
                    self.dirs.entry(dir.folder.clone()).or_insert(Arc::new(dir));
                }
            }
        }
        let in_folder = self.plugins.entry(plugin.folder.clone()).or_default();
        in_folder.push(plugin);
    }

    /// These declarations and those of the folders above, innermost first.
    fn levels(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |level| level.outer.as_deref())
    }

    /// The searched folder that a plugin has at `folder`. Of several, the outermost manifest's
    /// counts.
    pub fn dir_at(&self, folder: &Path) -> Option<&Arc<SearchDir>> {
        self.levels()
            .filter_map(|level| level.dirs.get(folder))
            .last()
    }

    pub fn command_at(&self, file: &Path) -> Option<&ListedCommand> {
        self.levels()
            .filter_map(|level| level.commands.get(file))
            .last()
    }

    pub fn plugins_at<'a>(&'a self, folder: &Path) -> impl Iterator<Item = &'a Plugin> {
        let lists = self.levels().filter_map(|level| level.plugins.get(folder));
        lists.flatten().map(Arc::as_ref)
    }

    /// The plugins whose folders contain `path`.
    pub fn plugins_around(&self, path: &Path) -> Vec<&Plugin> {
        path.ancestors()
            .flat_map(|folder| self.plugins_at(folder))
            .collect()
    }
}
