//! Cursor. No record of the plugins that it has switched on is known.

use std::sync::Arc;

use enumset::enum_set_union;

use super::budget::Budget;
use super::definition::{Clash, Commands, Harness, Naming, PROGRAM, Plugins};
use super::parser::{FrontmatterParser, ParsedHeader, Role, parse_exactly};
use super::quirk::Quirk::*;
use super::quirk::{NO_DESCRIPTION, UNDOCUMENTED};
use super::search_paths::{SearchPaths, up_to_root};
use crate::document::{Document, Key};
use crate::harness::plugin::{PluginFormat, ROOT_MANIFEST, SourceRule};

pub const MANIFEST: &str = ".cursor-plugin/plugin.json";

pub static CURSOR: Harness = Harness {
    name: "cursor",
    version: "docs, 2026-12",
    own_dirs: &[".cursor"],
    skill_paths: SearchPaths::new(
        &[
            up_to_root(".agents/skills"),
            up_to_root(".cursor/skills"),
            up_to_root(".claude/skills"),
            up_to_root(".codex/skills"),
        ],
        &[
            ".agents/skills",
            ".cursor/skills",
            ".claude/skills",
            ".codex/skills",
        ],
    ),
    command_paths: SearchPaths::new(&[up_to_root(".cursor/commands")], &[".cursor/commands"]),
    clash: Clash::Unpredictable,
    naming: Naming::Folder,
    unverified: enum_set_union!(
        UNDOCUMENTED,
        InsideSkill,
        AboveWorkingFolder,
        NoFrontmatter,
        NoName,
        NameDiffers,
        LongName,
        NO_DESCRIPTION
    ),
    parser: &FrontmatterParser {
        parse,
        ..FrontmatterParser::EXACT
    },
    honours: enum_set_union!(Key::Paths, Key::DisableModelInvocation),
    commands: Commands {
        separator: None,
        ..Commands::USUAL
    },
    plugins: Plugins {
        format: Some(&FORMAT),
        ..Plugins::NONE
    },
    budget: Budget::Unknown,
    ..PROGRAM
};

static FORMAT: PluginFormat = PluginFormat {
    manifests: &[MANIFEST],
    reads: &[MANIFEST, ROOT_MANIFEST],
    marketplaces: &[".cursor-plugin/marketplace.json"],
    sources: SourceRule::AlwaysRooted,
    has_root_skill: true,
    ..PluginFormat::USUAL
};

/// It takes `globs`, the key of its older rules, for `paths`.
fn parse(document: &Document, role: Role) -> ParsedHeader {
    let mut parsed = parse_exactly(document, role);
    if !parsed.obeyed.contains(Key::Paths)
        && let Some(globs) = document.fields.iter().rfind(|field| field.key == "globs")
    {
        Arc::make_mut(&mut parsed.header).paths = globs.patterns().unwrap_or_default().into();
        parsed.obeyed |= Key::Paths;
    }
    parsed
}
