//! What a harness is: data, which the one walk and the one judge follow.

use std::path::{Path, PathBuf};
use std::{fmt, ptr};

use super::budget::Budget;
use super::dialect::{Dialect, Syntax};
use super::parser::{FrontmatterParser, Role, STRICT};
use super::quirk::Quirks;
use super::search_paths::{Move, OffSwitch, SearchPaths};
use super::settings::{Places, SkillSwitch};
use crate::document::patterns::Patterns;
use crate::document::{Format, Key, Keys, Kind};
use crate::harness::plugin::{LoadedPlugins, PluginFormat};

/// An agent program, or another way to find and read files.
#[derive(Debug)]
pub struct Harness {
    pub name: &'static str,
    /// The release that this describes.
    pub version: &'static str,
    /// It is someone else's program. This is false for our own view, and for the two tools that it
    /// is modelled on.
    pub is_external: bool,
    /// The folders that show that a person uses it, in the project or at home.
    pub own_dirs: &'static [&'static str],
    pub skill_paths: SearchPaths,
    pub command_paths: SearchPaths,
    /// Folders whose commands never take a name from an entry in the other folders.
    pub low_priority_command_paths: SearchPaths,
    pub moves: &'static [Move],
    pub off_switches: &'static [OffSwitch],
    pub precedence: Precedence,
    pub clash: Clash,
    /// How many folders below a skills folder a `SKILL.md` may lie.
    pub depth: usize,
    /// Whether a `SKILL.md` at the top of a skills folder makes all of that one skill.
    pub stops_at_top: bool,
    pub naming: Naming,
    /// How it changes a name, before a plugin's prefix is added.
    pub respell_name: fn(String, Role) -> String,
    /// The quirks of a name, and of the path below the searched folder.
    pub check_name: Option<fn(&str, &Path, Role) -> Quirks>,
    /// The quirks of the folders that it does not search.
    pub does_not_search: Quirks,
    pub skips: Quirks,
    /// The quirks with which a file loads, but without its fields.
    pub loses_frontmatter: Quirks,
    /// The quirks whose effect nobody has verified. A quirk in none of these sets is tolerated.
    pub unverified: Quirks,
    pub parser: &'static FrontmatterParser,
    /// Which of the keys that limit a skill it acts on.
    pub honours: Keys,
    /// Which of the keys that only advise it, such as `model`, it uses.
    pub uses: Keys,
    pub gates: Gates,
    pub policy_file: Option<&'static PolicyFile>,
    pub commands: Commands,
    pub plugins: Plugins,
    /// What its settings say of single skills.
    pub skill_switches: fn(&Places) -> Vec<SkillSwitch>,
    /// The file in which a person has told it not to trust the project, if they have.
    pub distrust: fn(&Places) -> Option<PathBuf>,
    /// The folders of skills that its settings add. We do not search them.
    pub added_folders: fn(&Places) -> Vec<PathBuf>,
    /// The folder, under the home folder, in which it unpacks the skills that come with it.
    pub bundled_skills: Option<&'static str>,
    /// The step that switches off the skills with these names: the user's if true, else the project's.
    pub how_to_switch_off: Option<fn(&[&str], bool) -> String>,
    pub in_commands: Dialect,
    pub in_skills: Dialect,
    pub budget: Budget,
    /// What a person must know before they believe a verdict here, if anything.
    pub caveat: fn(&Places) -> Option<String>,
}

/// The starting point for someone else's program.
pub const PROGRAM: Harness = Harness {
    name: "",
    version: "",
    is_external: true,
    own_dirs: &[],
    skill_paths: SearchPaths::NONE,
    command_paths: SearchPaths::NONE,
    low_priority_command_paths: SearchPaths::NONE,
    moves: &[],
    off_switches: &[],
    precedence: Precedence::ProjectFirst,
    clash: Clash::FirstWins,
    depth: usize::MAX,
    stops_at_top: false,
    naming: Naming::Key,
    respell_name: |name, _| name,
    check_name: None,
    does_not_search: Quirks::empty(),
    skips: Quirks::empty(),
    loses_frontmatter: Quirks::empty(),
    unverified: Quirks::empty(),
    parser: &STRICT,
    honours: Keys::empty(),
    uses: Keys::empty(),
    gates: Gates::LIKE_GIT,
    policy_file: None,
    commands: Commands::USUAL,
    plugins: Plugins::NONE,
    skill_switches: |_| Vec::new(),
    distrust: |_| None,
    added_folders: |_| Vec::new(),
    bundled_skills: None,
    how_to_switch_off: None,
    in_commands: Dialect::VERBATIM,
    in_skills: Dialect::VERBATIM,
    budget: Budget::Unlimited { bundled: 0 },
    caveat: |_| None,
};

/// How `paths` is matched.
#[derive(Debug)]
pub struct Gates {
    pub parse: fn(&[String]) -> Patterns<'_>,
    /// Patterns start at the working folder, and not at the project root.
    pub from_working_folder: bool,
    /// Paths are matched in lower case.
    pub ignores_case: bool,
}

