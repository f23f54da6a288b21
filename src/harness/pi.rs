//! pi.

use std::path::{Path, PathBuf};

use enumset::enum_set_union;

use super::definition::{Commands, Harness, Naming, PROGRAM};
use super::dialect::{Dialect, Syntax, Tail};
use super::quirk::Quirk::*;
use super::quirk::{BAD_DELIMITERS, DESCRIPTION_NOT_TEXT, INVALID_YAML, NESTED, NO_DESCRIPTION};
use super::search_paths::{Loose, Move, SearchPaths, in_working_folder, up_to_repository};
use super::settings::{Effect, Places, SkillSwitch, Switched};
use crate::document::Key;
use crate::harness::plugin::{JsonFile, items, members, strings};
use crate::util::{folder_of, is_recorded_as, resolve};

pub const AGENT_DIR: Move = Move::of(".pi/agent/", "PI_CODING_AGENT_DIR");

pub static PI: Harness = Harness {
    name: "pi",
    version: "1.10.0",
    own_dirs: &[".pi", ".pi/agent"],
    skill_paths: SearchPaths {
        project: &[
            in_working_folder(".pi/skills"),
            up_to_repository(".agents/skills"),
        ],
        user: &[".pi/agent/skills", ".agents/skills"],
        loose: &[
            (".pi/skills", Loose::AtTop),
            (".pi/agent/skills", Loose::AtTop),
            (".agents/skills", Loose::BelowTop),
        ],
    },
    command_paths: SearchPaths::new(&[in_working_folder(".pi/prompts")], &[".pi/agent/prompts"]),
    moves: &[AGENT_DIR],
    naming: Naming::TextKey,
    does_not_search: NESTED,
    skips: enum_set_union!(
        WrongCase,
        Ignored,
        Utf16,
        BAD_DELIMITERS,
        INVALID_YAML,
        NO_DESCRIPTION,
        DESCRIPTION_NOT_TEXT
    ),
    honours: enum_set_union!(Key::DisableModelInvocation),
    uses: enum_set_union!(Key::ArgumentHint),
    commands: Commands {
        separator: None,
        ..Commands::USUAL
    },
    skill_switches,
    distrust,
    added_folders,
    in_commands: Dialect {
        syntax: Syntax::ShellLike,
        tail: Tail::Dropped,
        ..Dialect::EVERYWHERE
    },
    ..PROGRAM
};

/// A `-PATH` in `skills` counts in the user's file for the user's skills, and in the project's for the project's.
fn skill_switches(places: &Places) -> Vec<SkillSwitch> {
    let mut switches = Vec::new();
    for file in places.settings(".pi/agent/settings.json", ".pi/settings.json") {
        for written in strings(&file.value["skills"]).filter_map(|it| it.strip_prefix('-')) {
            let path = places.environment.path_from(folder_of(&file.path), written);
            let is_projects = |path: &Path| {
                path.starts_with(places.root)
                    && Some(places.root) != places.environment.home.as_deref()
            };
            if is_projects(&path) == is_projects(&file.path) {
                switches.push(SkillSwitch {
                    skill: Switched::File(resolve(&path)),
                    effect: Effect::Off,
                    file: file.path.clone(),
                });
            }
        }
    }
    switches
}

/// The decision for the nearest folder counts. With none, pi asks the person when it starts.
fn distrust(places: &Places) -> Option<PathBuf> {
    let file = JsonFile::read(&places.at_home(".pi/agent/trust.json")?).ok()??;
    let decision_for = |folder: &Path| {
        members(&file.value)
            .find(|(path, _)| is_recorded_as(folder, path))?
            .1
            .as_bool()
    };
    let is_trusted = places.cwd.ancestors().find_map(decision_for)?;
    (!is_trusted).then_some(file.path)
}

/// A package that is no folder here, such as `npm:NAME`, gives a path that no file is in.
fn added_folders(places: &Places) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    for file in places.settings(".pi/agent/settings.json", ".pi/settings.json") {
        let all = ["skills", "prompts", "packages"]
            .into_iter()
            .flat_map(|key| items(&file.value[key]));
        let written = all.filter_map(|item| item.as_str().or(item["source"].as_str()));
        for path in written.filter(|it| !it.starts_with(['-', '!'])) {
            let first = path.trim_start_matches('+').split('*').next();
            let before_wildcard = first.unwrap_or(path);
            folders.push(
                places
                    .environment
                    .path_from(folder_of(&file.path), before_wildcard),
            );
        }
    }
    folders
}
