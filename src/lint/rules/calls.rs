//! The places where a text tells the model to call a skill by name.

use super::file::FileContext;
use super::placeholders::line_before;
use super::prose::words;
use crate::lint::Rule;
use crate::util::{Span, is_among};

const VERBS_OF_CALLING: [&str; 6] = ["run", "invoke", "call", "load", "execute", "trigger"];
/// With one of these before the verb, it is not the model that is to call the skill, or not for certain.
const SIGNS_OF_A_PERSON: [&str; 26] = [
    "user",
    "users",
    "they",
    "them",
    "you",
    "tell",
    "ask",
    "suggest",
    "recommend",
    "offer",
    "prompt",
    "remind",
    "say",
    "print",
    "report",
    "not",
    "never",
    "cannot",
    "t",
    "can",
    "to",
    "should",
    "may",
    "when",
    "after",
    "before",
];

/// The span in the file of each name that is in `Skill(name)`, or that follows a plain order such as
/// "run /name" or "invoke the name skill". A plugin's prefix is not part of the span.
pub fn called_names(file: &FileContext) -> Vec<Span> {
    if file.is_toml() || !file.settings.checks(Rule::CallsManualSkill) {
        return Vec::new();
    }
    let text = &file.document.text;
    let mut names = Vec::new();
    for at in file.find_skill_phrase("Skill(") {
        let name = name_at(text, at + "Skill(".len());
        if text[name.end..].starts_with([')', ' ', ':']) {
            names.push(name);
        }
    }
    let after_slashes = memchr::memchr_iter(b'/', text.as_bytes())
        .filter(|&slash| text[..slash].ends_with(MARKS))
        .map(|slash| slash + 1);
    let before_skill = file.find_skill_phrase(" skill").filter_map(|at| {
        let before = text[..at]
            .trim_end_matches(['`', '*'])
            .trim_end_matches(|c| is_in_name(c) || c == ':');
        before.ends_with(MARKS).then_some(before.len())
    });
    for start in after_slashes
        .chain(before_skill)
        .filter(|&start| follows_order(file, start))
    {
        let name = name_at(text, start);
        if !text[name.end..].starts_with(['/', ':']) {
            names.push(name);
        }
    }
    names.retain(|name| !name.is_empty());
    names.sort_by_key(|name| name.start);
    names
}

/// What may stand directly before a name: a space, or the start of a code span or of bold text.
const MARKS: [char; 3] = [' ', '`', '*'];

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || "-_.".contains(c)
}

/// The name that starts at `start`, without a prefix such as `plugin:` or a final full stop.
fn name_at(text: &str, start: usize) -> Span {
    let end_from = |start: usize| text.len() - text[start..].trim_start_matches(is_in_name).len();
    let first_end = end_from(start);
    let is_prefix = text[first_end..]
        .strip_prefix(':')
        .is_some_and(|rest| rest.starts_with(is_in_name));
    let start = if is_prefix { first_end + 1 } else { start };
    start..start + text[start..end_from(start)].trim_end_matches('.').len()
}

fn follows_order(file: &FileContext, start: usize) -> bool {
    let Some(in_body) = start.checked_sub(file.body_start) else {
        return false;
    };
    let before = line_before(&file.document.text, start);
    let mut words = words(before)
        .rev()
        .skip_while(|word| word.eq_ignore_ascii_case("the"));
    let has_verb = words
        .next()
        .is_some_and(|verb| is_among(verb, &VERBS_OF_CALLING));
    if !has_verb || words.any(|word| is_among(word, &SIGNS_OF_A_PERSON)) {
        return false;
    }
    // Quoted text and blocks are what the model is to say.
    !before.contains(['"', '“', '>', '|']) && !file.is_in_block(in_body)
}
