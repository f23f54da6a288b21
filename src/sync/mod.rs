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

use self::base::Base;
use self::disk::Earlier;
use self::intent::{Intent, Setting, Target};
use self::record::Record;
use self::sources::{Sources, Text};
use crate::catalog::{Class, Entry, State, Tier, View, Workspace};
use crate::harness::{DEFAULT, Harness, Kind};
use crate::util::{Error, Lock, Result, parallel};

pub use self::fresh::FreshOutputs;
pub use self::hold::Hold;
pub use self::intent::Method;
pub use self::plan::Plan;
pub use self::prospect::Prospect;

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
    // Where no lock can be made, nothing else can be written either.
    let _lock =
        (request.mode == Mode::Apply).then(|| Lock::beside(&request.base.join(record::FILE_NAME)));
    let base = Base::new(workspace, request.base);
    let record = Record::of(&base)?;
    let earlier = Earlier::of(&base, &record);
    // The run ends once it has printed, and freeing these would only delay that.
    let sources: &Sources = Box::leak(Box::new(Sources::find(&base, &earlier, request.harnesses)));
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

    let mut plan = Plan::new(intents(sources, &setting), &record, &setting);
    let failures = match request.mode {
        Mode::Check => Vec::new(),
        Mode::Apply => apply::apply(&mut plan, &record, &setting)?,
    };
    Ok(Outcome { plan, failures })
}

fn intents<'a>(sources: &'a Sources, setting: &Setting) -> Vec<Intent<'a>> {
    let ours = &sources.catalogs[0];
    let view = View::new(ours);
    let mut entries: Vec<_> = ours.entries.iter().zip(&sources.texts).collect();
    entries.retain(|(entry, _)| is_source(entry) && setting.base.holds(entry.path()));
    parallel::map(entries, |(entry, text)| {
        intent_for(entry, text.as_ref(), &view, setting)
    })
}

/// Whether `entry` is of the sort that `sync` gives to other harnesses.
pub fn is_source(entry: &Entry) -> bool {
    let file = &entry.file;
    let Some(folder) = file.source.row_path() else {
        return false;
    };
    let is_ours = DEFAULT.folders(entry.kind).lists(folder) && file.class == Class::of(entry.kind);
    is_ours && entry.tier == Tier::Standard && file.position.passed_over_by(&DEFAULT).is_none()
}

fn intent_for<'a>(
    entry: &'a Entry,
    text: Option<&Text>,
    ours: &View,
    setting: &Setting,
) -> Intent<'a> {
    let mut intent = Intent::new(entry, setting.base);
    let see_why = "see `skills validate`";
    let hold = match (&entry.state, text) {
        (
            State::Loaded,
            Some(Text {
                document: Ok(document),
                shell,
            }),
        ) => {
            match entry.kind {
                Kind::Skill => skills::plan(&mut intent, document, *shell, setting),
                Kind::Command => commands::plan(&mut intent, document, ours, setting),
            }
            return intent;
        }
        (
            State::Loaded,
            Some(Text {
                document: Err(error),
                ..
            }),
        ) => Hold::new(error.to_string(), see_why),
        (State::Loaded, None) => Hold::new("it cannot be read", see_why),
        (State::Skipped(reason), _) => Hold::new(reason.to_string(), reason.advice()),
        (State::Shadowed { is_copy: true, .. } | State::Disabled(_), _) => return intent,
        (State::Shadowed { .. }, _) => {
            for target in setting.targets {
                if target.view.of_file(&entry.file).is_none() {
                    intent.note(target.harness, "a second file of that name is left out");
                }
            }
            return intent;
        }
    };
    for target in intent.needing(setting) {
        intent.hold(target.harness, hold.clone());
    }
    intent
}
