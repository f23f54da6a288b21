//! Says what a file is, going by its name and its place in a searched folder.
//!
//! Discovery, the lookup of one command, `validate` and `doctor` all ask here. Nothing in this
//! file touches the disk.

use std::sync::Arc;

use super::declared::DeclaredPlugins;
use super::search_dir::{Origin, SearchDir};
use crate::document::{Format, Kind, SKILL_FILE, is_skill_file};
use crate::harness::plugin::Plugin;
use crate::harness::{CommandFiles, Harness, HarnessSet, NESTED, Quirk, Quirks};
use crate::util::strip_suffix_ignoring_case;

const README: &str = "README.md";

/// What a file is, going by its name and its place.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Skill,
    Command,
    /// A `skill.md` outside any folder of skills. Unless it has a description, it is a page about skills.
    MaybeSkill,
    /// A Markdown file directly among skills. If it has a description, it was meant as a skill.
    LooseSkill,
    /// A TOML file among Markdown commands. It is a command only if it has a `prompt`.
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

/// Where a folder is: in which searched folder, how deep, and inside what.
#[derive(Debug, Clone, Default)]
pub struct DirContext {
    /// The searched folder that this is in, if it is in one.
    pub dir: Option<Arc<SearchDir>>,
    /// The depth below the searched folder, or below the start of the walk if there is none.
    pub depth: usize,
    /// What the folders on the way down are, such as hidden or linked.
    pub quirks: Quirks,
    /// The harnesses that take a folder above this one for a skill.
    pub in_skill: HarnessSet,
    /// The plugin that lies among a harness's skills, and contains this folder.
    pub host_plugin: Option<Arc<Plugin>>,
    /// The plugins that manifests above this folder declare. Only the walk of a tree knows them.
    pub declared: Option<Arc<DeclaredPlugins>>,
}

impl DirContext {
    pub fn top_of(dir: Arc<SearchDir>) -> Self {
        Self {
            dir: Some(dir),
            ..Self::default()
        }
    }

    /// The context of this folder, if the searched folder `dir` starts here.
    pub fn starting(&self, dir: Arc<SearchDir>) -> Self {
        Self {
            declared: self.declared.clone(),
            ..Self::top_of(dir)
        }
    }

    /// The plugin that files here belong to, unless one that would load them says otherwise.
    pub fn owner(&self) -> Option<Arc<Plugin>> {
        self.declared.as_ref()?.owner.clone()
    }

    /// The context of the sub-folder `name`. `skill_owners` take this folder for a skill.
    pub fn enter(&self, name: &str, skill_owners: HarnessSet) -> Self {
        let mut below = Self {
            depth: self.depth + 1,
            in_skill: self.in_skill.with(skill_owners),
            ..self.clone()
        };
        if name.starts_with('.') {
            below.quirks |= Quirk::InDotFolder;
        }
        if name == "node_modules" {
            below.quirks |= Quirk::InNodeModules;
        }
        below
    }

    /// The harnesses that take this folder for a skill, if `skill_file` is in it.
    pub fn skill_owners(&self, skill_file: Option<&str>) -> HarnessSet {
        let owners = |file| HarnessSet::ALL.filter(|it| self.is_skill_folder_with(file, it));
        skill_file.map(owners).unwrap_or_default()
    }

    /// The quirks of the folders between the searched folder and this one, as `harness` sees them.
    pub fn quirks_for(&self, harness: &Harness) -> Quirks {
        if !self.in_skill.is_empty() && self.in_skill.contains(harness) {
            return self.quirks | Quirk::InsideSkill;
        }
        self.quirks
    }

    /// Whether this is in a folder that some harness searches.
    pub fn is_in_harness_dir(&self) -> bool {
        let dir = self.dir.as_ref();
        dir.is_some_and(|dir| dir.relative_dir().is_some())
    }

    /// The folder of skills that this is in, if some harness searches that.
    pub fn harness_skills_dir(&self) -> Option<&SearchDir> {
        self.dir
            .as_deref()
            .filter(|dir| dir.kind == Kind::Skill && dir.relative_dir().is_some())
    }

