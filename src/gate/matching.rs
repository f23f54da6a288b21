//! Matches many paths against many skills without trying every pair.

use std::collections::BTreeSet;

use super::literals::LiteralIndex;
use crate::catalog::Entry;
use crate::document::patterns::{Patterns, ProjectPath};

/// A few bytes of braces make a thousand patterns, so only this many skills' are kept at a time.
const BATCH: usize = 1000;

/// A gated skill that a touched file activates.
pub struct ActivatedSkill<'a> {
    pub skill: &'a Entry,
    /// The first path that matched.
    pub path: String,
    pub pattern: &'a str,
}

/// Those of `skills` that `paths` activate, in the same order. `as_matched` has what patterns see of each path.
pub fn activated_by<'a>(
    skills: &[&'a Entry],
    paths: &[ProjectPath],
    as_matched: &[ProjectPath],
) -> Vec<ActivatedSkill<'a>> {
    let mut matched = Vec::new();
    for batch in skills.chunks(BATCH) {
        let gates: Vec<Patterns> = batch.iter().map(|skill| skill.patterns()).collect();
        for (&skill, first) in batch.iter().zip(first_matches(&gates, as_matched)) {
            if let Some((index, pattern)) = first {
                matched.push(ActivatedSkill {
                    skill,
                    path: paths[index].text.clone(),
                    pattern,
                });
            }
        }
    }
    matched
}

/// For each gate, the index of the first path that matches, and the pattern that it matches.
fn first_matches<'a>(
    gates: &[Patterns<'a>],
    paths: &[ProjectPath],
) -> Vec<Option<(usize, &'a str)>> {
    let mut owners = Vec::new();
    let mut literals = Vec::new();
    for (owner, gate) in gates.iter().enumerate().filter(|(_, gate)| gate.is_gate) {
        for pattern in gate.valid.iter().filter(|pattern| !pattern.is_negated()) {
            owners.push(owner);
            literals.push(pattern.literals());
        }
    }
    let index = LiteralIndex::new(&literals);
    let mut firsts = vec![None; gates.len()];
    for (number, path) in paths.iter().enumerate() {
        let candidates = index.candidates(&path.text).map(|pattern| owners[pattern]);
        let unmatched: BTreeSet<usize> =
            candidates.filter(|&gate| firsts[gate].is_none()).collect();
        for gate in unmatched {
            firsts[gate] = gates[gate].matching(path).map(|pattern| (number, pattern));
        }
    }
    firsts
}
