//! Claude Code's records of plugins, and its settings.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::CONFIG_DIR;
use super::layout::FORMAT;
use super::settings::ClaudeSettings;
use crate::harness::plugin::{
    CLAUDE_MANIFEST, JsonFile, LoadedPlugins, Marketplace, MarketplaceEntry, Plugin, PluginProblem,
    items, members,
};
use crate::harness::settings::Places;
use crate::util::{is_recorded_as, normalize, resolve};

const NEWEST_RECORD: u64 = 2;

struct KnownMarketplace {
    marketplace: Result<Marketplace, PluginProblem>,
    /// A folder on this machine is read where it is, and needs no record of installation.
    is_in_place: bool,
    /// Only a project's settings name it.
    is_from_project: bool,
}

struct Records<'a> {
    places: &'a Places<'a>,
    settings: ClaudeSettings,
    installed: Option<JsonFile>,
    known_path: PathBuf,
    known: Option<JsonFile>,
}

pub fn add_installed(places: &Places, found: &mut LoadedPlugins) {
    let Some(folder) = places
        .environment
        .path_in("CLAUDE_CODE_PLUGIN_CACHE_DIR")
        .or_else(|| places.at_home(".claude/plugins"))
    else {
        return;
    };
    let known_path = folder.join("known_marketplaces.json");
    let records = Records {
        places,
        settings: ClaudeSettings::read(places, found),
        installed: found
            .or_note(read_installed(&folder.join("installed_plugins.json")))
            .flatten(),
        known: found.or_note(JsonFile::read(&known_path)).flatten(),
        known_path,
    };
    let mut ids = records.settings.keys("enabledPlugins");
    if let Some(installed) = &records.installed {
        ids.extend(members(&installed.value["plugins"]).map(|(id, _)| id.as_str()));
    }
    let mut marketplaces = HashMap::new();
    for id in ids {
        let Some((name, marketplace)) = id.rsplit_once('@') else {
            continue;
        };
        let known = marketplaces
            .entry(marketplace)
            .or_insert_with(|| records.marketplace(marketplace));
        let mut problems = Vec::new();
        match records.load(id, name, known.as_ref(), &mut problems) {
            Ok(plugin) => found.plugins.extend(plugin),
            Err(problem) => problems.push(problem),
        }
        // What is wrong with a plugin that is off costs nothing.
        if records.settings.enables(id) {
            found.problems.extend(problems);
        }
    }
}

fn read_installed(path: &Path) -> Result<Option<JsonFile>, PluginProblem> {
    let Some(file) = JsonFile::read(path)? else {
        return Ok(None);
    };
    if let Some(version) = file.value["version"].as_u64()
        && version > NEWEST_RECORD
    {
        return Err(file.invalid(format!(
            "it is in format {version}, newer than {NEWEST_RECORD}"
        )));
    }
    if !file.value["plugins"].is_object() {
        return Err(file.invalid("it has no map of `plugins`"));
    }
    Ok(Some(file))
}