    /// Whether a file of this name makes all the folder one entry.
    pub fn is_skill_folder_with(&self, file_name: &str, harness: &Harness) -> bool {
        let Some(dir) = &self.dir else {
            return file_name == SKILL_FILE;
        };
        if dir.kind == Kind::Command {
            if dir.is_part_of_plugin() {
                return file_name == SKILL_FILE && self.depth > 0;
            }
            return harness.commands.files == CommandFiles::AllMarkdown && is_skill_file(file_name);
        }
        // A stray `SKILL.md` at the top of `.claude/skills` must not hide every skill beside it.
        let is_stray = self.depth == 0 && !dir.may_be_one_skill() && !harness.stops_at_top;
        let is_recognised = file_name == SKILL_FILE || !harness.skips.contains(Quirk::WrongCase);
        is_recognised && !is_stray
    }

    /// The reason why `harness` does not search this folder, if it does not.
    pub fn not_searched_by(&self, harness: &Harness) -> Option<Quirk> {
        let dir = self.dir.as_ref()?;
        let quirks = self.quirks_for(harness);
        if dir.kind == Kind::Skill {
            return (quirks & harness.does_not_search).iter().next();
        }
        let is_flat = harness.commands.separator.is_none() || dir.formats == [Format::PromptFile];
        if is_flat && self.depth > 0 {
            return Some(Quirk::Grouped);
        }
        let unsearched = match harness.commands.files {
            CommandFiles::Usual | CommandFiles::AsSkills | CommandFiles::ExactSuffix => NESTED,
            CommandFiles::AllMarkdown if dir.is_part_of_plugin() => Quirk::InsideSkill.into(),
            CommandFiles::AllMarkdown => Quirk::InNodeModules.into(),
        };
        (quirks & unsearched).iter().next()
    }

    /// The searched folder that the files here belong to, if `harness` searches this far.
    pub fn dir_for(&self, harness: &Harness) -> Option<&Arc<SearchDir>> {
        match self.not_searched_by(harness) {
            Some(_) => None,
            None => self.dir.as_ref(),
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
        let Some(dir) = self.dir_for(harness) else {
            return if name == SKILL_FILE {
                Some(Class::Skill)
            } else if is_skill_file && !self.in_skill.contains(harness) {
                Some(Class::MaybeSkill)
            } else {
                None
            };
        };
        if dir.kind == Kind::Command {
            if !skill_file.is_some_and(|file| self.is_skill_folder_with(file, harness)) {
                return classify_among_commands(name, dir, harness);
            }
            let class = if dir.is_part_of_plugin() {
                Class::Skill
            } else {
                Class::Command
            };
            return is_skill_file.then_some(class);
        }
        if skill_file.is_some() {
            return is_skill_file.then_some(Class::Skill);
        }
        let is_loose = if dir.takes_loose_at(self.depth, harness) {
            name.ends_with(".md") && !name.starts_with('.')
        } else {
            self.depth == 0
                && dir.origin != Origin::Collection
                && dir.origin != Origin::PluginSkill
                && command_stem(name, Format::Markdown).is_some()
        };
        is_loose.then_some(Class::LooseSkill)
    }

    /// What a broken link may have been meant as. It must be reported, or a skill or a whole folder
    /// of commands would vanish silently.
    pub fn classify_dangling(
        &self,
        name: &str,
        skill_file: Option<&str>,
        harness: &Harness,
    ) -> Option<Class> {
        let dir = self.dir_for(harness)?;
        let may_be_folder = match dir.kind {
            Kind::Skill => skill_file.is_none() && !name.starts_with('.'),
            Kind::Command => !name.contains('.'),
        };
        may_be_folder.then_some(Class::of(dir.kind))
    }
}

fn classify_among_commands(name: &str, dir: &SearchDir, harness: &Harness) -> Option<Class> {
    match harness.commands.files {
        CommandFiles::AllMarkdown => {
            return (name.ends_with(".md") && name != ".md").then_some(Class::Command);
        }
        CommandFiles::ExactSuffix => {
            return name
                .ends_with(harness.commands.format.suffix())
                .then_some(Class::Command);
        }
        CommandFiles::AsSkills if name.eq_ignore_ascii_case(README) => return Some(Class::Command),
        CommandFiles::AsSkills | CommandFiles::Usual => {}
    }
    let format = dir.format_of(name)?;
    command_stem(name, format)?;
    if format == Format::Toml && dir.formats.len() > 1 {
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

/// Whether no walk enters a folder of this name.
pub fn is_never_entered(name: &str) -> bool {
    name == ".git" || name == "node_modules"
}
