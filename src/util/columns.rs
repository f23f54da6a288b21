//! Fitting text to a terminal's columns, where a CJK character takes two.

use textwrap::{Options, WordSplitter};
use unicode_truncate::UnicodeTruncateStr;
use unicode_width::UnicodeWidthStr;

use super::text::{collapse, printable};

/// A file's text as one safe line.
pub fn cell(text: &str) -> String {
    printable(&collapse(text)).into_owned()
}

/// `text` in at most `width` columns, ending in `…` if it was cut.
pub fn fit(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.to_owned();
    }
    match width.checked_sub(1) {
        Some(room) => format!("{}…", text.unicode_truncate(room).0),
        None => String::new(),
    }
}

/// `text` in exactly `width` columns.
pub fn pad(text: &str, width: usize) -> String {
    let text = fit(text, width);
    text.unicode_pad(width, unicode_truncate::Alignment::Left, false)
        .into_owned()
}

/// `text` in lines of at most `width` columns, each after the first starting with `indent`.
pub fn wrap(text: &str, width: usize, indent: &str) -> String {
    // A path or a flag stays in one piece, so that it can be copied.
    let options = Options::new(width)
        .subsequent_indent(indent)
        .break_words(false)
        .word_splitter(WordSplitter::NoHyphenation);
    textwrap::fill(text, options) + "\n"
}
