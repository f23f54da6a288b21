//! Where a harness keeps its records and settings, and what they can say of a skill.

use std::path::{Path, PathBuf};

use super::definition::Harness;
use crate::document::Header;
use crate::harness::plugin::{JsonFile, strings};
use crate::util::Environment;

/// What a harness's own files are looked up by. The folders have their links resolved, as the paths
/// in records do.
pub struct Places<'a> {
    pub harness: &'static Harness,
    pub environment: &'a Environment,
    pub cwd: &'a Path,
    pub root: &'a Path,
    /// False if the home folder is left out.
    pub has_user: bool,
    /// Whether it matters if the person has trusted the project in that harness.
    pub checks_trust: bool,
}

impl Places<'_> {
    /// `path` under the home folder, or wherever a variable has moved it.
    pub fn at_home(&self, path: &str) -> Option<PathBuf> {
        self.harness
            .home_path(path, self.environment)
            .filter(|_| self.has_user)
    }

    /// The user's settings file and the working folder's, as far as they can be read.
    pub fn settings(&self, at_home: &str, in_project: &str) -> Vec<JsonFile> {
        let paths = self
            .at_home(at_home)
            .into_iter()
            .chain([self.cwd.join(in_project)]);
        paths
            .filter_map(|path| JsonFile::read_with_comments(&path).ok()?)
            .collect()
    }
}

/// A harness's setting for one skill.
pub struct SkillSwitch {
    pub skill: Switched,
    pub effect: Effect,
    pub file: PathBuf,
}

impl Harness {
    /// All that its settings say of skills.
    pub fn switches(&self, places: &Places) -> Vec<SkillSwitch> {
        let mut switches = (self.skill_switches)(places);
        switches.extend((self.distrust)(places).map(|file| SkillSwitch {
            skill: Switched::InProject,
            effect: Effect::Off,
            file,
        }));
        switches
    }
}

impl SkillSwitch {
    pub fn off_where(
        rule: impl Fn(&str, &Header) -> Option<String> + Send + Sync + 'static,
    ) -> Self {
        Self {
            skill: Switched::Where(Box::new(rule)),
            effect: Effect::Off,
            file: PathBuf::new(),
        }
    }

    /// A switch that turns off each name in the list at `pointer` in `settings`.
    pub fn off_in(
        settings: &JsonFile,
        pointer: &str,
        skill: impl Fn(String) -> Switched,
    ) -> Vec<Self> {
        let list = settings.value.pointer(pointer);
        let names = list.into_iter().flat_map(strings);
        names
            .map(|name| Self {
                skill: skill(name.to_owned()),
                effect: Effect::Off,
                file: settings.path.clone(),
            })
            .collect()
    }
}

/// From a skill's name and header to the reason why it is off, if it is.
pub type SwitchRule = Box<dyn Fn(&str, &Header) -> Option<String> + Send + Sync>;

/// The skill that a setting is about.
pub enum Switched {
    Name(String),
    NameInAnyCase(String),
    /// The entry of this name, unless it comes from a plugin.
    NameOutsidePlugins(String),
    /// The `SKILL.md`, with its links resolved.
    File(PathBuf),
    All,
    /// Every entry of the project, since that is not trusted.
    InProject,
    Where(SwitchRule),
}

/// What a setting does to a skill.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    Off,
    /// Only a person may invoke it.
    Manual,
    /// The model is told its name alone.
    NameOnly,
}
