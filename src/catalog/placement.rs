//! The quirks of where a file lies.

use std::path::Path;

use super::candidate::Candidate;
use super::classify::{Class, SKILL_FILE};
use super::source::Scope;
use super::workspace::Workspace;
use crate::document::Document;
use crate::harness::claude_code::is_safe_name;
use crate::harness::{Harness, Kind, Quirk};
use crate::util::{name_of, read_text};

const OF_ANY_ENTRY: [Quirk; 4] = [
    Quirk::LeavesPlugin,
    Quirk::ReservedName,
    Quirk::UnsafeName,
    Quirk::OddName,
];

const OF_SKILLS: [Quirk; 9] = [
    Quirk::TooDeep,
    Quirk::Grouped,
    Quirk::AtTop,
    Quirk::AboveWorkingFolder,
    Quirk::WrongCase,
    Quirk::LinkedFile,
    Quirk::LinkedFolder,
    Quirk::Ignored,
    Quirk::NameDiffers,
];

/// Those that can change the verdict of the workspace's harness.
pub fn quirks(file: &Candidate, document: &Document, workspace: &Workspace) -> Vec<Quirk> {
    let mut quirks = Vec::from(OF_ANY_ENTRY);
    if file.kind() == Kind::Skill {
        quirks.extend(OF_SKILLS);
    }
    quirks.retain(|&quirk| {
        workspace.harness.depends_on(quirk) && holds(quirk, file, document, workspace)
    });
    if file.kind() == Kind::Skill {
        let nesting = file.position.nesting.quirks();
        quirks.extend(nesting.filter(|&quirk| workspace.harness.depends_on(quirk)));
    }
    quirks
}

fn leaves_plugin(file: &Candidate) -> bool {
    file.source.is_part_of_plugin()
        && file
            .plugin()
            .is_some_and(|plugin| !file.real().starts_with(&plugin.real_folder))
}

fn is_odd_name(name: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-_.: ".contains(c);
    !name.starts_with(|c: char| c.is_ascii_alphanumeric())
        || !name.chars().all(is_allowed)
        || name.len() > 64
}

fn holds(quirk: Quirk, skill: &Candidate, document: &Document, workspace: &Workspace) -> bool {
    let depth = skill.position.depth;

    match quirk {
        Quirk::TooDeep if skill.plugin().is_some_and(|plugin| plugin.is_flat) => depth > 1,
        Quirk::TooDeep => depth > workspace.harness.depth,
        Quirk::OddName => is_odd_name(&skill.bare_name(document, workspace.harness)),
        Quirk::Grouped => depth > 1,
        Quirk::AtTop => depth == 0 && !skill.source.may_be_one_skill(),
        Quirk::AboveWorkingFolder => {
            let base = skill.source.base.as_deref();
            skill.source.scope == Scope::Project
                && base.is_some_and(|base| workspace.is_above_cwd(base))
        }
        Quirk::WrongCase => has_wrong_case(skill, workspace.harness),
        Quirk::LinkedFile | Quirk::LinkedFolder if skill.location.is_real() => false,
        Quirk::LinkedFile => skill.path().is_symlink(),
        Quirk::LinkedFolder => skill
            .folder()
            .ancestors()
            .take(depth + 1)
            .any(Path::is_symlink),
        Quirk::Ignored => workspace
            .ignore_files
            .excludes(&skill.source.folder, skill.path()),
        Quirk::ReservedName if skill.plugin().is_some() => false,
        Quirk::ReservedName => {
            let name = skill.name_by_path(workspace.harness);
            let is_synced = skill.kind() == Kind::Skill && name.eq_ignore_ascii_case("synced");
            is_synced || name.split(':').next() == Some("anthropic-skills")
        }
        Quirk::UnsafeName => {
            let mut own_parts = skill.path().iter().rev().take(depth + 1);
            !own_parts.all(|part| is_safe_name(&part.to_string_lossy()))
        }
        Quirk::LeavesPlugin => leaves_plugin(skill),
        Quirk::NameDiffers => document
            .header
            .name
            .as_deref()
            .is_some_and(|name| name != name_of(skill.folder())),
        _ => false,
    }
}

fn has_wrong_case(skill: &Candidate, harness: &Harness) -> bool {
    let name = name_of(skill.path());
    let is_loose =
        name.ends_with(".md") && skill.source.takes_loose_at(skill.position.depth, harness);
    skill.class == Class::Skill && name != SKILL_FILE && !is_loose
}

/// Whether the harness's side file, if it has one, keeps the model from invoking the skill.
pub fn is_manual_by_file(skill: &Candidate, harness: &Harness) -> bool {
    let Some(side_file) = harness.manual_file else {
        return false;
    };
    let Ok(yaml) = read_text(&skill.folder().join(side_file.path)) else {
        return false;
    };
    let as_frontmatter = format!("---\n{}\n---\n", yaml.trim_start_matches("---"));
    let Ok(document) = Document::parse(as_frontmatter.as_bytes()) else {
        return false;
    };
    let Some(section) = document
        .fields
        .iter()
        .find(|field| field.key == side_file.section)
    else {
        return false;
    };
    section
        .value
        .get(side_file.key)
        .is_some_and(|switch| switch.as_str() == Some("false"))
}
