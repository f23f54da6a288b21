//! Where a harness keeps its records and settings, and what they can say of a skill.

use std::path::{Path, PathBuf};

use super::definition::Harness;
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
}

/// A harness's setting for one skill.
pub struct SkillSwitch {
    pub skill: Switched,
    pub effect: Effect,
    pub file: PathBuf,
}

/// The skill that a setting is about.
pub enum Switched {
    Name(String),
    NameInAnyCase(String),
    /// It spares the entries of plugins.
    NameOutsidePlugins(String),
    /// The `SKILL.md`, with its links resolved.
    File(PathBuf),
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
