//! What to do so that a harness loads an entry. It runs the checks of `sync`'s own plan, so that
//! `doctor` and `validate` advise a `sync` only if that will work.

use std::path::Path;
use std::sync::Arc;

use super::base::{Base, LinkState};
use super::intent::Method;
use super::not_synced::NotSynced;
use super::{commands, is_source, skills};
use crate::catalog::{Catalog, Comparison, Entry, Reason, Scope, Verdict, Workspace};
use crate::document::{Kind, is_skill_file};
use crate::harness::{Harness, Quirk};
use crate::util::{PerFolder, name_of, shell_word};

/// Steps that make an entry load. Where a command does it, the advice is that command.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Advice {
    pub by_hand: Option<String>,
    /// The options of a `skills sync --to` to run after that, if one is needed.
    pub sync_options: Option<String>,
    /// That `sync` would add to a listing that is over its budget.
    pub is_listing_full: bool,
}

/// Gives advice on the entries of one comparison.
pub struct Advisor<'a> {
    workspace: &'a Workspace,
    bases: PerFolder<Arc<Base>>,
}

impl Advice {
    pub fn by_hand(step: impl Into<String>) -> Self {
        Self {
            by_hand: Some(step.into()),
            sync_options: None,
            is_listing_full: false,
        }
    }

    pub fn sync_command(&self, harnesses: &[&Harness]) -> Option<String> {
        let names: Vec<&str> = harnesses.iter().map(|harness| harness.name).collect();
        let options = self.sync_options.as_ref()?;
        let caveat = if self.is_listing_full {
            ", but that adds to a listing that is already over its budget"
        } else {
            ""
        };
        Some(format!(
            "run `skills sync{options} --to {}`{caveat}",
            names.join(",")
        ))
    }

    /// All the steps as one sentence, for these `harnesses`.
    pub fn text(&self, harnesses: &[&Harness]) -> String {
        let steps = [self.by_hand.clone(), self.sync_command(harnesses)];
        Vec::from_iter(steps.into_iter().flatten()).join("; then ")
    }
}

impl<'a> Advisor<'a> {
    pub fn new(workspace: &'a Workspace) -> Self {
        Self {
            workspace,
            bases: PerFolder::default(),
        }
    }

    fn base_of<'e>(&'e self, entry: &'e Entry) -> (&'e Path, Arc<Base>) {
        let path = entry
            .file
            .dir
            .base
            .as_deref()
            .unwrap_or(&self.workspace.root);
        (
            path,
            self.bases
                .get_or(path, || Arc::new(Base::new(self.workspace, path))),
        )
    }

    /// Whether `[sync] exclude` keeps `entry` from `harness`.
    pub fn excludes(&self, entry: &Entry, harness: &Harness) -> bool {
        self.base_of(entry).1.excludes(harness, &entry.name)
    }

    /// How to have `sync` give `entry` to `target`, or why that cannot be done without loss.
    pub fn to_share(
        &self,
        entry: &Entry,
        target: &Catalog,
        comparison: &Comparison,
    ) -> Result<Advice, NotSynced> {
        let workspace = self.workspace;
        let (path, base) = self.base_of(entry);
        let outcome = match entry.kind {
            Kind::Skill => skills::check(entry, target, &base, comparison, Method::Link),
            Kind::Command => commands::check(entry, target, &base, comparison),
        };
        // Of two files with one name, the deeper is more likely an old copy.
        let rename = |other: &Path| {
            let is_deeper = entry.path().iter().count() > other.iter().count();
            if is_deeper {
                "rename it".to_owned()
            } else {
                format!("rename it or {}", workspace.show(other))
            }
        };
        let mut steps = Vec::new();
        if let Verdict::Shadowed { by, is_copy: false } = &entry.verdict {
            steps.push(rename(by.path()));
        }
        steps.extend(
            entry
                .skip_reason()
                .map(|reason| reason.advice(entry.kind).to_owned()),
        );
        match outcome {
            Ok(placed) => {
                let namesakes = target.named(placed.scope, &placed.name);
                match namesakes
                    .iter()
                    .find(|other| !other.is_same_file(entry) && other.path() == placed.path())
                {
                    Some(other) if other.is_skipped() => steps.push(format!(
                        "remove what has the same name in {}",
                        workspace.show(&other.file.dir.folder)
                    )),
                    Some(other) => steps.push(rename(other.path())),
                    None => {}
                }
            }
            Err(NotSynced {
                namesake: Some(other),
                ..
            }) => steps.push(rename(&other)),
            Err(why) if why.is_harmless_to_fix => steps.push(why.fix),
            Err(why) => return Err(why),
        }
        let kind = if entry.kind == Kind::Skill {
            Kind::Skill
        } else {
            target.harness.commands.written_as.kind()
        };
        let mut folders = base
            .folders
            .iter()
            .filter(|folder| folder.dir.kind == kind && folder.is_read_by(target.harness));
        if let Some(own) = base.own_folder(target.harness, kind)
            && folders.all(|it| it.link_state == LinkState::Elsewhere)
        {
            let shown = workspace.show(&own.dir.folder);
            steps.push(format!("make {shown} a real folder"));
        }
        if !is_source(entry) {
            steps.push(to_make_source(entry));
        }
        steps.dedup();
        let options = if base.scope == Scope::User {
            " --user".to_owned()
        } else if path.as_os_str() == workspace.root {
            String::new()
        } else {
            format!(" --root {}", shell_word(&workspace.show(path)))
        };
        Ok(Advice {
            by_hand: (!steps.is_empty()).then(|| steps.join(", and ")),
            sync_options: Some(options),
            is_listing_full: false,
        })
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

/// Whether a link or a conversion could get around the `reason` for which a harness leaves `entry` out.
pub fn sync_may_fix(entry: &Entry, reason: &Reason) -> bool {
    match reason {
        Reason::OtherFolder(_) => true,
        Reason::Quirk(Quirk::TooDeep | Quirk::Grouped) => is_source(entry),
        _ => false,
    }
}
