//! Codex keeps its plugins and switches in `config.toml`, and has no record of what is installed.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::json_file::text_of;
use super::layout;
use super::places::Places;
use super::plugin::{Effect, Found, Problem, SkillSwitch, Switched};
use crate::harness::Vendor;
use crate::util::{line_of, name_of, resolve};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Config {
    plugins: BTreeMap<String, Switch>,
    skills: Skills,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Skills {
    config: Vec<Switch>,
}

#[derive(Deserialize)]
struct Switch {
    enabled: Option<bool>,
    name: Option<String>,
    path: Option<PathBuf>,
}

fn read_config(path: &Path) -> Result<Config, Problem> {
    let text = text_of(path)?.unwrap_or_default();
    toml::from_str(&text).map_err(|error| {
        let line = line_of(&text, error.span().map_or(0, |span| span.start));
        Problem::invalid(
            path,
            format!("line {line} is invalid: {}", error.message().trim()),
        )
    })
}

pub fn add_installed(places: &Places, found: &mut Found) {
    let Some(path) = places.in_config("config.toml") else {
        return;
    };
    let Some(config) = found.or_note(read_config(&path)) else {
        return;
    };
    for (id, switch) in config.plugins {
        let Some((name, marketplace)) = id.rsplit_once('@') else {
            continue;
        };
        if !is_one_component(name) || !is_one_component(marketplace) {
            continue;
        }
        let versions = path
            .with_file_name("plugins")
            .join("cache")
            .join(marketplace)
            .join(name);
        let Some(folder) = version_in_use(&versions) else {
            continue;
        };
        let mut problems = Vec::new();
        let mut plugin = layout::load(&folder, Vendor::Codex, None, &mut problems);
        if plugin.manifest.is_none() {
            problems.push(Problem::invalid(&folder, "the plugin has no manifest").of_plugin(name));
            plugin.is_dropped = true;
        }
        let off_in = (switch.enabled == Some(false)).then_some(&*path);
        found.add(plugin, problems, off_in);
    }
}

fn is_one_component(name: &str) -> bool {
    Path::new(name)
        .file_name()
        .is_some_and(|component| component == name)
}

/// `local`, or else the highest.
fn version_in_use(versions: &Path) -> Option<PathBuf> {
    let folders = fs::read_dir(versions)
        .ok()?
        .flatten()
        .map(|entry| entry.path());
    folders
        .filter(|folder| folder.is_dir())
        .max_by_key(|folder| version_order(&name_of(folder)))
}

fn version_order(version: &str) -> impl Ord + use<> {
    (
        version == "local",
        semver::Version::parse(version).ok(),
        version.to_owned(),
    )
}

/// Only the user's own configuration counts.
pub fn skill_switches(places: &Places) -> Vec<SkillSwitch> {
    let Some(file) = places.in_config("config.toml") else {
        return Vec::new();
    };
    let mut switches = Vec::new();
    for switch in read_config(&file).unwrap_or_default().skills.config {
        let skill = match (switch.enabled, switch.path, switch.name) {
            (Some(false), Some(path), _) => {
                Switched::File(resolve(&file.with_file_name("").join(path)))
            }
            (Some(false), None, Some(name)) => Switched::Name(name),
            _ => continue,
        };
        switches.push(SkillSwitch {
            skill,
            effect: Effect::Off,
            file: file.clone(),
        });
    }
    switches
}
