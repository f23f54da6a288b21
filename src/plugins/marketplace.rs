//! `marketplace.json`: which plugins it lists, and where the local ones are.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::json_file::JsonFile;
use super::manifest;
use super::plugin::Problem;
use crate::harness::Vendor;
use crate::util::{normalize, stays_in};

const CLAUDE: &str = ".claude-plugin/marketplace.json";

/// Each marketplace file, and the harness that it is written for.
pub const ALL: [(&str, Vendor); 5] = [
    (CLAUDE, Vendor::Claude),
    (".plugin/marketplace.json", Vendor::Copilot),
    (".github/plugin/marketplace.json", Vendor::Copilot),
    (".agents/plugins/marketplace.json", Vendor::Codex),
    (".cursor-plugin/marketplace.json", Vendor::Cursor),
];

pub struct Marketplace {
    folder: PathBuf,
    file: JsonFile,
    vendor: Vendor,
}

/// What a marketplace says of one plugin.
#[derive(Clone, Copy)]
pub struct Listing<'a> {
    pub name: &'a str,
    /// Its entry, which may hold a manifest's fields.
    pub declarations: &'a Value,
    pub file: &'a Path,
    /// Whether the plugin's folder is the marketplace's own.
    pub is_at_root: bool,
}

impl Marketplace {
    /// The one that `vendor` reads in `folder`.
    pub fn find(folder: &Path, vendor: Vendor) -> Result<Self, Problem> {
        let own = ALL.into_iter().filter(|(_, owner)| *owner == vendor);
        for name in own.map(|(name, _)| name).chain([CLAUDE]) {
            if let Some(marketplace) = Self::read(folder, name, vendor)? {
                return Ok(marketplace);
            }
        }
        Err(Problem::invalid(
            &folder.join(CLAUDE),
            "the marketplace's file does not exist",
        ))
    }

    /// `None` if `folder` has no file `name`.
    pub fn read(folder: &Path, name: &str, vendor: Vendor) -> Result<Option<Self>, Problem> {
        let Some(file) = manifest::read(folder, name)? else {
            return Ok(None);
        };
        let Some(name) = file.value["name"].as_str() else {
            return Err(file.invalid("it has no `name`"));
        };
        if !file.value["plugins"].is_array() {
            return Err(file.invalid("it has no list of `plugins`"));
        }
        if vendor == Vendor::Claude {
            if name.is_empty() || name.contains(char::is_whitespace) {
                return Err(file
                    .invalid("its `name` is empty or holds a blank")
                    .at(name));
            }
            if !file.value["owner"]["name"].is_string() {
                return Err(file.invalid("it has no `owner` with a `name`"));
            }
        }
        Ok(Some(Self {
            folder: folder.to_owned(),
            file,
            vendor,
        }))
    }

    /// A faulty entry costs only its own plugin.
    pub fn listings(&self) -> impl Iterator<Item = Result<Listing<'_>, Problem>> {
        self.entries().iter().map(|entry| self.listing(entry))
    }

    pub fn listing_named(&self, name: &str) -> Result<Listing<'_>, Problem> {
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

    fn listing<'a>(&'a self, entry: &'a Value) -> Result<Listing<'a>, Problem> {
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
        Ok(Listing {
            name,
            declarations: entry,
            file: &self.file.path,
            is_at_root: matches!(local_source(entry), Some("." | "./")),
        })
    }

    /// The plugin's folder. `None` if it is hosted elsewhere.
    pub fn folder_of(&self, listing: &Listing) -> Result<Option<PathBuf>, Problem> {
        let Some(source) = local_source(listing.declarations) else {
            return Ok(None);
        };
        let about_source = |problem: Problem| problem.at(source).of_plugin(listing.name);
        let is_bare = source != "." && !source.starts_with("./");
        let base = match self.file.value["metadata"]["pluginRoot"].as_str() {
            Some(root) if is_bare || self.vendor == Vendor::Cursor => self.folder.join(root),
            None if is_bare && self.vendor == Vendor::Claude => {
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
            return Err(about_source(Problem::missing_path(listing.file, cause)));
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
