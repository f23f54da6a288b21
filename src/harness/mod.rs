//! What a harness is: one row of data, which the one walk and the one reader follow.

mod examine;
mod quirk;
#[rustfmt::skip] // The lists read better as paragraphs than with one word a line.
mod rows;

pub use quirk::Quirk;
pub use rows::{ALL, OURS};

use crate::document::Key;

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Command,
    Skill,
}

impl Kind {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Command => "command",
            Self::Skill => "skill",
        }
    }
}

#[derive(Debug)]
pub struct Harness {
    pub name: &'static str,
    /// The release that the row describes.
    pub version: &'static str,
    pub evidence: Evidence,
    pub skill_folders: Folders,
    pub command_folders: Folders,
    /// An environment variable, and the start of a home folder's path that it replaces.
    pub moves: &'static [(&'static str, &'static str)],
    /// An environment variable, and the start of the paths that it turns off.
    pub switches: &'static [(&'static str, &'static str)],
    pub precedence: Precedence,
    pub clash: Clash,
    /// How many folders below a skills folder a `SKILL.md` may lie.
    pub depth: usize,
    pub naming: Naming,
    /// Places where its walk does not look.
    pub passes_over: &'static [Quirk],
    pub drops: &'static [Quirk],
    /// The file loads, but as if it had no frontmatter.
    pub loses_header: &'static [Quirk],
    /// Nobody has verified what it does. A quirk in none of these lists is tolerated.
    pub unverified: &'static [Quirk],
    pub reading: Reading,
    /// Which of the keys that limit a skill it acts on.
    pub honours: &'static [Key],
    /// A YAML file beside the skill, and the keys down to a switch in it that is false for a manual skill.
    pub manual_file: Option<(&'static str, &'static [&'static str])>,
    pub commands: Commands,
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

#[derive(Debug)]
pub struct Folders {
    pub project: &'static [(&'static str, Reach)],
    /// Under the home folder, unless absolute.
    pub user: &'static [&'static str],
    /// Folders in which a Markdown file with a description is a skill, and where in them.
    pub loose: &'static [(&'static str, Loose)],
}

impl Folders {
    pub fn in_project(&self) -> impl Iterator<Item = &'static str> {
        self.project.iter().map(|(folder, _)| *folder)
    }

    pub fn all(&self) -> impl Iterator<Item = &'static str> {
        self.in_project().chain(self.user.iter().copied())
    }

    pub fn loose_in(&self, folder: &str) -> Option<Loose> {
        self.loose
            .iter()
            .find(|(name, _)| *name == folder)
            .map(|(_, loose)| *loose)
    }
}

/// Which of the folders from the working folder up to the project root are bases.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    WorkingFolder,
    Root,
    UpToRoot,
    /// As `UpToRoot` in a repository; otherwise every parent.
    UpToRepository,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Loose {
    AtTop,
    BelowTop,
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
    Folder,
}

/// How a harness gets a name and a description out of the frontmatter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    /// Keys in any letter case, and booleans in any spelling.
    Lenient,
    /// Exact keys; only `true` is true.
    Strict,
    /// Exact keys, lenient booleans; with no description, the body's first line is one.
    FirstLineDescribes,
    /// If YAML does not give both as text, it looks for `name:` and `description:` line by line.
    LineScan,
}

#[derive(Debug)]
pub struct Commands {
    pub suffix: &'static str,
    /// What joins a sub-folder to a name; `None` if sub-folders are not read.
    pub separator: Option<char>,
    /// A `name` key overrides the path.
    pub named_by_key: bool,
    /// A skill beats a command of the same name.
    pub after_skills: bool,
    /// The model is told of commands, and may load them.
    pub advertised: bool,
    pub builtins: bool,
}

/// How arguments get into a body.
#[derive(Debug, Clone, Copy)]
pub struct Dialect {
    pub syntax: Syntax,
    pub in_code: bool,
    pub missing: Missing,
    /// Quotes make one positional of several words.
    pub quotes: bool,
    /// What goes between the body and arguments that no placeholder took; `None` if they are dropped.
    pub tail: Option<&'static str>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Ours,
    /// `$0` is the first word; `$ARGUMENTS[N]`.
    FromZero,
    /// The highest `$N` takes all the remaining words.
    GreedyLast,
    /// `$@`, `${1:-default}` and `${@:2:3}`.
    ShellLike,
    /// No placeholders.
    Verbatim,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Missing {
    /// Leave the placeholder as written, with a note
    Keep,
    /// Replace it with nothing
    Empty,
    /// Stop with a usage line
    Error,
}

/// How much room the listing of skills gets.
#[derive(Debug, Clone, Copy)]
pub enum Budget {
    Unlimited,
    Unknown,
    Characters {
        total: usize,
        per_description: usize,
        line: Line,
        overflow: Overflow,
    },
}

/// What a listing spends on each skill besides its name and description.
#[derive(Debug, Clone, Copy)]
pub struct Line {
    pub punctuation: usize,
    pub with_path: bool,
    pub with_when_to_use: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Overflow {
    /// Some skills are listed by name alone.
    NamesOnly,
    /// The longest descriptions are shortened until all fit.
    Shortens,
}

/// What a harness does with a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Loads,
    LosesHeader(Quirk),
    Drops(Quirk),
    Unknown(Quirk),
}

impl Harness {
    pub fn named(name: &str) -> Option<&'static Self> {
        ALL.iter().copied().find(|harness| harness.name == name)
    }

    /// The programs that `doctor` and `validate --target` speak of.
    pub fn programs() -> impl Iterator<Item = &'static Self> {
        ALL.iter()
            .copied()
            .filter(|harness| harness.evidence != Evidence::Design)
    }

    pub fn folders(&self, kind: Kind) -> &Folders {
        match kind {
            Kind::Command => &self.command_folders,
            Kind::Skill => &self.skill_folders,
        }
    }

    pub fn dialect(&self, kind: Kind) -> Dialect {
        match kind {
            Kind::Command => self.in_commands,
            Kind::Skill => self.in_skills,
        }
    }

    /// Whether `quirk` can change the verdict, and so is worth a system call to detect.
    pub fn minds(&self, quirk: Quirk) -> bool {
        self.drops.contains(&quirk) || self.unverified.contains(&quirk)
    }

    pub fn judge(&self, quirks: &[Quirk]) -> Verdict {
        let first_in = |list: &[Quirk]| quirks.iter().copied().find(|quirk| list.contains(quirk));
        (first_in(self.passes_over)
            .or_else(|| first_in(self.drops))
            .map(Verdict::Drops))
        .or_else(|| first_in(self.loses_header).map(Verdict::LosesHeader))
        .or_else(|| first_in(self.unverified).map(Verdict::Unknown))
        .unwrap_or(Verdict::Loads)
    }
}
