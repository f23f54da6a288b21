//! VS Code's local agent: not its Agent Host, which ignores prompt files, and not Copilot CLI.

use enumset::enum_set_union;

use super::budget::{Budget, BudgetContext, Cut, Listed, ListingSize, from_first_misfit, measure};
use super::definition::{Commands, Harness, Naming, PROGRAM, WrittenAs};
use super::quirk::{Quirk, UNDOCUMENTED};
use super::search_paths::{SearchPaths, in_working_folder};
use crate::document::{Format, Key};

pub static COPILOT: Harness = Harness {
    name: "copilot",
    version: "VS Code, 2026-07",
    own_dirs: &[".github/skills", ".github/prompts", ".copilot/skills"],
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
    budget: Budget::Limited(fill_listing),
    ..PROGRAM
};

fn fill_listing(_: &BudgetContext, skills: &mut [Listed]) -> ListingSize {
    const LIMIT: usize = 15_000;
    let cost = |skill: &Listed| {
        73 + skill.name.chars().count()
            + skill.path.as_os_str().len()
            + skill.description.chars().count().min(1024)
    };
    let name = |skill: &Listed| skill.name.chars().count();
    let used = measure(skills, name, |it| cost(it) - name(it));
    for skill in from_first_misfit(skills, LIMIT, cost) {
        skill.cut = Some(Cut::NameOnly);
    }
    ListingSize {
        used,
        limit: LIMIT,
        bundled: 0,
        note: None,
        how_to_raise: None,
    }
}
