//! Whether a body counts its words from `$0`, as today's Claude Code does, or from `$1`.

use super::scanner::{Placeholder, Scanner, Slot};
use crate::document::segments::SegmentKind;
use crate::document::{Document, Kind};
use crate::harness::Syntax;

/// How a body numbers the typed words.
#[derive(Default)]
pub struct Numbering {
    pub is_from_zero: bool,
    /// It has a `$0` that may be a price, since the frontmatter does not speak of arguments.
    is_in_doubt: bool,
}

impl Numbering {
    pub fn of(document: &Document, kind: Kind) -> Self {
        let body = document.body();
        if !body.contains("$0") && !body.contains("$ARGUMENTS[") {
            return Self::default();
        }
        let scanner = Scanner::new(&document.header, kind, Syntax::Ours).counting_from_zero(true);
        let segments = document.segments();
        let is_prose =
            |found: &Placeholder| segments.kind_at(found.span.start) == SegmentKind::Prose;
        let numbered = scanner
            .find(body)
            .filter(|found| matches!(found.slot, Slot::Word(_)));
        if scanner
            .find(body)
            .any(|found| found.slot != Slot::Escaped && body[found.span].starts_with("$ARGUMENTS["))
        {
            return Self {
                is_from_zero: true,
                is_in_doubt: false,
            };
        }
        let Some(place) = numbered
            .filter(is_prose)
            .position(|found| found.slot == Slot::Word(0))
        else {
            return Self::default();
        };
        let is_declared = document.header.mentions_arguments;
        Self {
            is_from_zero: place == 0 || is_declared,
            is_in_doubt: !is_declared,
        }
    }

    pub fn note(&self) -> Option<String> {
        let reading = if self.is_from_zero {
            "the first word, and `$1` the second"
        } else {
            "text, since a `$1` to `$9` comes before it"
        };
        self.is_in_doubt.then(|| format!("`$0` was read as {reading}; write `\\$0` for a price, or add `argument-hint` for a word"))
    }
}
