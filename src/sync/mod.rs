//! `sync`, which goes one way: read the sources and the record, plan, apply.

mod advice;
mod apply;
mod base;
mod choose_dirs;
mod commands;
mod convert;
mod diff;
mod disk;
mod intent;
mod not_synced;
mod outdated;
mod output;
mod plan;
mod remarks;
mod report;
mod skills;

use std::path::{Path, PathBuf};

use self::base::Base;
use self::disk::PreviousOutputs;
use self::intent::{Intent, SyncContext};
use self::not_synced::NotSynced;
use crate::catalog::Comparison;
use crate::config;
use crate::document::Kind;
use crate::find::{Class, Priority, Workspace};
use crate::harness::{DEFAULT, Harness};
use crate::judge::{Entry, Verdict};
use crate::sync_record::RECORD_NAME;
use crate::util::{Error, Lock, Result, parallel};

pub use self::advice::{Advice, Advisor, sync_may_fix};
pub use self::intent::Method;
pub use self::outdated::{Outdated, outdated, outdated_warnings};
pub use self::plan::Plan;

/// What `sync` is asked for. The configuration fills in the rest.
pub struct SyncRequest {
    pub to: Vec<String>,
    /// Work on the home folder, and not on the project.
    pub user: bool,
    pub copy: bool,
    pub mode: SyncMode,
}

pub fn sync(workspace: &Workspace, request: &SyncRequest) -> Result<SyncOutcome> {
    let base = Base::new(workspace, &base_of(workspace, request)?);
    let config_path = base.on_disk(config::FILE_NAME);
    let options = config::read(&config_path, "correct that file")?.sync;
    let harnesses = harnesses_named(
        if request.to.is_empty() {
            &options.to
        } else {
            &request.to
        },
        &config_path,
    )?;
    // Where no lock can be made, nothing else can be written either.
    let _lock = (request.mode == SyncMode::Apply).then(|| Lock::beside(&base.on_disk(RECORD_NAME)));
    let record = base.record()?;
    let mut walk = Comparison::walk(&base.workspace, &harnesses);
    walk.hides_outputs = true;
    // The run ends once it has printed, and freeing this would only delay that.
    let comparison = Box::leak(Box::new(Comparison::load(&walk)));
    let copies = request.copy || options.copy || cfg!(windows);
    let context = SyncContext {
        base: &base,
        previous: &PreviousOutputs::of(&base, &record),
        comparison,
        method: if copies { Method::Copy } else { Method::Link },
        ignores: workspace.git_ignores(),
    };
    let sources = comparison
        .ours
        .entries
        .iter()
        .filter(|it| is_source(it) && base.holds(it.path()) && !it.facts.is_marked);
    let intents = parallel::map(sources.collect(), |entry| intent_for(entry, &context));
    let mut plan = Plan::new(intents, &record, &context);
    let failures = match request.mode {
        SyncMode::Check => Vec::new(),
        SyncMode::Apply => apply::apply(&mut plan, &record, &context)?,
    };
    Ok(SyncOutcome { plan, failures })
}

fn base_of(workspace: &Workspace, request: &SyncRequest) -> Result<PathBuf> {
    if workspace.is_narrowed() {
        let problem =
            "`sync` works on a project's root or the home folder, and on nothing narrower";
        return Err(Error::usage(problem, "name the project with `--root DIR`"));
    }
    if !request.user {
        return Ok(workspace.root.clone());
    }
    let home = workspace.environment.home.clone();
    home.ok_or_else(|| Error::usage("there is no home folder", "set HOME"))
}

/// `names` are those of `--to`, or else those in the file at `config_path`.
pub fn harnesses_named(names: &[String], config_path: &Path) -> Result<Vec<&'static Harness>> {
    let all = Vec::from_iter(Harness::programs().map(|it| it.name)).join(", ");
    let all = format!("the harnesses are {all}");
    if names.is_empty() {
        return Err(Error::usage(
            "no harness is named",
            format!("pass `--to HARNESS,...`, or set `[sync] to` in .skills.toml\n{all}"),
        ));
    }
    let find = |name: &String| {
        Harness::named(name)
            .filter(|it| it.is_external)
            .ok_or_else(|| {
                Error::bad_file(config_path, format!("no harness is named `{name}`"), &all)
            })
    };
    names.iter().map(find).collect()
}

fn intent_for<'a>(entry: &'a Entry, context: &SyncContext) -> Intent<'a> {
    let mut intent = Intent::new(entry, context.base);
    let why = match &entry.verdict {
        Verdict::Skipped(reason) | Verdict::NotSearched(reason) => {
            NotSynced::new(reason.to_string(), reason.advice(entry.kind))
        }
        Verdict::Shadowed { is_copy: true, .. } | Verdict::Disabled(_) => return intent,
        Verdict::Shadowed { .. } => {
            for target in context
                .targets()
                .iter()
                .filter(|it| it.entry_for(&entry.facts).is_none())
            {
                intent.note(target.harness, "a second file of that name is left out");
            }
            return intent;
        }
        _ if let Some(line) = entry.facts.bad_line => {
            NotSynced::new(format!("line {line} is not UTF-8"), "see `skills validate`")
                .at(Some(line))
        }
        _ => {
            match entry.kind {
                Kind::Skill => skills::plan(&mut intent, context),
                Kind::Command => commands::plan(&mut intent, context),
            }
            return intent;
        }
    };
    for target in intent.needing(context) {
        intent.hold(target.harness, why.clone());
    }
    intent
}

/// Whether to write.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SyncMode {
    Check,
    Apply,
}

/// What a run did, or would do.
pub struct SyncOutcome {
    /// Without the changes that failed.
    pub plan: Plan,
    pub failures: Vec<Error>,
}

/// Whether `entry` is of the sort that `sync` gives to other harnesses.
pub fn is_source(entry: &Entry) -> bool {
    let file = &entry.file;
    let Some(folder) = file.dir.relative_dir() else {
        return false;
    };
    let is_ours =
        DEFAULT.search_paths(entry.kind).lists(folder) && file.class == Class::of(entry.kind);
    is_ours
        && entry.file.rank_in(&DEFAULT).priority == Priority::Normal
        && file.context.not_searched_by(&DEFAULT).is_none()
}
