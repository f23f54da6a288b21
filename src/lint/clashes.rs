//! Names that more than one file claims.

use std::collections::HashMap;
use std::path::Path;

use super::find::Subject;
use crate::catalog::{Candidate, Origin, Workspace, verdict_on};
use crate::document::Document;
use crate::files::folder_of;
use crate::harness::{Kind, OURS, Verdict};

pub struct Clash<'a> {
    pub name: &'a str,
    /// The other file.
    pub rival: &'a Path,
    pub kind: ClashKind<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ClashKind<'a> {
    /// Both are in this folder, or linked into it.
    InFolder(&'a Path),
    CommandAndSkill,
    /// In a plugin, a command that wraps the skill of the same name is a common design.
    CommandAndSkillInPlugin,
}

/// A name that a file has in one source.
pub struct Claim<'a> {
    file: &'a Candidate,
    name: String,
}

/// The names that discovery would give `subject`. A file that it would skip claims none.
pub fn claims_of<'a>(
    subject: &'a Subject,
    document: &Document,
    ours: &Workspace,
) -> Vec<Claim<'a>> {
    let mut claims = Vec::with_capacity(1);
    for file in [&subject.file].into_iter().chain(&subject.repeats) {
        let is_found = file.position.passed_over_by(&OURS).is_none() && !file.class.is_tentative();
        if is_found && verdict_on(file, document, ours) == Verdict::Loads {
            claims.push(Claim {
                file,
                name: file.name(document, &OURS),
            });
        }
    }
    claims
}

/// For each subject that loses or shares a name, by its index, the first such clash.
pub fn find<'a>(
    claims_by_subject: impl Iterator<Item = &'a [Claim<'a>]>,
) -> HashMap<usize, Clash<'a>> {
    let mut all: Vec<(usize, &Claim)> = Vec::new();
    for (subject, claims) in claims_by_subject.enumerate() {
        all.extend(claims.iter().map(|claim| (subject, claim)));
    }
    all.sort_unstable_by_key(|(_, claim)| &claim.name);
    let mut clashes = HashMap::new();
    for rivals in all.chunk_by_mut(|(_, a), (_, b)| a.name == b.name) {
        if rivals.len() > 1 {
            add_clashes_among(rivals, &mut clashes);
        }
    }
    clashes
}

fn add_clashes_among<'a>(
    rivals: &mut [(usize, &'a Claim)],
    clashes: &mut HashMap<usize, Clash<'a>>,
) {
    // Skills come first, so that of a command and a skill it is the command that is reported.
    rivals.sort_by_key(|(_, claim)| (claim.file.kind() == Kind::Command, claim.file.path()));
    let mut holders: HashMap<&Path, &Candidate> = HashMap::new();
    for &(subject, Claim { file, name }) in &*rivals {
        let folder = &*file.source.folder;
        let holder = *holders.entry(folder).or_insert(file);
        let (rival, kind) = if holder.real() != file.real() {
            (holder, ClashKind::InFolder(folder))
        } else if file.kind() == Kind::Command
            && let Some(kind) = clash_with_skill(file.source.origin)
            && let Some(skill) = holders.get(&*folder_of(folder).join("skills"))
            && skill.real() != file.real()
        {
            (*skill, kind)
        } else {
            continue;
        };
        clashes.entry(subject).or_insert(Clash {
            name,
            rival: rival.path(),
            kind,
        });
    }
}

/// What it means if a command shares its name with a skill in the folder beside its own.
fn clash_with_skill(origin: Origin) -> Option<ClashKind<'static>> {
    match origin {
        Origin::Harness(_) => Some(ClashKind::CommandAndSkill),
        Origin::Plugin => Some(ClashKind::CommandAndSkillInPlugin),
        Origin::Named | Origin::Project | Origin::Collection => None,
    }
}
