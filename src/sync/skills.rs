//! A skill gets a link to its folder, or a copy, in as few folders as will do.

use std::io;
use std::path::Path;

use super::base::{Folder, Reality, leads_down};
use super::cover::{self, Choice, Standing};
use super::hold::{self, Hold, Shell};
use super::intent::{Intent, Method, Place, Setting, Target};
use super::output::{Action, Content, Output, OutputFile};
use super::record::Fingerprint;
use crate::bundle::OwnFiles;
use crate::catalog::{Entry, SKILL_FILE};
use crate::document::Document;
use crate::harness::{Harness, Kind, Quirk, restrictions};
use crate::util::{Access, folder_of, is_unprintable, name_of, relative, sha256_of_file};

const MAX_FILE_NAME: usize = 255;

pub fn plan(intent: &mut Intent, document: &Document, shell: Shell, setting: &Setting) {
    let skill = intent.entry;

    let mut needing = intent.needing(setting);
    needing.retain(|target| {
        let harness = target.harness;
        let unsafe_there = hold::on_skill(&skill.file, document, shell, harness);
        if unsafe_there.is_some() {
            intent.barred.push(harness);
        }
        let Some(hold) = unsafe_there.or_else(|| on_file(skill, harness, setting.method)) else {
            return true;
        };
        intent.hold(harness, hold);
        false
    });
    let name = folder_name(skill);
    let choices = choices(intent, &name, &needing, setting);
    needing.retain(|target| {
        let is_served = |choice: &Choice| choice.serves.contains(&target.harness);
        let has_folder = choices.iter().any(is_served);
        if !has_folder {
            intent.hold(target.harness, no_folder(target.harness, intent, setting));
        }
        has_folder
    });
    let harnesses: Vec<&Harness> = needing.iter().map(|target| target.harness).collect();
    let chosen = cover::best(&harnesses, &choices);
    for choice in &choices {
        if chosen.iter().any(|&it| std::ptr::eq(it, choice)) {
            let served = needing.extract_if(.., |target| choice.serves.contains(&target.harness));
            let served: Vec<&Target> = served.collect();
            add_output(intent, choice.folder, &served, document, setting);
        }
    }
}

/// What a link to its folder cannot mend.
pub fn on_file(skill: &Entry, harness: &Harness, method: Method) -> Option<Hold> {
    let is_dropped_for = |quirk| method == Method::Link && harness.drops.contains(&quirk);
    let quirk = if skill.file.position.depth == 0 {
        Quirk::AtTop
    } else if is_dropped_for(Quirk::WrongCase) && name_of(skill.path()) != SKILL_FILE {
        Quirk::WrongCase
    } else if is_dropped_for(Quirk::LinkedFile)
        && skill.file.location.is_linked
        && skill.path().is_symlink()
    {
        Quirk::LinkedFile
    } else {
        return None;
    };
    Some(Hold::dropped_for(quirk, Kind::Skill))
}

/// Some harnesses name a skill after its folder, so the new one bears the skill's name if it can.
fn folder_name(skill: &Entry) -> String {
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
    needing: &[&Target],
    setting: &Setting<'s>,
) -> Vec<Choice<'s>> {
    let base = setting.base;
    let is_restricted = !restrictions(&intent.entry.header).is_empty();
    let mut choices = Vec::new();
    for folder in &base.folders {
        let is_barred = intent.barred.iter().any(|it| folder.is_read_by(it));
        let is_alias = matches!(folder.reality, Reality::SameAs(_));
        if folder.source.kind != Kind::Skill || is_barred || is_alias {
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
        let standing = if setting.earlier.within(&path).is_empty() {
            Standing::Absent
        } else if setting.others_at(&path, &intent.source).is_empty() {
            Standing::Present
        } else {
            Standing::Staying
        };
        let targets = setting.targets.iter();
        choices.push(Choice {
            folder,
            serves,
            sightings: targets.filter(|it| folder.is_read_by(it.harness)).count(),
            standing,
        });
    }
    choices
}

fn no_folder(harness: &Harness, intent: &Intent, setting: &Setting) -> Hold {
    let own = setting.base.own_folder(harness, Kind::Skill);
    let mut barred = intent.barred.iter();
    match barred.find(|other| own.is_some_and(|own| own.is_read_by(other))) {
        Some(other) => Hold::new(
            format!("{} would find it in the same folder", other.name),
            format!("mend what holds it back from {}", other.name),
        ),
        None => Hold::new(
            "it has a restriction, and every harness would find it in that folder",
            format!("give {} a folder that is not a link", harness.name),
        ),
    }
}

fn add_output(
    intent: &mut Intent,
    folder: &Folder,
    targets: &[&Target],
    document: &Document,
    setting: &Setting,
) {
    let path = format!("{}/{}", folder.path, folder_name(intent.entry));
    let place = Place {
        folder,
        path: format!("{path}/{SKILL_FILE}"),
    };
    let mut served = Vec::new();
    for target in targets {
        if intent.is_taken_by(target, &place, document, setting.base) {
            served.push(target.harness);
        }
    }
    if served.is_empty() {
        return;
    }
    let (action, files) = match setting.method {
        Method::Link => (Action::Link, Ok(vec![link(&path, &intent.source)])),
        Method::Copy => (Action::Copy, copies(&path, intent, setting)),
    };
    let mut harnesses = setting.others_at(&path, &intent.source);
    for harness in served {
        if let Err(error) = &files {
            let cause = format!("one of its files cannot be read: {error}");
            intent.hold(harness, Hold::new(cause, "check its permissions"));
            continue;
        }
        harnesses.insert(harness.name.to_owned());
        for note in hold::notes_on_keys(document, Kind::Skill, harness) {
            intent.note(harness, note);
        }
        for note in hold::notes_on_side_files(&intent.entry.file, document, harness) {
            intent.note(harness, note);
        }
        if action == Action::Link && harness.unverified.contains(&Quirk::LinkedFolder) {
            intent.note(harness, "links are not known to work (`--copy` makes none)");
        }
    }
    if let Ok(files) = files {
        intent.outputs.push(Output {
            path,
            action,
            source: intent.source.clone(),
            harnesses,
            files,
        });
    }
}

/// Where a link at `path` points for the skill whose file is `source`.
pub fn link_target(path: &str, source: &str) -> String {
    relative(folder_of(Path::new(path)), folder_of(Path::new(source)))
}

fn link(path: &str, source: &str) -> OutputFile {
    let target = link_target(path, source);
    OutputFile {
        path: path.to_owned(),
        source: source.to_owned(),
        fingerprint: Fingerprint::Link(target.clone()),
        access: Access::Usual,
        content: Content::LinkTo(target),
    }
}

fn copies(path: &str, intent: &Intent, setting: &Setting) -> io::Result<Vec<OutputFile>> {
    let skill = &intent.entry.file;
    let (source_folder, _) = intent.source.rsplit_once('/').unwrap_or_default();
    let entry_path = format!("{path}/{SKILL_FILE}");
    let mut files = vec![copy(entry_path, intent.source.clone(), skill.real())?];
    for (below, real) in OwnFiles::of(skill, &setting.ignores).iter() {
        let source = format!("{source_folder}/{below}");
        files.push(copy(format!("{path}/{below}"), source, real)?);
    }
    Ok(files)
}

fn copy(path: String, source: String, real: &Path) -> io::Result<OutputFile> {
    Ok(OutputFile {
        path,
        source,
        fingerprint: Fingerprint::Copy(sha256_of_file(real)?),
        access: Access::like(&real.metadata()?),
        content: Content::CopyOf(real.to_owned()),
    })
}
