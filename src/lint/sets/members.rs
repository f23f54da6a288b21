//! What is wrong between the members of one set: a plugin, or one folder of skills and the commands beside it.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ffi::OsStr;
use std::sync::Arc;

use aho_corasick::{AhoCorasick, MatchKind};

use crate::catalog::BudgetUse;
use crate::catalog::judge::{Entry, judge};
use crate::document::segments::SegmentKind;
use crate::document::{Document, Format, Kind};
use crate::harness::{BudgetContext, Harness};
use crate::lint::rule::Rule;
use crate::lint::rules::{is_stand_in_text, line_before, words};
use crate::lint::settings::LintSettings;
use crate::util::{MAX_NAMED, Span, count, first_few, folder_of, is_among, parallel};

const VERBS_OF_CALLING: [&str; 6] = ["run", "invoke", "call", "load", "execute", "trigger"];
/// With one of these before the verb, it is not the model that is to call the skill, or not for certain.
const SIGNS_OF_A_PERSON: [&str; 26] = [
    "user",
    "users",
    "they",
    "them",
    "you",
    "tell",
    "ask",
    "suggest",
    "recommend",
    "offer",
    "prompt",
    "remind",
    "say",
    "print",
    "report",
    "not",
    "never",
    "cannot",
    "t",
    "can",
    "to",
    "should",
    "may",
    "when",
    "after",
    "before",
];

/// A finding about one member.
pub struct SetFault {
    pub rule: Rule,
    pub message: String,
    pub help: String,
    /// The file's text and a span of it. `None` points at the description.
    pub place: Option<(Arc<str>, Span)>,
}

/// A member, with its index among all the files.
type Member<'a> = (usize, &'a Entry);

/// The faults of each file, by its index in `claims`.
pub fn check(claims: &[Vec<Entry>], settings: &LintSettings) -> HashMap<usize, Vec<SetFault>> {
    let mut sets: foldhash::HashMap<_, Vec<Member>> = Default::default();
    for (index, entry) in claims
        .iter()
        .enumerate()
        .filter_map(|(index, claims)| Some((index, claims.first()?)))
    {
        sets.entry(set_of(entry)).or_default().push((index, entry));
    }
    let found = parallel::map(
        sets.into_values().filter(|it| it.len() > 1).collect(),
        |mut members| {
            members.sort_by_key(|(_, entry)| entry.path().as_os_str());
            let mut faults = duplicate_descriptions(&members);
            faults.extend(
                settings
                    .harnesses
                    .iter()
                    .filter_map(|harness| overflow(&members, harness)),
            );
            if settings.checks(Rule::CallsManualSkill) {
                faults.extend(calls_to_manual_skills(&members));
            }
            faults
        },
    );
    let mut by_index: HashMap<usize, Vec<SetFault>> = HashMap::new();
    for (index, fault) in found.into_iter().flatten() {
        by_index.entry(index).or_default().push(fault);
    }
    by_index
}

fn set_of(entry: &Entry) -> (&OsStr, Option<&str>) {
    let dir = &entry.file.dir;
    match entry.file.plugin().filter(|_| dir.is_part_of_plugin()) {
        Some(plugin) => (folder_of(&dir.folder).as_os_str(), Some(&plugin.name)),
        None if dir.relative_dir().is_some() => (folder_of(&dir.folder).as_os_str(), None),
        None => (dir.folder.as_os_str(), None),
    }
}

fn duplicate_descriptions(members: &[Member]) -> Vec<(usize, SetFault)> {
    let mut by_description: BTreeMap<&str, Vec<Member>> = BTreeMap::new();
    for &(index, entry) in members
        .iter()
        .filter(|(_, it)| it.is_for_model() && it.file.unshipped.is_none())
    {
        let description = entry.description().unwrap_or_default();
        // The model is not meant to choose one that is deprecated.
        if !is_stand_in_text(description) && !description.starts_with("Deprecated") {
            by_description
                .entry(description)
                .or_default()
                .push((index, entry));
        }
    }
    let groups = by_description
        .into_values()
        .filter(|group| group.iter().any(|(_, it)| it.name != group[0].1.name));
    groups
        .map(|group| {
            let names = first_few(group.iter().map(|(_, it)| it.bare_name()), MAX_NAMED);
            let message = format!(
                "the model cannot choose between skills with the same description: {names}"
            );
            (
                group[0].0,
                SetFault {
                    rule: Rule::DuplicateDescription,
                    message,
                    help: "say in each what sets it apart".to_owned(),
                    place: None,
                },
            )
        })
        .collect()
}

