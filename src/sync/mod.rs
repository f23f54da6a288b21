//! `sync`: makes one set of skills and commands load in several harnesses.
//!
//! It works out what each source needs (`intent.rs`), compares that with the disk (`plan.rs`), and only
//! then writes (`apply.rs`). An *output* is a link, a copy or a converted command that it makes. The
//! *base* is the project root or the home folder. Start reading at [`sync`].

mod advice;
mod apply;
mod base;
mod choose_dirs;
mod commands;
mod convert;
mod copy;
mod diff;
mod disk;
mod in_use;
mod intent;
mod not_synced;
mod outdated;
mod output;
mod plan;
mod remarks;
mod report;
mod skills;

use std::path::{Path, PathBuf};

use self::base::{is_excluded_by, source_folder};
use self::copy::adopt;
use self::disk::PreviousOutputs;
use self::intent::{Intent, SyncContext};
use crate::catalog::{
    BaseRecord, Class, Comparison, Entry, Fingerprint, Misplacement, Priority, RECORD_NAME, Reason,
    Record, Recorded, Verdict, Walk, Workspace,
};
use crate::config::{self, SyncOptions};
use crate::document::Kind;
use crate::error::{Error, Result};
use crate::harness::{DEFAULT, Harness};
use crate::util::{Lock, MAX_NAMED, Remark, first_few, leads_down, parallel};

pub use self::advice::{Advice, Advisor, sync_may_fix};
pub use self::base::Base;
pub use self::convert::converted_body;
pub use self::in_use::{InUse, has_own_folder};
pub use self::intent::Method;
pub use self::not_synced::NotSynced;
pub use self::outdated::{Outdated, outdated, outdated_warnings};
pub use self::plan::Plan;

/// What `sync` is asked for. The configuration fills in the rest.
pub struct SyncRequest {
    pub to: Vec<String>,
    /// Work on the home folder, and not on the project.
    pub user: bool,
    pub method: Option<Method>,
    /// Take over the links and copies that a person made.
    pub adopt: bool,
    /// Remove the outputs of the harnesses that are not named.
    pub prune: bool,
    pub strict: bool,
    pub mode: SyncMode,
}

/// The plan that was carried out, or with `--check` would be.
pub fn sync(workspace: &Workspace, request: &SyncRequest) -> Result<Plan> {
    let base = Base::new(workspace, &base_of(workspace, request)?);
    let options = read_options(&base)?;
    let config_path = base.on_disk(config::FILE_NAME);
    let record_path = base.on_disk(RECORD_NAME);
    let lock = (request.mode == SyncMode::Apply).then(|| Lock::beside(&record_path));
    let saved = base.record()?;
    let names = if request.to.is_empty() {
        &options.to
    } else {
        &request.to
    };
    let mut harnesses = saved.harnesses();
    if !names.is_empty() || harnesses.is_empty() {
        harnesses = harnesses_named(names, &config_path)?;
    }
    let mut record = saved.clone();
    base.disown_kept_copies(&mut record);
    let mut comparison = compare(&base, &harnesses, &record);
    let mut adopted = Vec::new();
    if request.adopt {
        let skills = sources(comparison, &base)
            .filter(|entry| entry.kind == Kind::Skill && entry.is_loaded());
        adopted = adopt(skills, &harnesses, &base, &mut record);
        comparison = compare(&base, &harnesses, &record);
    }
    let targets = comparison.theirs.iter().map(|it| it.harness);
    let switches =
        Vec::from_iter(targets.map(|harness| harness.switches(&workspace.places(harness))));
    let context = SyncContext {
        base: &base,
        previous: &PreviousOutputs::of(&base, &record),
        comparison,
        method: request
            .method
            .unwrap_or_else(|| usual_method(&options, &saved, &base)),
        switches: &switches,

        spared: request.prune.then(|| {
            let named = options.to.iter().filter_map(|name| Harness::named(name));
            named.collect()
        }),
    };
    let intents = parallel::map(sources(comparison, &base).collect(), |entry| {
        let mut intent = intent_for(entry, &context);
        intent.note_switches(&context);
        intent
    });
    let has_sources = !intents.is_empty();
    let unused_exclusions = unused_exclusions(&options.exclude, &intents);
    let mut plan = Plan::new(intents, &record, &context);
    plan.warnings.extend(unused_exclusions);
    plan.changes_record = !says_the_same(&saved, &plan.record, &base);
    adopted.retain(|adoption| plan.changes.iter().all(|it| it.path != adoption.path));
    plan.changes.splice(0..0, adopted);
    let caveats = harnesses
        .iter()
        .filter(|_| !request.user)
        .filter_map(|harness| (harness.caveat)(&workspace.places(harness)));
    plan.warnings.extend(caveats.map(Remark::note));
    if !has_sources {
        plan.warnings.push(Remark::note("there is no skill or command to sync").with("to sync a plain folder of skills, set `from = [\"skills\"]` under `[sync]` in .skills.toml"));
    }
    // A read-only checkout can take no lock, and needs none if it is up to date.
    let Some(lock) = lock.filter(|_| plan.changes_record || !plan.changes.is_empty()) else {
        return Ok(plan);
    };
    let _lock = lock.map_err(Error::io("lock", record_path))?;
    if let Err(error) = apply::apply(&mut plan, &context) {
        if plan.failures.is_empty() {
            return Err(error);
        }
        plan.failures.push(error);
    }
    Ok(plan)
}

