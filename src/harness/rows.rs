//! The rows. To add a harness, add one here and name it in `ALL`.

use super::budget::{Budget, Line, Overflow};
use super::dialect::{Dialect, Directives, Missing, Syntax, Tail};
use super::folders::{
    Folders, Loose, LooseFolder, Move, Switch, in_root, in_working_folder, up_to_repository,
    up_to_root,
};
use super::quirk::Quirk::*;
use super::row::{
    Clash, CommandFiles, Commands, Evidence, Harness, ManualFile, Naming, Plugins, Precedence,
    Prefix, Reading, Vendor, WrittenAs,
};
use crate::document::Key;

pub const ALL: [&Harness; 10] = [
    &CLAUDE_CODE,
    &CODEX,
    &GEMINI,
    &OPENCODE,
    &PI,
    &COPILOT,
    &COPILOT_CLI,
    &CURSOR,
    &PIKURI,
    &ARI,
];

const CLAUDE_CONFIG_DIR: Move = Move::of(".claude/", "CLAUDE_CONFIG_DIR");
const CODEX_HOME: Move = Move::of(".codex/", "CODEX_HOME");
const COPILOT_HOME: Move = Move::of(".copilot/", "COPILOT_HOME");
const PI_CODING_AGENT_DIR: Move = Move::of(".pi/agent/", "PI_CODING_AGENT_DIR");
const XDG_CONFIG_HOME: Move = Move::of(".config/", "XDG_CONFIG_HOME");

const NO_FOLDERS: Folders = Folders {
    project: &[],
    user: &[],
    loose: &[],
};

const BOTH_LIMITS: &[Key] = &[Key::Paths, Key::DisableModelInvocation];
const BOTH_SWITCHES: &[Key] = &[Key::DisableModelInvocation, Key::UserInvocable];
const COMMANDS: Commands = Commands {
    separator: Some(':'),
    named_by_key: false,
    after_skills: false,
    advertised: false,
    builtins: false,
    files: CommandFiles::Usual,
    written_as: WrittenAs::Command,
};

const NO_PLUGINS: Plugins = Plugins {
    vendors: &[],
    switches: None,
    prefix: Prefix::Always,
    in_skills_folders: false,
};

const OUR_DIALECT: Dialect = Dialect {
    syntax: Syntax::Ours,
    in_code: false,
    missing: Missing::Keep,
    tail: Tail::After("\n\n\nARGUMENTS: "),
    directives: Directives::RunIfAllowed,
};

const VERBATIM: Dialect = Dialect {
    syntax: Syntax::Verbatim,
    tail: Tail::After("\n\n"),
    directives: Directives::StayText,
    ..OUR_DIALECT
};

const EVERYWHERE: Dialect = Dialect {
    in_code: true,
    missing: Missing::Empty,
    ..VERBATIM
};

