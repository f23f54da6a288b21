//! A skill or command in a plugin that Claude Code will not load.

use super::file::FileContext;
use crate::lint::diagnostic::Diagnostics;
use crate::lint::rule::{Rule, Severity};
use crate::plugins::Unshipped;

pub fn check(file: &FileContext, found: &mut Diagnostics) {
    let Some(why) = file.input.unshipped else {
        return;
    };
    let (cause, help) = match why {
        Unshipped::TooDeep => (
            "a plugin's skills count only one folder down",
            "move its folder up, or add the folder that holds it to `skills` in the manifest",
        ),
        Unshipped::InManifestFolder => (
            "it is inside `.claude-plugin`",
            "move it out, to `skills` or `commands` beside that folder",
        ),
        Unshipped::InsideSkill => (
            "a `SKILL.md` above it makes all that folder one skill",
            "move one of the two, or add this folder to `skills` in the manifest",
        ),
        Unshipped::RootSkillHidden => (
            "a `SKILL.md` at a plugin's root counts only if there is no `skills` folder",
            "add `\"./\"` to `skills` in the manifest, or give it a folder under `skills`",
        ),
        Unshipped::CommandsReplaced => (
            "`commands` in the manifest replaces the `commands` folder",
            "add `\"./commands\"` to that list",
        ),
        Unshipped::NotListed => (
            "the plugin's list leaves it out",
            "add it to that list, if it is meant to ship",
        ),
    };
    let message = format!(
        "Claude Code will not load this {}: {cause}",
        file.kind.as_ref()
    );
    let diagnostic = found.add(Rule::UnshippedEntry, file.opening(), message, help);
    if why == Unshipped::NotListed {
        diagnostic.severity = Severity::Note;
    }
}
