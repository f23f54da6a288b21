//! The ways in which a file can differ from the plainest skill, in the terms that harnesses differ on.

use enumset::{EnumSet, EnumSetType, enum_set_union};

use self::Quirk::*;
use crate::document::Kind;

pub type Quirks = EnumSet<Quirk>;

pub const NESTED: Quirks = enum_set_union!(InDotFolder, InNodeModules, InsideSkill);
pub const BAD_DELIMITERS: Quirks =
    enum_set_union!(TextBefore, NoFrontmatter, Unclosed, UnclosedWithoutBody);
/// What even a parser that repairs the commonest mistakes rejects.
pub const BROKEN_YAML: Quirks =
    enum_set_union!(OtherUnquoted, InvalidYaml, TabbedRepeat, DuplicateKey);
pub const UNQUOTED_COLON: Quirks =
    enum_set_union!(Colon, ColonUnderHyphenatedKey, WrappedColon, NestedColon);
/// What a parser with no repair rejects.
pub const INVALID_YAML: Quirks = enum_set_union!(
    BROKEN_YAML,
    UNQUOTED_COLON,
    LeadingIndicator,
    TabIndent,
    DuplicateOtherKey
);

pub const NO_DESCRIPTION: Quirks =
    enum_set_union!(NoDescription, NullDescription, BlankDescription);
pub const NAME_NOT_TEXT: Quirks = enum_set_union!(NameNotText, NameIsCollection);
pub const DESCRIPTION_NOT_TEXT: Quirks = enum_set_union!(
    DescriptionNotText,
    DescriptionIsCollection,
    DescriptionIsBracketed
);

/// What a harness's documentation seldom speaks of.
pub const UNDOCUMENTED: Quirks = enum_set_union!(
    InDotFolder,
    InNodeModules,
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
    INVALID_YAML,
    LeadingTag,
    NAME_NOT_TEXT,
    DESCRIPTION_NOT_TEXT,
    ScalarMetadata
);

/// Something about a file that makes some harness skip it, or lose its frontmatter.
#[derive(Debug, EnumSetType)]
pub enum Quirk {
    // Where the file lies.
    InDotFolder,
    InNodeModules,
    InsideSkill,
    TooDeep,
    Grouped,
    AtTop,
    AboveWorkingFolder,
    WrongCase,
    WrongSuffix,
    LinkedFile,
    LinkedFolder,
    Ignored,
    ReservedName,
    UnsafeName,
    LeavesPlugin,
    LeavesFolder,
    // How it is saved.
    TooLarge,
    NotUtf8,
    Utf16,
    ByteOrderMark,
    TextBefore,
    NoFrontmatter,
    Unclosed,
    UnclosedWithoutBody,
    DashesInside,
    // Its YAML.
    BlockBesideFault,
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
    SurrogateEscape,
    NewerToml,
    // Its values.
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
    LongDescription,
    OddName,
    HintNotText,
    SwitchNotBoolean,
    ToolsNotText,
    BlankName,
    ScalarMetadata,
    PathsNotRelativeList,
    NoBody,
    SwitchedOff,
}

