//! The problems on `doctor`'s first screen. Everything that one fix solves is one problem.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::Checkup;
use super::costs::duplicates;
use super::outcome::{
    Harm, Outcome, how_to_add_hook, how_to_make_room, how_to_restrict, needs_hook,
};
use super::reach::{Reach, is_meant_for};
use crate::catalog::{Catalog, Entry, Scope};
use crate::harness::{Cut, Harness, HarnessSet};
use crate::sync::Advice;
use crate::util::first_few;

/// Something that is wrong, and that a person can act on.
pub struct Problem {
    harm: Harm,
    /// How many entries it affects.
    size: usize,
    pub text: String,
    pub fixes: Vec<String>,
}

/// What the entries of one problem have in common.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Cause {
    harm: Harm,
    scope: Scope,
    reason: String,
    advice: Option<Advice>,
}

impl Problem {
    fn new(harm: Harm, size: usize, text: String, fix: impl Into<String>) -> Self {
        Self {
            harm,
            size,
            text,
            fixes: vec![fix.into()],
        }
    }
}

/// Every problem, the most harmful first.
pub fn find(checkup: &Checkup, names: &[Reach]) -> Vec<Problem> {
    let mut problems = Vec::from_iter(checkup.shown().flat_map(|it| in_harness(checkup, it)));
    problems.extend(in_entries(checkup, names));
    problems.extend(in_project(checkup, names));
    problems.sort_by_key(|problem| (problem.harm, Reverse(problem.size)));
    problems
}

/// At most `limit` of the sorted `problems`, in order. Many of one sort must not crowd out the
/// only one of another.
pub fn worst(problems: &[Problem], limit: usize) -> Vec<&Problem> {
    let sorts = problems.chunk_by(|a, b| a.harm == b.harm);
    let mut ranked = Vec::from_iter(sorts.flat_map(|sort| sort.iter().enumerate()));
    let is_minor = |problem: &Problem| problem.harm > Harm::Duplicate;
    ranked.sort_by_key(|(rank, problem)| (rank + usize::from(is_minor(problem)), problem.harm));
    ranked.truncate(limit);
    ranked.sort_by_key(|(_, problem)| problem.harm);
    ranked.into_iter().map(|(_, problem)| problem).collect()
}

/// The problems of one harness as a whole.
fn in_harness(checkup: &Checkup, catalog: &Catalog) -> Vec<Problem> {
    let harness = catalog.harness;
    let mut problems = Vec::new();
    if let Some(budget) = checkup.budget_of(harness).filter(|it| !it.cut.is_empty()) {
        let effects = budget.cuts().map(|(cut, names)| match cut {
            Cut::LeftOut => format!("leaves out {}", names.len()),
            Cut::NameOnly => format!("lists {} with no description", names.len()),
            Cut::Shortened => format!("lists {} with a shortened description", names.len()),
        });
        let text = format!(
            "{harness} is over its limit for skills: it {}, so the model is unlikely to pick them.",
            listed(effects)
        );
        let fix = how_to_make_room(budget);
        problems.push(Problem::new(Harm::OverBudget, budget.cut.len(), text, fix));
    }
    if let Some(file) = (harness.distrust)(&checkup.workspace.places(harness))
        && catalog.entries.iter().any(|it| it.scope == Scope::Project)
    {
        let text = format!("{harness} does not trust this project, so it loads nothing from it.");
        let shown = checkup.workspace.show(&file);
        let fix = format!("start {harness} here and trust the project; it keeps that in {shown}");
        problems.push(Problem::new(Harm::Distrusted, 1, text, fix));
    }
    // Two files of one name are a problem of that name.
    let twice = duplicates(catalog)
        .into_iter()
        .filter(|group| group.names.first() != group.names.last());
    let twice = Vec::from_iter(twice.map(|group| group.names.join(" = ")));
    if !twice.is_empty() {
        let named = first_few(&twice, 3);
        let text = format!("{harness} lists the same skill twice: {named}.");
        let fix = "remove your own copy, or switch the plugin off";
        problems.push(Problem::new(Harm::Duplicate, twice.len(), text, fix));
    }
    problems
}

