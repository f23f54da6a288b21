//! Claude Code's settings files, and what they say of single skills.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::harness::plugin::{JsonFile, LoadedPlugins, members, strings};
use crate::harness::settings::{Effect, Places, SkillSwitch, Switched};

/// The settings files that count, the strongest first.
pub struct ClaudeSettings {
    project: Vec<JsonFile>,
    pub user: Option<JsonFile>,
}

impl ClaudeSettings {
    pub fn read(places: &Places, found: &mut LoadedPlugins) -> Self {
        // From a sub-folder, the root's local file counts and its shared one does not.
        let mut paths = vec![
            places.cwd.join(".claude/settings.local.json"),
            places.root.join(".claude/settings.local.json"),
            places.cwd.join(".claude/settings.json"),
        ];
        paths.dedup();
        let user_path = places.at_home(".claude/settings.json");
        paths.retain(|path| Some(path) != user_path.as_ref());
        let mut read = |path: &PathBuf| found.or_note(JsonFile::read(path)).flatten();
        Self {
            project: paths.iter().filter_map(&mut read).collect(),
            user: user_path.as_ref().and_then(read),
        }
    }

    pub fn files(&self) -> impl Iterator<Item = &JsonFile> {
        self.project.iter().chain(&self.user)
    }

    /// The file that decides `key` in the object `section`, and what it says.
    pub fn get(&self, section: &str, key: &str) -> Option<(&Path, &Value)> {
        self.files()
            .find_map(|file| Some((&*file.path, file.value[section].get(key)?)))
    }

    pub fn keys(&self, section: &str) -> BTreeSet<&str> {
        let members = self.files().flat_map(|file| members(&file.value[section]));
        members.map(|(key, _)| key.as_str()).collect()
    }

    /// Only `true` switches a plugin on.
    pub fn enables(&self, id: &str) -> bool {
        self.get("enabledPlugins", id)
            .is_some_and(|(_, value)| value == true)
    }
}

pub fn skill_switches(places: &Places) -> Vec<SkillSwitch> {
    let settings = ClaudeSettings::read(places, &mut LoadedPlugins::default());
    let mut switches = Vec::new();
    let mut decided = HashSet::new();
    for file in settings.files() {
        if strings(&file.value["permissions"]["deny"]).any(|rule| rule == "Skill") {
            switches.push(SkillSwitch {
                skill: Switched::All,
                effect: Effect::Manual,
                file: file.path.clone(),
            });
        }
        // One invalid value voids all the others in its file.
        let overrides: Option<Vec<_>> = members(&file.value["skillOverrides"])
            .map(|(name, value)| Some((name, effect_of(value)?)))
            .collect();
        for (name, effect) in overrides.unwrap_or_default() {
            if decided.insert(name)
                && let Some(effect) = effect
            {
                switches.push(SkillSwitch {
                    skill: Switched::NameOutsidePlugins(name.clone()),
                    effect,
                    file: file.path.clone(),
                });
            }
        }
    }
    switches
}

/// `None` for an invalid value, and `Some(None)` for one that changes nothing.
fn effect_of(value: &Value) -> Option<Option<Effect>> {
    Some(match value.as_str()? {
        "on" => None,
        "off" => Some(Effect::Off),
        "user-invocable-only" => Some(Effect::Manual),
        "name-only" => Some(Effect::NameOnly),
        _ => return None,
    })
}
