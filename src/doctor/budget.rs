//! How a harness's listing of skills stands against its budget.

use crate::catalog::Entry;
use crate::gate::Gate;
use crate::harness::{Budget, Harness, Line, Overflow};
use crate::prompt::fair_share;

pub struct Usage<'a> {
    pub harness: &'static Harness,
    /// `None` unless it has a known budget.
    pub characters: Option<Characters>,
    pub cut: Vec<(&'a Entry, Cut)>,
}

#[derive(Clone, Copy)]
pub struct Characters {
    pub used: usize,
    pub limit: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Cut {
    Shortened,
    NameOnly,
    LeftOut,
}

/// What listing one skill takes, in characters.
struct Cost<'a> {
    skill: &'a Entry,
    overhead: usize,
    description: usize,
}

pub fn usage(gate: &Gate) -> Usage<'_> {
    let harness = gate.catalog.harness;
    let Budget::Characters {
        total,
        per_description,
        line,
        overflow,
    } = harness.budget
    else {
        return Usage {
            harness,
            characters: None,
            cut: Vec::new(),
        };
    };
    let costs: Vec<Cost> = gate
        .advertised()
        .map(|skill| cost_of(skill, line, per_description))
        .collect();
    let used = costs
        .iter()
        .map(|cost| cost.overhead + cost.description)
        .sum();
    // Which skills a harness favours can depend on their use, so the order of the listing stands in.
    let cut = match overflow {
        Overflow::NamesOnly => cut_to_names(&costs, total),
        Overflow::Shortens => cut_by_shortening(&costs, total),
    };
    Usage {
        harness,
        characters: Some(Characters { used, limit: total }),
        cut,
    }
}

fn cost_of(skill: &Entry, line: Line, longest_description: usize) -> Cost<'_> {
    let mut overhead = line.punctuation + skill.name.chars().count();
    if line.with_path {
        overhead += skill.path().to_string_lossy().chars().count();
    }
    let mut description = skill.description().unwrap_or_default().chars().count();
    if line.with_when_to_use
        && let Some(when) = &skill.header.when_to_use
    {
        description += when.chars().count();
    }
    Cost {
        skill,
        overhead,
        description: description.min(longest_description),
    }
}

fn cut_to_names<'a>(costs: &[Cost<'a>], mut left: usize) -> Vec<(&'a Entry, Cut)> {
    let mut cut = Vec::new();
    for cost in costs {
        match left.checked_sub(cost.overhead + cost.description) {
            Some(rest) => left = rest,
            None => cut.push((cost.skill, Cut::NameOnly)),
        }
    }
    cut
}

fn cut_by_shortening<'a>(costs: &[Cost<'a>], mut left: usize) -> Vec<(&'a Entry, Cut)> {
    let mut kept = Vec::new();
    let mut left_out = Vec::new();
    for cost in costs {
        if cost.overhead <= left {
            left -= cost.overhead;
            kept.push(cost);
        } else {
            left_out.push((cost.skill, Cut::LeftOut));
        }
    }
    let share = fair_share(kept.iter().map(|cost| cost.description).collect(), left);
    kept.retain(|cost| cost.description > share);
    let shortened = kept.into_iter().map(|cost| (cost.skill, Cut::Shortened));
    shortened.chain(left_out).collect()
}
