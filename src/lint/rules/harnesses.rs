//! What the harnesses named with `--target` would drop or ignore. Where that is unverified, nothing is said.

use std::path::Path;

use super::File;
use crate::catalog::{Place, placement};
use crate::document::Key;
use crate::files::{folder_of, resolve};
use crate::gate::pattern::Patterns;
use crate::harness::{Harness, Kind, OURS, Verdict};
use crate::lint::Rule;
use crate::lint::finding::Hits;

pub fn check(file: &File, hits: &mut Hits) {
    for &harness in &file.settings.harnesses {
        let mut quirks = Vec::new();
        match (home(file, harness), file.kind) {
            (Home::Read(place), Kind::Skill) => placement::examine(
                harness,
                &place,
                &file.subject.spot,
                file.document,
                &mut quirks,
            ),
            (Home::Read(_), Kind::Command) => {}
            (Home::Unread(folder), Kind::Skill) => {
                let message = format!("{} does not read `{folder}`", harness.name);
                let read = harness
                    .skill_folders
                    .in_project()
                    .collect::<Vec<_>>()
                    .join("`, `");
                hits.add(
                    Rule::HarnessDrops,
                    file.opening(),
                    message,
                    format!("link or copy the skill's folder into one of `{read}`"),
                );
                continue;
            }
            (Home::Unread(_) | Home::Copied, _) => continue,
        }
        harness.examine(file.document, file.kind, &mut quirks);
        match harness.judge(&quirks) {
            Verdict::Drops(quirk) => {
                let (cause, mend) = quirk.explain();
                hits.add(
                    Rule::HarnessDrops,
                    file.opening(),
                    format!("{} does not load this file: {cause}", harness.name),
                    mend,
                );
            }
            Verdict::Unknown(_) => {}
            verdict if file.kind == Kind::Skill => ignored_limits(file, harness, verdict, hits),
            _ => {}
        }
    }
}

enum Home {
    Read(Place),
    /// It is in another harness's folder.
    Unread(&'static str),
    /// As `Unread`, but this harness has a copy of its own, which is checked in its turn.
    Copied,
}

/// Where the file lies, as far as `harness` is concerned.
fn home(file: &File, harness: &Harness) -> Home {
    let known = || {
        OURS.folders(file.kind)
            .all()
            .chain(harness.folders(file.kind).all())
    };
    let holder = file
        .path()
        .ancestors()
        .find_map(|folder| Some((folder, known().find(|known| folder.ends_with(known))?)));
    let Some((folder, name)) = holder else {
        // A collection is judged as if each skill were installed by itself.
        return match file.kind {
            Kind::Command if harness.command_folders.project.is_empty() => Home::Copied,
            _ => Home::Read(Place::of_skills(folder_of(folder_of(file.path())), None)),
        };
    };
    let folders = harness.folders(file.kind);
    let base = folder
        .ancestors()
        .nth(Path::new(name).components().count())
        .unwrap_or(folder);
    let read: Vec<&str> = if file.workspace.is_home(&resolve(base)) {
        folders.user.to_vec()
    } else {
        folders.in_project().collect()
    };
    if read.contains(&name) {
        return Home::Read(Place::of_skills(folder, folders.loose_in(name)));
    }
    let below = file.path().strip_prefix(folder).unwrap_or(file.path());
    let twins = read.iter().flat_map(|read| {
        [
            below.to_owned(),
            Path::new(&*file.folder_name()).join("SKILL.md"),
        ]
        .map(|below| base.join(read).join(below))
    });
    match twins.into_iter().find(|twin| twin.exists()) {
        Some(twin) if resolve(&twin) == file.subject.spot.real() => {
            Home::Read(Place::of_skills(folder_of(folder_of(file.path())), None))
        }
        Some(_) => Home::Copied,
        None => Home::Unread(name),
    }
}

fn ignored_limits(file: &File, harness: &Harness, verdict: Verdict, hits: &mut Hits) {
    let header = &file.document.header;
    let is_manual = header.manual && !placement::is_manual_by_file(harness, &file.subject.spot);
    let is_gated = !header.manual && Patterns::parse(&header.paths).is_gate();
    let limits = [
        (
            Key::DisableModelInvocation,
            is_manual,
            "its model may invoke this skill",
        ),
        (Key::Paths, is_gated, "it always advertises this skill"),
    ];
    for (key, is_set, effect) in limits {
        let is_ignored =
            is_set && (verdict != Verdict::Loads || !harness.acts_on(file.document, key));
        let Some(field) = file.document.field(key).filter(|_| is_ignored) else {
            continue;
        };
        let help = match (harness.manual_file, verdict) {
            (_, Verdict::LosesHeader(quirk)) => quirk.explain().1.to_owned(),
            _ if harness.honours.contains(&key) => {
                format!(
                    "spell the key `{}`, and write a switch as a plain `true`",
                    key.spelling()
                )
            }
            (Some((side, keys)), _) if key != Key::Paths => {
                format!("set `{}` to false in `{side}`", keys.join("."))
            }
            _ => "say in the description when the skill applies".to_owned(),
        };
        let message = format!("{} ignores `{}`, so {effect}", harness.name, key.spelling());
        hits.add(Rule::HarnessIgnores, field.key_span.clone(), message, help);
    }
}
