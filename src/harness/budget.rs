//! What a harness spends on telling the model of its skills, and what it cuts when they do not fit.

use std::path::Path;

use super::settings::Places;
use crate::document::Kind;

/// How much room the listing of skills gets.
#[derive(Debug, Clone, Copy)]
pub enum Budget {
    /// Every skill is listed in full, after `bundled` characters for those that come with the harness.
    Unlimited {
        bundled: usize,
    },
    Unknown,
    /// This fills the listing as the real program does, and marks the skills that it cuts.
    Limited(fn(&BudgetContext, &mut [Listed]) -> ListingSize),
}

/// What a budget depends on besides the skills.
pub struct BudgetContext<'a> {
    /// Where to find the settings, or `None` if none count.
    pub places: Option<&'a Places<'a>>,
    /// The model's context in tokens, if it is not that of the default model.
    pub window: Option<usize>,
}

/// One entry of a listing.
pub struct Listed<'a> {
    /// The caller's own number for it.
    pub id: usize,
    pub name: &'a str,
    pub description: &'a str,
    pub kind: Kind,
    pub path: &'a Path,
    /// The folder that was searched, and its place in the harness's order.
    pub dir: &'a Path,
    pub dir_order: u32,
    pub source: ListedSource,
    pub cut: Option<Cut>,
    /// The characters that it takes with no description, and those that the description adds.
    pub name_size: usize,
    pub description_size: usize,
}

impl Listed<'_> {
    /// The characters that are sent for it, after its cut.
    pub fn characters(&self) -> usize {
        match self.cut {
            Some(Cut::LeftOut) => 0,
            Some(Cut::NameOnly) => self.name_size,
            Some(Cut::Shortened) | None => self.name_size + self.description_size,
        }
    }
}

/// Gives each of `skills` its two sizes, and returns the size of them all.
pub fn measure(
    skills: &mut [Listed],
    name: impl Fn(&Listed) -> usize,
    description: impl Fn(&Listed) -> usize,
) -> usize {
    for skill in skills.iter_mut() {
        (skill.name_size, skill.description_size) = (name(skill), description(skill));
    }
    skills.iter().map(Listed::characters).sum()
}

/// A limit that is sure to hold `used`, which is an estimate within 5%.
pub fn with_margin(used: usize) -> usize {
    (used + used / 20).next_multiple_of(1000)
}

/// Where a listed entry comes from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ListedSource {
    Project,
    Home,
    Plugin,
}

/// The size of a listing and its limit, in characters.
pub struct ListingSize {
    pub used: usize,
    pub limit: usize,
    /// The part of `used` that the harness's own skills take.
    pub bundled: usize,
    /// What a person should know of how the harness lists skills.
    pub note: Option<&'static str>,
    /// The setting that would make room for all, if there is one.
    pub how_to_raise: Option<String>,
}

/// What a skill loses when the listing is over its budget.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Cut {
    LeftOut,
    NameOnly,
    Shortened,
}

impl Cut {
    /// What happens to a skill, as a clause.
    pub fn effect(self) -> &'static str {
        match self {
            Self::LeftOut => "left out of the listing, so the model cannot pick it",
            Self::NameOnly => "listed without its description, so the model is unlikely to pick it",
            Self::Shortened => "listed with a shortened description",
        }
    }
}

/// Pays `cost` for each of `skills` in turn. One that does not fit is cut, and later ones are still tried.
/// Returns the room that is left.
pub fn fill_each(
    skills: &mut [Listed],
    mut room: usize,
    cut: Cut,
    cost: impl Fn(&Listed) -> usize,
) -> usize {
    for skill in skills {
        match room.checked_sub(cost(skill)) {
            Some(left) => room = left,
            None => skill.cut = Some(cut),
        }
    }
    room
}

/// The skills from the first that does not fit in `room`.
pub fn from_first_misfit<'s, 'a>(
    skills: &'s mut [Listed<'a>],
    room: usize,
    cost: impl Fn(&Listed) -> usize,
) -> &'s mut [Listed<'a>] {
    let mut used = 0;
    let fitting = skills
        .iter()
        .take_while(|skill| {
            used += cost(skill);
            used <= room
        })
        .count();
    &mut skills[fitting..]
}

/// Shares `room` evenly among the descriptions of the skills that are not yet cut, at most `cap` to each.
pub fn shorten_evenly(
    skills: &mut [Listed],
    room: usize,
    cap: usize,
    length: impl Fn(&Listed) -> usize,
) {
    let share = fair_share(
        skills
            .iter()
            .filter(|it| it.cut.is_none())
            .map(&length)
            .collect(),
        room,
    )
    .min(cap);
    for skill in skills
        .iter_mut()
        .filter(|skill| skill.cut.is_none() && length(skill) > share)
    {
        skill.description_size = share;
        skill.cut = Some(if share == 0 {
            Cut::NameOnly
        } else {
            Cut::Shortened
        });
    }
}

/// The largest cap on `lengths` under which they add up to at most `room`.
pub fn fair_share(mut lengths: Vec<usize>, mut room: usize) -> usize {
    lengths.sort_unstable();
    for (done, &length) in lengths.iter().enumerate() {
        let share = room / (lengths.len() - done);
        if length > share {
            return share;
        }
        room -= length;
    }
    usize::MAX
}

impl BudgetContext<'_> {
    pub fn number_in(&self, variable: &str) -> Option<usize> {
        (self.places?.environment.variable)(variable)?
            .to_str()?
            .trim()
            .parse()
            .ok()
            .filter(|&it| it > 0)
    }
}
