//! The pieces of a text that may name a file. Whether one does is for the caller to look up.

use crate::document::links::{path_part, readings, relative_links};
use crate::document::{Document, Format, SegmentKind, Segments};
use crate::util::is_unspaced;

const BETWEEN_WORDS: &str = "()[]<>\"'`*,;|=“”‘’«»—…、。，：；（）「」";
/// Longer text is not taken for a path.
const LONGEST: usize = 1024;

/// How a body names a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Form {
    Link,
    /// `@path`, or in TOML `@{path}`.
    At,
    /// In a code span, or in prose.
    Plain,
}

/// A piece of text that may be a path.
#[derive(Debug)]
pub struct Mention<'a> {
    pub form: Form,
    /// The path as written, without an `@` before it.
    pub written: &'a str,
    /// Its byte offset in the text.
    pub at: usize,
}

impl Mention<'_> {
    /// The paths that `text`, which is what was written with its variables filled, may mean. The likeliest is first.
    pub fn readings(&self, text: &str) -> Vec<String> {
        if self.form == Form::Link {
            return readings(text);
        }
        let without_stop = text.trim_end_matches(['.', ':', '!', '?']);
        let without_anchor = path_part(without_stop);
        let without_line =
            without_anchor.trim_end_matches(|c: char| c.is_ascii_digit() || ":-".contains(c));
        let without_line = if without_anchor[without_line.len()..].starts_with(':') {
            without_line
        } else {
            without_anchor
        };
        let without_emphasis = without_line.trim_matches('_');
        let before_colon = without_line
            .rsplit_once(':')
            .filter(|(path, _)| path.len() > 1)
            .map_or(without_emphasis, |(path, _)| path);
        let all = [
            text,
            without_stop,
            without_anchor,
            without_line,
            without_emphasis,
            before_colon,
        ];
        let mut all: Vec<String> = all.map(str::to_owned).into();
        all.dedup();
        // Windows would open `ref.md.` as `ref.md`.
        let is_misread = |path: &str| cfg!(windows) && path.ends_with('.');
        all.retain(|path| !path.is_empty() && !is_misread(path));
        all
    }
}

/// The possible paths in a body, in order. Those in code blocks and inline shell commands do not
/// count.
pub fn mentions(document: &Document) -> Vec<Mention<'_>> {
    mentions_in(document, &document.segments(), |_| true)
}

/// As [`mentions`], but it takes words apart only in the lines that are `wanted`, since that is slow.
pub fn mentions_in<'a>(
    document: &'a Document,
    segments: &Segments,
    wanted: impl Fn(&str) -> bool,
) -> Vec<Mention<'a>> {
    let body = document.body();
    let mut found = Mentions::default();
    for span in relative_links(body, segments) {
        found.add(Form::Link, &body[span.clone()], span.start);
    }
    for segment in &segments.all {
        let text = &body[segment.span.clone()];
        let start = segment.span.start;
        match segment.kind {
            _ if !wanted(text) => {}
            SegmentKind::Prose => {
                for (offset, line) in
                    split_with_offsets(text, |c| c == '\n').filter(|(_, line)| wanted(line))
                {
                    found.add_words(line, start + offset);
                }
            }
            SegmentKind::Code if !text.contains('\n') => {
                found.add(Form::Plain, text.trim_matches(['`', ' ']), start);
                found.add_words(text, start);
            }
            SegmentKind::Code | SegmentKind::ShellCommand => {}
        }
    }
    if document.format == Format::Toml {
        found.add_braced(body);
    }
    found.0.sort_by_key(|mention| mention.at);
    found.0
}

/// The `@path`s in one word of a command line. A word with spaces in it may be one path, or a whole line.
pub fn typed_mentions(word: &str) -> Vec<Mention<'_>> {
    let mut found = Mentions::default();
    if let Some(path) = word.strip_prefix('@') {
        found.add(Form::At, path, 0);
    }
    found.add_words(word, 0);
    found.0.retain(|mention| mention.form == Form::At);
    found.0
}

#[derive(Default)]
struct Mentions<'a>(Vec<Mention<'a>>);

impl<'a> Mentions<'a> {
    fn add(&mut self, form: Form, written: &'a str, at: usize) {
        if !written.is_empty() && written.len() <= LONGEST {
            self.0.push(Mention { form, written, at });
        }
    }

    fn add_words(&mut self, text: &'a str, start: usize) {
        for (at, opening) in text.match_indices("@\"") {
            let rest = &text[at + opening.len()..];
            if let Some(length) = rest.bytes().take(LONGEST).position(|byte| byte == b'"') {
                self.add(Form::At, &rest[..length], start + at);
            }
        }
        let is_between = |c: char| c.is_whitespace() || BETWEEN_WORDS.contains(c);
        for (offset, word) in split_with_offsets(text, is_between) {
            self.add_word(word, start + offset);
            // Chinese and Japanese put no space around a path.
            if !word.is_ascii() {
                for (inner, part) in split_with_offsets(word, is_unspaced) {
                    self.add_word(part, start + offset + inner);
                }
            }
        }
    }

    fn add_word(&mut self, word: &'a str, at: usize) {
        // "test" is a word, even beside a file of that name.
        let looks_like_path = word.trim_end_matches('.').contains(['.', '/']);
        if let Some(path) = word.strip_prefix('@') {
            self.add(Form::At, path, at);
        } else if looks_like_path {
            self.add(Form::Plain, word, at);
        }
    }

    fn add_braced(&mut self, body: &'a str) {
        for (at, opening) in body.match_indices("@{") {
            let rest = &body[at + opening.len()..];
            if let Some(length) = rest.bytes().take(LONGEST).position(|byte| byte == b'}') {
                self.add(Form::At, rest[..length].trim(), at);
            }
        }
    }
}

fn split_with_offsets(
    text: &str,
    is_gap: impl Fn(char) -> bool + Copy,
) -> impl Iterator<Item = (usize, &str)> {
    let mut next = 0;
    text.split_inclusive(is_gap).map(move |piece| {
        let offset = next;
        next += piece.len();
        (offset, piece.trim_end_matches(is_gap))
    })
}
