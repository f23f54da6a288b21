//! What to do so that an entry loads. Where a command does it, the advice is that command.

use std::fmt;

use crate::catalog::{Entry, Scope, Workspace, is_skill_file};
use crate::harness::{Harness, Kind};
use crate::sync;
use crate::util::{name_of, shell_word};

#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Advice {
    pub by_hand: Option<String>,
    /// Then `skills sync` is to be run with these options, and `--to`.
    pub sync_options: Option<String>,
}

/// Advice, and the harnesses that it is for.
pub struct Addressed<'a>(pub &'a Advice, pub &'a [&'a Harness]);

impl Advice {
    pub fn by_hand(step: impl Into<String>) -> Self {
        Self {
            by_hand: Some(step.into()),
            sync_options: None,
        }
    }

    /// For an entry in a place where a harness does not look. `first` is what must be mended before.
    pub fn to_share(entry: &Entry, first: Option<&str>, workspace: &Workspace) -> Self {
        let base = workspace.base_of(&entry.file.source);
        let base = base.unwrap_or(&workspace.root);
        let options = if entry.scope == Scope::User {
            " --user".to_owned()
        } else if base == workspace.root {
            String::new()
        } else {
            format!(" --root {}", shell_word(&workspace.show(base)))
        };
        let mut steps = Vec::from_iter(first.map(str::to_owned));
        if !sync::is_source(entry) {
            steps.push(to_make_source(entry));
        }
        Self {
            by_hand: (!steps.is_empty()).then(|| steps.join(", and ")),
            sync_options: Some(options),
        }
    }

    pub fn sync_command(&self, harnesses: &[&Harness]) -> Option<String> {
        let names: Vec<&str> = harnesses.iter().map(|harness| harness.name).collect();
        let options = self.sync_options.as_ref()?;
        Some(format!(
            "run `skills sync{options} --to {}`",
            names.join(",")
        ))
    }
}

impl fmt::Display for Addressed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self(advice, harnesses) = self;
        let steps = [advice.by_hand.clone(), advice.sync_command(harnesses)];
        f.write_str(&Vec::from_iter(steps.into_iter().flatten()).join("; then "))
    }
}

fn to_make_source(entry: &Entry) -> String {
    let home = if entry.scope == Scope::User { "~/" } else { "" };
    let name = &entry.name;
    match entry.kind {
        Kind::Command => {
            let path = name.replace(':', "/");
            format!(
                "move its text to `{home}.claude/commands/{path}.md`, with `$ARGUMENTS` for the typed words"
            )
        }
        Kind::Skill if is_skill_file(&name_of(entry.path())) => {
            format!("move its folder to `{home}.agents/skills/{name}`")
        }
        Kind::Skill => format!("move it to `{home}.agents/skills/{name}/SKILL.md`"),
    }
}
