//! Names that more than one file claims.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use crate::catalog::{Entry, FoundFile, Origin, ReadFile, judge};
use crate::config::Severity;
use crate::document::{Format, Key, Kind};
use crate::harness::DEFAULT;
use crate::lint::rules::Summary;
use crate::lint::{Diagnostics, Rule, quote};
use crate::util::{folder_of, relative};

/// A name that a file shares with another.
pub struct NameClash<'a> {
    pub name: &'a str,
    /// The other file.
    pub namesake: &'a Path,
    pub kind: ClashKind<'a>,
}

/// Why two files with one name matter.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ClashKind<'a> {
    /// Both are in this folder, or linked into it.
    InFolder(&'a Path),
    CommandAndSkill,
    /// In a plugin, a command that wraps the skill of the same name is a common design.
    CommandAndSkillInPlugin,
    /// They are copies for two harnesses of one base, and their texts differ.
    Drifted,
}

/// The file as we would load it by each of its paths. A file that we would skip claims no name.
pub fn claims_of(file: &ReadFile) -> Vec<Entry> {
    let is_found =
        |it: &&Arc<FoundFile>| it.is_from_tree() && it.context.not_searched_by(&DEFAULT).is_none();
    let found = file.paths.iter().filter(is_found);
    let entries = found.filter_map(|it| judge(it, &file.facts, &DEFAULT));
    entries.filter(Entry::is_loaded).collect()
}

pub fn report(
    clash: &NameClash,
    file: &FoundFile,
    summary: &Summary,
    cwd: &Path,
    found: &mut Diagnostics,
) {
    let name = quote(clash.name);
    let other = relative(cwd, clash.namesake);
    let span = match file.kind() {
        Kind::Skill => summary.span_of_value(Key::Name),
        Kind::Command => summary.opening.clone(),
    };
    let message = match clash.kind {
        ClashKind::Drifted => {
            let message = format!("{other} is also named {name}, and its text is different");
            let help = "make the two the same, or keep one and let `skills sync` share it";
            found.add(Rule::DriftedCopy, span, message, help);
            return;
        }
        ClashKind::InFolder(folder) => format!(
            "only one file in {} can be named {name}, and {other} is too",
            relative(cwd, folder)
        ),
        ClashKind::CommandAndSkill | ClashKind::CommandAndSkillInPlugin => format!(
            "the skill {other} is also named {name}, and harnesses differ on which one that runs"
        ),
    };
    let help = "rename or remove one of them";
    let diagnostic = found.add(Rule::DuplicateName, span, message, help);
    let only_calls_skill = clash.kind == ClashKind::CommandAndSkill
        && summary
            .wrapper
            .as_ref()
            .is_some_and(|body| body.contains(clash.name));
    if only_calls_skill || clash.kind == ClashKind::CommandAndSkillInPlugin {
        diagnostic.severity = Severity::Note;
    }
}

/// The first clash of each file that shares a name, by the file's index.
pub fn find<'a>(
    claims_by_subject: impl Iterator<Item = &'a [Entry]>,
) -> HashMap<usize, NameClash<'a>> {
    let mut all: Vec<(usize, &Entry)> = Vec::new();
    for (subject, claims) in claims_by_subject.enumerate() {
        all.extend(claims.iter().map(|claim| (subject, claim)));
    }
    all.sort_unstable_by_key(|(_, claim)| &claim.name);
    let mut clashes = HashMap::new();
    for namesakes in all.chunk_by_mut(|(_, a), (_, b)| a.name == b.name) {
        if namesakes.len() > 1 {
            add_clashes_among(namesakes, &mut clashes);
            add_drifts_among(namesakes, &mut clashes);
        }
    }
    clashes
}

fn add_clashes_among<'a>(
    namesakes: &mut [(usize, &'a Entry)],
    clashes: &mut HashMap<usize, NameClash<'a>>,
) {
    // Skills come first, so that of a command and a skill it is the command that is reported.
    namesakes.sort_by_key(|(_, claim)| (claim.file.kind() == Kind::Command, claim.file.path()));
    let mut holders: HashMap<Namespace, &FoundFile> = HashMap::new();
    for &(subject, Entry { file, name, .. }) in &*namesakes {
        let namespace = Namespace::of(file);
        let holder = *holders.entry(namespace).or_insert(file);
        let (namesake, kind) = if holder.real() != file.real() {
            (holder, ClashKind::InFolder(namespace.folder))
        } else if let Some(kind) = clash_with_skill(file)
            && let Some(skill) = holders
                .get(&namespace.of_skills_beside(&folder_of(namespace.folder).join("skills"), file))
            && skill.real() != file.real()
        {
            (*skill, kind)
        } else {
            continue;
        };
        clashes.entry(subject).or_insert(NameClash {
            name,
            namesake: namesake.path(),
            kind,
        });
    }
}

fn add_drifts_among<'a>(
    namesakes: &[(usize, &'a Entry)],
    clashes: &mut HashMap<usize, NameClash<'a>>,
) {
    let mut firsts = HashMap::new();
    for &(subject, claim) in namesakes {
        let file = &claim.file;
        let Some(base) = file.dir.base.as_deref() else {
            continue;
        };
        let first = *firsts
            .entry((base, file.kind(), file.format()))
            .or_insert(claim);
        if !first.facts.has_same_text(&claim.facts) && first.file.dir.folder != file.dir.folder {
            clashes.entry(subject).or_insert(NameClash {
                name: &claim.name,
                namesake: first.file.path(),
                kind: ClashKind::Drifted,
            });
        }
    }
}

/// Within one of these a name must be unique. Copies kept for different harnesses are in different ones.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Namespace<'a> {
    /// The searched folder, or its plugin's folder.
    folder: &'a Path,
    kind: Kind,
    format: Format,
}

impl<'a> Namespace<'a> {
    fn of(file: &'a FoundFile) -> Self {
        let folder = match file.plugin() {
            // A plugin may keep one set of copies for each of its manifests.
            Some(plugin) if file.dir.is_part_of_plugin() && plugin.is_for_claude_code() => {
                &plugin.folder
            }
            _ => &file.dir.folder,
        };
        Self {
            folder,
            kind: file.kind(),
            format: file.format(),
        }
    }

    /// Where the skills are that `command`, which is in this namespace, may clash with.
    fn of_skills_beside(self, sibling: &'a Path, command: &FoundFile) -> Self {
        let folder = if self.folder == command.dir.folder {
            sibling
        } else {
            self.folder
        };
        Self {
            folder,
            kind: Kind::Skill,
            format: Format::Markdown,
        }
    }
}

/// What it means if `file` is a command, and shares its name with a skill beside it.
fn clash_with_skill(file: &FoundFile) -> Option<ClashKind<'static>> {
    match file.dir.origin {
        _ if file.kind() == Kind::Skill => None,
        Origin::Harness(_) => Some(ClashKind::CommandAndSkill),
        Origin::Plugin | Origin::Collection => Some(ClashKind::CommandAndSkillInPlugin),
        Origin::PluginSkill | Origin::Named | Origin::Project => None,
    }
}
