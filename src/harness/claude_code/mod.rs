//! Claude Code. All of this was inferred from what the program sent to a model, and
//! `tests/conformance/loading.py` compares it with that.

pub mod arguments;
mod budget;
mod frontmatter;
mod header;
mod layout;
mod paths;
mod records;
mod schema;
mod settings;

use std::path::Path;

use enumset::enum_set_union;

use super::budget::Budget;
use super::definition::{
    Clash, CommandFiles, Commands, Gates, Harness, Naming, PROGRAM, Plugins, Precedence,
};
use super::dialect::{Dialect, Syntax, Tail};
use super::parser::Role;
use super::quirk::Quirk::*;
use super::quirk::Quirks;
use super::search_paths::{Move, SearchPaths, up_to_root};
use crate::document::{Key, Kind};
use crate::util::by_system;

pub const CONFIG_DIR: Move = Move::of(".claude/", "CLAUDE_CONFIG_DIR");

const MANAGED_SKILLS: &str = by_system(
    "/etc/claude-code/.claude/skills",
    "/Library/Application Support/ClaudeCode/.claude/skills",
    "C:/Program Files/ClaudeCode/.claude/skills",
);

const DIALECT: Dialect = Dialect {
    syntax: Syntax::ClaudeCode,
    in_code: true,
    tail: Tail::After("\n\nARGUMENTS: "),
    ..Dialect::DEFAULT
};

pub static CLAUDE_CODE: Harness = Harness {
    name: "claude-code",
    version: "2.1.358",
    own_dirs: &[".claude"],
    skill_paths: SearchPaths::new(
        &[up_to_root(".claude/skills")],
        &[MANAGED_SKILLS, ".claude/skills"],
    ),
    command_paths: SearchPaths::new(&[up_to_root(".claude/commands")], &[".claude/commands"]),
    moves: &[CONFIG_DIR],
    precedence: Precedence::UserFirst,
    clash: Clash::FirstVisibleWins,
    depth: 1,
    naming: Naming::FolderWithAlias,
    respell_name,
    check_name: Some(check_name),
    does_not_search: enum_set_union!(InsideSkill),
    skips: enum_set_union!(
        TooDeep,
        AtTop,
        WrongCase,
        ReservedName,
        UnsafeName,
        LeavesPlugin,
        TooLarge
    ),
    loses_frontmatter: header::LOSES_FRONTMATTER,
    parser: &header::PARSER,
    honours: enum_set_union!(
        Key::Paths,
        Key::DisableModelInvocation,
        Key::UserInvocable,
        Key::DisallowedTools
    ),
    uses: enum_set_union!(
        Key::ArgumentHint,
        Key::AllowedTools,
        Key::Model,
        Key::Context,
        Key::Hooks,
        Key::Agent,
        Key::WhenToUse
    ),
    gates: Gates {
        parse: paths::parse,
        from_working_folder: true,
        ignores_case: true,
    },
    commands: Commands {
        after_skills: true,
        advertised: true,
        files: CommandFiles::AllMarkdown,
        ..Commands::USUAL
    },
    plugins: Plugins {
        format: Some(&layout::FORMAT),
        add_installed: records::add_installed,
        add_among_skills: Some(records::add_among_skills),
        ..Plugins::NONE
    },
    skill_switches: settings::skill_switches,
    in_commands: DIALECT,
    in_skills: DIALECT,
    budget: Budget::Limited(budget::fill),
    ..PROGRAM
};

fn respell_name(name: String, role: Role) -> String {
    if role.is_in_plugin && role.kind == Kind::Skill {
        return name.replace([' ', '.'], "-");
    }
    name
}

fn check_name(name: &str, path: &Path, role: Role) -> Quirks {
    let mut quirks = Quirks::empty();
    let is_synced = role.kind == Kind::Skill && name.eq_ignore_ascii_case("synced");
    if !role.is_in_plugin && (is_synced || name.split(':').next() == Some("anthropic-skills")) {
        quirks |= ReservedName;
    }
    if !path
        .iter()
        .all(|part| header::is_safe_name(&part.to_string_lossy()))
    {
        quirks |= UnsafeName;
    }
    quirks
}
