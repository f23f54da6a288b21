//! A request as terms, and how often a text contains each.
//!
//! Splitting and stemming every body would take ten times as long as reading it. So a text is
//! searched for the beginnings of the terms, and only the words found that way are stemmed.

use std::collections::HashMap;

use aho_corasick::{AhoCorasick, MatchKind};

use super::score::TermCounts;
use super::words::{beginning_of, first_word, is_filler, is_in_word, stem, words};
use crate::util::is_unspaced;

/// Of a longer request, the middle is not used. People ask before or after what they paste.
const MAX_WORDS: usize = 2000;
/// Two words that stand side by side in both texts say more than the two apart.
const PAIR_WEIGHT: f64 = 0.6;
/// The most bytes between the two words of a pair, as in "pull-request" or "**pull** request".
const WIDEST_GAP_IN_PAIR: usize = 3;

/// A term is a stem, or two in a row. It goes by its place in `weights`.
#[derive(Default)]
pub struct Query {
    pub weights: Vec<f64>,
    stems: HashMap<String, usize>,
    pairs: HashMap<(usize, usize), usize>,
    beginnings: Option<AhoCorasick>,
    is_ascii: bool,
}

impl Query {
    pub fn parse(request: &str) -> Self {
        let request = request.to_lowercase();
        let mut words: Vec<&str> = words(&request).collect();
        if words.len() > MAX_WORDS {
            words.drain(MAX_WORDS / 2..words.len() - MAX_WORDS / 2);
        }
        let is_all_filler = words.iter().all(|word| is_filler(word));
        let is_character = |place: usize| {
            words
                .get(place)
                .is_some_and(|word| word.starts_with(is_unspaced))
        };
        let mut query = Self::default();
        let mut previous = None;
        for (place, word) in words.iter().enumerate() {
            if is_filler(word) && !is_all_filler {
                previous = None;
                continue;
            }
            // One character of a Chinese word says little, so there it is the pairs that count.
            let continues_run = is_character(place) && place > 0 && is_character(place - 1);
            let is_in_run = continues_run || (is_character(place) && is_character(place + 1));
            let term = query.add_stem(&stem(word), if is_in_run { 0.0 } else { 1.0 });
            if let Some(previous) = previous {
                query.add_pair(
                    (previous, term),
                    if continues_run { 1.0 } else { PAIR_WEIGHT },
                );
            }
            previous = Some(term);
        }
        query.is_ascii = query.stems.keys().all(|stem| stem.is_ascii());
        query.beginnings = AhoCorasick::builder()
            .match_kind(MatchKind::LeftmostFirst)
            .build(query.stems.keys().map(|stem| beginning_of(stem)))
            .ok();
        query
    }

    fn add_stem(&mut self, stem: &str, weight: f64) -> usize {
        let term = *self
            .stems
            .entry(stem.to_owned())
            .or_insert(self.weights.len());
        if term == self.weights.len() {
            self.weights.push(weight);
        }
        term
    }

    fn add_pair(&mut self, pair: (usize, usize), weight: f64) {
        let term = *self.pairs.entry(pair).or_insert(self.weights.len());
        if term == self.weights.len() {
            self.weights.push(weight);
        }
    }

    pub fn count(&self, text: &str) -> TermCounts {
        let text = if self.is_ascii {
            text.to_ascii_lowercase()
        } else {
            text.to_lowercase()
        };
        let mut found = Vec::new();
        let mut term_by_word: HashMap<&str, Option<usize>> = HashMap::new();
        let mut previous: Option<(usize, usize)> = None;
        for start in self.possible_starts(&text) {
            let word = first_word(&text[start..]);
            let term = term_by_word
                .entry(word)
                .or_insert_with(|| self.stems.get(&*stem(word)).copied());
            let Some(term) = *term else {
                continue;
            };
            found.push(term);
            if let Some((previous_term, previous_end)) = previous
                && is_gap_in_pair(&text[previous_end..start])
            {
                found.extend(self.pairs.get(&(previous_term, term)));
            }
            previous = Some((term, start + word.len()));
        }
        TermCounts::new(found, text.len())
    }

    /// Where the words start that may be terms.
    fn possible_starts(&self, text: &str) -> impl Iterator<Item = usize> {
        let matches = self
            .beginnings
            .iter()
            .flat_map(move |it| it.find_iter(text));
        matches.map(|found| found.start()).filter(|&start| {
            !text[..start].ends_with(is_in_word) || text[start..].starts_with(is_unspaced)
        })
    }
}

fn is_gap_in_pair(between: &str) -> bool {
    between.len() <= WIDEST_GAP_IN_PAIR && !between.contains(char::is_alphanumeric)
}
