//! Matches many paths against many skills without trying every pair.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use aho_corasick::AhoCorasick;

use super::pattern::{Patterns, Rule, steps};
use crate::catalog::{Entry, Workspace};
use crate::files::{normalize, resolve, slashed};

/// A path inside the project, relative to its root and written with `/`.
pub struct Touched {
    pub path: String,
    pub is_folder: bool,
}

pub struct Fired<'a> {
    pub skill: &'a Entry,
    /// The first path that fired it.
    pub path: String,
    pub pattern: &'a str,
}

impl Touched {
    /// Those of `paths` that lie in the project. No file need exist.
    pub fn below(
        workspace: &Workspace,
        paths: impl Iterator<Item = impl AsRef<str>>,
    ) -> impl Iterator<Item = Self> {
        let mut resolved: HashMap<PathBuf, PathBuf> = HashMap::new();
        paths.filter_map(move |given| {
            let given = given.as_ref();
            let is_folder = given.ends_with(std::path::is_separator);
            if cfg!(unix)
                && given
                    .split('/')
                    .all(|part| !matches!(part, "" | "." | ".."))
            {
                return Some(Self {
                    path: given.to_owned(),
                    is_folder,
                });
            }
            let full = normalize(&workspace.root.join(given));
            let mut through_link = || {
                let folders: Vec<&Path> = full.ancestors().skip(1).collect();
                folders.into_iter().rev().take(64).find_map(|folder| {
                    let real = resolved
                        .entry(folder.to_owned())
                        .or_insert_with(|| resolve(folder));
                    Some(
                        real.strip_prefix(&workspace.real_root)
                            .ok()?
                            .join(full.strip_prefix(folder).ok()?),
                    )
                })
            };
            let inside = match full.strip_prefix(&workspace.root) {
                Ok(inside) => slashed(inside),
                Err(_) => slashed(&Path::new(given).is_absolute().then(&mut through_link)??),
            };
            (!inside.is_empty()).then_some(Self {
                path: inside,
                is_folder,
            })
        })
    }
}

/// One distinct pattern that can fire, and the gates still shut that have it.
struct Trigger<'r> {
    rule: &'r Rule<'r>,
    gates: Vec<usize>,
}

pub(super) fn fire(skills: Vec<&Entry>, paths: impl Iterator<Item = Touched>) -> Vec<Fired<'_>> {
    // Skills with the same `paths` share one gate.
    let (mut gates, mut gate_of, mut known) = (Vec::new(), Vec::new(), HashMap::new());
    for &skill in &skills {
        gate_of.push(*known.entry(&skill.header.paths).or_insert_with(|| {
            gates.push(Patterns::parse(&skill.header.paths));
            gates.len() - 1
        }));
    }
    let mut opened: Vec<Option<(String, &str)>> = vec![None; gates.len()];
    let (literals, mut triggers) = triggers_by_literal(&gates);
    let finder = AhoCorasick::new(&literals).ok();
    let mut hits = Vec::new();
    for Touched { path, is_folder } in paths {
        hits.clear();
        match &finder {
            Some(finder) => hits.extend(
                finder
                    .find_overlapping_iter(&path)
                    .map(|hit| hit.pattern().as_usize()),
            ),
            None => hits.extend(0..literals.len()),
        }
        hits.sort_unstable();
        hits.dedup();
        for &hit in &hits {
            triggers[hit].retain_mut(|Trigger { rule, gates: shut }| {
                if steps(&path, is_folder).any(|(step, is_folder)| rule.matches(step, is_folder)) {
                    shut.retain(|&gate| {
                        if opened[gate].is_none() {
                            opened[gate] = gates[gate]
                                .firing(&path, is_folder)
                                .map(|pattern| (path.clone(), pattern));
                        }
                        opened[gate].is_none()
                    });
                }
                !shut.is_empty()
            });
        }
    }
    let fired = skills.into_iter().zip(gate_of).filter_map(|(skill, gate)| {
        opened[gate].clone().map(|(path, pattern)| Fired {
            skill,
            path,
            pattern,
        })
    });
    fired.collect()
}

/// Files each pattern under the rarest text that a path must hold to match it, or under "".
fn triggers_by_literal<'r>(gates: &'r [Patterns]) -> (Vec<&'r str>, Vec<Vec<Trigger<'r>>>) {
    let mut distinct: HashMap<(&str, bool), Trigger> = HashMap::new();
    for (gate, patterns) in gates
        .iter()
        .enumerate()
        .filter(|(_, patterns)| patterns.is_gate())
    {
        for rule in patterns.rules.iter().filter(|rule| !rule.negated) {
            let trigger = Trigger {
                rule,
                gates: Vec::new(),
            };
            distinct
                .entry((&rule.glob, rule.folders_only))
                .or_insert(trigger)
                .gates
                .push(gate);
        }
    }
    let mut uses: HashMap<&str, usize> = HashMap::new();
    for literal in distinct.values().flat_map(|trigger| &trigger.rule.literals) {
        *uses.entry(literal).or_default() += 1;
    }
    let mut filed: HashMap<&str, Vec<Trigger>> = HashMap::new();
    for trigger in distinct.into_values() {
        let literals = trigger.rule.literals.iter().map(String::as_str);
        let rarest =
            literals.min_by_key(|literal| (uses.get(literal), std::cmp::Reverse(literal.len())));
        filed
            .entry(rarest.unwrap_or_default())
            .or_default()
            .push(trigger);
    }
    filed.into_iter().unzip()
}
