//! Relative Markdown links that lead nowhere. Targets are looked up, never read.
//!
//! A full CommonMark parse would cost more than all the other rules together, so this looks only
//! at the text around each `]`, and never further than a fixed distance.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::path::Path;

use percent_encoding::percent_decode_str;

use super::File;
use crate::document::Span;
use crate::document::segments::SegmentKind;
use crate::files::folder_of;
use crate::lint::Rule;
use crate::lint::finding::{Hits, quote};

/// How far a link's text or destination may reach.
const REACH: usize = 512;

pub fn check(file: &File, hits: &mut Hits) {
    let (body, folders) = (file.body, file.folders());
    let mut known: HashMap<&str, bool> = HashMap::new();
    let mut comments = Comments::default();
    for bracket in memchr::memchr_iter(b']', body.as_bytes()) {
        let span = match body.as_bytes().get(bracket + 1) {
            Some(b'(') if is_prose(file, bracket) => inline(body, bracket),
            Some(b':') if is_prose(file, bracket) => definition(body, bracket),
            _ => None,
        };
        let Some(span) = span.filter(|span| !is_elsewhere(&body[span.clone()])) else {
            continue;
        };
        if !hits.wants(Rule::BrokenLink) {
            return;
        }
        let written = &body[span.clone()];
        let is_broken = || {
            let path = written.split(['#', '?']).next().unwrap_or_default();
            let is_literal = !has_placeholder(&folders.without_variables(path));
            is_literal
                && !forms(&folders.fill(path), &folders.fill(written))
                    .any(|form| exists(file, Path::new(&form)))
        };
        if *known.entry(written).or_insert_with(is_broken) && !comments.hold(file, bracket) {
            let help = "correct the path, or add the file; it is looked for beside this one and under the project root";
            hits.add(
                Rule::BrokenLink,
                file.in_body(span),
                format!("the link to {} leads nowhere", quote(written)),
                help,
            );
        }
    }
}

fn is_prose(file: &File, at: usize) -> bool {
    file.segments.kind_at(at) == SegmentKind::Prose
}

/// Where the `[` that the `]` at `bracket` closes stands.
fn opener(body: &str, bracket: usize) -> Option<usize> {
    let (start, bytes) = (bracket.saturating_sub(REACH), body.as_bytes());
    let mut depth = 0;
    for at in memchr::memchr2_iter(b'[', b']', &bytes[start..=bracket])
        .rev()
        .map(|at| start + at)
        .take(16)
    {
        let is_escaped = bytes[..at].ends_with(b"\\");
        depth += if is_escaped {
            0
        } else if bytes[at] == b']' {
            1
        } else {
            -1
        };
        if depth == 0 {
            return (!is_escaped && !body[at..bracket].contains("\n\n")).then_some(at);
        }
    }
    None
}

/// The destination in `[text](destination "title")`.
fn inline(body: &str, bracket: usize) -> Option<Span> {
    let (span, rest) = destination(body, bracket + 2)?;
    let open = opener(body, bracket)?;
    // `handlers[name](event)` is code that was not marked as such.
    let is_call = body[..open].ends_with(|c: char| c.is_ascii_alphanumeric() || c == ']')
        && !(body[span.clone()].contains('/') || body[span.clone()].ends_with(".md"));
    (after_title(rest)?.starts_with(')') && !is_call).then_some(span)
}

/// The destination in a line `[label]: destination "title"`.
fn definition(body: &str, bracket: usize) -> Option<Span> {
    let open = opener(body, bracket)?;
    let starts_line = body[..open]
        .trim_end_matches(' ')
        .chars()
        .next_back()
        .is_none_or(|c| c == '\n');
    let (span, rest) = (starts_line && !body[open..].starts_with("[^"))
        .then(|| destination(body, bracket + 2))??;
    // `[Name]: Alice` is a form to fill in, not a link.
    let looks_like_file = body[span.clone()]
        .trim_end_matches('.')
        .contains(['/', '.']);
    (looks_like_file && after_title(rest)?.chars().next().is_none_or(|c| c == '\n')).then_some(span)
}

