//! A command is written in each harness's own format, in that harness's own folder.

use std::sync::Arc;

use super::base::{Base, OutputDir};
use super::convert::{Converted, SourceCommand};
use super::intent::{Intent, SyncContext, place};
use super::not_synced::NotSynced;
use super::output::{ChangeKind, Output, OutputContent, OutputFile};
use crate::catalog::{Catalog, Comparison, Entry, Facts, Fingerprint, FoundFile, converted_hash};
use crate::document::{Document, Key, Kind, SKILL_FILE};
use crate::harness::{Harness, HarnessSet};
use crate::util::{Access, leads_down, name_of};

pub fn plan(intent: &mut Intent, context: &SyncContext) {
    let mut needing = intent.needing(context);
    if needing.is_empty() {
        return;
    }
    let document = match intent.entry.open() {
        Ok(document) => document,
        Err(error) => return intent.fail(error),
    };
    let command = SourceCommand::new(&intent.entry.file, &document, context.base);
    while let Some(first) = needing.first() {
        let folder = match folder_for(first.harness, context) {
            Ok(folder) => folder,
            Err(why) => {
                intent.hold(needing.remove(0).harness, why);
                continue;
            }
        };
        let shares_it = |target: &mut &Catalog| {
            folder_for(target.harness, context).is_ok_and(|its| its.path == folder.path)
        };
        let sharing: Vec<&Catalog> = needing.extract_if(.., shares_it).collect();
        if let Err(why) = add_output(intent, &command, folder, &sharing, context) {
            for target in sharing {
                intent.hold(target.harness, why.clone().unsafe_there());
            }
        }
    }
}

/// The entry that `target` would load once the command `source` is synced, or why it would not.
pub fn check(
    source: &Entry,
    target: &Catalog,
    base: &Base,
    comparison: &Comparison,
) -> Result<Entry, NotSynced> {
    let harness = target.harness;
    let document = source
        .open()
        .map_err(|error| NotSynced::new(error.to_string(), "see `skills validate`"))?;
    let command = SourceCommand::new(&source.file, &document, base);
    let folder = own_folder(harness, base)?;
    let converted = command.convert(&[harness], folder)?;
    check_name(&command, &converted, folder, &[harness], &comparison.ours)?;
    place_converted(&converted, folder, target)
}

fn own_folder<'b>(harness: &Harness, base: &'b Base) -> Result<&'b OutputDir, NotSynced> {
    let folder = base.own_folder(harness, harness.commands.written_as.kind());
    folder.ok_or_else(|| {
        NotSynced::new(
            "the harness's own folder is switched off",
            "unset the variable that does that",
        )
    })
}

fn folder_for<'s>(
    harness: &Harness,
    context: &SyncContext<'s>,
) -> Result<&'s OutputDir, NotSynced> {
    let folder = own_folder(harness, context.base)?;
    let is_exposed_to = |target: &Catalog| {
        folder.is_read_by(target.harness) && !target.harness.can_honour(Key::DisableModelInvocation)
    };
    if folder.dir.kind == Kind::Skill
        && (folder.is_shared() || context.targets().iter().any(is_exposed_to))
    {
        let cause = format!("other harnesses' models would find it in `{}`", folder.path);
        return Err(NotSynced::new(
            cause,
            format!("give {harness} a folder that is not a link"),
        ));
    }
    Ok(folder)
}

fn add_output(
    intent: &mut Intent,
    command: &SourceCommand,
    folder: &OutputDir,
    targets: &[&Catalog],
    context: &SyncContext,
) -> Result<(), NotSynced> {
    let named: Vec<&Harness> = targets.iter().map(|target| target.harness).collect();
    let converted = command.convert(&named, folder)?;
    check_name(
        command,
        &converted,
        folder,
        &named,
        &context.comparison.ours,
    )?;
    let mut harnesses = context.others_at(&converted.path, &intent.source);
    let others = harnesses.len();
    for target in targets {
        match place_converted(&converted, folder, target) {
            Err(why) => intent.hold(target.harness, why),
            Ok(placed) => {
                if placed.kind == Kind::Command
                    && placed.name.len() == placed.name.matches(['_', ':']).count()
                    && placed.name != command.name
                {
                    intent.note(target.harness, "a name with no ASCII letter becomes underscores, and may clash with another");
                }
                intent.add_placed(placed, target);
                for note in command.notes(target.harness) {
                    intent.note(target.harness, note);
                }
                harnesses.insert(target.harness.name.to_owned());
            }
        }
    }
    if harnesses.len() == others {
        return Ok(());
    }
    let all: Vec<&Harness> = Harness::programs()
        .filter(|it| harnesses.contains(it.name))
        .collect();
    let converted = if all == named {
        converted
    } else {
        command.convert(&all, folder)?
    };
    let access = intent
        .entry
        .file
        .real()
        .metadata()
        .map_or(Access::Inherited, |it| Access::like(&it).without_run_bits());
    let files = converted.files.into_iter().map(|file| OutputFile {
        source: intent.source.clone(),
        fingerprint: Fingerprint::Converted(converted_hash(&file.text)),
        access,
        path: file.path,
        content: OutputContent::Text(file.text),
    });
    intent.outputs.push(Output {
        files: files.collect(),
        path: converted.path,
        action: ChangeKind::Write,
        source: intent.source.clone(),
        harnesses,
    });
    Ok(())
}

fn place_converted(
    converted: &Converted,
    folder: &OutputDir,
    target: &Catalog,
) -> Result<Entry, NotSynced> {
    let file = &converted.files[0];
    let planned = FoundFile::planned(&folder.dir, &file.path[folder.path.len() + 1..]);
    let document = Document::parse_as(planned.format(), &file.text)
        .map_err(|error| NotSynced::new(error.to_string(), "make it smaller"))?;
    let facts = Facts::from_document(
        &document,
        [planned.role()].into_iter(),
        HarnessSet::one(target.harness),
        false,
    );
    place(planned, &Arc::new(facts), Kind::Command, target)
}

fn check_name(
    command: &SourceCommand,
    converted: &Converted,
    folder: &OutputDir,
    harnesses: &[&Harness],
    ours: &Catalog,
) -> Result<(), NotSynced> {
    let name = name_of(converted.path.as_ref());
    let is_hidden = name.starts_with('.') || name.eq_ignore_ascii_case("README.md");
    if is_hidden || !leads_down(&converted.path[folder.path.len() + 1..]) {
        return Err(NotSynced::new("its name makes no file name", "rename it"));
    }
    let name = match folder.dir.kind {
        Kind::Skill => &*name,
        Kind::Command if harnesses.iter().any(|it| it.commands.after_skills) => &command.name,
        Kind::Command => return Ok(()),
    };
    // A converted command that the record has lost is no skill of the user's.
    let is_other = |skill: &Entry| {
        skill.path() != folder.dir.folder.join(name).join(SKILL_FILE)
            || skill.facts.marked_source.is_none()
    };
    if ours
        .loaded_as(Kind::Skill, folder.dir.scope, name)
        .is_some_and(is_other)
    {
        return Err(NotSynced::new(
            "a skill has its name",
            "rename one of the two",
        ));
    }
    Ok(())
}
