//! A body as text and placeholders, apart from any one way of writing them.

use crate::document::segments::{SegmentKind, script};
use crate::document::{Document, Header};
use crate::harness::{Kind, Syntax};
use crate::placeholder::{Scanner, Slot};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Part<'a> {
    Text(&'a str),
    /// All that was typed.
    Arguments,
    /// One word, counted from 0.
    Word {
        index: usize,
        written: &'a str,
    },
    Directive {
        script: String,
        written: &'a str,
    },
}

/// As `expand` reads a command, but `$ARGUMENTS` counts in code too, and the words may count from 0.
pub fn parts_of(document: &Document) -> Vec<Part<'_>> {
    let from_zero = parts_by(document, &scanner(&document.header).counting_from_zero());
    let counts_from_zero = from_zero.iter().any(|part| {
        matches!(part, Part::Word { written, .. } if *written == "$0" || is_indexed(written))
    });
    if counts_from_zero {
        return from_zero;
    }
    parts_by(document, &scanner(&document.header))
}

fn scanner(header: &Header) -> Scanner<'_> {
    Scanner::new(header, Kind::Command, Syntax::Ours)
}

fn is_indexed(placeholder: &str) -> bool {
    placeholder.starts_with("$ARGUMENTS[")
}

fn parts_by<'a>(document: &'a Document, scanner: &Scanner) -> Vec<Part<'a>> {
    let body = document.body();
    let mut parts = Vec::new();
    let mut copied = 0;
    for segment in document.segments().all {
        let start = segment.span.start;
        let text = &body[segment.span.clone()];
        if segment.kind == SegmentKind::Directive {
            parts.push(Part::Text(&body[copied..start]));
            parts.push(Part::Directive {
                script: script(body, &segment.span),
                written: text,
            });
            copied = segment.span.end;
            continue;
        }
        for found in scanner.find(text) {
            let written = &text[found.span.clone()];
            let is_arguments = written.trim_start_matches('\\') == "$ARGUMENTS";
            if segment.kind == SegmentKind::Code && !is_arguments && !is_indexed(written) {
                continue;
            }
            parts.push(Part::Text(&body[copied..start + found.span.start]));
            copied = start + found.span.end;
            match found.slot {
                Slot::Word(index) | Slot::Named(index) => parts.push(Part::Word { index, written }),
                Slot::Raw | Slot::Words { .. } => parts.push(Part::Arguments),
                Slot::Escaped => parts.push(Part::Text(&written[1..])),
            }
        }
    }
    parts.push(Part::Text(&body[copied..]));
    parts
}
