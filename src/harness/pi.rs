//! pi.

use enumset::enum_set_union;

use super::definition::{Commands, Harness, Naming, PROGRAM};
use super::dialect::{Dialect, Syntax, Tail};
use super::quirk::Quirk::*;
use super::quirk::{BAD_DELIMITERS, DESCRIPTION_NOT_TEXT, INVALID_YAML, NESTED, NO_DESCRIPTION};
use super::search_paths::{Loose, Move, SearchPaths, in_working_folder, up_to_repository};
use crate::document::Key;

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
    in_commands: Dialect {
        syntax: Syntax::ShellLike,
        tail: Tail::Dropped,
        ..Dialect::EVERYWHERE
    },
    ..PROGRAM
};
