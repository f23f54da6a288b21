//! opencode.

use enumset::enum_set_union;

use super::definition::{Clash, Commands, Harness, PROGRAM};
use super::dialect::{Dialect, Directives, Syntax};
use super::quirk::Quirk::*;
use super::quirk::{BROKEN_YAML, DESCRIPTION_NOT_TEXT, NAME_NOT_TEXT};
use super::search_paths::{Move, OffSwitch, SearchPaths, up_to_root};

pub const CONFIG_HOME: Move = Move::of(".config/", "XDG_CONFIG_HOME");

const DIALECT: Dialect = Dialect {
    syntax: Syntax::GreedyLast,
    directives: Directives::RunUnasked,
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
    in_commands: DIALECT,
    in_skills: DIALECT,
    ..PROGRAM
};
