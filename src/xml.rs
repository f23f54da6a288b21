//! Keeps a user's text text, inside the XML that a model reads.

use std::borrow::Cow;

use crate::text::{collapse, has_unusual};

/// `text` on one line, without the characters that XML forbids.
pub fn one_line(text: &str) -> Cow<'_, str> {
    let is_dropped = |c: char| is_forbidden(c) && !c.is_whitespace();
    if !has_unusual(text, is_dropped) {
        return collapse(text);
    }
    collapse(&text.replace(is_dropped, "")).into_owned().into()
}

/// `text` as the content of an element, or the value of an attribute.
pub fn escape(text: &str) -> Cow<'_, str> {
    // `any` would stop early, which keeps the loop from being vectorised.
    if !text
        .bytes()
        .fold(false, |any, byte| any | may_need_escape(byte))
    {
        return text.into();
    }
    let mut escaped = String::with_capacity(text.len() + 16);
    let mut copied = 0;
    for (at, byte) in text.bytes().enumerate() {
        if may_need_escape(byte)
            && let Some(c) = text[at..].chars().next()
            && let Some(entity) = entity(c)
        {
            escaped.extend([&text[copied..at], entity]);
            copied = at + c.len_utf8();
        }
    }
    escaped.push_str(&text[copied..]);
    escaped.into()
}

/// How many bytes `c` takes once it is escaped.
pub fn escaped_len(c: char) -> usize {
    entity(c).map_or(c.len_utf8(), str::len)
}

/// U+FFFE and U+FFFF start with 0xEF.
fn may_need_escape(byte: u8) -> bool {
    (byte < b' ')
        | (byte == 0xef)
        | (byte == b'&')
        | (byte == b'<')
        | (byte == b'>')
        | (byte == b'"')
        | (byte == b'\'')
}

fn is_forbidden(c: char) -> bool {
    (c < ' ' && !matches!(c, '\t' | '\n' | '\r')) || matches!(c, '\u{fffe}' | '\u{ffff}')
}

fn entity(c: char) -> Option<&'static str> {
    Some(match c {
        '&' => "&amp;",
        '<' => "&lt;",
        '>' => "&gt;",
        '"' => "&quot;",
        '\'' => "&apos;",
        // Only a path can hold these by now.
        '\t' => "&#9;",
        '\n' => "&#10;",
        '\r' => "&#13;",
        _ if is_forbidden(c) => "",
        _ => return None,
    })
}
