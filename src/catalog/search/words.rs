//! Text as words. In a script with no spaces, each character is one.

use std::borrow::Cow;

use rust_stemmers::{Algorithm, Stemmer};

use crate::util::is_unspaced;

/// A longer word is not stemmed. It is not English, and the stemmer would be slow on it.
const LONGEST_STEMMED: usize = 40;

/// Words that a request contains whatever it is about, and the halves of "don't" and its like.
const FILLER: &str = "a about after all also am an and any are as at be been but by can could d did do does \
    don for from get got had has have he her here him his how i if in into is it its just let like ll m me my \
    need no not of on one or our out please re s she should so some t than that the their them then there \
    these they this those to too up us ve want was we were what when where which while who why will with \
    would you your";

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let start = rest.find(|c| is_in_word(c) || is_unspaced(c))?;
        let word = first_word(&rest[start..]);
        rest = &rest[start + word.len()..];
        Some(word)
    })
}

/// The word that `text` starts with.
pub fn first_word(text: &str) -> &str {
    match text.chars().next() {
        Some(first) if is_unspaced(first) => &text[..first.len_utf8()],
        _ => &text[..text.find(|c| !is_in_word(c)).unwrap_or(text.len())],
    }
}

pub fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() && !is_unspaced(c)
}

pub fn is_filler(word: &str) -> bool {
    FILLER.split(' ').any(|filler| filler == word)
}

pub fn stem(word: &str) -> Cow<'_, str> {
    if word.len() > LONGEST_STEMMED || !word.is_ascii() {
        return word.into();
    }
    Stemmer::create(Algorithm::English).stem(word)
}

/// What the words with this stem start with. The stemmer may have changed the last letter: "query" has "queri".
pub fn beginning_of(stem: &str) -> &str {
    match stem.strip_suffix(['e', 'i', 'l']) {
        Some(beginning) if beginning.len() >= 2 => beginning,
        _ => stem,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_starts_with_the_beginning_of_its_stem() {
        let text =
            include_str!("../../../docs/rules.md").to_lowercase() + " ability using hoping happily";
        for word in words(&text) {
            assert!(word.starts_with(beginning_of(&stem(word))), "{word}");
        }
    }
}
