//! A skill gets a link to its folder, or a copy, in as few folders as will do.

use std::ptr;

use super::base::{Base, LinkState, OutputDir};
use super::choose_dirs::{self, Choice, Presence};
use super::copy::SkillCopy;
use super::intent::{Intent, Method, SyncContext, place};
use super::not_synced::{
    NotSynced, check_inline_shell, lost_restrictions, notes_on_keys, unfilled_variable,
};
use super::output::{ChangeKind, Output, OutputFile};
use crate::catalog::{Catalog, Comparison, Entry, FoundFile};
use crate::document::{Document, Format, Key, Kind, SKILL_FILE};
use crate::error::Result;
use crate::expand::placeholder::{
    ArgumentsInCode, Scanner, ShellCommand, Slot, with_live_arguments,
};
use crate::harness::{Harness, Policy, Quirk};
use crate::util::{is_unprintable, leads_down, name_of, relative};

const MAX_FILE_NAME: usize = 255;

pub fn plan(intent: &mut Intent, context: &SyncContext) {
    let skill = intent.entry;
    let mut needing = intent.needing(context);
    needing.retain(|target| {
        let outcome = check(
            skill,
            target,
            context.base,
            context.comparison,
            context.method,
        );
        outcome
            .map_err(|why| intent.hold(target.harness, why))
            .is_ok()
    });
    let choices = choices(intent, &folder_name(skill), &needing, context);
    needing.retain(|target| {
        let has_folder = choices.iter().any(|it| it.serves.contains(&target.harness));
        if !has_folder {
            intent.hold(target.harness, no_folder(target.harness, intent, context));
        }
        has_folder
    });
    let harnesses: Vec<&Harness> = needing.iter().map(|target| target.harness).collect();
    let chosen = choose_dirs::best(&harnesses, &choices);
    for choice in choices
        .iter()
        .filter(|it| chosen.iter().any(|&chosen| ptr::eq(chosen, *it)))
    {
        let served = needing.extract_if(.., |target| choice.serves.contains(&target.harness));
        add_output(intent, choice.folder, &Vec::from_iter(served), context);
    }
}

/// The entry that `target` would load once `skill` is synced, or why that or a skill inside it
/// would not be safe. A harness judges a skill alike in each of its folders, so any one will do.
pub fn check(
    skill: &Entry,
    target: &Catalog,
    base: &Base,
    comparison: &Comparison,
    method: Method,
) -> Result<Entry, NotSynced> {
    let harness = target.harness;
    let mut folders = base
        .folders
        .iter()
        .filter(|folder| folder.dir.kind == Kind::Skill && folder.is_read_by(harness));
    let folder = base
        .own_folder(harness, Kind::Skill)
        .or_else(|| folders.next());
    let folder = folder.ok_or_else(|| {
        NotSynced::new(
            "the harness's folders are switched off",
            "unset the variable that does that",
        )
    })?;
    if skill.file.context.depth == 0 {
        return Err(NotSynced::harmless(
            Quirk::AtTop.cause(),
            Quirk::AtTop.advice(),
        ));
    }
    if is_restricted(skill, comparison) && base.own_folder(harness, Kind::Skill).is_none() {
        return Err(NotSynced::new(
            "it has a restriction, and every harness would find it in that folder",
            "move it to the home folder, and run `skills sync --user`",
        ));
    }
    let name = folder_name(skill);
    let planned = |file: &FoundFile, below: &str| {
        let mut planned = FoundFile::planned(&folder.dir, &format!("{name}/{below}"));
        if method == Method::Link {
            planned.context.quirks |=
                Quirk::LinkedFolder | (file.context.quirks & Quirk::LinkedFile);
        }
        planned
    };
    let own_name = if method == Method::Link {
        name_of(skill.path())
    } else {
        SKILL_FILE.into()
    };
    let placed = place(
        planned(&skill.file, &own_name),
        &skill.facts,
        Kind::Skill,
        target,
    )?;
    check_is_safe(&placed, &skill.file)?;
    for (file, facts) in comparison.skills_inside(skill) {
        let below = relative(skill.folder(), file.path());
        if let Some(inner) = target.if_placed(planned(file, &below), facts)
            && !inner.is_skipped()
            && let Err(why) = check_is_safe(&inner, file)
        {
            return Err(NotSynced {
                cause: format!("in `{below}`, {}", why.cause),
                line: None,
                about: None,
                ..why
            });
        }
    }
    Ok(placed)
}

