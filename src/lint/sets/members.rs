//! What is wrong between the members of one set: a plugin, or one folder of skills and the commands beside it.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ffi::OsStr;

use crate::catalog::{BudgetUse, Entry, judge};
use crate::document::{Key, Kind};
use crate::harness::{BudgetContext, Harness};
use crate::lint::rules::Summary;
use crate::lint::settings::LintSettings;
use crate::lint::{Diagnostic, Rule, UNWRITTEN};
use crate::util::{MAX_NAMED, count, first_few, folder_of, parallel};

/// A file of a set, as we would load it.
pub struct Member<'a> {
    /// Its place among all the files that are checked.
    pub index: usize,
    pub entry: &'a Entry,
    pub summary: &'a Summary,
}

/// A diagnostic, and the index of the file that it is about.
type Located = (usize, Diagnostic);

/// The diagnostics of each file, by its index.
pub fn check<'a>(
    all: impl Iterator<Item = Member<'a>>,
    settings: &LintSettings,
) -> HashMap<usize, Vec<Diagnostic>> {
    let mut sets: foldhash::HashMap<_, Vec<Member>> = Default::default();
    for member in all {
        sets.entry(set_of(member.entry)).or_default().push(member);
    }
    let sets = sets.into_values().filter(|members| members.len() > 1);
    let found = parallel::map(sets.collect(), |mut members| {
        members.sort_by_key(|member| member.entry.path().as_os_str());
        let mut found = Vec::new();
        if settings.checks(Rule::DuplicateDescription) {
            found = duplicate_descriptions(&members);
        }
        let harnesses = settings.harnesses.iter();
        found.extend(harnesses.filter_map(|harness| overflow(&members, harness)));
        found.extend(calls_to_manual_skills(&members));
        found
    });
    let mut by_index: HashMap<usize, Vec<Diagnostic>> = HashMap::new();
    for (index, diagnostic) in found.into_iter().flatten() {
        by_index.entry(index).or_default().push(diagnostic);
    }
    by_index
}

impl Member<'_> {
    fn at_description(&self, rule: Rule, message: String, help: &'static str) -> Located {
        let span = self.summary.span_of_value(Key::Description);
        (self.index, Diagnostic::new(rule, span, message, help))
    }
}

fn set_of(entry: &Entry) -> (&OsStr, Option<&str>) {
    let dir = &entry.file.dir;
    match entry.file.plugin().filter(|_| dir.is_part_of_plugin()) {
        Some(plugin) => (folder_of(&dir.folder).as_os_str(), Some(&plugin.name)),
        None if dir.relative_dir().is_some() => (folder_of(&dir.folder).as_os_str(), None),
        None => (dir.folder.as_os_str(), None),
    }
}

fn duplicate_descriptions(members: &[Member]) -> Vec<Located> {
    let mut by_description: BTreeMap<&str, Vec<&Member>> = BTreeMap::new();
    for member in members {
        let entry = member.entry;
        let description = entry.description().unwrap_or_default();
        let is_offered = entry.is_for_model() && entry.file.unshipped.is_none();
        // The model is not meant to choose one that is deprecated.
        if is_offered && description != UNWRITTEN && !description.starts_with("Deprecated") {
            by_description.entry(description).or_default().push(member);
        }
    }
    let mut found = Vec::new();
    for group in by_description.into_values() {
        if group.iter().all(|it| it.entry.name == group[0].entry.name) {
            continue;
        }
        let names = first_few(group.iter().map(|it| it.entry.bare_name()), MAX_NAMED);
        let message =
            format!("the model cannot choose between skills with the same description: {names}");
        let help = "say in each what sets it apart";
        found.push(group[0].at_description(Rule::DuplicateDescription, message, help));
    }
    found
}

fn overflow(members: &[Member], harness: &'static Harness) -> Option<Located> {
    let judged = members
        .iter()
        .filter_map(|member| judge(&member.entry.file, &member.entry.facts, harness));
    let theirs = Vec::from_iter(judged.filter(|entry| entry.is_loaded() && entry.is_for_model()));
    let budget = BudgetUse::new(
        harness,
        &Vec::from_iter(&theirs),
        &BudgetContext {
            places: None,
            window: None,
        },
    );
    let (cut, names) = budget.cuts().next()?;
    let message = format!(
        "this set alone is over the listing budget of {harness}, and each of {} is {}",
        count(names.len(), "skill"),
        cut.effect()
    );
    let help = "shorten the descriptions, gate skills with `paths`, or split the set";
    Some(members[0].at_description(Rule::ListingOverflow, message, help))
}

fn calls_to_manual_skills(members: &[Member]) -> Vec<Located> {
    let entries = members.iter().map(|member| member.entry);
    let manual = entries
        .clone()
        .filter(|entry| entry.kind == Kind::Skill && entry.header.manual);
    let mut manual = BTreeSet::from_iter(manual.map(Entry::bare_name));
    for callable in entries.filter(|entry| !entry.header.manual) {
        manual.remove(callable.bare_name());
    }
    let mut found = Vec::new();
    for caller in members {
        let Summary { text, calls, .. } = caller.summary;
        let is_failing = |name: &str| manual.contains(name) && name != caller.entry.bare_name();
        let Some(span) = calls.iter().find(|&span| is_failing(&text[span.clone()])) else {
            continue;
        };
        let name = &text[span.clone()];
        let message = format!(
            "the model is told to call `{name}`, which only a person may invoke, so the call fails"
        );
        let help = "have it ask the person to run that, or remove `disable-model-invocation` there";
        let diagnostic = Diagnostic::new(Rule::CallsManualSkill, span.clone(), message, help);
        found.push((caller.index, diagnostic));
    }
    found
}