/// The problems of single entries, gathered by their cause.
fn in_entries(checkup: &Checkup, names: &[Reach]) -> Vec<Problem> {
    let mut groups: BTreeMap<_, (HarnessSet, Vec<&Entry>)> = BTreeMap::new();
    for name in names {
        for (place, &file) in name.files.iter().enumerate() {
            let mut affected: BTreeMap<Cause, HarnessSet> = BTreeMap::new();
            for (column, catalog) in checkup.shown().enumerate() {
                let outcome = &name.outcomes[column][place];
                if let Some(cause) = cause_of(file, outcome, catalog, name.loads(column)) {
                    let harnesses = affected.entry(cause).or_default();
                    *harnesses = harnesses.with(HarnessSet::one(catalog.harness));
                }
            }
            for (cause, harnesses) in affected {
                // One run of `sync` serves every harness, whichever entries each one lacks.
                let only_these = (cause.harm != Harm::NotShared).then_some(harnesses);
                let (all, entries) = groups.entry((cause, only_these)).or_default();
                *all = all.with(harnesses);
                entries.push(file);
            }
        }
    }
    let mut problems = Vec::new();
    for ((cause, _), (harnesses, entries)) in groups {
        let harnesses = Vec::from_iter(harnesses.iter());
        problems.push(describe(&cause, &harnesses, &entries, checkup));
    }
    problems
}

/// What makes `outcome` a problem, if anything. `name_loads` says whether any file of its name loads.
fn cause_of(
    file: &Entry,
    outcome: &Outcome,
    catalog: &Catalog,
    name_loads: Option<bool>,
) -> Option<Cause> {
    let harm = outcome.harm?;
    let is_harmful_anywhere = matches!(harm, Harm::Unrestricted | Harm::Duplicate);
    let has_stand_in = outcome.loads == Some(false) && name_loads != Some(false);
    if !is_harmful_anywhere && (has_stand_in || !is_meant_for(file, catalog)) {
        return None;
    }
    let mut cause = Cause {
        harm,
        scope: file.scope,
        reason: outcome.reason.clone()?,
        advice: outcome.advice.clone(),
    };
    match harm {
        Harm::Skipped | Harm::Limited => {}
        // Each harness has a fix of its own for these.
        Harm::Unrestricted | Harm::NoHook => cause.advice = None,
        Harm::Unshareable => {
            let why = outcome.not_synced.as_ref()?;
            cause.reason = why.cause.clone();
            cause.advice = Some(Advice::by_hand(format!(
                "{}, and run `skills sync`; or name it in `[sync] exclude`",
                why.fix
            )));
        }
        _ => cause.reason.clear(),
    }
    Some(cause)
}

fn describe(
    cause: &Cause,
    harnesses: &[&Harness],
    entries: &[&Entry],
    checkup: &Checkup,
) -> Problem {
    let (harm, reason, advice) = (&cause.harm, &cause.reason, &cause.advice);
    let names = BTreeSet::from_iter(entries.iter().map(|it| &*it.name));
    let what = few(&names);
    let who = listed(harnesses.iter().map(|it| it.name));
    let files = match entries {
        [only] => checkup.workspace.show(only.path()),
        _ => format!(
            "{} files, such as {}",
            entries.len(),
            checkup.workspace.show(entries[0].path())
        ),
    };
    let is = if names.len() == 1 { "is" } else { "are" };
    let s = if harnesses.len() == 1 { "s" } else { "" };
    let text = match harm {
        Harm::Skipped => format!("{who} skip{s} {files}: {reason}."),
        Harm::Limited => format!("{who} load{s} {files}, {reason}."),
        Harm::NotShared if harnesses.len() == 1 => {
            format!("{what} {is} in a folder that {who} does not read.")
        }
        Harm::NotShared => format!("{what} {is} in folders that some harnesses do not read."),
        Harm::Unshareable => format!("{what} cannot be synced to {who}: {reason}."),
        Harm::Unrestricted => format!("{who} load{s} {what}, {reason}."),
        Harm::NoHook => {
            format!("{what} {is} gated, and in {who} no hook is set up to announce a gated skill.")
        }
        Harm::Drifted => format!("{who} load{s} a copy of {what} that differs."),
        _ => format!("{who} find{s} two files for {what}."),
    };
    let mut fixes = Vec::from_iter(advice.iter().map(|it| it.text(harnesses)));
    for &harness in harnesses.iter().filter(|_| advice.is_none()) {
        let catalog = checkup.shown().find(|it| it.harness == harness);
        let theirs = entries
            .iter()
            .filter_map(|entry| catalog?.counterpart(entry, checkup.workspace).ok());
        fixes.push(match harm {
            Harm::NoHook => how_to_add_hook(harness),
            _ => how_to_restrict(&Vec::from_iter(theirs)),
        });
    }
    if advice.as_ref().is_some_and(|it| it.sync_options.is_some())
        && let Some(step) = how_to_keep_hook(harnesses, cause.scope, checkup)
    {
        fixes.insert(0, step);
    }
    Problem {
        harm: *harm,
        size: names.len(),
        text,
        fixes,
    }
}

