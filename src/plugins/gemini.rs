//! Gemini CLI's extensions. Being in its `extensions` folder is enough to be installed.

use std::fs;
use std::path::{Path, PathBuf};

use super::json_file::{JsonFile, strings};
use super::layout;
use super::places::Places;
use super::plugin::{Effect, Found, SkillSwitch, Switched};
use crate::harness::Vendor;
use crate::util::resolve;

pub fn add_installed(places: &Places, found: &mut Found) {
    let Some(extensions) = places.in_config("extensions") else {
        return;
    };
    let Ok(entries) = fs::read_dir(&extensions) else {
        return;
    };
    let mut folders: Vec<PathBuf> = entries
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| path.is_dir())
        .collect();
    folders.sort();
    let enablement = found
        .or_note(JsonFile::read(
            &extensions.join("extension-enablement.json"),
        ))
        .flatten();
    for folder in folders {
        let folder = linked_folder(&folder).unwrap_or(folder);
        let mut problems = Vec::new();
        let plugin = layout::load(&folder, Vendor::Gemini, None, &mut problems);
        if plugin.manifest.is_none() {
            continue;
        }
        let deciding = enablement
            .as_ref()
            .filter(|file| is_off(file, &plugin.name, places.cwd));
        found.add(plugin, problems, deciding.map(|file| &*file.path));
    }
}

/// Where a linked extension really is.
fn linked_folder(folder: &Path) -> Option<PathBuf> {
    let record = JsonFile::read(&folder.join(".gemini-extension-install.json")).ok()??;
    let source = Path::new(record.value["source"].as_str()?);
    (record.value["type"] == "link" && source.is_absolute()).then(|| source.to_owned())
}

/// The last rule that matches the working folder decides. `/a/*` covers `/a` and all below it.
fn is_off(enablement: &JsonFile, name: &str, cwd: &Path) -> bool {
    let mut is_off = false;
    for rule in strings(&enablement.value[name]["overrides"]) {
        let pattern = rule.trim_start_matches('!');
        let folder = resolve(Path::new(pattern.trim_end_matches('*')));
        let applies = if pattern.ends_with('*') {
            cwd.starts_with(&folder)
        } else {
            cwd == folder
        };
        if applies {
            is_off = rule.starts_with('!');
        }
    }
    is_off
}

/// The user's list and the project's are joined.
pub fn skill_switches(places: &Places) -> Vec<SkillSwitch> {
    let files = places
        .in_config("settings.json")
        .into_iter()
        .chain([places.cwd.join(".gemini/settings.json")]);
    let mut switches = Vec::new();
    for file in files {
        let Ok(Some(settings)) = JsonFile::read_with_comments(&file) else {
            continue;
        };
        for name in strings(&settings.value["skills"]["disabled"]) {
            switches.push(SkillSwitch {
                skill: Switched::NameInAnyCase(name.to_owned()),
                effect: Effect::Off,
                file: file.clone(),
            });
        }
    }
    switches
}
