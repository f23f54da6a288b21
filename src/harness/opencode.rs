//! opencode.

use std::path::PathBuf;

use enumset::enum_set_union;
use serde_json::Value;

use super::budget::Budget;
use super::definition::{Clash, Commands, Harness, PROGRAM};
use super::dialect::{Dialect, ShellCommands, Syntax};
use super::quirk::Quirk::*;
use super::quirk::{BROKEN_YAML, DESCRIPTION_NOT_TEXT, NAME_NOT_TEXT};
use super::search_paths::{Move, OffSwitch, SearchPaths, up_to_root};
use super::settings::{Places, SkillSwitch};
use crate::document::Header;
use crate::harness::plugin::{JsonFile, members, strings};
use crate::util::path_text;

pub const CONFIG_HOME: Move = Move::of(".config/", "XDG_CONFIG_HOME");

const DIALECT: Dialect = Dialect {
    syntax: Syntax::GreedyLast,
    shell_commands: ShellCommands::RunUnasked,
    ..Dialect::EVERYWHERE
};

pub static OPENCODE: Harness = Harness {
    name: "opencode",
    version: "1.19.5",
    own_dirs: &[".opencode", ".config/opencode"],
    skill_paths: SearchPaths::new(
        &[
            up_to_root(".opencode/skill"),
            up_to_root(".opencode/skills"),
            up_to_root(".claude/skills"),
            up_to_root(".agents/skills"),
        ],
        &[
            ".config/opencode/skill",
            ".config/opencode/skills",
            ".opencode/skill",
            ".opencode/skills",
            "$OPENCODE_CONFIG_DIR/skill",
            "$OPENCODE_CONFIG_DIR/skills",
            ".claude/skills",
            ".agents/skills",
        ],
    ),
    command_paths: SearchPaths::new(
        &[
            up_to_root(".opencode/command"),
            up_to_root(".opencode/commands"),
        ],
        &[
            ".config/opencode/command",
            ".config/opencode/commands",
            "$OPENCODE_CONFIG_DIR/command",
            "$OPENCODE_CONFIG_DIR/commands",
        ],
    ),
    moves: &[CONFIG_HOME],
    off_switches: &[
        OffSwitch {
            variable: "OPENCODE_DISABLE_EXTERNAL_SKILLS",
            turns_off: &[".claude/", ".agents/"],
        },
        OffSwitch {
            variable: "OPENCODE_DISABLE_CLAUDE_CODE",
            turns_off: &[".claude/"],
        },
        OffSwitch {
            variable: "OPENCODE_DISABLE_CLAUDE_CODE_SKILLS",
            turns_off: &[".claude/"],
        },
    ],
    clash: Clash::Unpredictable,
    skips: enum_set_union!(
        WrongCase,
        Utf16,
        TextBefore,
        NoFrontmatter,
        Unclosed,
        BROKEN_YAML,
        ColonUnderHyphenatedKey,
        NestedColon,
        LeadingIndicator,
        LeadingTag,
        DuplicateOtherKey,
        NoName,
        NAME_NOT_TEXT,
        NullDescription,
        DESCRIPTION_NOT_TEXT
    ),
    commands: Commands {
        separator: Some('/'),
        named_by_key: true,
        ..Commands::USUAL
    },
    skill_switches,
    added_folders,
    how_to_switch_off: Some(how_to_switch_off),
    budget: Budget::Unlimited { bundled: 520 },
    in_commands: DIALECT,
    in_skills: DIALECT,
    ..PROGRAM
};

/// The user's configuration, and then the project's.
fn configurations(places: &Places) -> Vec<JsonFile> {
    let at_home = places.at_home(".config/opencode");
    let folders = at_home
        .as_deref()
        .into_iter()
        .chain([places.root, places.cwd]);
    let paths = folders
        .flat_map(|folder| ["opencode.json", "opencode.jsonc"].map(|name| folder.join(name)));
    paths
        .filter_map(|path| JsonFile::read_with_comments(&path).ok()?)
        .collect()
}

fn added_folders(places: &Places) -> Vec<PathBuf> {
    let files = configurations(places);
    let written = files
        .iter()
        .flat_map(|file| strings(&file.value["skills"]["paths"]));
    written
        .map(|folder| places.environment.path_from(places.cwd, folder))
        .collect()
}

fn how_to_switch_off(names: &[&str], is_users: bool) -> String {
    let denied = Value::from_iter(names.iter().map(|&name| (name, "deny")));
    let folder = if is_users { "~/.config/opencode/" } else { "" };
    format!("add `\"permission\": {{\"skill\": {denied}}}` to {folder}opencode.json")
}

/// `permission.skill` has patterns of names. Of those that match, the longest is taken to decide.
fn skill_switches(places: &Places) -> Vec<SkillSwitch> {
    let mut rules = Vec::new();
    for file in configurations(places) {
        let permission = &file.value["permission"]["skill"];
        let for_all = permission.as_str().map(|action| ("*", action));
        let mut patterns = Vec::from_iter(
            members(permission)
                .filter_map(|(pattern, action)| Some((&**pattern, action.as_str()?)))
                .chain(for_all),
        );
        patterns.sort_by_key(|(pattern, _)| pattern.len());
        let reason = format!("it is denied in {}", path_text(&file.path));
        rules.extend(patterns.into_iter().filter_map(|(pattern, action)| {
            Some((
                glob::Pattern::new(pattern).ok()?,
                (action == "deny").then(|| reason.clone()),
            ))
        }));
    }
    let rule = move |name: &str, _: &Header| {
        rules
            .iter()
            .rfind(|(pattern, _)| pattern.matches(name))?
            .1
            .clone()
    };
    vec![SkillSwitch::off_where(rule)]
}
