//! Matches many paths against many skills without trying every pair.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::glob::{Glob, ProjectPath};
use super::pattern::{Match, Patterns};
use crate::catalog::Entry;
use crate::literals::LiteralIndex;

/// A few bytes of braces make a thousand patterns, so only so many are held at a time.
const BATCH_PATTERNS: usize = 50_000;
const BATCH_BYTES: usize = 4 << 20;
/// How many matches are remembered, so that paths which match alike are judged once.
const MOST_REMEMBERED: usize = 1 << 20;

pub struct Fired<'a> {
    pub skill: &'a Entry,
    /// The first path that fired it.
    pub path: String,
    pub pattern: &'a str,
}

/// Why a gate opened.
#[derive(Clone, Copy)]
struct Opening<'a> {
    path: usize,
    pattern: &'a str,
}

/// Those of `skills` that `paths` fire, in the same order. `as_matched` has what patterns see of each path.
pub fn fire<'a>(
    skills: &[&'a Entry],
    paths: &[ProjectPath],
    as_matched: &[ProjectPath],
) -> Vec<Fired<'a>> {
    // Skills with the same `paths` share one gate.
    let mut gate_numbers = HashMap::new();
    let mut gates = Vec::new();
    for skill in skills {
        gate_numbers.entry(&skill.header.paths).or_insert_with(|| {
            gates.push(*skill);
            gates.len() - 1
        });
    }
    let mut openings = Vec::new();
    while openings.len() < gates.len() {
        let batch = next_batch(&gates[openings.len()..]);
        openings.extend(Matcher::new(&batch).run(as_matched));
    }

    let mut fired = Vec::new();
    for &skill in skills {
        if let Some(opening) = openings[gate_numbers[&skill.header.paths]] {
            fired.push(Fired {
                skill,
                path: paths[opening.path].text.clone(),
                pattern: opening.pattern,
            });
        }
    }
    fired
}

fn next_batch<'a>(gates: &[&'a Entry]) -> Vec<Patterns<'a>> {
    let mut batch = Vec::new();
    let mut count = 0;
    let mut bytes = 0;
    for skill in gates {
        let patterns = Patterns::parse_as(skill.reading, &skill.header.paths);
        count += patterns.valid.len();
        bytes += patterns
            .valid
            .iter()
            .map(|pattern| pattern.text.len())
            .sum::<usize>();
        batch.push(patterns);
        if count > BATCH_PATTERNS || bytes > BATCH_BYTES {
            break;
        }
    }
    batch
}

/// A distinct glob, and where the gates that are still shut use it.
struct SharedGlob<'m> {
    glob: &'m Glob,
    uses: Vec<Use>,
}

struct Use {
    gate: usize,
    pattern: usize,
}

struct Matcher<'m, 'a> {
    gates: &'m [Patterns<'a>],
    openings: Vec<Option<Opening<'a>>>,
    globs: Vec<SharedGlob<'m>>,
}

impl<'m, 'a> Matcher<'m, 'a> {
    fn new(gates: &'m [Patterns<'a>]) -> Self {
        let mut distinct: HashMap<&str, SharedGlob> = HashMap::new();
        for (gate, patterns) in gates.iter().enumerate() {
            if !patterns.is_gate() {
                continue;
            }
            for (index, pattern) in patterns.valid.iter().enumerate() {
                let shared = distinct.entry(&pattern.text).or_insert(SharedGlob {
                    glob: &pattern.glob,
                    uses: Vec::new(),
                });
                shared.uses.push(Use {
                    gate,
                    pattern: index,
                });
            }
        }
        Self {
            gates,
            openings: vec![None; gates.len()],
            globs: distinct.into_values().collect(),
        }
    }

    fn run(mut self, paths: &[ProjectPath]) -> Vec<Option<Opening<'a>>> {
        let literals: Vec<_> = self
            .globs
            .iter()
            .map(|shared| shared.glob.literals())
            .collect();
        let index = LiteralIndex::new(&literals);
        let mut judged = HashSet::new();
        let mut remembered = 0;
        for (number, path) in paths.iter().enumerate() {
            let matches = self.matches(&index, path);
            // A gate that a negation kept shut would otherwise be judged again for every path.
            if matches.is_empty() || judged.contains(&matches) {
                continue;
            }
            self.judge(&matches, number);
            if remembered < MOST_REMEMBERED {
                remembered += matches.len();
                judged.insert(matches);
            }
        }
        self.openings
    }

    /// Here a match's `pattern` is an index into `globs`.
    fn matches(&self, index: &LiteralIndex, path: &ProjectPath) -> Vec<Match> {
        let mut matches = Vec::new();
        for candidate in index.candidates(&path.text) {
            let shared = &self.globs[candidate];
            if shared.uses.is_empty() {
                continue;
            }
            for depth in shared.glob.matching_depths(path) {
                matches.push(Match {
                    depth,
                    pattern: candidate,
                });
            }
        }
        matches
    }

    /// Opens the gates that `matches`, those of the path at index `path`, fire.
    fn judge(&mut self, matches: &[Match], path: usize) {
        let mut by_gate: BTreeMap<usize, Vec<Match>> = BTreeMap::new();
        for found in matches {
            let uses = &mut self.globs[found.pattern].uses;
            uses.retain(|used| self.openings[used.gate].is_none());
            for used in uses {
                by_gate.entry(used.gate).or_default().push(Match {
                    depth: found.depth,
                    pattern: used.pattern,
                });
            }
        }
        for (gate, matches) in by_gate {
            if let Some(pattern) = self.gates[gate].decide(&matches) {
                self.openings[gate] = Some(Opening { path, pattern });
            }
        }
    }
}