/// `placed` is what a harness would make of the skill whose file is `source`.
fn check_is_safe(placed: &Entry, source: &FoundFile) -> Result<(), NotSynced> {
    if let Some(key) = lost_restrictions(placed).iter().next() {
        let mut why = NotSynced::lost_restriction(placed.harness, key);
        if placed.harness.honours.contains(key) && !placed.facts.keys().contains(key) {
            why.fix = format!("add `{key}: true`");
        }
        return Err(why);
    }
    let shell = placed.facts.shell();
    check_inline_shell(shell, placed.harness.in_skills)?;
    if shell.command.is_none() {
        return Ok(());
    }
    let document = Document::read_whole(source.real(), Format::Markdown)
        .map_err(|error| NotSynced::new(error.to_string(), "see `skills validate`"))?;
    for command in ShellCommand::all_in(&document, &document.segments()) {
        if !command.is_example
            && let Err(cause) = with_live_arguments(&command.script)
        {
            let why = NotSynced::new(cause.to_string(), ArgumentsInCode::FIX);
            return Err(why.at(Some(command.line)).unsafe_there());
        }
    }
    Ok(())
}

fn add_output(
    intent: &mut Intent,
    folder: &OutputDir,
    targets: &[&Catalog],
    context: &SyncContext,
) {
    let path = format!("{}/{}", folder.path, folder_name(intent.entry));
    let mut harnesses = context.others_at(&path, &intent.source);
    let mut served = targets
        .iter()
        .map(|it| it.harness)
        .chain(harnesses.iter().filter_map(|it| Harness::named(it)));
    let method = if served.any(|it| context.base.needs_copies_for(it)) {
        Method::Copy
    } else {
        context.method
    };
    let (action, files) = match method {
        Method::Link => (
            ChangeKind::Link,
            vec![OutputFile::link(
                &path,
                &intent.source,
                context.base.link_target(&path, &intent.source),
            )],
        ),
        Method::Copy => match copy(&path, intent, context) {
            Ok(copy) if copy.bundled.needs_trust => {
                let why = NotSynced::new(
                    "its bundled files are behind a link that came with the project and leaves it",
                    "if you trust this project, pass `--trust`",
                );
                return targets
                    .iter()
                    .for_each(|it| intent.hold(it.harness, why.clone()));
            }
            Ok(copy) => (ChangeKind::Copy, copy.files),
            Err(error) => return intent.fail(error),
        },
    };
    for target in targets {
        if let Ok(placed) = check(
            intent.entry,
            target,
            context.base,
            context.comparison,
            method,
        ) {
            harnesses.insert(target.harness.name.to_owned());
            for note in notes_on_skill(intent.entry, &placed) {
                intent.note(target.harness, note);
            }
            intent.add_placed(placed, target);
        }
    }
    intent.outputs.push(Output {
        path,
        action,
        source: intent.source.clone(),
        harnesses,
        files,
    });
}

