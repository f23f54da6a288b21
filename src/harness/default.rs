//! What `skills` does with no `--harness`, and the two earlier tools that it is modelled on.

use enumset::enum_set_union;

use super::definition::{Commands, Harness, PROGRAM, Plugins};
use super::dialect::{Dialect, Missing};
use super::parser::LENIENT;
use super::quirk::Quirk::*;
use super::quirk::{NESTED, NO_DESCRIPTION};
use super::search_paths::{Move, SearchPaths, in_root, up_to_root};
use super::{claude_code, codex, copilot_cli, opencode, pi};
use crate::document::Key;

const MOVES: &[Move] = &[
    claude_code::CONFIG_DIR,
    codex::HOME,
    opencode::CONFIG_HOME,
    pi::AGENT_DIR,
    copilot_cli::HOME,
    Move {
        adds: ".gemini",
        ..Move::of(".gemini/", "GEMINI_CLI_HOME")
    },
];

const SHARED: Harness = Harness {
    version: env!("CARGO_PKG_VERSION"),
    is_external: false,
    moves: MOVES,
    does_not_search: NESTED,
    skips: enum_set_union!(
        TooDeep,
        NotUtf8,
        NoFrontmatter,
        Unclosed,
        UnclosedWithoutBody,
        NO_DESCRIPTION
    ),
    parser: &LENIENT,
    honours: enum_set_union!(Key::Paths, Key::DisableModelInvocation),
    in_commands: Dialect::DEFAULT,
    in_skills: Dialect::DEFAULT,
    ..PROGRAM
};

const DIALECT: Dialect = Dialect {
    adapts_to_body: true,
    ..Dialect::DEFAULT
};

pub static DEFAULT: Harness = Harness {
    name: "skills",
    skill_paths: SearchPaths::new(
        &[
            up_to_root(".pikuri/skills"),
            up_to_root(".claude/skills"),
            up_to_root(".agents/skills"),
            up_to_root(".ari/skills"),
            up_to_root(".codex/skills"),
            up_to_root(".gemini/skills"),
            up_to_root(".cursor/skills"),
            up_to_root(".github/skills"),
            up_to_root(".opencode/skills"),
            up_to_root(".pi/skills"),
        ],
        &[
            ".pikuri/skills",
            ".claude/skills",
            ".agents/skills",
            ".ari/skills",
            ".codex/skills",
            ".gemini/skills",
            ".cursor/skills",
            ".github/skills",
            ".opencode/skills",
            ".pi/skills",
            ".copilot/skills",
            ".config/opencode/skills",
            ".pi/agent/skills",
            "$GEMINI_CLI_HOME/.agents/skills",
            "$OPENCODE_CONFIG_DIR/skills",
            "$COPILOT_SKILLS_DIRS",
        ],
    ),
    command_paths: SearchPaths::new(
        &[
            up_to_root(".pikuri/commands"),
            up_to_root(".claude/commands"),
            up_to_root(".ari/commands"),
            up_to_root(".cursor/commands"),
            up_to_root(".opencode/commands"),
            up_to_root(".pi/prompts"),
        ],
        &[
            ".pikuri/commands",
            ".claude/commands",
            ".ari/commands",
            ".cursor/commands",
            ".opencode/commands",
            ".pi/prompts",
            ".config/opencode/commands",
            ".pi/agent/prompts",
            "$OPENCODE_CONFIG_DIR/commands",
        ],
    ),
    low_priority_command_paths: SearchPaths::new(
        &[
            up_to_root(".opencode/command"),
            up_to_root(".github/prompts"),
            up_to_root(".gemini/commands"),
        ],
        &[
            ".opencode/command",
            ".github/prompts",
            ".gemini/commands",
            ".config/opencode/command",
            "$OPENCODE_CONFIG_DIR/command",
        ],
    ),
    commands: Commands {
        builtins: true,
        ..Commands::USUAL
    },
    plugins: Plugins {
        takes_all: true,
        ..Plugins::NONE
    },
    in_commands: DIALECT,
    in_skills: DIALECT,
    ..SHARED
};

pub static PIKURI: Harness = Harness {
    name: "pikuri",
    skill_paths: SearchPaths::new(
        &[
            in_root(".pikuri/skills"),
            in_root(".claude/skills"),
            in_root(".agents/skills"),
        ],
        &[".pikuri/skills", ".claude/skills", ".agents/skills"],
    ),
    command_paths: SearchPaths::new(
        &[in_root(".pikuri/commands"), in_root(".claude/commands")],
        &[".pikuri/commands", ".claude/commands"],
    ),
    depth: 1,
    ..SHARED
};

const ARI_DIALECT: Dialect = Dialect {
    in_code: true,
    missing: Missing::Empty,
    ..Dialect::DEFAULT
};

pub static ARI: Harness = Harness {
    name: "ari",
    skill_paths: SearchPaths::new(&[up_to_root(".ari/skills")], &[".ari/skills"]),
    command_paths: SearchPaths::new(&[up_to_root(".ari/commands")], &[".ari/commands"]),
    commands: Commands {
        advertised: true,
        ..Commands::USUAL
    },
    in_commands: ARI_DIALECT,
    in_skills: ARI_DIALECT,
    ..SHARED
};