impl Records<'_> {
    fn marketplace(&self, name: &str) -> Option<KnownMarketplace> {
        let known = self.known.as_ref().and_then(|known| known.value.get(name));
        let (folder, is_in_place) = match known {
            Some(known) => (
                PathBuf::from(known["installLocation"].as_str()?),
                known["source"]["source"] == "directory",
            ),
            None => (self.folder_from_settings(name)?, true),
        };
        let folder = normalize(&self.places.cwd.join(folder));
        Some(KnownMarketplace {
            marketplace: Marketplace::find(&folder, &FORMAT),
            is_in_place,
            is_from_project: known.is_none() && !self.is_named_by_user(name),
        })
    }

    fn is_named_by_user(&self, marketplace: &str) -> bool {
        let user = self.settings.user.as_ref().map(|file| &*file.path);
        self.settings
            .get("extraKnownMarketplaces", marketplace)
            .map(|(file, _)| file)
            == user
    }

    /// A project's settings cannot point at a folder outside the project.
    fn folder_from_settings(&self, name: &str) -> Option<PathBuf> {
        let (file, declared) = self.settings.get("extraKnownMarketplaces", name)?;
        if declared["source"]["source"] != "directory" {
            return None;
        }
        let path = Path::new(declared["source"]["path"].as_str()?);
        if self.is_named_by_user(name) {
            return Some(path.to_owned());
        }
        let base = file.ancestors().nth(2)?;
        let folder = normalize(&base.join(path));
        resolve(&folder)
            .starts_with(self.places.root)
            .then_some(folder)
    }

    /// Loads one plugin, or returns `None` if it is not installed for this project.
    fn load(
        &self,
        id: &str,
        name: &str,
        known: Option<&KnownMarketplace>,
        problems: &mut Vec<PluginProblem>,
    ) -> Result<Option<Plugin>, PluginProblem> {
        let record = self.record_of(id);
        let switch = self.settings.get("enabledPlugins", id);
        if record.is_none() && !(switch.is_some() && known.is_some_and(|known| known.is_in_place)) {
            return Ok(None);
        }
        let Some(known) = known else {
            return Err(PluginProblem::invalid(
                &self.known_path,
                format!("it lacks the marketplace of `{id}`"),
            )
            .of_plugin(name));
        };
        let marketplace = known.marketplace.as_ref().map_err(Clone::clone)?;
        let mut listing = marketplace.listing_named(name)?;
        let in_place = if known.is_in_place {
            marketplace.folder_of(&listing)?
        } else {
            None
        };
        let folder = match (in_place, record) {
            (Some(folder), _) => folder,
            (None, Some(record)) => self.cached_folder(record, &mut listing)?,
            (None, None) => return Ok(None),
        };
        let mut plugin = FORMAT.load(&folder, Some(listing), problems);
        if plugin.is_dropped {
            return Ok(None);
        }
        self.check_dependencies(&plugin)?;
        plugin.awaits_trust = known.is_from_project && !is_project_trusted(self.places);

        let user_settings = self.places.at_home(".claude/settings.json");
        let user_settings = user_settings.unwrap_or_default();
        let deciding = switch.map_or(&*user_settings, |(file, _)| file);
        plugin.is_for_project = match record {
            Some(record) => record.get("projectPath").is_some(),
            None => deciding != user_settings,
        };
        if !self.settings.enables(id) {
            plugin.switched_off_in(deciding);
        }
        Ok(Some(plugin))
    }

    /// The first record that applies here. Version 1 has one alone, with no scope.
    fn record_of(&self, id: &str) -> Option<&Value> {
        let records = items(&self.installed.as_ref()?.value["plugins"][id]);
        records
            .iter()
            .find(|record| match record["projectPath"].as_str() {
                Some(project) => {
                    [self.places.cwd, self.places.root].contains(&&*resolve(Path::new(project)))
                }
                None => true,
            })
    }

    /// The record pins the entry as it was installed, and so overrides `listing`.
    fn cached_folder<'a>(
        &self,
        record: &'a Value,
        listing: &mut MarketplaceEntry<'a>,
    ) -> Result<PathBuf, PluginProblem> {
        if let Some(pinned) = record.get("entryDeclarations") {
            listing.declarations = pinned;
            listing.is_at_root = matches!(pinned["relativeSource"].as_str(), Some("." | "./"));
        }
        let folder = Path::new(record["installPath"].as_str().unwrap_or_default());
        if !folder.is_absolute() || !folder.is_dir() {
            let file = self.known_path.with_file_name("installed_plugins.json");
            let cause = format!("the `installPath` of `{}` is not a folder", listing.name);
            return Err(PluginProblem::missing_path(&file, cause).of_plugin(listing.name));
        }
        Ok(normalize(folder))
    }

    fn check_dependencies(&self, plugin: &Plugin) -> Result<(), PluginProblem> {
        for needed in &plugin.dependencies {
            let ids = self.settings.keys("enabledPlugins");
            let mut named = ids
                .into_iter()
                .filter(|id| id == needed || id.split('@').next() == Some(needed));
            if !named.any(|id| self.settings.enables(id)) {
                let file = plugin.manifest.as_ref().unwrap_or(&plugin.folder);
                let cause = format!("it depends on `{needed}`, which is not switched on");
                return Err(PluginProblem::invalid(file, cause).of_plugin(&plugin.name));
            }
        }
        Ok(())
    }
}

/// Where `.claude.json` is. It has private data, so only single keys of it are ever used.
pub fn state_file(places: &Places) -> Option<PathBuf> {
    match places.environment.path_in(CONFIG_DIR.variable) {
        Some(folder) => Some(folder.join(".claude.json")),
        None => places.harness.home_path(".claude.json", places.environment),
    }
}

fn is_project_trusted(places: &Places) -> bool {
    let Some(record) = state_file(places).filter(|_| places.checks_trust) else {
        return true;
    };
    let Ok(Some(record)) = JsonFile::read(&record) else {
        return false;
    };
    let mut trusted = members(&record.value["projects"])
        .filter(|(_, project)| project["hasTrustDialogAccepted"] == true);
    trusted.any(|(recorded, _)| {
        places
            .cwd
            .ancestors()
            .any(|folder| is_recorded_as(folder, recorded))
    })
}

/// A plugin that lies directly in a folder of skills needs no installing.
pub fn add_among_skills(
    folder: &Path,
    is_for_project: bool,
    places: &Places,
    found: &mut LoadedPlugins,
) {
    if !folder.join(CLAUDE_MANIFEST).exists() {
        return;
    }
    let mut plugin = FORMAT.load(folder, None, &mut found.problems);
    plugin.is_for_project = is_for_project;
    plugin.awaits_trust = is_for_project && !is_project_trusted(places);
    let settings = ClaudeSettings::read(places, found);
    if let Some((file, switch)) =
        settings.get("enabledPlugins", &format!("{}@skills-dir", plugin.name))
        && switch != true
    {
        plugin.switched_off_in(file);
    }
    found.plugins.push(plugin);
}
