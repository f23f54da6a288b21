//! `sync`, which goes one way: read the sources and the record, plan, apply.

mod apply;
mod base;
mod commands;
mod convert;
mod cover;
mod disk;
mod fresh;
mod hold;
mod intent;
mod output;
mod plan;
mod prospect;
mod record;
mod remarks;
mod skills;
mod sources;
mod steps;

use std::path::Path;

pub use self::fresh::FreshOutputs;
pub use self::hold::Hold;
pub use self::intent::Method;
pub use self::plan::Plan;
pub use self::prospect::Prospect;

use self::base::Base;

use self::disk::Earlier;
use self::intent::{Intent, Setting, Target};
use self::record::Record;
use self::sources::Sources;
use crate::catalog::{Catalog, Class, Entry, State, Tier, View, Workspace};

use crate::draft;
use crate::error::{Error, Result};
use crate::harness::{Harness, Kind, OURS};
use crate::parallel;

pub struct Request<'a> {
    /// The project root, or the home folder.
    pub base: &'a Path,
    pub harnesses: &'a [&'static Harness],
    pub method: Method,
    pub mode: Mode,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Check,
    Apply,
}

pub struct Outcome {
    /// Without the changes that failed.
    pub plan: Plan,
    pub failures: Vec<Error>,
}

pub fn sync(workspace: &Workspace, request: &Request) -> Result<Outcome> {
    let _lock = draft::lock_folder(request.base);
    let base = Base::new(workspace, request.base);
    let record = Record::of(&base)?;
    let earlier = Earlier::of(&base, &record);
    let sources = Sources::find(&base, &earlier, request.harnesses);
    let mut targets = Vec::new();
    for (workspace, catalog) in sources.workspaces.iter().zip(&sources.catalogs).skip(1) {
        targets.push(Target {
            harness: workspace.harness,
            workspace,
            view: View::new(catalog),
        });
    }
    let setting = Setting {
        base: &base,
        earlier: &earlier,
        targets: &targets,
        method: request.method,
        ignores: workspace.git_ignores(),
    };

    let mut plan = Plan::new(intents(&sources.catalogs[0], &setting), &record, &setting);
    let failures = match request.mode {
        Mode::Check => Vec::new(),
        Mode::Apply => apply::apply(&mut plan, &record, &setting)?,
    };
    Ok(Outcome { plan, failures })
}

fn intents<'a>(sources: &'a Catalog, setting: &Setting) -> Vec<Intent<'a>> {
    let view = View::new(sources);
    let mut entries: Vec<&Entry> = sources.entries.iter().collect();
    entries.retain(|entry| is_source(entry) && setting.base.below(entry.path()).is_some());
    parallel::map(entries, |entry| intent_for(entry, &view, setting))
}

/// Whether `entry` is of the sort that `sync` gives to other harnesses.
pub fn is_source(entry: &Entry) -> bool {
    let file = &entry.file;
    let Some(folder) = file.source.row_path() else {
        return false;
    };
    let is_ours = OURS.folders(entry.kind).lists(folder) && file.class == Class::of(entry.kind);
    is_ours && entry.tier == Tier::Standard && file.position.passed_over_by(&OURS).is_none()
}

fn intent_for<'a>(entry: &'a Entry, ours: &View, setting: &Setting) -> Intent<'a> {
    let mut intent = Intent::new(entry, setting.base);
    let document = match &entry.state {
        State::Loaded => entry.open().map_err(|error| match error {
            Error::Read { source, .. } => Hold::new(source.to_string(), "see `skills validate`"),
            other => Hold::new(other.to_string(), "see `skills validate`"),
        }),
        State::Skipped(reason) => Err(Hold::new(reason.to_string(), reason.advice())),
        State::Shadowed { is_copy: true, .. } | State::Disabled(_) => return intent,
        State::Shadowed { .. } => {
            for target in setting.targets {
                if target.view.of_file(&entry.file).is_none() {
                    intent.note(target.harness, "a second file of that name is left out");
                }
            }
            return intent;
        }
    };
    match document {
        Ok(document) if entry.kind == Kind::Skill => skills::plan(&mut intent, &document, setting),
        Ok(document) => commands::plan(&mut intent, &document, ours, setting),
        Err(hold) => {
            for target in intent.needing(setting) {
                intent.hold(target.harness, hold.clone());
            }
        }
    }
    intent
}
