//! A body as text and placeholders, apart from any one way of writing them.

use crate::document::Document;
use crate::document::segments::{SegmentKind, script};
use crate::expand::placeholder::{Scanner, Slot};

/// One piece of a command's body.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum BodyPart<'a> {
    Text(&'a str),
    /// All that was typed.
    Arguments,
    /// One word, counted from 0.
    Word {
        index: usize,
        written: &'a str,
    },
    /// A placeholder of pi's that no other harness has, such as `${1:-text}`.
    ShellForm(&'a str),
    ShellCommand {
        script: String,
        written: &'a str,
    },
}

fn is_indexed(placeholder: &str) -> bool {
    placeholder.starts_with("$ARGUMENTS[")
}

/// Takes a command's body apart as `expand` would, except that `$ARGUMENTS` counts in code too.
pub fn parts_of<'a>(document: &'a Document, scanner: &Scanner) -> Vec<BodyPart<'a>> {
    let body = document.body();
    let mut parts = Vec::new();
    let mut copied = 0;
    for segment in document.segments().all {
        let start = segment.span.start;
        let text = &body[segment.span.clone()];
        if segment.kind == SegmentKind::ShellCommand {
            parts.push(BodyPart::Text(&body[copied..start]));
            parts.push(BodyPart::ShellCommand {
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
            parts.push(BodyPart::Text(&body[copied..start + found.span.start]));
            copied = start + found.span.end;
            match found.slot {
                _ if written.starts_with("${") => parts.push(BodyPart::ShellForm(written)),
                Slot::Word(index) | Slot::Named(index) => {
                    parts.push(BodyPart::Word { index, written })
                }
                Slot::Raw | Slot::Words { .. } => parts.push(BodyPart::Arguments),
                Slot::Escaped => parts.push(BodyPart::Text(&written[1..])),
            }
        }
    }
    parts.push(BodyPart::Text(&body[copied..]));
    parts
}
