//! Keeps a user's text text, inside the XML that a model reads.

use std::borrow::Cow;

use super::text::{collapse, has_unusual};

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
    if has_unusual(text, is_forbidden) {
        return quick_xml::escape::escape(text.replace(is_forbidden, ""));
    }
    quick_xml::escape::escape(text)
}

fn is_forbidden(c: char) -> bool {
    (c < ' ' && !matches!(c, '\t' | '\n' | '\r')) || matches!(c, '\u{fffe}' | '\u{ffff}')
}
