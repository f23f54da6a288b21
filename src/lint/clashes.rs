//! Names that more than one file claims.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;

use super::rule::{Rule, Severity};
use super::settings::Settings;
use crate::catalog::{Candidate, Class, Origin, SurveyedFile, Workspace, verdict_on};
use crate::document::{Document, Format};
use crate::harness::{DEFAULT, Kind, Vendor, Verdict};
use crate::util::folder_of;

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
    /// They are copies for two harnesses of one base, and their texts differ.
    Drifted,
}

/// A name that a file has in one source.
pub struct Claim<'a> {
    file: &'a Candidate,
    name: String,
    /// `None` if copies are not being compared.
    text_hash: Option<u64>,
}

/// The names that discovery would give `subject`. A file that it would skip claims none.
pub fn claims_of<'a>(
    subject: &'a SurveyedFile,
    document: &Document,
    ours: &Workspace,
    settings: &Settings,
) -> Vec<Claim<'a>> {
    let compares_copies = settings
        .shown_as(Rule::DriftedCopy, Severity::Note)
        .is_some();
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    let text_hash = compares_copies.then(|| hasher.hash_one(document.text.trim_end()));
    let mut claims = Vec::with_capacity(1);
    for file in [&subject.file].into_iter().chain(&subject.repeats) {
        let is_found =
            file.position.passed_over_by(&DEFAULT).is_none() && file.class != Class::LooseSkill;
        if is_found && verdict_on(file, document, ours) == Verdict::Loads {
            claims.push(Claim {
                file,
                name: file.name(document, &DEFAULT),
                text_hash,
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
            add_drifts_among(rivals, &mut clashes);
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
    let mut holders: HashMap<Namespace, &Candidate> = HashMap::new();
    for &(subject, Claim { file, name, .. }) in &*rivals {
        let namespace = Namespace::of(file);
        let holder = *holders.entry(namespace).or_insert(file);
        let (rival, kind) = if holder.real() != file.real() {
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
        clashes.entry(subject).or_insert(Clash {
            name,
            rival: rival.path(),
            kind,
        });
    }
}

fn add_drifts_among<'a>(rivals: &[(usize, &'a Claim)], clashes: &mut HashMap<usize, Clash<'a>>) {
    let mut firsts = HashMap::new();
    for &(subject, claim) in rivals {
        let file = claim.file;
        let Some(base) = file.source.base.as_deref() else {
            continue;
        };
        let first = *firsts
            .entry((base, file.kind(), file.format()))
            .or_insert(claim);
        if first.text_hash != claim.text_hash && first.file.source.folder != file.source.folder {
            clashes.entry(subject).or_insert(Clash {
                name: &claim.name,
                rival: first.file.path(),
                kind: ClashKind::Drifted,
            });
        }
    }
}

/// Within one of these a name must be unique. Copies kept for different harnesses are in different ones.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Namespace<'a> {
    /// That of the source, or of its plugin.
    folder: &'a Path,
    kind: Kind,
    format: Format,
}

impl<'a> Namespace<'a> {
    fn of(file: &'a Candidate) -> Self {
        let folder = match file.plugin() {
            // A plugin may keep one set of copies for each of its manifests.
            Some(plugin) if file.source.is_part_of_plugin() && plugin.vendor == Vendor::Claude => {
                &plugin.folder
            }
            _ => &file.source.folder,
        };
        Self {
            folder,
            kind: file.kind(),
            format: file.format(),
        }
    }

    /// Where the skills are that `command`, which is in this namespace, may clash with.
    fn of_skills_beside(self, sibling: &'a Path, command: &Candidate) -> Self {
        let folder = if self.folder == command.source.folder {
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
fn clash_with_skill(file: &Candidate) -> Option<ClashKind<'static>> {
    match file.source.origin {
        _ if file.kind() == Kind::Skill => None,
        Origin::Harness(_) => Some(ClashKind::CommandAndSkill),
        Origin::Plugin | Origin::Collection => Some(ClashKind::CommandAndSkillInPlugin),
        Origin::PluginSkill | Origin::Named | Origin::Project => None,
    }
}
