//! The destinations of a body's Markdown links.
//!
//! A full CommonMark parse would cost more than all the lint rules together, so this looks only at
//! the text around each `]`, and never further than a fixed distance.

use percent_encoding::percent_decode_str;

use super::segments::{SegmentKind, Segments};
use crate::util::Span;

/// How far a link's text or destination may reach.
const REACH: usize = 512;
const MAX_BRACKETS: usize = 16;
const MAX_PARENTHESES: usize = 3;

/// Where the relative destinations stand, outside code and comments, in order.
pub fn relative_links<'a>(
    body: &'a str,
    segments: &'a Segments,
) -> impl Iterator<Item = Span> + 'a {
    let mut comments = Comments {
        body,
        segments,
        current: 0..0,
    };
    memchr::memchr_iter(b']', body.as_bytes()).filter_map(move |bracket| {
        let parse = match body.as_bytes().get(bracket + 1)? {
            b'(' => inline,
            b':' => definition,
            _ => return None,
        };
        if segments.kind_at(bracket) != SegmentKind::Prose {
            return None;
        }
        let span = parse(body, bracket)?;
        (is_relative(&body[span.clone()]) && !comments.contain(bracket)).then_some(span)
    })
}

/// `destination` without its anchor or query.
pub fn path_part(destination: &str) -> &str {
    destination.split(['#', '?']).next().unwrap_or_default()
}

/// The ways to read a destination as a file's path. `#`, `?` and `%` may be part of a name after all.
pub fn readings(destination: &str) -> Vec<String> {
    let path = path_part(destination);
    let decoded = percent_decode_str(path)
        .decode_utf8_lossy()
        .replace('\\', "");
    let mut readings = vec![decoded, path.to_owned(), destination.to_owned()];
    readings.dedup();
    readings
}

/// The destination in `[text](destination "title")`.
fn inline(body: &str, bracket: usize) -> Option<Span> {
    let (span, rest) = destination(body, bracket + 2)?;
    let open = opening_bracket(body, bracket)?;
    let written = &body[span.clone()];
    // `handlers[name](event)` is code that was not marked as such.
    let follows_word = body[..open].ends_with(|c: char| c.is_ascii_alphanumeric() || c == ']');
    if follows_word && !written.contains('/') && !written.ends_with(".md") {
        return None;
    }
    // `[type](scope): text` is the shape of a commit message.
    let is_word = written
        .bytes()
        .all(|byte| byte.is_ascii_lowercase() || b"-_".contains(&byte));
    if is_word && (rest.starts_with("):") || rest.starts_with(")!:")) {
        return None;
    }
    after_title(rest)?.starts_with(')').then_some(span)
}

/// The destination in a line `[label]: destination "title"`.
fn definition(body: &str, bracket: usize) -> Option<Span> {
    let open = opening_bracket(body, bracket)?;
    let before = body[..open].trim_end_matches(' ');
    let starts_line = before.is_empty() || before.ends_with('\n');
    if !starts_line || body[open..].starts_with("[^") {
        return None;
    }
    let (span, rest) = destination(body, bracket + 2)?;
    // `[Name]: Alice` is a form to fill in, not a link.
    let looks_like_file = body[span.clone()]
        .trim_end_matches('.')
        .contains(['/', '.']);
    let rest = after_title(rest)?;
    (looks_like_file && (rest.is_empty() || rest.starts_with('\n'))).then_some(span)
}

/// Where the `[` that the `]` at `bracket` closes stands.
fn opening_bracket(body: &str, bracket: usize) -> Option<usize> {
    let bytes = body.as_bytes();
    let start = bracket.saturating_sub(REACH);
    let mut depth = 0;
    for offset in memchr::memchr2_iter(b'[', b']', &bytes[start..=bracket])
        .rev()
        .take(MAX_BRACKETS)
    {
        let at = start + offset;
        let is_escaped = bytes[..at].ends_with(b"\\");
        match (is_escaped, bytes[at]) {
            (true, _) if at == bracket => return None,
            (true, _) => {}
            (false, b']') => depth += 1,
            (false, _) => depth -= 1,
        }
        if depth == 0 {
            let spans_paragraphs = body[at..bracket].contains("\n\n");
            return (!spans_paragraphs).then_some(at);
        }
    }
    None
}

/// The destination at `start`, and the text after it.
fn destination(body: &str, start: usize) -> Option<(Span, &str)> {
    let rest = body[start..].trim_start_matches(' ');
    let start = body.len() - rest.len();
    let Some(inner) = rest.strip_prefix('<') else {
        let length = bare_length(rest)?;
        return Some((start..start + length, &rest[length..]));
    };
    let length = inner
        .bytes()
        .take(REACH)
        .position(|byte| b"<>\n".contains(&byte))?;
    // `<url>` and `<link to the issue>` are gaps to fill in.
    if !inner[..length].contains(['/', '.']) {
        return None;
    }
    Some((
        start + 1..start + 1 + length,
        inner[length..].strip_prefix('>')?,
    ))
}

/// How long the destination is that `text` starts with, with no `<` before it.
fn bare_length(text: &str) -> Option<usize> {
    let mut depth = 0;
    for (at, byte) in text.bytes().take(REACH).enumerate() {
        match byte {
            b'(' if depth < MAX_PARENTHESES => depth += 1,
            b')' if depth > 0 => depth -= 1,
            b'(' | b')' => return Some(at),
            _ if byte.is_ascii_whitespace() => return Some(at),
            _ => {}
        }
    }
    (text.len() < REACH).then_some(text.len())
}

fn after_title(rest: &str) -> Option<&str> {
    let rest = rest.trim_start_matches(' ');
    let Some(quote @ (b'"' | b'\'')) = rest.bytes().next() else {
        return Some(rest);
    };
    let mut near = rest.bytes().skip(1).take(REACH);
    let length = near.position(|byte| byte == quote)?;
    Some(rest[length + 2..].trim_start_matches(' '))
}

/// Whether `destination` is a relative path, and not a URL, an anchor or an absolute path.
fn is_relative(destination: &str) -> bool {
    let first = destination.split(['/', '#', '?']).next();
    let first_part = first.unwrap_or_default();
    let is_address = first_part.contains([':', '@']) || destination.starts_with("www.");
    !first_part.is_empty() && !is_address && !destination.starts_with(['~', '\\'])
}

/// Tells whether a position is inside `<!-- -->`. Positions are asked for in order.
struct Comments<'a> {
    body: &'a str,
    segments: &'a Segments,
    current: Span,
}

impl Comments<'_> {
    fn contain(&mut self, at: usize) -> bool {
        while self.current.end <= at {
            self.current = self.next_comment().unwrap_or(usize::MAX..usize::MAX);
        }
        self.current.contains(&at)
    }

    fn next_comment(&self) -> Option<Span> {
        let from = self.current.end;
        let mut starts = memchr::memmem::find_iter(&self.body.as_bytes()[from..], "<!--")
            .map(|offset| from + offset);
        let start = starts.find(|&start| self.segments.kind_at(start) == SegmentKind::Prose)?;
        Some(start..start + self.body[start..].find("-->")? + 1)
    }
}
