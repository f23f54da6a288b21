//! Antigravity, from its documentation alone. What that does not say is unknown.

use enumset::enum_set_union;

use super::budget::Budget;
use super::definition::{Commands, Harness, PROGRAM};
use super::quirk::{NO_DESCRIPTION, Quirk, UNDOCUMENTED};
use super::search_paths::{SearchPaths, up_to_root};

pub static ANTIGRAVITY: Harness = Harness {
    name: "antigravity",
    version: "docs, 2026-12",
    own_dirs: &[".agent", "_agents", "_agent", ".gemini/config"],
    skill_paths: SearchPaths::new(
        &[
            up_to_root(".agents/skills"),
            up_to_root(".agent/skills"),
            up_to_root("_agents/skills"),
            up_to_root("_agent/skills"),
        ],
        &[".gemini/config/skills"],
    ),
    skips: enum_set_union!(Quirk::NoFrontmatter, NO_DESCRIPTION),
    unverified: enum_set_union!(
        UNDOCUMENTED,
        Quirk::Grouped,
        Quirk::InsideSkill,
        Quirk::LongName
    ),
    commands: Commands::NONE,
    budget: Budget::Unknown,
    ..PROGRAM
};