/// A warning, if some items of `[sync] exclude` name no source.
fn unused_exclusions(items: &[String], intents: &[Intent]) -> Option<Remark> {
    let names_a_source = |item: &str| {
        let is_meant =
            |name| Harness::programs().any(|harness| is_excluded_by(item, harness, name));
        intents.iter().any(|intent| is_meant(&intent.entry.name))
    };
    let unused = first_few(items.iter().filter(|it| !names_a_source(it)), MAX_NAMED);
    let warning = format!("`[sync] exclude` names no skill or command with: {unused}");
    (!unused.is_empty()).then(|| {
        Remark::warning(warning).with("it takes `NAME` or `HARNESS/NAME`, and no path or glob")
    })
}

fn read_options(base: &Base) -> Result<SyncOptions> {
    let path = base.on_disk(config::FILE_NAME);
    let options = config::read(&path, "correct that file")?.sync;
    if let Some(folder) = options
        .from
        .iter()
        .find(|it| source_folder(it, &base.real).is_none())
    {
        return Err(Error::bad_file(
            &path,
            format!("`{folder}`, in `[sync] from`, is not a folder inside the project"),
            "give its path from the project root",
        ));
    }
    Ok(options)
}

/// What we and `harnesses` load, without the outputs that `record` names.
fn compare(base: &Base, harnesses: &[&Harness], record: &Record) -> &'static Comparison {
    let outputs = BaseRecord {
        base: base.real.clone(),
        record: record.clone(),
    };
    let walk = Walk::for_sync(
        &base.workspace,
        harnesses,
        outputs,
        base.source_dirs.clone(),
    );
    // The run ends once it has printed, and freeing this would only delay that.
    Box::leak(Box::new(Comparison::load(&walk)))
}

fn sources<'a>(comparison: &'a Comparison, base: &Base) -> impl Iterator<Item = &'a Entry> {
    comparison.ours.entries.iter().filter(|entry| {
        is_source(entry) && base.contains(entry.path()) && !is_unrecorded_output(entry, base)
    })
}

/// Whether `entry` is an output that the record has lost: its comment names a command of the same
/// name in another folder.
fn is_unrecorded_output(entry: &Entry, base: &Base) -> bool {
    let letters =
        |name: String| String::from_iter(name.to_lowercase().matches(char::is_alphanumeric));
    let source = entry
        .facts
        .marked_source
        .as_deref()
        .filter(|it| leads_down(it))
        .and_then(|it| base.origin_at(it));
    source.is_some_and(|origin| {
        origin.dir.folder != entry.file.dir.folder
            && letters(origin.name_by_path(&DEFAULT)) == letters(entry.file.name_by_path(&DEFAULT))
    })
}

