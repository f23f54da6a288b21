//! Copilot CLI's plugins: marketplaces in `settings.json`, and copies in `config.json`.

use std::path::Path;

use serde_json::Value;

use super::json_file::{JsonFile, items, members, strings};
use super::layout;
use super::marketplace::Marketplace;
use super::places::Places;
use super::plugin::{Effect, Found, Plugin, Problem, SkillSwitch, Switched};
use crate::harness::Vendor;

pub fn add_installed(places: &Places, found: &mut Found) {
    let mut read = |name| {
        found
            .or_note(JsonFile::read_with_comments(&places.in_config(name)?))
            .flatten()
    };
    let settings = read("settings.json");
    let config = read("config.json");
    if let Some(settings) = &settings {
        add_from_folder_marketplaces(settings, found);
    }
    if let Some(config) = &config {
        for record in items(&config.value["installedPlugins"]) {
            add_copy(record, config, settings.as_ref(), found);
        }
    }
}

/// A marketplace that is a folder on this machine is read in place.
fn add_from_folder_marketplaces(settings: &JsonFile, found: &mut Found) {
    for (marketplace_name, _) in members(&settings.value["extraKnownMarketplaces"]) {
        let Some(folder) = marketplace_folder(settings, marketplace_name) else {
            continue;
        };
        let marketplace = Marketplace::find(folder, Vendor::Copilot);
        for (id, switch) in members(&settings.value["enabledPlugins"]) {
            let Some(name) = id.strip_suffix(&format!("@{marketplace_name}")) else {
                continue;
            };
            let mut problems = Vec::new();
            let plugin = match marketplace
                .as_ref()
                .map_err(Clone::clone)
                .and_then(|it| load_listed(it, name, &mut problems))
            {
                Ok(plugin) => plugin,
                Err(problem) => {
                    problems.push(problem);
                    None
                }
            };
            let off_in = (switch != true).then_some(&*settings.path);
            add(plugin, problems, off_in, found);
        }
    }
}

fn marketplace_folder<'a>(settings: &'a JsonFile, name: &str) -> Option<&'a Path> {
    let source = &settings.value["extraKnownMarketplaces"][name]["source"];
    let path = Path::new(source["path"].as_str()?);
    (source["source"] == "directory" && path.is_absolute()).then_some(path)
}

fn load_listed(
    marketplace: &Marketplace,
    name: &str,
    problems: &mut Vec<Problem>,
) -> Result<Option<Plugin>, Problem> {
    let listing = marketplace.listing_named(name)?;
    let Some(folder) = marketplace.folder_of(&listing)? else {
        return Ok(None);
    };
    Ok(Some(layout::load(
        &folder,
        Vendor::Copilot,
        Some(listing),
        problems,
    )))
}

fn add_copy(record: &Value, config: &JsonFile, settings: Option<&JsonFile>, found: &mut Found) {
    let name = record["name"].as_str().unwrap_or_default();
    let id = format!(
        "{name}@{}",
        record["marketplace"].as_str().unwrap_or_default()
    );
    let in_settings = settings.and_then(|it| Some((it, it.value["enabledPlugins"].get(&id)?)));
    let (deciding, switch) = in_settings.unwrap_or((config, &record["enabled"]));
    let off_in = (switch == false).then_some(&*deciding.path);

    let folder = Path::new(record["cache_path"].as_str().unwrap_or_default());
    if name.is_empty() || !folder.is_absolute() || !folder.is_dir() {
        let cause = format!("the `cache_path` of `{name}` is not a folder");
        add(
            None,
            vec![Problem::missing_path(&config.path, cause)],
            off_in,
            found,
        );
        return;
    }
    let mut problems = Vec::new();
    let mut plugin = layout::load(folder, Vendor::Copilot, None, &mut problems);
    plugin.name = name.to_owned();
    add(Some(plugin), problems, off_in, found);
}

fn add(plugin: Option<Plugin>, problems: Vec<Problem>, off_in: Option<&Path>, found: &mut Found) {
    if let Some(plugin) = plugin {
        found.add(plugin, problems, off_in);
    } else if off_in.is_none() {
        found.problems.extend(problems);
    }
}

pub fn skill_switches(places: &Places) -> Vec<SkillSwitch> {
    let Some(file) = places.in_config("settings.json") else {
        return Vec::new();
    };
    let Ok(Some(settings)) = JsonFile::read_with_comments(&file) else {
        return Vec::new();
    };
    let switches = strings(&settings.value["disabledSkills"]).map(|name| SkillSwitch {
        skill: Switched::Name(name.to_owned()),
        effect: Effect::Off,
        file: file.clone(),
    });
    switches.collect()
}
