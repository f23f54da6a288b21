//! Narrows down which of many patterns can match a text, by the literal pieces that they hold.
//! Trying every pattern on every text would cost the product of the two.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use aho_corasick::AhoCorasick;

/// Of a longer literal only this much of either end is used, which keeps the automaton small.
const MAX_KEY: usize = 48;

/// Finds the patterns whose literal text a path contains.
pub struct LiteralIndex {
    /// Finds the keys in a text. If it could not be built, every group is a candidate.
    finder: Option<AhoCorasick>,
    /// For each key, the patterns that are filed under it.
    groups: Vec<Vec<usize>>,
    without_literals: Vec<usize>,
}

impl LiteralIndex {
    /// `patterns` has, for each pattern, pieces that every matching text contains. Each is filed under
    /// the rarest of its pieces.
    pub fn new(patterns: &[Vec<&str>]) -> Self {
        let mut uses: HashMap<&[u8], usize> = HashMap::new();
        for key in patterns.iter().flat_map(|literals| keys_of(literals)) {
            *uses.entry(key).or_default() += 1;
        }
        let mut filed: BTreeMap<&[u8], Vec<usize>> = BTreeMap::new();
        let mut without_literals = Vec::new();
        for (pattern, literals) in patterns.iter().enumerate() {
            match keys_of(literals).min_by_key(|key| (uses.get(key), Reverse(key.len()))) {
                Some(rarest) => filed.entry(rarest).or_default().push(pattern),
                None => without_literals.push(pattern),
            }
        }
        Self {
            finder: AhoCorasick::new(filed.keys()).ok(),
            groups: filed.into_values().collect(),
            without_literals,
        }
    }

    /// The index of each pattern that may match `text`, once.
    pub fn candidates(&self, text: &str) -> impl Iterator<Item = usize> + use<'_> {
        let mut groups: Vec<usize> = match &self.finder {
            Some(finder) => finder
                .find_overlapping_iter(text)
                .map(|found| found.pattern().as_usize())
                .collect(),
            None => (0..self.groups.len()).collect(),
        };
        groups.sort_unstable();
        groups.dedup();
        let filed = groups.into_iter().flat_map(|group| &self.groups[group]);
        filed.chain(&self.without_literals).copied()
    }
}

fn keys_of<'a>(literals: &[&'a str]) -> impl Iterator<Item = &'a [u8]> {
    literals
        .iter()
        .filter(|literal| !literal.is_empty())
        .flat_map(|literal| {
            let bytes = literal.as_bytes();
            let length = bytes.len().min(MAX_KEY);
            [&bytes[..length], &bytes[bytes.len() - length..]]
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_is_a_candidate_by_its_rarest_piece() {
        let index = LiteralIndex::new(&[vec!["src", "one"], vec!["src", "two"], vec![""]]);
        assert_eq!(index.candidates("src/two/two").collect::<Vec<_>>(), [1, 2]);
    }
}
