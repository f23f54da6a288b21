//! Settles, once for a body, how its placeholders are written.

use super::scanner::{Extensions, Placeholder, Scanner, Slot};
use crate::catalog::FoundFile;
use crate::document::{Document, Header, Kind, SegmentKind};
use crate::harness::{Dialect, Syntax};

/// A harness's rules for placeholders, as they apply to one body.
pub struct BodyDialect<'a> {
    pub rules: Dialect,
    pub scanner: Scanner<'a>,
    /// How a `$0` was read, if it may also be a price.
    pub note: Option<String>,
}

impl<'a> BodyDialect<'a> {
    /// `header` has the values that the harness takes from `document`.
    pub fn of(file: &FoundFile, document: &Document, header: &'a Header, rules: Dialect) -> Self {
        let mut extensions = Extensions::default();
        let mut note = None;
        if rules.syntax == Syntax::Ours && rules.adapts_to_body {
            (extensions.counts_from_zero, note) = counts_from_zero(document, file.kind());
            extensions.has_shell_forms = file.dir.has_shell_forms();
        }
        let scanner = Scanner::extended(header, file.kind(), rules.syntax, extensions);
        Self {
            rules,
            scanner,
            note,
        }
    }
}

/// Whether `$0` is the body's first word, as in Claude Code. The note explains a doubtful answer.
fn counts_from_zero(document: &Document, kind: Kind) -> (bool, Option<String>) {
    let body = document.body();
    if !body.contains("$0") && !body.contains("$ARGUMENTS[") {
        return (false, None);
    }
    let from_zero = Extensions {
        counts_from_zero: true,
        has_shell_forms: false,
    };
    let scanner = Scanner::extended(&document.header, kind, Syntax::Ours, from_zero);
    let is_indexed = |found: Placeholder| {
        found.slot != Slot::Escaped && body[found.span].starts_with("$ARGUMENTS[")
    };
    if scanner.find(body).any(is_indexed) {
        return (true, None);
    }
    let segments = document.segments();
    let first_zero = scanner
        .find(body)
        .filter(|found| matches!(found.slot, Slot::Word(_)))
        .filter(|found| segments.kind_at(found.span.start) == SegmentKind::Prose)
        .position(|found| found.slot == Slot::Word(0));
    let note = |reading: &str| {
        Some(format!(
            "`$0` was read as {reading}; write `\\$0` for a price, or add `argument-hint` for a word"
        ))
    };
    match first_zero {
        None => (false, None),
        Some(_) if document.header.mentions_arguments => (true, None),
        Some(0) => (true, note("the first word, and `$1` the second")),
        Some(_) => (false, note("text, since a `$1` to `$9` comes before it")),
    }
}
