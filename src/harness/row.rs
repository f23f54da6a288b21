//! What a harness is: one row of data, which the one walk and the one reader follow.

use std::hash::{Hash, Hasher};

use super::budget::Budget;
use super::dialect::{Dialect, Syntax};
use super::folders::{Folders, Move, Switch};
use super::kind::Kind;
use super::quirk::Quirk;
use crate::document::{Format, Key};

#[derive(Debug)]
pub struct Harness {
    pub name: &'static str,
    /// The release that the row describes.
    pub version: &'static str,
    pub evidence: Evidence,
    pub skill_folders: Folders,
    pub command_folders: Folders,
    /// Their commands take no name from any entry in the other folders.
    pub later_command_folders: Folders,
    pub moves: &'static [Move],
    pub switches: &'static [Switch],
    pub precedence: Precedence,
    pub clash: Clash,
    /// How many folders below a skills folder a `SKILL.md` may lie.
    pub depth: usize,
    /// Whether a `SKILL.md` at the top of a skills folder makes all of that one skill.
    pub stops_at_top: bool,
    pub naming: Naming,
    /// Places where its walk does not look.
    pub passes_over: &'static [Quirk],
    pub drops: &'static [Quirk],
    /// The file loads, but without its fields.
    pub loses_header: &'static [Quirk],
    /// Nobody has verified what it does. A quirk in none of these lists is tolerated.
    pub unverified: &'static [Quirk],
    pub reading: Reading,
    /// Which of the keys that limit a skill it acts on.
    pub honours: &'static [Key],
    /// Which of the keys that only advise it, such as `model`, it uses.
    pub uses: &'static [Key],
    pub manual_file: Option<ManualFile>,
    pub commands: Commands,
    pub plugins: Plugins,
    pub in_commands: Dialect,
    pub in_skills: Dialect,
    pub budget: Budget,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Evidence {
    /// Compared with the real program.
    Observed,
    Documented,
    /// Our own design, or one of the two that it joins.
    Design,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Precedence {
    ProjectFirst,
    UserFirst,
}

/// What happens when two files claim one name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Clash {
    FirstWins,
    BothStay,
    /// One wins, and which is random or unverified. We show the first.
    Unpredictable,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Naming {
    /// The `name` key, else the folder.
    Key,
    /// As `Key`, but only if YAML takes the value for text.
    TextKey,
    /// The `name` key, with `-` for each character that a file name cannot hold.
    SafeKey,
    /// As `Key`, with `-` for each run of blanks.
    HyphenatedKey,
    Folder,
}

/// How a harness gets a name and a description out of the frontmatter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    /// Keys in any letter case, and booleans in any spelling.
    Lenient,
    /// Exact keys; only `true` is true.
    Strict,
    /// As `Strict`, for commands too, and each value must have its type. With no description, the
    /// body's first lines are one.
    Typed,
    /// See [`super::claude_code`].
    ClaudeCode,
    /// If YAML does not give both as text, it looks for `name:` and `description:` line by line.
    LineScan,
}

#[derive(Debug)]
pub struct Commands {
    /// What joins a sub-folder to a name; `None` if sub-folders are not read.
    pub separator: Option<char>,
    /// A `name` key overrides the path.
    pub named_by_key: bool,
    /// A skill beats a command of the same name.
    pub after_skills: bool,
    /// The model is told of commands, and may load them.
    pub advertised: bool,
    pub builtins: bool,
    pub files: CommandFiles,
    pub written_as: WrittenAs,
}

/// The form in which `sync` gives a harness someone else's command.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum WrittenAs {
    Command,
    /// It has no commands of its own that last, so it gets a skill that only a person can invoke.
    ManualSkill,
}

impl WrittenAs {
    pub fn kind(self) -> Kind {
        match self {
            Self::Command => Kind::Command,
            Self::ManualSkill => Kind::Skill,
        }
    }
}

/// Which files in a folder of commands are commands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CommandFiles {
    /// Not a README, nor a dot-file.
    Usual,
    /// A README too. The harness lists them all as skills.
    AsSkills,
    /// Any that ends in exactly `.md`, but a `SKILL.md` hides those beside it.
    AllMarkdown,
}

/// A harness that has a plugin format of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Vendor {
    Claude,
    Codex,
    Copilot,
    Gemini,
    Cursor,
}

#[derive(Debug)]
pub struct Plugins {
    /// Whose installed plugins it loads.
    pub vendors: &'static [Vendor],
    /// Whose switches for single skills it obeys.
    pub switches: Option<Vendor>,
    pub prefix: Prefix,
    /// Whether a plugin may lie in a folder of skills.
    pub in_skills_folders: bool,
}

/// When a plugin's entry is named `PLUGIN:NAME`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Prefix {
    Always,
    Never,
    /// Only if two plugins offer the name.
    OnClash,
}

/// A YAML file in a skill's folder, with a switch that is false if only a person may invoke it.
#[derive(Debug, Clone, Copy)]
pub struct ManualFile {
    pub path: &'static str,
    pub section: &'static str,
    pub key: &'static str,
}

/// What a harness does with a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Loads,
    LosesHeader(Quirk),
    Drops(Quirk),
    Unknown(Quirk),
}

impl PartialEq for Harness {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Harness {}

impl Hash for Harness {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl Harness {
    pub fn folders(&self, kind: Kind) -> &Folders {
        match kind {
            Kind::Command => &self.command_folders,
            Kind::Skill => &self.skill_folders,
        }
    }

    pub fn dialect(&self, kind: Kind, format: Format) -> Dialect {
        match (kind, format) {
            (_, Format::Toml) => Dialect {
                syntax: Syntax::Braces,
                in_code: true,
                ..self.in_commands
            },
            (Kind::Command, _) => self.in_commands,
            (Kind::Skill, _) => self.in_skills,
        }
    }

    /// Whether `quirk` can change the verdict, and so is worth a system call to detect.
    pub fn depends_on(&self, quirk: Quirk) -> bool {
        self.drops.contains(&quirk) || self.unverified.contains(&quirk)
    }

    pub fn judge(&self, quirks: &[Quirk]) -> Verdict {
        let first_in = |list: &[Quirk]| quirks.iter().copied().find(|quirk| list.contains(quirk));
        if let Some(quirk) = first_in(self.passes_over) {
            Verdict::Drops(quirk)
        } else if let Some(quirk) = first_in(self.drops) {
            Verdict::Drops(quirk)
        } else if let Some(quirk) = first_in(self.loses_header) {
            Verdict::LosesHeader(quirk)
        } else if let Some(quirk) = first_in(self.unverified) {
            Verdict::Unknown(quirk)
        } else {
            Verdict::Loads
        }
    }
}