/// What `skills` does with no `--harness`.
pub const DEFAULT: Harness = Harness {
    name: "skills",
    version: env!("CARGO_PKG_VERSION"),
    evidence: Evidence::Design,
    skill_folders: Folders {
        project: &[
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
        user: &[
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
        loose: &[],
    },
    command_folders: Folders {
        project: &[
            up_to_root(".pikuri/commands"),
            up_to_root(".claude/commands"),
            up_to_root(".ari/commands"),
            up_to_root(".cursor/commands"),
            up_to_root(".opencode/commands"),
            up_to_root(".pi/prompts"),
        ],
        user: &[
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
        loose: &[],
    },
    later_command_folders: Folders {
        project: &[
            up_to_root(".opencode/command"),
            up_to_root(".github/prompts"),
            up_to_root(".gemini/commands"),
        ],
        user: &[
            ".opencode/command",
            ".github/prompts",
            ".gemini/commands",
            ".config/opencode/command",
            "$OPENCODE_CONFIG_DIR/command",
        ],
        loose: &[],
    },
    moves: &[
        CLAUDE_CONFIG_DIR,
        CODEX_HOME,
        XDG_CONFIG_HOME,
        PI_CODING_AGENT_DIR,
        COPILOT_HOME,
        Move {
            adds: ".gemini",
            ..Move::of(".gemini/", "GEMINI_CLI_HOME")
        },
    ],
    switches: &[],
    precedence: Precedence::ProjectFirst,
    clash: Clash::FirstWins,
    depth: usize::MAX,
    stops_at_top: false,
    naming: Naming::Key,
    passes_over: &[InDotFolder, InNodeModules, InsideSkill],
    drops: &[
        NotUtf8,
        NoFrontmatter,
        Unclosed,
        UnclosedWithoutBody,
        NoDescription,
        NullDescription,
        BlankDescription,
    ],
    loses_header: &[],
    unverified: &[],
    reading: Reading::Lenient,
    honours: BOTH_LIMITS,
    uses: &[],
    manual_file: None,
    commands: Commands {
        builtins: true,
        ..COMMANDS
    },
    plugins: Plugins {
        vendors: &[
            Vendor::Claude,
            Vendor::Codex,
            Vendor::Copilot,
            Vendor::Gemini,
        ],
        in_skills_folders: true,
        ..NO_PLUGINS
    },
    in_commands: OUR_DIALECT,
    in_skills: OUR_DIALECT,
    budget: Budget::Unlimited,
};

/// The starting point of a row for someone else's program.
const PROGRAM: Harness = Harness {
    evidence: Evidence::Observed,
    command_folders: NO_FOLDERS,
    later_command_folders: NO_FOLDERS,
    plugins: NO_PLUGINS,
    moves: &[],
    passes_over: &[],
    drops: &[],
    reading: Reading::Strict,
    honours: &[],
    commands: COMMANDS,
    in_commands: VERBATIM,
    in_skills: VERBATIM,
    ..DEFAULT
};

const CLAUDE_DIALECT: Dialect = Dialect {
    syntax: Syntax::ClaudeCode,
    in_code: true,
    missing: Missing::Keep,
    tail: Tail::After("\n\nARGUMENTS: "),
    directives: Directives::RunIfAllowed,
};

const CLAUDE_CODE: Harness = Harness {
    name: "claude-code",
    version: "2.1.358",
    skill_folders: Folders {
        project: &[up_to_root(".claude/skills")],
        user: &["/etc/claude-code/.claude/skills", ".claude/skills"],
        loose: &[],
    },
    command_folders: Folders {
        project: &[up_to_root(".claude/commands")],
        user: &[".claude/commands"],
        loose: &[],
    },
    moves: &[CLAUDE_CONFIG_DIR],
    precedence: Precedence::UserFirst,
    depth: 1,
    naming: Naming::Folder,
    passes_over: &[InsideSkill],
    drops: &[
        TooDeep,
        AtTop,
        WrongCase,
        ReservedName,
        UnsafeName,
        LeavesPlugin,
        TooLarge,
    ],
    loses_header: &[
        Utf16,
        TextBefore,
        Unclosed,
        UnclosedWithoutBody,
        DashesInside,
        BlockBesideFault,
        WrappedColon,
        NestedColon,
        OtherUnquoted,
        InvalidYaml,
    ],
    reading: Reading::ClaudeCode,
    honours: &[
        Key::Paths,
        Key::DisableModelInvocation,
        Key::UserInvocable,
        Key::DisallowedTools,
    ],
    uses: &[
        Key::ArgumentHint,
        Key::AllowedTools,
        Key::Model,
        Key::Context,
        Key::Hooks,
    ],
    commands: Commands {
        after_skills: true,
        advertised: true,
        files: CommandFiles::AllMarkdown,
        ..COMMANDS
    },
    plugins: Plugins {
        vendors: &[Vendor::Claude],
        switches: Some(Vendor::Claude),
        prefix: Prefix::Always,
        in_skills_folders: true,
    },
    in_commands: CLAUDE_DIALECT,
    in_skills: CLAUDE_DIALECT,
    budget: Budget::Characters {
        total: 30_000,
        reserved: 6300,
        per_description: usize::MAX,
        line: Line {
            punctuation: 3,
            with_path: false,
        },
        overflow: Overflow::NamesFirst,
    },
    ..PROGRAM
};

const CODEX: Harness = Harness {
    name: "codex",
    version: "0.177.3",
    skill_folders: Folders {
        project: &[up_to_root(".agents/skills"), up_to_root(".codex/skills")],
        user: &[".agents/skills", ".codex/skills", "/etc/codex/skills"],
        loose: &[],
    },
    moves: &[CODEX_HOME],
    clash: Clash::BothStay,
    depth: 6,
    passes_over: &[InDotFolder],
    drops: &[
        TooDeep,
        WrongCase,
        LinkedFile,
        NotUtf8,
        Utf16,
        ByteOrderMark,
        TextBefore,
        NoFrontmatter,
        Unclosed,
        UnclosedWithoutBody,
        WrappedColon,
        OtherUnquoted,
        InvalidYaml,
        TabIndent,
        TabbedRepeat,
        DuplicateKey,
        SurrogateEscape,
        NameIsCollection,
        LongName,
        NoDescription,
        NullDescription,
        BlankDescription,
        DescriptionIsCollection,
        ScalarMetadata,
    ],
    plugins: Plugins {
        vendors: &[Vendor::Codex],
        switches: Some(Vendor::Codex),
        ..NO_PLUGINS
    },
    commands: Commands {
        written_as: WrittenAs::ManualSkill,
        ..COMMANDS
    },
    manual_file: Some(ManualFile {
        path: "agents/openai.yaml",
        section: "policy",
        key: "allow_implicit_invocation",
    }),
    budget: Budget::Characters {
        total: 8000,
        reserved: 0,
        per_description: 1024,
        line: Line {
            punctuation: 14,
            with_path: true,
        },
        overflow: Overflow::Shortens,
    },
    ..PROGRAM
};

const GEMINI: Harness = Harness {
    name: "gemini",
    version: "0.72.0",
    skill_folders: Folders {
        project: &[
            in_working_folder(".agents/skills"),
            in_working_folder(".gemini/skills"),
        ],
        user: &[".agents/skills", ".gemini/skills"],
        loose: &[],
    },
    command_folders: Folders {
        project: &[in_working_folder(".gemini/commands")],
        user: &[".gemini/commands"],
        loose: &[],
    },
    moves: &[Move::of("", "GEMINI_CLI_HOME")],
    depth: 1,
    naming: Naming::SafeKey,
    passes_over: &[InDotFolder, InNodeModules, InsideSkill],
    drops: &[
        TooDeep,
        WrongCase,
        TextBefore,
        NoFrontmatter,
        Unclosed,
        UnclosedWithoutBody,
        NoName,
        NoDescription,
    ],
    reading: Reading::LineScan,
    plugins: Plugins {
        vendors: &[Vendor::Gemini],
        switches: Some(Vendor::Gemini),
        prefix: Prefix::Never,
        ..NO_PLUGINS
    },
    in_commands: Dialect {
        syntax: Syntax::Braces,
        tail: Tail::TypedLine,
        directives: Directives::RunIfAllowed,
        ..VERBATIM
    },
    ..PROGRAM
};

const OPENCODE_DIALECT: Dialect = Dialect {
    syntax: Syntax::GreedyLast,
    directives: Directives::RunUnasked,
    ..EVERYWHERE
};

const OPENCODE: Harness = Harness {
    name: "opencode",
    version: "1.19.5",
    skill_folders: Folders {
        project: &[
            up_to_root(".opencode/skill"),
            up_to_root(".opencode/skills"),
            up_to_root(".claude/skills"),
            up_to_root(".agents/skills"),
        ],
        user: &[
            ".config/opencode/skill",
            ".config/opencode/skills",
            ".opencode/skill",
            ".opencode/skills",
            "$OPENCODE_CONFIG_DIR/skill",
            "$OPENCODE_CONFIG_DIR/skills",
            ".claude/skills",
            ".agents/skills",
        ],
        loose: &[],
    },
    command_folders: Folders {
        project: &[
            up_to_root(".opencode/command"),
            up_to_root(".opencode/commands"),
        ],
        user: &[
            ".config/opencode/command",
            ".config/opencode/commands",
            "$OPENCODE_CONFIG_DIR/command",
            "$OPENCODE_CONFIG_DIR/commands",
        ],
        loose: &[],
    },
    moves: &[XDG_CONFIG_HOME],
    switches: &[
        Switch {
            variable: "OPENCODE_DISABLE_EXTERNAL_SKILLS",
            turns_off: ".claude/",
        },
        Switch {
            variable: "OPENCODE_DISABLE_EXTERNAL_SKILLS",
            turns_off: ".agents/",
        },
        Switch {
            variable: "OPENCODE_DISABLE_CLAUDE_CODE",
            turns_off: ".claude/",
        },
        Switch {
            variable: "OPENCODE_DISABLE_CLAUDE_CODE_SKILLS",
            turns_off: ".claude/",
        },
    ],
    clash: Clash::Unpredictable,
    drops: &[
        WrongCase,
        Utf16,
        TextBefore,
        NoFrontmatter,
        Unclosed,
        ColonUnderHyphenatedKey,
        NestedColon,
        LeadingIndicator,
        LeadingTag,
        OtherUnquoted,
        InvalidYaml,
        TabbedRepeat,
        DuplicateKey,
        DuplicateOtherKey,
        NoName,
        NameNotText,
        NameIsCollection,
        NullDescription,
        DescriptionNotText,
        DescriptionIsCollection,
        DescriptionIsBracketed,
    ],
    commands: Commands {
        separator: Some('/'),
        named_by_key: true,
        ..COMMANDS
    },
    in_commands: OPENCODE_DIALECT,
    in_skills: OPENCODE_DIALECT,
    ..PROGRAM
};

const PI: Harness = Harness {
    name: "pi",
    version: "1.10.0",
    skill_folders: Folders {
        project: &[
            in_working_folder(".pi/skills"),
            up_to_repository(".agents/skills"),
        ],
        user: &[".pi/agent/skills", ".agents/skills"],
        loose: &[
            LooseFolder {
                path: ".pi/skills",
                depth: Loose::AtTop,
            },
            LooseFolder {
                path: ".pi/agent/skills",
                depth: Loose::AtTop,
            },
            LooseFolder {
                path: ".agents/skills",
                depth: Loose::BelowTop,
            },
        ],
    },
    command_folders: Folders {
        project: &[in_working_folder(".pi/prompts")],
        user: &[".pi/agent/prompts"],
        loose: &[],
    },
    moves: &[PI_CODING_AGENT_DIR],
    naming: Naming::TextKey,
    passes_over: &[InDotFolder, InNodeModules, InsideSkill],
    drops: &[
        WrongCase,
        Ignored,
        Utf16,
        TextBefore,
        NoFrontmatter,
        Unclosed,
        UnclosedWithoutBody,
        Colon,
        ColonUnderHyphenatedKey,
        WrappedColon,
        NestedColon,
        LeadingIndicator,
        OtherUnquoted,
        InvalidYaml,
        TabIndent,
        TabbedRepeat,
        DuplicateKey,
        DuplicateOtherKey,
        NoDescription,
        NullDescription,
        BlankDescription,
        DescriptionNotText,
        DescriptionIsCollection,
        DescriptionIsBracketed,
    ],
    honours: &[Key::DisableModelInvocation],
    uses: &[Key::ArgumentHint],
    commands: Commands {
        separator: None,
        ..COMMANDS
    },
    in_commands: Dialect {
        syntax: Syntax::ShellLike,
        tail: Tail::Dropped,
        ..EVERYWHERE
    },
    ..PROGRAM
};

/// VS Code's local agent: not its Agent Host, which ignores prompt files, and not the Copilot CLI.
const COPILOT: Harness = Harness {
    name: "copilot",
    version: "VS Code, 2026-07",
    evidence: Evidence::Documented,
    skill_folders: Folders {
        project: &[
            in_working_folder(".github/skills"),
            in_working_folder(".claude/skills"),
            in_working_folder(".agents/skills"),
        ],
        user: &[".copilot/skills", ".claude/skills", ".agents/skills"],
        loose: &[],
    },
    command_folders: Folders {
        project: &[in_working_folder(".github/prompts")],
        ..NO_FOLDERS
    },
    naming: Naming::Folder,
    unverified: &[
        InDotFolder,
        InNodeModules,
        Grouped,
        AtTop,
        WrongCase,
        LinkedFile,
        LinkedFolder,
        NotUtf8,
        Utf16,
        ByteOrderMark,
        TextBefore,
        Unclosed,
        UnclosedWithoutBody,
        Colon,
        ColonUnderHyphenatedKey,
        WrappedColon,
        NestedColon,
        LeadingIndicator,
        LeadingTag,
        OtherUnquoted,
        InvalidYaml,
        TabIndent,
        TabbedRepeat,
        DuplicateKey,
        DuplicateOtherKey,
        NameNotText,
        NameIsCollection,
        DescriptionNotText,
        DescriptionIsCollection,
        DescriptionIsBracketed,
        ScalarMetadata,
    ],
    honours: BOTH_SWITCHES,
    uses: &[Key::ArgumentHint],
    commands: Commands {
        separator: None,
        named_by_key: true,
        written_as: WrittenAs::ManualSkill,
        ..COMMANDS
    },
    budget: Budget::Characters {
        total: 15_000,
        reserved: 0,
        per_description: 1024,
        line: Line {
            punctuation: 73,
            with_path: true,
        },
        overflow: Overflow::NamesOnly,
    },
    ..PROGRAM
};

const COPILOT_CLI_DIALECT: Dialect = Dialect {
    syntax: Syntax::FromZero,
    missing: Missing::Empty,
    directives: Directives::StayText,
    ..CLAUDE_DIALECT
};

const COPILOT_CLI: Harness = Harness {
    name: "copilot-cli",
    version: "1.0.102",
    skill_folders: Folders {
        project: &[
            up_to_root(".github/skills"),
            up_to_root(".agents/skills"),
            up_to_root(".claude/skills"),
        ],
        user: &[".copilot/skills", ".agents/skills", "$COPILOT_SKILLS_DIRS"],
        loose: &[],
    },
    command_folders: Folders {
        project: &[up_to_root(".claude/commands")],
        ..NO_FOLDERS
    },
    moves: &[Move {
        hides: &[".agents/skills"],
        ..COPILOT_HOME
    }],
    stops_at_top: true,
    naming: Naming::HyphenatedKey,
    passes_over: &[InDotFolder, InsideSkill],
    drops: &[
        WrongCase,
        Utf16,
        TextBefore,
        NoFrontmatter,
        Unclosed,
        UnclosedWithoutBody,
        Colon,
        ColonUnderHyphenatedKey,
        WrappedColon,
        NestedColon,
        LeadingIndicator,
        OtherUnquoted,
        InvalidYaml,
        TabIndent,
        TabbedRepeat,
        DuplicateKey,
        DuplicateOtherKey,
        NameNotText,
        NameIsCollection,
        LongName,
        OddName,
        NullDescription,
        DescriptionNotText,
        DescriptionIsCollection,
        DescriptionIsBracketed,
        LongDescription,
        HintNotText,
        SwitchNotBoolean,
        ToolsNotText,
        BlankName,
        SurrogateEscape,
    ],
    reading: Reading::Typed,
    uses: &[Key::ArgumentHint, Key::AllowedTools],
    honours: BOTH_SWITCHES,
    commands: Commands {
        separator: None,
        named_by_key: true,
        after_skills: true,
        advertised: true,
        files: CommandFiles::AsSkills,
        written_as: WrittenAs::ManualSkill,
        ..COMMANDS
    },
    plugins: Plugins {
        vendors: &[Vendor::Copilot],
        switches: Some(Vendor::Copilot),
        prefix: Prefix::OnClash,
        ..NO_PLUGINS
    },
    in_commands: COPILOT_CLI_DIALECT,
    in_skills: COPILOT_CLI_DIALECT,
    budget: Budget::Characters {
        total: 15_000,
        reserved: 0,
        per_description: 1024,
        line: Line {
            punctuation: 93,
            with_path: false,
        },
        overflow: Overflow::NamesOnly,
    },
    ..PROGRAM
};

const CURSOR: Harness = Harness {
    name: "cursor",
    version: "docs, 2026-12",
    evidence: Evidence::Documented,
    skill_folders: Folders {
        project: &[
            up_to_root(".agents/skills"),
            up_to_root(".cursor/skills"),
            up_to_root(".claude/skills"),
            up_to_root(".codex/skills"),
        ],
        user: &[
            ".agents/skills",
            ".cursor/skills",
            ".claude/skills",
            ".codex/skills",
        ],
        loose: &[],
    },
    command_folders: Folders {
        project: &[up_to_root(".cursor/commands")],
        user: &[".cursor/commands"],
        loose: &[],
    },
    clash: Clash::Unpredictable,
    naming: Naming::Folder,
    unverified: &[
        InDotFolder,
        InNodeModules,
        InsideSkill,
        AtTop,
        AboveWorkingFolder,
        WrongCase,
        LinkedFile,
        LinkedFolder,
        NotUtf8,
        Utf16,
        ByteOrderMark,
        TextBefore,
        NoFrontmatter,
        Unclosed,
        UnclosedWithoutBody,
        Colon,
        ColonUnderHyphenatedKey,
        WrappedColon,
        NestedColon,
        LeadingIndicator,
        LeadingTag,
        OtherUnquoted,
        InvalidYaml,
        TabIndent,
        TabbedRepeat,
        DuplicateKey,
        DuplicateOtherKey,
        NoName,
        NameDiffers,
        NameNotText,
        NameIsCollection,
        LongName,
        NoDescription,
        NullDescription,
        BlankDescription,
        DescriptionNotText,
        DescriptionIsCollection,
        DescriptionIsBracketed,
        ScalarMetadata,
    ],
    honours: BOTH_LIMITS,
    commands: Commands {
        separator: None,
        ..COMMANDS
    },
    budget: Budget::Unknown,
    ..PROGRAM
};

const PIKURI: Harness = Harness {
    name: "pikuri",
    later_command_folders: NO_FOLDERS,
    plugins: NO_PLUGINS,
    skill_folders: Folders {
        project: &[
            in_root(".pikuri/skills"),
            in_root(".claude/skills"),
            in_root(".agents/skills"),
        ],
        user: &[".pikuri/skills", ".claude/skills", ".agents/skills"],
        loose: &[],
    },
    command_folders: Folders {
        project: &[in_root(".pikuri/commands"), in_root(".claude/commands")],
        user: &[".pikuri/commands", ".claude/commands"],
        loose: &[],
    },
    depth: 1,
    drops: &[
        TooDeep,
        NotUtf8,
        NoFrontmatter,
        Unclosed,
        UnclosedWithoutBody,
        NoDescription,
        NullDescription,
        BlankDescription,
    ],
    commands: COMMANDS,
    ..DEFAULT
};

const ARI_DIALECT: Dialect = Dialect {
    in_code: true,
    missing: Missing::Empty,
    ..OUR_DIALECT
};

const ARI: Harness = Harness {
    name: "ari",
    later_command_folders: NO_FOLDERS,
    plugins: NO_PLUGINS,
    skill_folders: Folders {
        project: &[up_to_root(".ari/skills")],
        user: &[".ari/skills"],
        loose: &[],
    },
    command_folders: Folders {
        project: &[up_to_root(".ari/commands")],
        user: &[".ari/commands"],
        loose: &[],
    },
    commands: Commands {
        advertised: true,
        ..COMMANDS
    },
    in_commands: ARI_DIALECT,
    in_skills: ARI_DIALECT,
    ..DEFAULT
};