impl Gates {
    pub const LIKE_GIT: Self = Self {
        parse: |written| Patterns::parse(written),
        from_working_folder: false,
        ignores_case: false,
    };
}

/// Whose file keeps a name that both the project and the user have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Precedence {
    ProjectFirst,
    UserFirst,
}

/// What happens when two files claim one name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Clash {
    FirstWins,
    /// The first wins, except that a gated skill does not hide one that is always listed, and a
    /// manual skill does not hide one that the model may use.
    FirstVisibleWins,
    BothStay,
    /// The first folder wins, and within one folder the last path.
    LastInFolderWins,
    /// One wins, and which is random or unverified. We show the first.
    Unpredictable,
}

/// What a skill is named after.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Naming {
    /// The `name` key, else the folder.
    Key,
    /// As `Key`, but only if YAML takes the value for text.
    TextKey,
    Folder,
    /// The folder, and the `name` key is a second name. Neither can be typed if it has a space.
    FolderWithAlias,
}

/// How a harness treats slash commands.
#[derive(Debug)]
pub struct Commands {
    pub format: Format,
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

impl Commands {
    pub const USUAL: Self = Self {
        format: Format::Markdown,
        separator: Some(':'),
        named_by_key: false,
        after_skills: false,
        advertised: false,
        builtins: false,
        files: CommandFiles::Usual,
        written_as: WrittenAs::Command,
    };
    pub const NONE: Self = Self {
        written_as: WrittenAs::Nothing,
        ..Self::USUAL
    };
}

/// The form in which `sync` gives a harness someone else's command.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum WrittenAs {
    Command,
    /// It has no commands of its own that last, so it gets a skill that only a person can invoke.
    ManualSkill,
    /// Its commands are not modelled.
    Nothing,
}

impl WrittenAs {
    pub fn kind(self) -> Kind {
        match self {
            Self::Command | Self::Nothing => Kind::Command,
            Self::ManualSkill => Kind::Skill,
        }
    }
}

/// Which files in a folder of commands are commands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CommandFiles {
    /// Any file in the format but a README or a hidden file.
    Usual,
    /// As `Usual`, and a README too. The harness lists them all as skills.
    AsSkills,
    /// Any file that ends in exactly `.md`, except that a `SKILL.md` hides those beside it.
    AllMarkdown,
    /// Any file whose suffix is in lower case, even a hidden one.
    ExactSuffix,
}

/// Which plugins a harness loads.
#[derive(Debug)]
pub struct Plugins {
    pub format: Option<&'static PluginFormat>,
    /// Adds the plugins that its own records name, whether or not they are switched on.
    pub add_installed: fn(&Places, &mut LoadedPlugins),
    /// Adds the plugin that lies in a folder among its skills, if there is one. It is `None` for a
    /// harness that has no such plugins.
    pub add_among_skills: Option<fn(&Path, bool, &Places, &mut LoadedPlugins)>,
    /// It loads the plugins of every other harness.
    pub takes_all: bool,
    pub prefix: Prefix,
}

impl Plugins {
    pub const NONE: Self = Self {
        format: None,
        add_installed: |_, _| {},
        add_among_skills: None,
        takes_all: false,
        prefix: Prefix::Always,
    };
}

/// A file in a skill's folder that says who may invoke the skill.
#[derive(Debug)]
pub struct PolicyFile {
    pub path: &'static str,
    pub read: fn(&str) -> Policy,
    /// The setting that is false for a skill which only a person may invoke.
    pub setting: &'static str,
    /// The text of a whole file with that setting.
    pub manual: &'static str,
}

/// What a [`PolicyFile`] says.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Policy {
    #[default]
    Open,
    Manual,
    /// The skill is for another product.
    Hidden,
    /// The harness ignores all of the file.
    Invalid,
}

/// When a plugin's entry is named `PLUGIN:NAME`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Prefix {
    Always,
    Never,
    /// Only if two plugins offer the name.
    OnClash,
}

impl PartialEq for Harness {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self, other)
    }
}

impl Eq for Harness {}

impl fmt::Display for Harness {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name)
    }
}

impl Harness {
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

    /// Whether entries of this `kind` play any part.
    pub fn takes(&self, kind: Kind) -> bool {
        kind == Kind::Skill || self.commands.written_as != WrittenAs::Nothing
    }

    /// Whether there is any way to have it obey `key`.
    pub fn can_honour(&self, key: Key) -> bool {
        self.honours.contains(key)
            || (key == Key::DisableModelInvocation && self.policy_file.is_some())
    }

    /// What to do about a `key` that it does not act on.
    pub fn how_to_restrict(&self, key: Key) -> String {
        if self.honours.contains(key) {
            return format!(
                "spell the key `{key}`, and write a boolean as a plain `true` or `false`"
            );
        }
        match self.policy_file {
            Some(file) if key == Key::DisableModelInvocation => format!(
                "set `{}` to false in the skill's `{}`",
                file.setting, file.path
            ),
            _ if key == Key::Paths => "say in the description when the skill applies".to_owned(),
            _ => format!("keep it out of the folders that {} reads", self.name),
        }
    }
}