/// Whether to link or copy when no option says. The project's earlier choice counts, and the system
/// decides only the first time.
fn usual_method(options: &SyncOptions, record: &Record, base: &Base) -> Method {
    let is_forced = |it: &Recorded| {
        it.harnesses
            .iter()
            .filter_map(|name| Harness::named(name))
            .any(|it| base.needs_copies_for(it))
    };
    let is_chosen_copy =
        |it: &Recorded| matches!(it.content, Fingerprint::Copy(_)) && !is_forced(it);
    let copies = match options.copy {
        Some(copies) => copies,
        None if record.outputs.values().any(|it| it.content.is_link()) => false,
        None => record.outputs.values().any(is_chosen_copy) || cfg!(windows),
    };
    if copies { Method::Copy } else { Method::Link }
}

/// Whether two records mean the same. A copy's hash may have been taken with its line ends or
/// without.
fn says_the_same(saved: &Record, new: &Record, base: &Base) -> bool {
    let mut saved = saved.clone();
    for (path, recorded) in &mut saved.outputs {
        if let Some(new) = new.outputs.get(path)
            && new.content != recorded.content
            && recorded.content.is_exact_hash_of(&base.on_disk(path))
        {
            recorded.content = new.content.clone();
        }
    }
    saved == *new
}

fn base_of(workspace: &Workspace, request: &SyncRequest) -> Result<PathBuf> {
    if workspace.is_narrowed() {
        let problem =
            "`sync` works on a project's root or the home folder, and on nothing narrower";
        return Err(Error::usage(problem, "name the project with `--root DIR`"));
    }
    let is_below_home =
        workspace.is_home(&workspace.real_root) && workspace.cwd() != workspace.real_root;
    if is_below_home && !request.user && workspace.options.root.is_none() {
        let problem = "the nearest git repository is your home folder";
        let help = "pass `--root .` to sync this folder, or `--user` to sync the home folder";
        return Err(Error::usage(problem, help));
    }
    if !request.user {
        return Ok(workspace.root.clone());
    }
    let home = workspace.environment.home.clone();
    home.ok_or_else(|| Error::usage("there is no home folder", "set HOME"))
}

/// The harnesses with these `names`, which come from `--to` or from the file at `config_path`.
pub fn harnesses_named(names: &[String], config_path: &Path) -> Result<Vec<&'static Harness>> {
    let all = Vec::from_iter(Harness::programs().map(|it| it.name)).join(", ");
    let all = format!("the harnesses are {all}");
    if names.is_empty() {
        let help = format!("pass `--to HARNESS,...`, or set `[sync] to` in .skills.toml\n{all}");
        return Err(Error::usage("no harness is named", help));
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

fn intent_for<'a>(entry: &'a Entry, context: &SyncContext<'a>) -> Intent<'a> {
    let mut intent = Intent::new(entry, context.base);
    let why = match &entry.verdict {
        Verdict::Skipped(reason)
            if reason.is_io_error()
                || matches!(reason, Reason::Misplaced(Misplacement::Unfilled)) =>
        {
            let help = format!(
                "{}; until then its outputs stay as they are",
                reason.advice(entry.kind)
            );
            intent.fail(Error::bad_file(entry.path(), reason.to_string(), help));
            return intent;
        }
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
            intent.check_against_git(context);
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

/// Whether `entry` is of the sort that `sync` gives to other harnesses.
pub fn is_source(entry: &Entry) -> bool {
    let file = &entry.file;
    let is_ours = match file.dir.relative_dir() {
        Some(folder) => DEFAULT.search_paths(entry.kind).lists(folder),
        None => file.dir.base.is_some(),
    };
    is_ours
        && file.class == Class::of(entry.kind)
        && entry.file.rank_in(&DEFAULT).priority == Priority::Normal
        && file.context.not_searched_by(&DEFAULT).is_none()
}
