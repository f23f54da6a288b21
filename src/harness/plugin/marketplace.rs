//! `marketplace.json`: which plugins it lists, and where the local ones are.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::format::{CLAUDE_MARKETPLACE, PluginFormat, SourceRule};
use super::json_file::JsonFile;
use super::manifest::read_manifest;
use super::types::PluginProblem;
use crate::util::{normalize, stays_in};

/// A `marketplace.json` that has been read.
pub struct Marketplace {
    folder: PathBuf,
    file: JsonFile,
    format: &'static PluginFormat,
}

/// What a marketplace says of one plugin.
#[derive(Clone, Copy)]
pub struct MarketplaceEntry<'a> {
    pub name: &'a str,
    /// Its entry, which may hold a manifest's fields.
    pub declarations: &'a Value,
    pub file: &'a Path,
    /// Whether the plugin's folder is the marketplace's own.
    pub is_at_root: bool,
}

impl Marketplace {
    /// The marketplace that a harness with this `format` reads in `folder`.
    pub fn find(folder: &Path, format: &'static PluginFormat) -> Result<Self, PluginProblem> {
        for name in format.marketplaces.iter().chain([&CLAUDE_MARKETPLACE]) {
            if let Some(marketplace) = Self::read(folder, name, format)? {
                return Ok(marketplace);
            }
        }
        Err(PluginProblem::invalid(
            &folder.join(CLAUDE_MARKETPLACE),
            "the marketplace's file does not exist",
        ))
    }

    /// Reads the marketplace `name` in `folder`, or returns `None` if there is none.
    pub fn read(
        folder: &Path,
        name: &str,
        format: &'static PluginFormat,
    ) -> Result<Option<Self>, PluginProblem> {
        let Some(file) = read_manifest(folder, name)? else {
            return Ok(None);
        };
        if !file.value["name"].is_string() {
            return Err(file.invalid("it has no `name`"));
        }
        if !file.value["plugins"].is_array() {
            return Err(file.invalid("it has no list of `plugins`"));
        }
        (format.check_marketplace)(&file)?;
        Ok(Some(Self {
            folder: folder.to_owned(),
            file,
            format,
        }))
    }

    /// The plugins that it lists. A faulty entry loses only its own plugin.
    pub fn listings(&self) -> impl Iterator<Item = Result<MarketplaceEntry<'_>, PluginProblem>> {
        self.entries().iter().map(|entry| self.listing(entry))
    }

    pub fn listing_named(&self, name: &str) -> Result<MarketplaceEntry<'_>, PluginProblem> {
        match self.entries().iter().find(|entry| entry["name"] == name) {
            Some(entry) => self.listing(entry),
            None => Err(self
                .file
                .invalid(format!("it no longer lists `{name}`"))
                .of_plugin(name)),
        }
    }

    fn entries(&self) -> &[Value] {
        self.file.value["plugins"]
            .as_array()
            .map_or(&[], Vec::as_slice)
    }

    fn listing<'a>(&'a self, entry: &'a Value) -> Result<MarketplaceEntry<'a>, PluginProblem> {
        let Some(name) = entry["name"].as_str() else {
            let problem = self.file.invalid("one of its `plugins` has no `name`");
            return Err(problem.at(entry["source"].as_str().unwrap_or("plugins")));
        };
        if !entry["source"].is_string() && !entry["source"].is_object() {
            return Err(self
                .file
                .invalid("a plugin has no `source`")
                .at(name)
                .of_plugin(name));
        }
        Ok(MarketplaceEntry {
            name,
            declarations: entry,
            file: &self.file.path,
            is_at_root: matches!(local_source(entry), Some("." | "./")),
        })
    }

    /// The plugin's folder. `None` if it is hosted elsewhere.
    pub fn folder_of(&self, listing: &MarketplaceEntry) -> Result<Option<PathBuf>, PluginProblem> {
        let Some(source) = local_source(listing.declarations) else {
            return Ok(None);
        };
        let about_source = |problem: PluginProblem| problem.at(source).of_plugin(listing.name);
        let is_bare = source != "." && !source.starts_with("./");
        let base = match self.file.value["metadata"]["pluginRoot"].as_str() {
            Some(_)
                if is_bare
                    && source.contains('/')
                    && self.format.sources == SourceRule::BareNeedsRoot =>
            {
                return Err(about_source(
                    self.file
                        .invalid("a `source` with a `/` does not start with `./`"),
                ));
            }
            Some(root) if is_bare || self.format.sources == SourceRule::AlwaysRooted => {
                self.folder.join(root)
            }
            None if is_bare && self.format.sources == SourceRule::BareNeedsRoot => {
                return Err(about_source(
                    self.file.invalid("a `source` does not start with `./`"),
                ));
            }
            _ => self.folder.clone(),
        };
        let folder = normalize(&base.join(source));
        if !stays_in(&self.folder, &folder)
            && (folder.exists() || !folder.starts_with(&self.folder))
        {
            return Err(about_source(
                self.file.invalid("a `source` leads out of the marketplace"),
            ));
        }
        if !folder.is_dir() {
            let cause = format!("the `source` `{source}` does not exist");
            return Err(about_source(PluginProblem::missing_path(
                listing.file,
                cause,
            )));
        }
        Ok(Some(folder))
    }
}

fn local_source(entry: &Value) -> Option<&str> {
    let source = &entry["source"];
    if source["source"] == "local" {
        source["path"].as_str()
    } else {
        source.as_str()
    }
}
