//! VS Code's local agent: not its Agent Host, which ignores prompt files, and not Copilot CLI.

use enumset::enum_set_union;

use super::budget::{Budget, ListingLine, Overflow};
use super::definition::{Commands, Harness, Naming, PROGRAM, WrittenAs};
use super::quirk::{Quirk, UNDOCUMENTED};
use super::search_paths::{SearchPaths, in_working_folder};
use crate::document::{Format, Key};

pub static COPILOT: Harness = Harness {
    name: "copilot",
    version: "VS Code, 2026-07",
    own_dirs: &[".github/skills", ".github/prompts"],
    skill_paths: SearchPaths::new(
        &[
            in_working_folder(".github/skills"),
            in_working_folder(".claude/skills"),
            in_working_folder(".agents/skills"),
        ],
        &[".copilot/skills", ".claude/skills", ".agents/skills"],
    ),
    command_paths: SearchPaths::new(&[in_working_folder(".github/prompts")], &[]),
    naming: Naming::Folder,
    unverified: enum_set_union!(UNDOCUMENTED, Quirk::Grouped),
    honours: enum_set_union!(Key::DisableModelInvocation, Key::UserInvocable),
    uses: enum_set_union!(Key::ArgumentHint),
    commands: Commands {
        format: Format::PromptFile,
        separator: None,
        named_by_key: true,
        written_as: WrittenAs::ManualSkill,
        ..Commands::USUAL
    },
    budget: Budget::Characters {
        total: 15_000,
        reserved: 0,
        per_description: 1024,
        line: ListingLine {
            punctuation: 73,
            with_path: true,
        },
        overflow: Overflow::NamesOnly,
    },
    ..PROGRAM
};
