//! The `<available_skills>` block, within its budget.

use std::borrow::Cow;

use super::layout::{BlockLayout, ELLIPSIS, description_of};
use crate::catalog::{Entry, Extent, search};
use crate::document::Kind;
use crate::gate::Gate;
use crate::harness::fair_share;
use crate::util::parallel;

pub const BYTES_PER_TOKEN: usize = 4;

/// How a block is written, and how large it may be.
#[derive(Debug, Default)]
pub struct BlockStyle {
    pub layout: BlockLayout,
    pub preamble: bool,
    /// The most that the block may take, in tokens.
    pub budget: Option<usize>,
    /// Shorten descriptions rather than cut skills.
    pub shorten: bool,
    /// The skills come best first, and get room in that order.
    pub is_ranked: bool,
}

/// The block's text, and which skills found room in it.
#[derive(Default)]
pub struct Block<'a> {
    /// The block, which is empty or ends in a newline.
    pub text: String,
    pub listed: Vec<ListedSkill<'a>>,
    pub cut: Vec<&'a Entry>,
}

/// A skill that found room in the block.
pub struct ListedSkill<'a> {
    pub skill: &'a Entry,
    /// The description as it is shown, but not yet escaped.
    pub description: Cow<'a, str>,
}

/// Estimates the tokens in so many `bytes`. A real tokenizer takes longer to start than a whole run
/// does.
pub fn tokens(bytes: usize) -> usize {
    bytes.div_ceil(BYTES_PER_TOKEN)
}

/// What listing `skill` in the XML block costs.
pub fn listing_tokens(skill: &Entry) -> usize {
    if skill.kind == Kind::Command && !skill.is_for_model() {
        return 0;
    }
    tokens(BlockLayout::Xml.overhead(skill) + BlockLayout::Xml.size_of(&description_of(skill)))
}

pub fn budget_for_window(window: usize) -> usize {
    (window / 100).clamp(64, 2000)
}

impl<'a> Block<'a> {
    pub fn of(skills: impl Iterator<Item = &'a Entry>, style: &BlockStyle) -> Self {
        let layout = style.layout;
        let preamble = if style.preamble {
            layout.preamble()
        } else {
            ""
        };
        let listed = parallel::map(skills.collect(), |skill| ListedSkill {
            skill,
            description: description_of(skill),
        });
        let mut block = Self {
            listed,
            ..Self::default()
        };
        if let Some(budget) = style.budget {
            let frame = preamble.len() + layout.opening().len() + layout.closing().len();
            block.fit(
                budget.saturating_mul(BYTES_PER_TOKEN).saturating_sub(frame),
                style,
            );
        }
        if block.listed.is_empty() {
            return block;
        }
        let write =
            |text: &mut String, it: &ListedSkill| layout.write(text, it.skill, &it.description);
        block.text = format!("{preamble}{}", layout.opening());
        block
            .text
            .extend(parallel::fold(block.listed.iter().collect(), write));
        block.text += layout.closing();
        block
    }

    /// The skills that best fit `request`: `limit` of them, or else ten, or under a budget as many as fit.
    pub fn for_request(
        gate: &'a Gate,
        request: &str,
        limit: Option<usize>,
        style: &BlockStyle,
    ) -> Self {
        let usual = if style.budget.is_some() {
            usize::MAX
        } else {
            search::USUAL_LIMIT
        };
        let hits = search::rank(gate.advertised(), request, Extent::Whole).into_iter();
        let best = hits.take(limit.unwrap_or(usual)).map(|hit| hit.entry);
        Self::of(
            best,
            &BlockStyle {
                is_ranked: true,
                ..*style
            },
        )
    }

    /// Cuts and shortens until the skills take at most `room` bytes.
    fn fit(&mut self, room: usize, style: &BlockStyle) {
        let layout = style.layout;
        let shortest = if style.shorten {
            ELLIPSIS.len()
        } else {
            usize::MAX
        };
        let mut left = room;
        let mut all: Vec<(usize, ListedSkill)> = self.listed.drain(..).enumerate().collect();
        // Installing a plugin must not push the user's own skills out.
        if !style.is_ranked {
            all.sort_by_key(|(_, listed)| listed.skill.rank.priority);
        }
        let mut kept = Vec::new();
        for (place, listed) in all {
            let least =
                layout.overhead(listed.skill) + layout.size_of(&listed.description).min(shortest);
            if least <= left {
                left -= least;
                kept.push((place, listed));
            } else {
                self.cut.push(listed.skill);
            }
        }
        kept.sort_by_key(|(place, _)| *place);
        self.listed = kept.into_iter().map(|(_, listed)| listed).collect();
        if self.listed.is_empty()
            && let Some(&skill) = self.cut.first()
            && layout.overhead(skill) + ELLIPSIS.len() <= room
        {
            self.cut.remove(0);
            self.listed.push(ListedSkill {
                skill,
                description: description_of(skill),
            });
        }

        let overhead: usize = self
            .listed
            .iter()
            .map(|listed| layout.overhead(listed.skill))
            .sum();
        let sizes = self
            .listed
            .iter()
            .map(|listed| layout.size_of(&listed.description));
        let share = fair_share(sizes.collect(), room - overhead);
        for listed in &mut self.listed {
            listed.description = layout.shorten(std::mem::take(&mut listed.description), share);
        }
    }
}