/// The step that keeps `sync` from linking a gated skill where the hook announces it.
fn how_to_keep_hook(harnesses: &[&Harness], scope: Scope, checkup: &Checkup) -> Option<String> {
    let mut items = Vec::new();
    for catalog in checkup.shown().filter(|it| harnesses.contains(&it.harness)) {
        let harness = catalog.harness;
        let gated = checkup
            .comparison
            .ours
            .loaded()
            .filter(|entry| entry.scope == scope && needs_hook(entry, harness));
        for skill in gated {
            if catalog.counterpart(skill, checkup.workspace).is_err()
                && !checkup.advisor.excludes(skill, harness)
            {
                items.push(Value::from(format!("{harness}/{}", skill.name)).to_string());
            }
        }
    }
    (!items.is_empty()).then(|| format!("first leave gated skills to the hook: add {} to `exclude` under `[sync]` in .skills.toml", items.join(", ")))
}

/// The problems that are the same for every harness.
fn in_project(checkup: &Checkup, names: &[Reach]) -> Vec<Problem> {
    let mut problems = Vec::new();
    for remark in &checkup.outdated {
        let text = format!("{}.", remark.message);
        let fix = remark.details.join("; ");
        problems.push(Problem::new(Harm::Outdated, 1, text, fix));
    }
    for skills in checkup.elsewhere.chunk_by(|a, b| a.advice == b.advice) {
        let what = few(&skills.iter().map(|it| &*it.name).collect());
        let text = format!("{what} cannot load here: {}.", skills[0].reason);
        let fix = &skills[0].advice;
        problems.push(Problem::new(Harm::Elsewhere, skills.len(), text, fix));
    }
    // A file that git ignores is private on purpose.
    let ignores = checkup.workspace.git_ignores();
    let files = names.iter().flat_map(|name| &name.files);
    let untracked =
        files.filter(|file| checkup.is_untracked(file) && !ignores.ignores(file.path()));
    let untracked = BTreeSet::from_iter(untracked.map(|it| &*it.name));
    if !untracked.is_empty() {
        let them = if untracked.len() == 1 { "it" } else { "them" };
        let named = few(&untracked);
        let text = format!("Git does not track {named}, so your teammates do not have {them}.");
        let fix = format!("commit {them}");
        problems.push(Problem::new(Harm::Untracked, untracked.len(), text, fix));
    }
    problems
}

/// The first few `names`, as in "a, b and c" or "a, b, c and 4 more".
fn few(names: &BTreeSet<&str>) -> String {
    if names.len() > 4 {
        first_few(names, 3)
    } else {
        listed(names.iter())
    }
}

/// All the `items`, as in "a, b and c".
fn listed(items: impl Iterator<Item = impl ToString>) -> String {
    let mut items = Vec::from_iter(items.map(|it| it.to_string()));
    let last = items.pop().unwrap_or_default();
    if items.is_empty() {
        return last;
    }
    format!("{} and {last}", items.join(", "))
}
