//! Fitting text to a terminal's columns, where a CJK character takes two.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::text::{collapse, prefix_within, printable};

pub fn terminal_width() -> usize {
    let width = match terminal_size::terminal_size_of(std::io::stdout()) {
        Some((width, _)) => usize::from(width.0),
        None => std::env::var("COLUMNS")
            .unwrap_or_default()
            .parse()
            .unwrap_or(100),
    };
    width.clamp(30, 1000)
}

/// A file's text as one safe line.
pub fn cell(text: &str) -> String {
    printable(&collapse(text)).into_owned()
}

/// `text` in at most `width` columns, ending in `…` if it was cut.
pub fn fit(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.to_owned();
    }
    let mut kept =
        prefix_within(text, width.saturating_sub(1), |c| c.width().unwrap_or(0)).to_owned();
    // An emoji's selector widens the character before it.
    while !kept.is_empty() && kept.width() >= width {
        kept.pop();
    }
    kept + if width > 0 { "…" } else { "" }
}

/// `text` in exactly `width` columns.
pub fn pad(text: &str, width: usize) -> String {
    let text = fit(text, width);
    format!("{text}{:1$}", "", width.saturating_sub(text.width()))
}

/// `text` broken at blanks into lines of at most `width` columns, each after the first starting with `indent`.
pub fn wrap(text: &str, width: usize, indent: &str) -> String {
    let mut wrapped = String::new();
    let mut used = 0;
    for word in unbreakable_pieces(text, width.saturating_sub(indent.len())) {
        let visible = anstream::adapter::strip_str(word).to_string();
        if used > indent.len() && used + visible.trim_end().width() > width {
            wrapped.truncate(wrapped.trim_end().len());
            wrapped.extend(["\n", indent]);
            used = indent.len();
        }
        wrapped += word;
        used += visible.width();
    }
    wrapped + "\n"
}

/// The words of `text`. A command in backticks stays in one piece if it fits, so that it can be copied.
fn unbreakable_pieces(text: &str, room: usize) -> Vec<&str> {
    let mut pieces = Vec::new();
    let mut rest = text;
    while !rest.is_empty() {
        let word_end = |from: usize| {
            rest[from..]
                .find(' ')
                .map_or(rest.len(), |at| from + at + 1)
        };
        let mut end = word_end(0);
        if rest[..end].matches('`').count() == 1
            && let Some(closing) = rest[end..].bytes().take(room).position(|byte| byte == b'`')
            && word_end(end + closing) <= room
        {
            end = word_end(end + closing);
        }
        pieces.push(&rest[..end]);
        rest = &rest[end..];
    }
    pieces
}
