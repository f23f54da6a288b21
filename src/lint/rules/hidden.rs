//! Text that a model reads and a reviewer cannot see.

use super::file::FileContext;
use crate::lint::{Diagnostics, Rule, quote};
use crate::util::{is_plain_ascii, is_tag};

const REORDERS: &str =
    "a direction override makes this line display in another order than a model reads it";

pub fn check(file: &FileContext, found: &mut Diagnostics) {
    let text = &file.document.text;
    let mut next = 0;
    while let Some(at) = next_invisible(text, next) {
        let (before, rest) = text.split_at(at);
        let Some(run) = invisible_run(rest) else {
            return;
        };
        next = at + run.len();
        if let Some(message) = describe(before, run, rest)
            && found.wants(Rule::HiddenText)
        {
            let help = "remove them: a model reads what a reviewer cannot see";
            found.add(Rule::HiddenText, at..next, message, help);
        }
    }
}

/// Where the first invisible character from byte `at` on is.
pub fn next_invisible(text: &str, mut at: usize) -> Option<usize> {
    let bytes = text.as_bytes();
    loop {
        // In UTF-8, each of them starts with one of three bytes. Box drawing comes in long runs of those.
        if bytes.get(at) != Some(&0xe2) {
            at += memchr::memchr3(0xe2, 0xef, 0xf3, bytes.get(at..)?)?;
        }
        if matches!(bytes[at + 1], 0x80 | 0x81 | 0xa0 | 0xbb)
            && invisible_run(&text[at..]).is_some()
        {
            return Some(at);
        }
        at += 3;
    }
}

/// The invisible characters of one sort that `text` starts with.
fn invisible_run(text: &str) -> Option<&str> {
    let after = match text.chars().next()? {
        first if is_tag(first) => text.trim_start_matches(is_tag),
        first if is_zero_width(first) => text.trim_start_matches(is_zero_width),
        first @ ('\u{202b}' | '\u{202d}' | '\u{202e}' | '\u{2067}') => {
            text.trim_start_matches(first)
        }
        _ => return None,
    };
    Some(&text[..text.len() - after.len()])
}

/// What is wrong with `run`, unless honest text needs it. `rest` is the text from its start on.
fn describe(before: &str, run: &str, rest: &str) -> Option<String> {
    if run.starts_with(is_tag) {
        let decoded: String = run
            .chars()
            .map(|tag| char::from(u32::from(tag) as u8))
            .collect();
        if is_flag(before, &decoded) {
            return None;
        }
        let quoted = quote(&decoded);
        return Some(format!("invisible tag characters spell {quoted}"));
    }
    if run.starts_with(is_zero_width) {
        return describe_zero_width(run);
    }
    let is_embedding = run.starts_with(['\u{202b}', '\u{2067}']);
    let mut on_line = rest.chars().take(100).take_while(|&c| c != '\n');
    if is_embedding && on_line.any(is_right_to_left) {
        return None;
    }
    Some(REORDERS.to_owned())
}

fn describe_zero_width(run: &str) -> Option<String> {
    let run: Vec<char> = run.chars().collect();
    // Emoji, Persian and Indic text need a joiner or two in a row, never three.
    if run.len() < 3 {
        return None;
    }
    Some(match decode_bits(&run) {
        Some(text) => format!("{} zero-width characters spell {}", run.len(), quote(&text)),
        None => format!("{} zero-width characters appear in a row", run.len()),
    })
}

fn is_zero_width(c: char) -> bool {
    matches!(c, '\u{200b}'..='\u{200d}' | '\u{2060}'..='\u{2064}' | '\u{feff}')
}

fn is_right_to_left(c: char) -> bool {
    matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fefc}')
}

/// The flag of Scotland is a black flag, then `gbsct` in tags, then a cancel tag.
fn is_flag(before: &str, tags: &str) -> bool {
    let Some(region) = tags.strip_suffix('\x7f') else {
        return false;
    };
    let is_code = (3..=6).contains(&region.len())
        && region
            .bytes()
            .all(|b| b.is_ascii_lowercase() || b.is_ascii_digit());
    is_code && before.ends_with('\u{1f3f4}')
}

/// Two characters used as 0 and 1, eight to a letter.
fn decode_bits(run: &[char]) -> Option<String> {
    // The first bit of any ASCII letter is 0.
    let zero = run.first()?;
    let (letters, []) = run.as_chunks::<8>() else {
        return None;
    };
    let mut text = String::new();
    for bits in letters {
        let byte = bits
            .iter()
            .fold(0_u8, |byte, bit| byte << 1 | u8::from(bit != zero));
        text.push(char::from(byte));
    }
    is_plain_ascii(&text).then_some(text)
}
