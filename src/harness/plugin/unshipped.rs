//! Why Claude Code does not load a file that lies in one of its plugins.

use std::path::Path;

use super::types::{Plugin, PluginPart};
use crate::document::{Kind, SKILL_FILE};
use crate::util::{folder_of, name_of, read_text};

/// A `SKILL.md` below one of these is some skill's material, and not meant to load.
const MATERIAL: [&str; 9] = [
    "assets",
    "evals",
    "example",
    "examples",
    "fixtures",
    "references",
    "templates",
    "test",
    "tests",
];

/// Why a plugin leaves out a file that lies in it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unshipped {
    TooDeep,
    InManifestFolder,
    InsideSkill,
    RootSkillHidden,
    CommandsReplaced,
    /// It is inside a skill that sends the model to it.
    ReadThroughParent,
    /// The manifest lists other files, and not this one.
    NotListed,
}

impl Unshipped {
    pub fn cause_and_advice(self) -> (&'static str, &'static str) {
        match self {
            Self::TooDeep => (
                "a plugin's skills count only one folder down",
                "move its folder up, or add the folder that contains it to `skills` in the manifest",
            ),
            Self::InManifestFolder => (
                "it is inside `.claude-plugin`",
                "move it out, to `skills` or `commands` beside that folder",
            ),
            Self::InsideSkill => (
                "a `SKILL.md` above it makes all that folder one skill",
                "move one of the two, or add this folder to `skills` in the manifest",
            ),
            Self::RootSkillHidden => (
                "a `SKILL.md` at a plugin's root counts only if there is no `skills` folder",
                "add `\"./\"` to `skills` in the manifest, or give it a folder under `skills`",
            ),
            Self::CommandsReplaced => (
                "`commands` in the manifest replaces the `commands` folder",
                "add `\"./commands\"` to that list",
            ),
            Self::ReadThroughParent => (
                "it is inside another skill, which refers to it",
                "add this folder to `skills` in the manifest, if it should load by itself too",
            ),
            Self::NotListed => (
                "the plugin's list leaves it out",
                "add it to that list, if it is meant to ship",
            ),
        }
    }
}

/// Why no plugin loads the file at `path`. `plugins` are all those declared at or above it. Returns
/// `None` if one of them loads it, or it was not meant for any.
pub fn why_unshipped(path: &Path, kind: Kind, plugins: &[&Plugin]) -> Option<Unshipped> {
    let around = plugins
        .iter()
        .copied()
        .filter(|plugin| plugin.is_for_claude_code() && path.starts_with(&plugin.folder));
    let around: Vec<&Plugin> = around.collect();
    if around.iter().any(|plugin| ships(plugin, path, kind)) {
        return None;
    }
    let nearest = around
        .iter()
        .rev()
        .max_by_key(|plugin| plugin.folder.as_os_str().len())?;
    let below = path.strip_prefix(&nearest.folder).ok()?;
    if nearest.is_dropped {
        return None;
    }
    if below.starts_with(".claude-plugin") {
        return Some(Unshipped::InManifestFolder);
    }
    match kind {
        Kind::Skill => why_skill_is_unshipped(path, below, nearest),
        Kind::Command => why_command_is_unshipped(below, nearest),
    }
}

/// Whether Claude Code loads the file at `path` from `plugin`.
pub fn ships(plugin: &Plugin, path: &Path, kind: Kind) -> bool {
    plugin.is_for_claude_code() && plugin.parts.iter().any(|part| loads(part, path, kind))
}

fn loads(part: &PluginPart, path: &Path, kind: Kind) -> bool {
    let folder = folder_of(path);
    match part {
        PluginPart::Skills(skills) => kind == Kind::Skill && folder_of(folder) == skills,
        PluginPart::Skill(skill) => kind == Kind::Skill && folder == skill,
        PluginPart::Commands(commands, _) => path.starts_with(commands),
        PluginPart::Command { file, .. } => path == file,
        PluginPart::Inline { .. } => false,
    }
}

fn why_skill_is_unshipped(path: &Path, below: &Path, plugin: &Plugin) -> Option<Unshipped> {
    if below == Path::new(SKILL_FILE) {
        return Some(Unshipped::RootSkillHidden);
    }
    for part in &plugin.parts {
        let (PluginPart::Skills(folder) | PluginPart::Skill(folder)) = part else {
            continue;
        };
        if *folder == plugin.folder || !path.starts_with(folder) {
            continue;
        }
        let mut above = path
            .ancestors()
            .skip(2)
            .take_while(|above| above.starts_with(folder));
        let Some(outer) = above.find(|above| above.join(SKILL_FILE).exists()) else {
            let picks_skills = plugin.parts.iter().filter(|part| matches!(part, PluginPart::Skills(own) | PluginPart::Skill(own) if own != folder && own.starts_with(folder))).count() > 0;
            return Some(if picks_skills {
                Unshipped::NotListed
            } else {
                Unshipped::TooDeep
            });
        };
        let way = folder_of(path).strip_prefix(outer).ok()?;
        let is_material = way
            .iter()
            .any(|name| MATERIAL.iter().any(|material| name == *material));
        let is_referred_to =
            || read_text(&outer.join(SKILL_FILE)).is_ok_and(|text| text.contains(&*name_of(way)));
        return (!is_material).then(|| {
            if is_referred_to() {
                Unshipped::ReadThroughParent
            } else {
                Unshipped::InsideSkill
            }
        });
    }
    below.starts_with("skills").then_some(Unshipped::NotListed)
}

fn why_command_is_unshipped(below: &Path, plugin: &Plugin) -> Option<Unshipped> {
    if !below.starts_with("commands") || below.extension().is_some_and(|it| it == "toml") {
        return None;
    }
    let default = plugin.folder.join("commands");
    let picks_from_default = plugin.parts.iter().any(|part| match part {
        PluginPart::Command { file: path, .. } | PluginPart::Commands(path, _) => {
            path.starts_with(&default)
        }
        PluginPart::Skills(_) | PluginPart::Skill(_) | PluginPart::Inline { .. } => false,
    });
    Some(if picks_from_default {
        Unshipped::NotListed
    } else {
        Unshipped::CommandsReplaced
    })
}
