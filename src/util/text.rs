//! Small text helpers shared by every layer: collapsing, escaping, counting and near matches.

use std::borrow::Cow;
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

/// A range of bytes in a text.
pub type Span = Range<usize>;

/// How many things a message names before it only counts the rest.
pub const MAX_NAMED: usize = 10;

/// Trims `text` and turns each run of white space into one space.
pub fn collapse(text: &str) -> Cow<'_, str> {
    let blanks_are_single = !text.starts_with(' ') && !text.ends_with(' ') && !text.contains("  ");
    if blanks_are_single && !has_unusual(text, char::is_whitespace) {
        return text.into();
    }
    text.split_whitespace().collect::<Vec<_>>().join(" ").into()
}

/// Spells out control and direction-changing characters, so that a file cannot drive a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !has_unusual(text, is_unprintable) {
        return text.into();
    }
    let mut shown = String::with_capacity(text.len() + 8);
    for c in text.chars() {
        if is_unprintable(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown.into()
}

/// Whether every byte is a visible ASCII character or a space.
pub fn is_plain_ascii(text: impl AsRef<[u8]>) -> bool {
    // `all` would stop early, which keeps the loop from being vectorised.
    let bytes = text.as_ref().iter();
    bytes.fold(true, |plain, byte| plain & (b' '..=b'~').contains(byte))
}

/// Whether a character of `text` that is not plain ASCII passes `test`. Even a text with dashes
/// and accents is mostly plain, so it is skipped a block at a time. Without that, `list` takes 10%
/// more instructions.
pub fn has_unusual(text: &str, test: impl Fn(char) -> bool) -> bool {
    const BLOCK: usize = 32;
    for (index, block) in text.as_bytes().chunks(BLOCK).enumerate() {
        if is_plain_ascii(block) {
            continue;
        }
        let start = text.ceil_char_boundary(index * BLOCK);
        let end = text.ceil_char_boundary((index + 1) * BLOCK);
        if text[start..end].contains(|c| !(' '..='~').contains(&c) && test(c)) {
            return true;
        }
    }
    false
}

pub fn is_unprintable(c: char) -> bool {
    let changes_direction = matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    c.is_control() || changes_direction || is_tag(c)
}

/// Whether `c` is a tag character. Those are an invisible copy of ASCII.
pub fn is_tag(c: char) -> bool {
    ('\u{e0000}'..='\u{e007f}').contains(&c)
}

/// Whether `c` is from a script that has no spaces between words, such as Chinese, Japanese or
/// Thai. Korean counts too, since it joins particles to its words.
pub fn is_unspaced(c: char) -> bool {
    matches!(c,
        '\u{e00}'..='\u{eff}'
        | '\u{1000}'..='\u{109f}'
        | '\u{1780}'..='\u{17ff}'
        | '\u{3041}'..='\u{30fa}'
        | '\u{30fc}'
        | '\u{3400}'..='\u{9fff}'
        | '\u{ac00}'..='\u{d7a3}'
        | '\u{f900}'..='\u{faff}'
        | '\u{20000}'..='\u{3ffff}'
    )
}

/// At most `limit` characters of `text`, with `…` after them if there were more.
pub fn clip(text: &str, limit: usize) -> Cow<'_, str> {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

/// The longest start of `text` whose characters' widths add up to at most `room`.
pub fn prefix_within(text: &str, room: usize, width: impl Fn(char) -> usize) -> &str {
    let mut used = 0;
    for (at, c) in text.char_indices() {
        used += width(c);
        if used > room {
            return &text[..at];
        }
    }
    text
}

/// A number with its noun, as in `1 skill` or `2 skills`.
pub fn count(n: usize, noun: &str) -> String {
    let ending = if n == 1 { "" } else { "s" };
    format!("{n} {noun}{ending}")
}

/// The first `limit` items, then how many more there are.
pub fn first_few<T: ToString>(items: impl IntoIterator<Item = T>, limit: usize) -> String {
    let mut items = items.into_iter();
    let shown = items.by_ref().take(limit).map(|item| item.to_string());
    let shown: Vec<String> = shown.collect();
    let shown = shown.join(", ");
    match items.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

/// Up to three of `names` that `typed` may have been meant as, best first.
pub fn near_matches<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let typed = typed.to_lowercase();
    let mut near = Vec::new();
    for name in names {
        if let Some(distance) = distance(&typed, &name.to_lowercase()) {
            near.push((distance, name));
        }
    }
    near.sort_unstable();
    near.dedup();
    near.into_iter()
        .take(3)
        .map(|(_, name)| name.to_owned())
        .collect()
}

/// How far `typed` is from `name`, if it is near at all. A typo is nearer than a part of the name.
fn distance(typed: &str, name: &str) -> Option<usize> {
    let length = typed.chars().count();
    let tolerance = (length / 3).clamp(1, 3);
    let without_prefix = name.rsplit([':', '/']).next().unwrap_or(name);
    let mut edits = usize::MAX;
    for form in [name, without_prefix] {
        // Each character that `form` lacks takes an edit. Counting those is far quicker.
        let lacking = typed.chars().filter(|&c| !form.contains(c));
        let is_in_reach = length <= 100 && form.chars().count().abs_diff(length) <= tolerance;
        if is_in_reach && lacking.take(tolerance + 1).count() <= tolerance {
            edits = edits.min(strsim::osa_distance(typed, form));
        }
    }
    if edits <= tolerance {
        Some(edits)
    } else if length >= 3 && name.contains(typed) {
        Some(tolerance + name.len())
    } else {
        None
    }
}

/// `text` without `suffix`, in any letter case.
pub fn strip_suffix_ignoring_case<'a>(text: &'a str, suffix: &str) -> Option<&'a str> {
    let (stem, ending) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
    ending.eq_ignore_ascii_case(suffix).then_some(stem)
}

/// Whether `word` is in `list`, in any case of its ASCII letters.
pub fn is_among(word: &str, list: &[&str]) -> bool {
    list.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// `text` as one word for a POSIX shell.
pub fn shell_word(text: &str) -> Cow<'_, str> {
    shlex::try_quote(text).unwrap_or_default()
}

/// `text` in the Unicode form in which names and paths are compared. macOS writes them in another.
pub fn nfc(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || unicode_normalization::is_nfc(text) {
        text.into()
    } else {
        text.nfc().collect::<String>().into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn collapse_handles_every_kind_of_blank() {
        assert_eq!(collapse(" a\t\n b\u{a0}c "), "a b c");
        assert_eq!(collapse("a  b"), "a b");
    }

    #[test]
    fn an_unusual_character_is_seen_wherever_a_block_ends() {
        for blanks in 0..70 {
            let text = format!("{}語\u{3000}語", " ".repeat(blanks));
            assert!(has_unusual(&text, char::is_whitespace), "{blanks}");
            assert!(!has_unusual(&text, |c| c == ' '), "{blanks}");
        }
    }

    #[test]
    fn printable_spells_out_what_a_terminal_would_obey() {
        assert_eq!(printable("a\x1b[2J\u{202e}é\n"), r"a\u{1b}[2J\u{202e}é\n");
    }

    #[test]
    fn near_matches_forgive_typos_and_missing_prefixes() {
        let names = ["deploy", "web:deploy", "review", "review-sql"];
        assert_eq!(near_matches("delpoy", names), ["deploy", "web:deploy"]);
        assert_eq!(near_matches("SQL", names), ["review-sql"]);
        assert!(near_matches("zebra", names).is_empty());
    }
}