fn notes_on_skill(skill: &Entry, placed: &Entry) -> Vec<String> {
    let harness = placed.harness;
    let mut notes = notes_on_keys(skill.facts.keys(), Kind::Skill, harness);
    if placed.ignored_keys().contains(Key::Paths) {
        notes.push("`paths` has no effect".to_owned());
    }
    // Few skills have a `$` that matters. Reading every one again makes `sync --check` 19% slower.
    if !skill.facts.body.as_ref().is_some_and(|it| it.has_dollar) {
        return notes;
    }
    let Ok(document) = skill.open() else {
        return notes;
    };
    let body = document.body();
    let scanner = Scanner::new(&document.header, Kind::Skill, harness.in_skills.syntax);
    if !document.header.mentions_arguments
        && let Some(price) = scanner
            .find(body)
            .find(|it| matches!(it.slot, Slot::Word(_)))
    {
        notes.push(format!(
            "`{}` is replaced with a typed word, or with nothing",
            &body[price.span]
        ));
    }
    notes.extend(unfilled_variable(body, harness.in_skills.syntax, &[]));
    notes
}

/// Whether it or a skill inside it forbids something that not every harness obeys.
fn is_restricted(skill: &Entry, comparison: &Comparison) -> bool {
    let inner = comparison
        .skills_inside(skill)
        .iter()
        .map(|(_, facts)| facts);
    inner
        .chain([&skill.facts])
        .any(|facts| facts.policy == Policy::Manual || !facts.header.restrictions().is_empty())
}

/// The name for a skill's link or copy. Some harnesses go by the folder, so it is the skill's name
/// if that is a valid one.
pub fn folder_name(skill: &Entry) -> String {
    let name = &skill.name;
    let is_usable = leads_down(name)
        && name.len() <= MAX_FILE_NAME
        && !name.starts_with('.')
        && !name.contains(|c| "/\\:<>*?\"|".contains(c) || is_unprintable(c));
    if is_usable {
        name.clone()
    } else {
        name_of(skill.folder()).into_owned()
    }
}

fn choices<'s>(
    intent: &Intent,
    name: &str,
    needing: &[&Catalog],
    context: &SyncContext<'s>,
) -> Vec<Choice<'s>> {
    let base = context.base;
    let is_restricted = is_restricted(intent.entry, context.comparison);
    let mut choices = Vec::new();
    for folder in &base.folders {
        let is_barred = intent.barred.iter().any(|it| folder.is_read_by(it));
        let is_alias = matches!(folder.link_state, LinkState::SameAs(_));
        if folder.dir.kind != Kind::Skill || is_barred || is_alias {
            continue;
        }
        let is_own = |harness| {
            let own = base.own_folder(harness, Kind::Skill);
            !folder.is_shared() && own.is_some_and(|own| own.path == folder.path)
        };
        let mut serves: Vec<&Harness> = needing.iter().map(|target| target.harness).collect();
        serves.retain(|harness| folder.is_read_by(harness));
        if serves.is_empty() || (is_restricted && !serves.iter().any(|it| is_own(it))) {
            continue;
        }
        let path = format!("{}/{name}", folder.path);
        let presence = if context.previous.within(&path).is_empty() {
            Presence::Absent
        } else if context.others_at(&path, &intent.source).is_empty() {
            Presence::Present
        } else {
            Presence::Staying
        };
        let targets = context.targets().iter();
        choices.push(Choice {
            folder,
            serves,
            sightings: targets.filter(|it| folder.is_read_by(it.harness)).count(),
            presence,
        });
    }
    choices
}

fn no_folder(harness: &Harness, intent: &Intent, context: &SyncContext) -> NotSynced {
    let own = context.base.own_folder(harness, Kind::Skill);
    let mut barred = intent.barred.iter();
    match barred.find(|other| own.is_some_and(|own| own.is_read_by(other))) {
        Some(other) => NotSynced::new(
            format!("{} would find it in the same folder", other.name),
            format!("fix what keeps it from {}", other.name),
        ),
        None => NotSynced::new(
            "it has a restriction, and every harness would find it in that folder",
            format!("give {harness} a folder that is not a link"),
        ),
    }
}

fn copy(path: &str, intent: &mut Intent, context: &SyncContext) -> Result<SkillCopy> {
    let copy = SkillCopy::new(intent.entry, &intent.source, path, context.base)?;
    intent
        .warnings
        .extend(copy.bundled.warning(&intent.entry.name));
    Ok(copy)
}
