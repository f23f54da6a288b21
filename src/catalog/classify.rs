//! The one classifier: what a file is, going by its name and its position in a source.
//!
//! Discovery, the lookup of one command, `validate` and `doctor` all ask here. Nothing in this
//! file touches the disk.

use std::sync::Arc;

use super::declared::Declared;
use super::source::{Origin, Source};
use crate::document::Format;
use crate::harness::{CommandFiles, Harness, Kind, Quirk};
use crate::plugins::Plugin;
use crate::util::strip_suffix_ignoring_case;

pub const SKILL_FILE: &str = "SKILL.md";
const README: &str = "README.md";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Skill,
    Command,
    /// A `skill.md` outside any folder of skills. Unless it has a description, it is a page about skills.
    MaybeSkill,
    /// Markdown in a folder of skills. If it has a description, it was meant as a skill.
    LooseSkill,
    /// TOML among Markdown commands. Unless it has a `prompt`, it is one of their files.
    MaybeCommand,
}

impl Class {
    pub fn of(kind: Kind) -> Self {
        match kind {
            Kind::Skill => Self::Skill,
            Kind::Command => Self::Command,
        }
    }

    pub fn kind(self) -> Kind {
        match self {
            Self::Command | Self::MaybeCommand => Kind::Command,
            Self::Skill | Self::MaybeSkill | Self::LooseSkill => Kind::Skill,
        }
    }

    /// Whether only its content can tell that it is an entry at all.
    pub fn is_tentative(self) -> bool {
        !matches!(self, Self::Skill | Self::Command)
    }
}

/// Why nothing loads what was meant as a skill.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Misplacement {
    #[error("its name is not quite `SKILL.md`")]
    FileName,
    #[error("the folder that holds it is not quite named `skills`")]
    FolderName,
    #[error("it is a link that git checked out as a text file")]
    LinkAsText,
    #[error("it is a submodule that git has yet to fill")]
    Unfilled,
}

impl Misplacement {
    pub fn advice(self) -> &'static str {
        match self {
            Self::FileName => "rename it to `SKILL.md`",
            Self::FolderName => "move it into `skills`, under a name that is not taken there",
            Self::LinkAsText => {
                "run `git config core.symlinks true`, then delete it and check it out again"
            }
            Self::Unfilled => "run `git submodule update --init`",
        }
    }
}

/// Where a folder stands.
#[derive(Debug, Clone, Default)]
pub struct Position {
    /// `None` outside any source.
    pub source: Option<Arc<Source>>,
    /// How many folders below the source's own, or else below the start of the walk.
    pub depth: usize,
    pub nesting: Nesting,
    /// Only a survey of a whole tree keeps track of this.
    pub declared: Option<Arc<Declared>>,
}

/// The folders on the way down that a harness may refuse to enter.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Nesting {
    pub in_dot_folder: bool,
    pub in_node_modules: bool,
    pub in_skill: bool,
}

impl Nesting {
    pub fn quirks(self) -> impl Iterator<Item = Quirk> {
        let quirks = [
            self.in_dot_folder.then_some(Quirk::InDotFolder),
            self.in_node_modules.then_some(Quirk::InNodeModules),
            self.in_skill.then_some(Quirk::InsideSkill),
        ];
        quirks.into_iter().flatten()
    }
}

impl Position {
    pub fn top_of(source: Arc<Source>) -> Self {
        Self {
            source: Some(source),
            ..Self::default()
        }
    }

    /// This same folder, as the top of `source`.
    pub fn starting(&self, source: Arc<Source>) -> Self {
        Self {
            declared: self.declared.clone(),
            ..Self::top_of(source)
        }
    }

    /// The plugin that files here belong to, unless one that would load them says otherwise.
    pub fn owner(&self) -> Option<Arc<Plugin>> {
        self.declared.as_ref()?.owner.clone()
    }

    /// The position of the sub-folder `name`. `skill_file` is the one in this folder, if any.
    pub fn enter(&self, name: &str, skill_file: Option<&str>, harness: &Harness) -> Self {
        let is_skill = skill_file.is_some_and(|file| self.is_skill_folder_with(file, harness));
        Self {
            source: self.source.clone(),
            declared: self.declared.clone(),
            depth: self.depth + 1,
            nesting: Nesting {
                in_dot_folder: self.nesting.in_dot_folder || name.starts_with('.'),
                in_node_modules: self.nesting.in_node_modules || name == "node_modules",
                in_skill: self.nesting.in_skill || is_skill,
            },
        }
    }

