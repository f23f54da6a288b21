//! Names that more than one file claims.

use std::collections::HashMap;
use std::path::Path;

use super::find::{Class, Subject};
use super::zone::Owner;
use crate::files::folder_of;

pub struct Clash<'a> {
    pub name: &'a str,
    /// The other file.
    pub rival: &'a Path,
    pub kinds: Kinds<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kinds<'a> {
    /// Both are in this folder, or linked into it.
    Same(&'a Path),
    CommandAndSkill,
    /// In a plugin, a command that wraps the skill of the same name is a common design.
    CommandAndSkillInPlugin,
}

/// The index of each file that loses or shares its name.
pub fn find<'a>(
    claims: impl Iterator<Item = (&'a Subject, Option<&'a str>)>,
) -> Vec<(usize, Clash<'a>)> {
    let mut by_name: HashMap<&str, Vec<(usize, &Subject)>> = HashMap::new();
    let (mut first, claims) = (HashMap::new(), claims.enumerate());
    for (index, (subject, name)) in claims {
        let Some(name) = name else { continue };
        let earlier = *first.entry(name).or_insert((index, subject));
        if earlier.0 != index {
            by_name
                .entry(name)
                .or_insert_with(|| vec![earlier])
                .push((index, subject));
        }
    }
    by_name
        .into_iter()
        .flat_map(|(name, rivals)| among(name, rivals))
        .collect()
}

fn among<'a>(name: &'a str, mut rivals: Vec<(usize, &'a Subject)>) -> Vec<(usize, Clash<'a>)> {
    // Skills come first, so that of a command and a skill it is the command that is reported.
    rivals
        .sort_by_key(|(_, subject)| (matches!(subject.class, Class::Command), &subject.spot.path));
    let mut holders: HashMap<&Path, (usize, &Path)> = HashMap::new();
    let mut clashes = Vec::new();
    for (index, subject) in rivals {
        let mut clash = None;
        for shelf in &subject.shelves {
            let (holder, rival) = *holders
                .entry(&shelf.path)
                .or_insert((index, &subject.spot.path));
            let beside = || {
                holders
                    .get(&*folder_of(&shelf.path).join("skills"))
                    .map(|&(_, rival)| rival)
            };
            let mixed = |kinds| {
                beside()
                    .filter(|_| matches!(subject.class, Class::Command))
                    .map(|rival| (rival, kinds))
            };
            clash = clash.or(match shelf.owner {
                _ if holder != index => Some((rival, Kinds::Same(&shelf.path))),
                Owner::Harness => mixed(Kinds::CommandAndSkill),
                Owner::Plugin => mixed(Kinds::CommandAndSkillInPlugin),
                Owner::Project | Owner::Unknown => None,
            });
        }
        clashes.extend(clash.map(|(rival, kinds)| (index, Clash { name, rival, kinds })));
    }
    clashes
}
