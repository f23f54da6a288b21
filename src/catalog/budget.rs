//! How a harness's listing of skills stands against its budget.

use unicode_width::UnicodeWidthStr;

use crate::harness::{Budget, Harness, ListingLine, Overflow, fair_share};
use crate::judge::Entry;
use crate::util::{is_plain_ascii, parallel, path_text};

/// How much of one harness's budget the listing takes.
pub struct BudgetUse {
    pub harness: &'static Harness,
    /// `None` unless it has a known budget.
    pub characters: Option<Characters>,
    /// The name of each skill that is cut, and how.
    pub cut: Vec<(String, Cut)>,
}

/// A listing's size, and its limit.
#[derive(Clone, Copy)]
pub struct Characters {
    pub used: usize,
    pub limit: usize,
}

/// What a skill loses when the listing is over its budget.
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

pub fn budget_use(harness: &'static Harness, listed: Vec<&Entry>) -> BudgetUse {
    let Budget::Characters {
        total,
        reserved,
        per_description,
        line,
        overflow,
    } = harness.budget
    else {
        return BudgetUse {
            harness,
            characters: None,
            cut: Vec::new(),
        };
    };
    let costs = parallel::map(
        listed.into_iter().filter(|it| !it.is_gated()).collect(),
        |skill| cost_of(skill, line, per_description, overflow),
    );
    let listed: usize = costs
        .iter()
        .map(|cost| cost.overhead + cost.description)
        .sum();
    let used = reserved + listed;
    let room = total - reserved;
    // Which skills a harness favours can depend on their use, so the order of the listing stands in.
    let cut = match overflow {
        Overflow::NamesOnly => cut_to_names(&costs, room),
        Overflow::NamesFirst => cut_descriptions(&costs, room),
        Overflow::Shortens => cut_by_shortening(&costs, room),
    };
    BudgetUse {
        harness,
        characters: Some(Characters { used, limit: total }),
        cut: cut
            .into_iter()
            .map(|(skill, how)| (skill.name.clone(), how))
            .collect(),
    }
}

fn cost_of(
    skill: &Entry,
    line: ListingLine,
    longest_description: usize,
    overflow: Overflow,
) -> Cost<'_> {
    let mut overhead = line.punctuation + skill.name.chars().count();
    if line.with_path {
        overhead += path_text(skill.path()).chars().count();
    }
    let text = skill.description().unwrap_or_default();
    let description = match overflow {
        Overflow::NamesFirst if is_plain_ascii(text) => ": ".len() + text.len(),
        Overflow::NamesFirst => ": ".len() + text.width(),
        Overflow::NamesOnly | Overflow::Shortens => text.chars().count(),
    };
    Cost {
        skill,
        overhead,
        description: description.min(longest_description),
    }
}

fn cut_to_names<'a>(costs: &[Cost<'a>], room: usize) -> Vec<(&'a Entry, Cut)> {
    let mut used = 0;
    let past_room = costs.iter().skip_while(|cost| {
        used += cost.overhead + cost.description;
        used <= room
    });
    past_room.map(|cost| (cost.skill, Cut::NameOnly)).collect()
}

fn cut_descriptions<'a>(costs: &[Cost<'a>], room: usize) -> Vec<(&'a Entry, Cut)> {
    let mut left = room.saturating_sub(costs.iter().map(|cost| cost.overhead).sum());
    let mut cut = Vec::new();
    for cost in costs {
        match left.checked_sub(cost.description) {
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
