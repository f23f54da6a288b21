//! The fewest folders that between them are read by some harnesses.

use std::cmp::Reverse;

use super::base::OutputDir;
use crate::harness::Harness;

/// A folder that a skill could go in.
pub struct Choice<'a> {
    pub folder: &'a OutputDir,
    /// The named harnesses that this folder would give the skill to.
    pub serves: Vec<&'static Harness>,
    /// How many of the named harnesses would list the skill from there.
    pub sightings: usize,
    pub presence: Presence,
}

/// Whether the skill is there already.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    Absent,
    Present,
    /// It is there for a harness that is not named, and so stays whatever is chosen.
    Staying,
}

/// The cheapest set of `choices` that reaches every harness in `needing`. Each of those must read
/// some choice.
pub fn best<'c, 'a>(needing: &[&Harness], choices: &'c [Choice<'a>]) -> Vec<&'c Choice<'a>> {
    let Some(first) = needing.first() else {
        return Vec::new();
    };
    let mut covers = Vec::new();
    for choice in choices.iter().filter(|it| it.serves.contains(first)) {
        let mut rest = needing.to_vec();
        rest.retain(|harness| !choice.serves.contains(harness));
        let mut cover = vec![choice];
        cover.extend(best(&rest, choices));
        covers.push(cover);
    }
    let cheapest = covers.into_iter().min_by_key(|cover| cost(cover));
    cheapest.unwrap_or_default()
}

/// Sorts sets of folders, best first: by fewest folders, fewest harnesses that list the skill
/// twice, least to change, and most other readers.
fn cost(cover: &[&Choice]) -> impl Ord + use<> {
    let added = cover.iter().filter(|it| it.presence != Presence::Staying);
    let absent = cover.iter().filter(|it| it.presence == Presence::Absent);
    let sightings: usize = added.clone().map(|choice| choice.sightings).sum();
    let readers: usize = cover.iter().map(|it| it.folder.readers.len()).sum();
    (added.count(), sightings, absent.count(), Reverse(readers))
}
