//! What the English around a path says of it: that it is to be read, to be made, or only an example.

use super::placeholders::line_before;
use crate::util::is_among;

const VERBS_OF_READING: [&str; 15] = [
    "see",
    "read",
    "reads",
    "load",
    "loads",
    "consult",
    "refer",
    "review",
    "follow",
    "open",
    "check",
    "use",
    "using",
    "documented",
    "described",
];

const VERBS_OF_MAKING: [&str; 12] = [
    "create",
    "creates",
    "write",
    "writes",
    "save",
    "saves",
    "generate",
    "generates",
    "output",
    "outputs",
    "produce",
    "produces",
];

const SIGNS_OF_EXAMPLE: [&str; 9] = [
    "e.g.",
    "for example",
    "example:",
    "examples:",
    "such as",
    "for instance",
    " like ",
    "if it exists",
    "if present",
];

/// How many words may stand between a verb and its file.
const MAX_WORDS_BETWEEN: usize = 5;
/// How far above a list its introduction is looked for.
const INTRODUCTION_REACH: usize = 2000;

pub fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '-');
    words.filter(|word| word.contains(char::is_alphabetic))
}

/// Whether the code span at `at` follows a verb of reading, or heads a table row or a list
/// item that goes on `after` it.
pub fn is_sent_to(body: &str, at: usize, after: &str) -> bool {
    let before = line_before(body, at);
    let marker = before
        .trim_matches([' ', '*', '_'])
        .trim_start_matches(|c: char| c.is_ascii_digit());
    let is_starred = before.trim_start().starts_with("* ") && marker.is_empty();
    if is_starred || ["-", "+", ".", ")", "|"].contains(&marker) {
        // Nothing says what a bare path is for, in whatever language the list is introduced.
        if marker != "|"
            && !after
                .lines()
                .next()
                .is_some_and(|it| it.contains(char::is_alphanumeric))
        {
            return false;
        }
        let introduction = introduction(body, at);
        let is_to_be_made = words(introduction).any(|word| is_among(word, &VERBS_OF_MAKING));
        return !is_to_be_made && !has_sign_of_example(introduction);
    }
    if before
        .trim_matches([' ', '*', '-'])
        .eq_ignore_ascii_case("reference:")
    {
        return true;
    }
    let sentence = before.rsplit(". ").next().unwrap_or(before);
    // Other files in the same breath count for nothing.
    let prose = sentence.rsplit('`').step_by(2);
    let nearest = prose
        .flat_map(|text| words(text).rev())
        .take(MAX_WORDS_BETWEEN + 1);
    let mut verbs = nearest
        .filter(|word| is_among(word, &VERBS_OF_READING) || is_among(word, &VERBS_OF_MAKING));
    verbs
        .next()
        .is_some_and(|verb| is_among(verb, &VERBS_OF_READING))
}

/// The line that introduces the list or table that `at` is in.
fn introduction(body: &str, at: usize) -> &str {
    let above = &body[body.ceil_char_boundary(at.saturating_sub(INTRODUCTION_REACH))..at];
    let is_item = |line: &str| {
        line.is_empty()
            || line.starts_with(['-', '+', '|', ' '])
            || line.starts_with("* ")
            || line.starts_with(|c: char| c.is_ascii_digit())
    };
    let line = above.split('\n').rev().skip(1).find(|line| !is_item(line));
    line.unwrap_or_default()
}

/// Whether the text around the code span at `at` makes it one that need not exist.
pub fn is_example(body: &str, at: usize) -> bool {
    let prose: String = line_before(body, at).split('`').step_by(2).collect();
    has_sign_of_example(&prose)
}

fn has_sign_of_example(text: &str) -> bool {
    let text = text.to_lowercase().replace('*', "");
    SIGNS_OF_EXAMPLE.iter().any(|sign| text.contains(sign))
}

/// Whether the line gives a path to another skill, as in "the pdf skill's `references/a.md`".
pub fn names_another_skill(before: &str, after: &str, own_name: &str) -> bool {
    let all: Vec<&str> = words(before).chain(words(after)).collect();
    all.windows(2).any(|pair| {
        let is_own = is_among(pair[0], &["this", "the", "a", "each", "current", own_name]);
        pair[1].eq_ignore_ascii_case("skill") && !is_own
    })
}
