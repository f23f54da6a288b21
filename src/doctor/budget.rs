//! How a harness's listing of skills stands against its budget.

use crate::catalog::{Catalog, Entry, Workspace};
use crate::gate::{Gate, Play};
use crate::harness::{Budget, Harness, Overflow};
use crate::prompt::fair_share;

pub struct Usage<'a> {
    pub harness: &'static Harness,
    /// Characters used and allowed, if it has a known budget.
    pub characters: Option<(usize, usize)>,
    pub cut: Vec<(&'a Entry, Cut)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Cut {
    Shortened,
    NameOnly,
    LeftOut,
}

pub fn usage<'a>(workspace: &Workspace, catalog: &'a Catalog) -> Usage<'a> {
    static NOTHING_TOUCHED: Play = Play {
        no_gate: false,
        touched: Vec::new(),
        recorded: std::collections::BTreeSet::new(),
    };
    let harness = workspace.harness;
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
    let length = |text: Option<&str>| text.map_or(0, |text| text.chars().count());
    let measure = |skill: &'a Entry| {
        let path = line.with_path.then(|| skill.path().to_string_lossy());
        let when = skill
            .header
            .when_to_use
            .as_deref()
            .filter(|_| line.with_when_to_use);
        let bare = line.punctuation + length(Some(&skill.name)) + length(path.as_deref());
        (
            skill,
            bare,
            per_description.min(length(skill.description()) + length(when)),
        )
    };
    let skills: Vec<_> = Gate::new(workspace, catalog, &NOTHING_TOUCHED)
        .advertised()
        .map(measure)
        .collect();
    let used = skills.iter().map(|(_, bare, about)| bare + about).sum();

    // Which skills a harness favours can depend on their use, so the order of the listing stands in.
    let mut left = total;
    let mut fits = |size: usize| left.checked_sub(size).map(|rest| left = rest).is_some();
    let cut = match overflow {
        Overflow::NamesOnly => {
            let over = skills.iter().filter(|(_, bare, about)| !fits(bare + about));
            over.map(|&(skill, ..)| (skill, Cut::NameOnly)).collect()
        }
        Overflow::Shortens => {
            let (kept, out): (Vec<_>, Vec<_>) =
                skills.into_iter().partition(|&(_, bare, _)| fits(bare));
            let share = fair_share(kept.iter().map(|&(_, _, about)| about).collect(), left);
            let shortened = kept
                .into_iter()
                .filter(|&(_, _, about)| about > share)
                .map(|(skill, ..)| (skill, Cut::Shortened));
            shortened
                .chain(out.into_iter().map(|(skill, ..)| (skill, Cut::LeftOut)))
                .collect()
        }
    };
    Usage {
        harness,
        characters: Some((used, total)),
        cut,
    }
}
