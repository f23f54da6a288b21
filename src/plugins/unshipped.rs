//! Why Claude Code does not load a file that lies in one of its plugins.

use std::path::Path;

use super::plugin::{Part, Plugin};
use crate::harness::{Kind, Vendor};
use crate::util::folder_of;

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

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unshipped {
    TooDeep,
    InManifestFolder,
    InsideSkill,
    RootSkillHidden,
    CommandsReplaced,
    /// Leaving things out is what a list is for.
    NotListed,
}

/// `plugins` are all that are declared at or above `path`. `None` if one of them loads the file, or
/// it was not meant for any.
pub fn why_unshipped(path: &Path, kind: Kind, plugins: &[&Plugin]) -> Option<Unshipped> {
    let around = plugins
        .iter()
        .copied()
        .filter(|it| it.vendor == Vendor::Claude && path.starts_with(&it.folder));
    let around: Vec<&Plugin> = around.collect();
    let mut parts = around.iter().flat_map(|plugin| &plugin.parts);
    if parts.any(|part| loads(part, path, kind)) {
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

fn loads(part: &Part, path: &Path, kind: Kind) -> bool {
    let folder = folder_of(path);
    match part {
        Part::Skills(skills) => kind == Kind::Skill && folder_of(folder) == skills,
        Part::Skill(skill) => kind == Kind::Skill && folder == skill,
        Part::Commands(commands, _) => path.starts_with(commands),
        Part::Command { file, .. } => path == file,
        Part::Inline { .. } => false,
    }
}

fn why_skill_is_unshipped(path: &Path, below: &Path, plugin: &Plugin) -> Option<Unshipped> {
    if below == Path::new("SKILL.md") {
        return Some(Unshipped::RootSkillHidden);
    }
    for part in &plugin.parts {
        let (Part::Skills(folder) | Part::Skill(folder)) = part else {
            continue;
        };
        if *folder == plugin.folder || !path.starts_with(folder) {
            continue;
        }
        let mut above = path
            .ancestors()
            .skip(2)
            .take_while(|above| above.starts_with(folder));
        let Some(outer) = above.find(|above| above.join("SKILL.md").exists()) else {
            return Some(Unshipped::TooDeep);
        };
        let way = folder_of(path).strip_prefix(outer).ok()?;
        let is_material = way
            .iter()
            .any(|name| MATERIAL.iter().any(|material| name == *material));
        return if is_material {
            None
        } else {
            Some(Unshipped::InsideSkill)
        };
    }
    below.starts_with("skills").then_some(Unshipped::NotListed)
}

fn why_command_is_unshipped(below: &Path, plugin: &Plugin) -> Option<Unshipped> {
    if !below.starts_with("commands") || below.extension().is_some_and(|it| it == "toml") {
        return None;
    }
    let default = plugin.folder.join("commands");
    let picks_from_default = plugin.parts.iter().any(|part| match part {
        Part::Command { file: path, .. } | Part::Commands(path, _) => path.starts_with(&default),
        Part::Skills(_) | Part::Skill(_) | Part::Inline { .. } => false,
    });
    Some(if picks_from_default {
        Unshipped::NotListed
    } else {
        Unshipped::CommandsReplaced
    })
}