fn overflow(members: &[Member], harness: &'static Harness) -> Option<(usize, SetFault)> {
    let theirs = Vec::from_iter(
        members
            .iter()
            .filter_map(|(_, it)| judge(&it.file, &it.facts, harness))
            .filter(|it| it.is_loaded() && it.is_for_model()),
    );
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
        "this set alone is over the listing budget of {}, and each of {} is {}",
        harness.name,
        count(names.len(), "skill"),
        cut.effect()
    );
    let help = "shorten the descriptions, gate skills with `paths`, or split the set".to_owned();
    Some((
        members[0].0,
        SetFault {
            rule: Rule::ListingOverflow,
            message,
            help,
            place: None,
        },
    ))
}

/// Few sets have a manual skill, so only their members are opened again.
fn calls_to_manual_skills(members: &[Member]) -> Vec<(usize, SetFault)> {
    let mut manual = BTreeSet::from_iter(
        members
            .iter()
            .filter(|(_, it)| it.kind == Kind::Skill && it.header.manual)
            .map(|(_, it)| it.bare_name()),
    );
    for (_, callable) in members.iter().filter(|(_, it)| !it.header.manual) {
        manual.remove(callable.bare_name());
    }
    let names = Vec::from_iter(manual);
    let Some(Ok(finder)) = (!names.is_empty()).then(|| {
        AhoCorasick::builder()
            .match_kind(MatchKind::LeftmostLongest)
            .build(&names)
    }) else {
        return Vec::new();
    };
    let faults = parallel::map(members.to_vec(), |(index, caller)| {
        let document = caller.open().ok().filter(|it| it.format != Format::Toml)?;
        let mut calls = finder
            .find_iter(&document.text)
            .filter(|found| names[found.pattern().as_usize()] != caller.bare_name());
        let span = calls
            .find(|found| is_call(&document, found.range()))?
            .range();
        let message = format!(
            "the model is told to call `{}`, which only a person may invoke, so the call fails",
            &document.text[span.clone()]
        );
        let help = "have it ask the person to run that, or remove `disable-model-invocation` there"
            .to_owned();
        Some((
            index,
            SetFault {
                rule: Rule::CallsManualSkill,
                message,
                help,
                place: Some((document.text.into(), span)),
            },
        ))
    });
    faults.into_iter().flatten().collect()
}

/// Whether the skill's name at `span` is in `Skill(name)`, or follows a plain order to run it.
fn is_call(document: &Document, span: Span) -> bool {
    let after = &document.text[span.end..];
    let before = line_before(&document.text, span.start);
    let before = before.strip_suffix(':').map_or(before, |it| {
        it.trim_end_matches(|c: char| c.is_alphanumeric() || c == '-')
    });
    if before.ends_with("Skill(") && after.starts_with([')', ' ', ':']) {
        return true;
    }
    let is_whole = !after.starts_with(|c: char| c.is_alphanumeric() || "-_/:".contains(c));
    let is_slashed = before
        .strip_suffix('/')
        .is_some_and(|it| it.ends_with([' ', '`', '*']));
    let is_named_skill = after.trim_start_matches(['`', '*']).starts_with(" skill")
        && before.ends_with([' ', '`', '*']);
    let Some(at) = span
        .start
        .checked_sub(document.body_span().start)
        .filter(|_| is_whole && (is_slashed || is_named_skill))
    else {
        return false;
    };
    let mut words = words(before)
        .rev()
        .skip_while(|word| word.eq_ignore_ascii_case("the"));
    let is_order = words
        .next()
        .is_some_and(|verb| is_among(verb, &VERBS_OF_CALLING))
        && !words.any(|word| is_among(word, &SIGNS_OF_A_PERSON));
    // Quoted text and blocks are what the model is to say.
    let is_quoted = before.contains(['"', '“', '>', '|']);
    is_order
        && !is_quoted
        && !document.segments().at(at).is_some_and(|it| {
            it.kind == SegmentKind::Code && document.body()[it.span.clone()].contains('\n')
        })
}