impl Quirk {
    /// The quirk in words, as a clause.
    pub fn cause(self) -> &'static str {
        self.cause_and_advice().0
    }

    /// What to do about it.
    pub fn advice(self) -> &'static str {
        self.cause_and_advice().1
    }

    /// As [`Self::advice`], which speaks of skills.
    pub fn advice_for(self, kind: Kind) -> &'static str {
        match (self, kind) {
            (
                Self::InDotFolder
                | Self::InNodeModules
                | Self::InsideSkill
                | Self::TooDeep
                | Self::Grouped,
                Kind::Command,
            ) => "move the file to the top of the commands folder",
            _ => self.advice(),
        }
    }

    fn cause_and_advice(self) -> (&'static str, &'static str) {
        const QUOTE: &str = "quote the value (`skills validate --fix` does)";
        const MOVE: &str = "move the skill's folder to the top of the skills folder";
        const DESCRIBE: &str = "add a `description` that says when to use the skill";
        const YAML: &str = "correct the YAML (`skills validate` shows where)";
        const UTF8: &str = "save the file as UTF-8";
        const CLOSE: &str = "close the frontmatter with a `---` line";
        match self {
            Self::InDotFolder => ("it is in a hidden folder", MOVE),
            Self::InNodeModules => ("it is in `node_modules`", MOVE),
            Self::InsideSkill => ("it is inside another skill", MOVE),
            Self::TooDeep => ("it is too many folders down", MOVE),
            Self::Grouped => ("it is in a grouping folder", MOVE),
            Self::AtTop => (
                "it has no folder of its own",
                "move it into a folder named after the skill",
            ),
            Self::AboveWorkingFolder => (
                "it is above the working folder",
                "start in the project's root",
            ),
            Self::WrongCase => (
                "the file is not named exactly `SKILL.md`",
                "rename it to `SKILL.md`",
            ),
            Self::WrongSuffix => (
                "its name does not end as that harness's commands do",
                "write it as Markdown, in a file that ends in `.md`",
            ),
            Self::LinkedFile => (
                "the file is a link",
                "link the skill's folder, not its file",
            ),
            Self::LinkedFolder => ("its folder is a link", "replace the link with a copy"),
            Self::Ignored => (
                "an ignore file in the skills folder excludes it",
                "remove that pattern from the ignore file",
            ),
            Self::ReservedName => ("its name is reserved", "rename it"),
            Self::UnsafeName => (
                "its name has a character that is not allowed",
                "name it in lower-case letters, digits and hyphens",
            ),
            Self::TooLarge => (
                "the file is too large",
                "move the bulk into files that it links to",
            ),
            Self::DashesInside => (
                "the frontmatter contains `---`",
                "remove the `---` inside the frontmatter, or write fewer dashes",
            ),
            Self::BlockBesideFault => (
                "the frontmatter has both an invalid unquoted value and a multi-line value",
                "quote that value, or indent with spaces (`skills validate` shows where)",
            ),
            Self::ToolsNotText => (
                "its `allowed-tools` is not text or a list of text",
                "name the tools, or remove the key",
            ),
            Self::BlankName => ("its `name` is empty", "set `name` to the folder's name"),
            Self::LeavesPlugin => (
                "it is a link that leads out of its plugin",
                "replace the link with a copy",
            ),
            Self::LeavesFolder => (
                "its folder is a link that leaves the skills folder",
                "replace the link with a copy",
            ),
            Self::NewerToml => (
                "it needs a newer TOML than 0.5",
                "remove any byte-order mark, `\\e`, `\\x`, mixed list, or quote just before the closing ones",
            ),
            Self::PathsNotRelativeList => (
                "its `paths` is not a list of relative patterns",
                "write a list, with no `/` at the start of a pattern and no `..`",
            ),
            Self::NoBody => ("nothing follows the frontmatter", "write the instructions"),
            Self::SwitchedOff => (
                "its frontmatter switches it off",
                "remove `disabled: true` or `enabled: false`",
            ),
            Self::NotUtf8 => ("the frontmatter is not UTF-8", UTF8),
            Self::Utf16 => ("the file is UTF-16", UTF8),
            Self::ByteOrderMark => (
                "the file has a byte-order mark",
                "remove the byte-order mark (`skills validate --fix` does)",
            ),
            Self::TextBefore => (
                "the opening `---` is not on line 1",
                "remove what is above the opening `---`",
            ),
            Self::NoFrontmatter => (
                "it has no frontmatter",
                "start the file with `name` and `description` between `---` lines",
            ),
            Self::Unclosed => ("the frontmatter is never closed", CLOSE),
            Self::UnclosedWithoutBody => (
                "the frontmatter is never closed, and no body follows",
                CLOSE,
            ),
            Self::Colon => ("an unquoted value contains `: `", QUOTE),
            Self::ColonUnderHyphenatedKey => (
                "an unquoted value contains `: `, under a key with a hyphen",
                QUOTE,
            ),
            Self::WrappedColon => (
                "an unquoted value ends in `:`, or contains `: ` and continues on the next line",
                QUOTE,
            ),
            Self::NestedColon => (
                "an unquoted value in a nested list or map contains `: `",
                YAML,
            ),
            Self::LeadingTag => ("an unquoted value starts with `!`", QUOTE),
            Self::LeadingIndicator => (
                "an unquoted value starts with `[`, `{`, `@` or a backtick",
                QUOTE,
            ),
            Self::OtherUnquoted => ("an unquoted value is invalid YAML", QUOTE),
            Self::InvalidYaml => ("the frontmatter is invalid YAML", YAML),
            Self::TabIndent => (
                "the frontmatter is indented with tabs",
                "indent with spaces",
            ),
            Self::TabbedRepeat => (
                "a key indented with a tab repeats a top-level one",
                "indent with spaces",
            ),
            Self::DuplicateKey => (
                "`name`, `description` or `metadata` appears twice",
                "remove the repeated key",
            ),
            Self::DuplicateOtherKey => ("a key appears twice", "remove the repeated key"),
            Self::SurrogateEscape => (
                "a value writes one character as two `\\u` escapes",
                "write the character itself",
            ),
            Self::NoName => (
                "it has no `name`",
                "add a `name` that is its folder's (`skills validate --fix` does)",
            ),
            Self::NameNotText => ("its `name` is a number or a boolean", "quote the name"),
            Self::NameIsCollection => ("its `name` is a list or a map", "quote the name"),
            Self::NameDiffers => (
                "its `name` is not its folder's",
                "give the skill and its folder the same name",
            ),
            Self::LongName => ("its `name` is over 64 characters", "shorten the name"),
            Self::NoDescription => ("it has no `description`", DESCRIBE),
            Self::NullDescription => ("its `description` has no value", DESCRIBE),
            Self::BlankDescription => ("its `description` is empty", DESCRIBE),
            Self::DescriptionNotText => ("its `description` is a number or a boolean", DESCRIBE),
            Self::DescriptionIsCollection => (
                "its `description` is a list or a map",
                "write the value as one quoted string",
            ),
            Self::DescriptionIsBracketed => (
                "its `description` is like `[TODO: text]`",
                "write the value as one quoted string",
            ),
            Self::LongDescription => (
                "its `description` is over 1,024 characters",
                "shorten the description",
            ),
            Self::OddName => (
                "its name is not 1 to 64 ASCII letters, digits and inner `-`, `_`, `.` or `:`",
                "name it in lower-case letters, digits and hyphens",
            ),
            Self::HintNotText => (
                "its `argument-hint` is not text to YAML",
                "put quotes around the hint",
            ),
            Self::SwitchNotBoolean => (
                "an on/off setting is not a plain `true` or `false`",
                "write the setting as `true` or `false`, with no quotes",
            ),
            Self::ScalarMetadata => (
                "its `metadata` is not a map",
                "write `metadata` as `key: value` pairs, or remove it",
            ),
        }
    }
}