fn destination(body: &str, start: usize) -> Option<(Span, &str)> {
    let start = body.len() - body[start..].trim_start_matches(' ').len();
    let bytes = body.as_bytes()[start..].iter().take(REACH);
    if body[start..].starts_with('<') {
        let length = bytes.skip(1).position(|byte| b"<>\n".contains(byte))?;
        let span = start + 1..start + 1 + length;
        // `<url>` and `<link to the issue>` are blanks to fill in.
        return Some((span.clone(), body[span.end..].strip_prefix('>')?))
            .filter(|_| body[span].contains(['/', '.']));
    }
    let mut depth = 0;
    let mut ends = bytes.map(|byte| {
        depth += i32::from(*byte == b'(') - i32::from(*byte == b')');
        byte.is_ascii_whitespace() || !(0..=3).contains(&depth)
    });
    let length = ends
        .position(|ends| ends)
        .or_else(|| (body.len() - start < REACH).then_some(body.len() - start))?;
    Some((start..start + length, &body[start + length..]))
}

fn after_title(rest: &str) -> Option<&str> {
    let rest = rest.trim_start_matches(' ');
    let Some(quote) = rest.bytes().next().filter(|byte| b"\"'".contains(byte)) else {
        return Some(rest);
    };
    let length = rest
        .bytes()
        .skip(1)
        .take(REACH)
        .position(|byte| byte == quote)?;
    Some(rest[length + 2..].trim_start_matches(' '))
}

/// A URL, an anchor, or a path that is not relative.
fn is_elsewhere(destination: &str) -> bool {
    let first_part = destination
        .split(['/', '#', '?'])
        .next()
        .unwrap_or_default();
    first_part.is_empty()
        || first_part.contains([':', '@'])
        || destination.starts_with(['~', '\\'])
        || destination.starts_with("www.")
}

/// Whether the path stands for some other text, as in an output template.
fn has_placeholder(path: &str) -> bool {
    let is_bare_word = !path.contains(['/', '.']);
    let lower = path.to_ascii_lowercase();
    let is_stand_in =
        |word: &str| ["url", "uri", "link", "permalink", "href", "path", "src"].contains(&word);
    path.contains(['{', '}', '<', '>', '[', ']', '$', '*', '|', '…'])
        || ["...", "path/to/", "xxx", "yyyy", "nnn"]
            .iter()
            .any(|mark| lower.contains(mark))
        || (is_bare_word && (!path.is_ascii() || lower.split(['-', '_']).any(is_stand_in)))
}

/// The ways to read a destination as a file's path. `#`, `?` and `%` may be part of a name after all.
fn forms(path: &str, whole: &str) -> impl Iterator<Item = String> {
    let decoded = percent_decode_str(path)
        .decode_utf8_lossy()
        .replace('\\', "");
    let mut forms = vec![decoded, path.to_owned(), whole.to_owned()];
    forms.dedup();
    forms.into_iter()
}

fn exists(file: &File, target: &Path) -> bool {
    let spot = &file.subject.spot;
    let beside_real = (spot.real() != spot.path).then(|| folder_of(spot.real()));
    let mut bases = [
        Some(folder_of(&spot.path)),
        beside_real,
        Some(&*file.workspace.root),
    ]
    .into_iter()
    .flatten();
    // A folder that we may not look into might well hold it.
    bases.any(|base| {
        base.join(target).metadata().map_or_else(
            |error| error.kind() == ErrorKind::PermissionDenied,
            |_| true,
        )
    })
}

/// Tells whether a position is inside `<!-- -->`. Positions are asked for in order.
#[derive(Default)]
struct Comments {
    last: Span,
}

impl Comments {
    fn hold(&mut self, file: &File, at: usize) -> bool {
        while self.last.end <= at {
            let (from, rest) = (self.last.end, &file.body[self.last.end..]);
            let start = rest
                .match_indices("<!--")
                .map(|(start, _)| from + start)
                .find(|&start| is_prose(file, start));
            let comment =
                start.and_then(|start| Some(start..start + file.body[start..].find("-->")? + 1));
            self.last = comment.unwrap_or(usize::MAX..usize::MAX);
        }
        self.last.contains(&at)
    }
}