    /// Whether a file of this name makes all the folder one entry.
    pub fn is_skill_folder_with(&self, file_name: &str, harness: &Harness) -> bool {
        let Some(source) = &self.source else {
            return file_name == SKILL_FILE;
        };
        if source.kind == Kind::Command {
            if source.is_part_of_plugin() {
                return file_name == SKILL_FILE && self.depth > 0;
            }
            return harness.commands.files == CommandFiles::AllMarkdown && is_skill_file(file_name);
        }
        // A stray `SKILL.md` at the top of `.claude/skills` must not hide every skill beside it.
        let is_stray = self.depth == 0 && !source.may_be_one_skill() && !harness.stops_at_top;
        let is_recognised = file_name == SKILL_FILE || !harness.drops.contains(&Quirk::WrongCase);
        is_recognised && !is_stray
    }

    /// Why the harness's walk of the source does not come here, if it does not.
    pub fn passed_over_by(&self, harness: &Harness) -> Option<Quirk> {
        let source = self.source.as_ref()?;
        if source.kind == Kind::Skill {
            return self
                .nesting
                .quirks()
                .find(|quirk| harness.passes_over.contains(quirk));
        }
        let is_flat =
            harness.commands.separator.is_none() || source.formats == [Format::PromptFile];
        if is_flat && self.depth > 0 {
            return Some(Quirk::Grouped);
        }
        if harness.commands.files != CommandFiles::AllMarkdown {
            self.nesting.quirks().next()
        } else if source.is_part_of_plugin() {
            self.nesting.in_skill.then_some(Quirk::InsideSkill)
        } else {
            self.nesting.in_node_modules.then_some(Quirk::InNodeModules)
        }
    }

    /// The source whose entries the files here are.
    pub fn source_for(&self, harness: &Harness) -> Option<&Arc<Source>> {
        match self.passed_over_by(harness) {
            Some(_) => None,
            None => self.source.as_ref(),
        }
    }

    /// What the file `name` is, if anything. `skill_file` is the one in this folder, if any.
    pub fn classify(
        &self,
        name: &str,
        skill_file: Option<&str>,
        harness: &Harness,
    ) -> Option<Class> {
        let is_skill_file = skill_file == Some(name);
        let Some(source) = self.source_for(harness) else {
            return if name == SKILL_FILE {
                Some(Class::Skill)
            } else if is_skill_file && !self.nesting.in_skill {
                Some(Class::MaybeSkill)
            } else {
                None
            };
        };
        if source.kind == Kind::Command {
            if !skill_file.is_some_and(|file| self.is_skill_folder_with(file, harness)) {
                return classify_among_commands(name, source, harness);
            }
            let class = if source.is_part_of_plugin() {
                Class::Skill
            } else {
                Class::Command
            };
            return is_skill_file.then_some(class);
        }
        if skill_file.is_some() {
            return is_skill_file.then_some(Class::Skill);
        }
        let is_loose = if source.takes_loose_at(self.depth, harness) {
            name.ends_with(".md") && !name.starts_with('.')
        } else {
            self.depth == 0
                && source.origin != Origin::Collection
                && source.origin != Origin::PluginSkill
                && command_stem(name, Format::Markdown).is_some()
        };
        is_loose.then_some(Class::LooseSkill)
    }

    /// What a link that leads nowhere may have been meant as. It is reported, or a skill or a whole
    /// folder of commands would vanish silently.
    pub fn classify_dangling(
        &self,
        name: &str,
        skill_file: Option<&str>,
        harness: &Harness,
    ) -> Option<Class> {
        let source = self.source_for(harness)?;
        let may_be_folder = match source.kind {
            Kind::Skill => skill_file.is_none() && !name.starts_with('.'),
            Kind::Command => !name.contains('.'),
        };
        may_be_folder.then_some(Class::of(source.kind))
    }
}

pub fn is_skill_file(name: &str) -> bool {
    name.eq_ignore_ascii_case(SKILL_FILE)
}

fn classify_among_commands(name: &str, source: &Source, harness: &Harness) -> Option<Class> {
    match harness.commands.files {
        CommandFiles::AllMarkdown => {
            return (name.ends_with(".md") && name != ".md").then_some(Class::Command);
        }
        CommandFiles::AsSkills if name.eq_ignore_ascii_case(README) => return Some(Class::Command),
        CommandFiles::AsSkills | CommandFiles::Usual => {}
    }
    let format = source.format_of(name)?;
    command_stem(name, format)?;
    if format == Format::Toml && source.formats.len() > 1 {
        return Some(Class::MaybeCommand);
    }
    Some(Class::Command)
}

/// What a file of this name is called as a command, if it is one.
pub fn command_stem(file_name: &str, format: Format) -> Option<&str> {
    if file_name.starts_with('.') || file_name.eq_ignore_ascii_case(README) {
        return None;
    }
    strip_suffix_ignoring_case(file_name, format.suffix())
}
