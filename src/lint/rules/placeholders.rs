//! Dollar signs that become arguments by accident, and placeholders that never do.

use super::File;
use crate::document::segments::Piece;
use crate::expand::placeholder::{Placeholder, Scanner, Slot, ends_word};
use crate::harness::{Kind, Syntax};
use crate::lint::finding::Hits;
use crate::lint::{Rule, Severity};

/// How far around a `$N` to look for signs of what it is.
const REACH: usize = 160;

pub fn check(file: &File, hits: &mut Hits) {
    let (body, header) = (file.body, &file.document.header);
    if memchr::memchr(b'$', body.as_bytes()).is_none() {
        return;
    }
    let scanner = Scanner::new(header, file.kind, Syntax::Ours);
    let is_meant = |found: &Placeholder| match found.slot {
        Slot::Word(_) => accident(file, found.span.start).is_none(),
        slot => slot != Slot::Escaped,
    };
    let meant = || scanner.find(body).filter(is_meant);
    let takes_arguments = header.mentions_arguments || meant().next().is_some();
    if takes_arguments || file.settings.shown_as(Rule::AccidentalPlaceholder, Severity::Note).is_some() {
        accidental(file, if takes_arguments { Severity::Warning } else { Severity::Note }, hits);
    }
    let is_in = |piece| move |found: &Placeholder| file.segments.piece_at(found.span.start) == piece;
    if hits.wants(Rule::PlaceholderOnlyInCode)
        && !meant().any(|found| is_in(Piece::Prose)(&found))
        && let Some(first) = meant().find(is_in(Piece::Code))
    {
        let message =
            "placeholders stand only in code, so plain `skills expand` appends the arguments instead";
        hits.add(
            Rule::PlaceholderOnlyInCode,
            file.in_body(first.span),
            message,
            "use one outside code too, or expand with `--in-code`",
        );
    }
}

fn accidental(file: &File, severity: Severity, hits: &mut Hits) {
    let body = file.body;
    let mut reported_until = 0;
    for dollar in memchr::memchr_iter(b'$', body.as_bytes()) {
        // Claude Code replaces any number, but nobody passes more than ten words.
        let is_replaced = body.as_bytes().get(dollar + 1).is_some_and(u8::is_ascii_digit)
            && ends_word(&body[dollar + 2..])
            && !body[..dollar].ends_with('\\');
        let Some(what) = (is_replaced && dollar >= reported_until).then(|| accident(file, dollar)).flatten()
        else {
            continue;
        };
        if !hits.wants(Rule::AccidentalPlaceholder) {
            return;
        }
        let token = &body[dollar..dollar + 2];
        let message = format!("Claude Code replaces the `{token}` in this {what} with an argument");
        let help = format!("write `\\{token}`, or reword it");
        hits.add(Rule::AccidentalPlaceholder, file.in_body(dollar..dollar + 2), message, help).severity =
            severity;
        reported_until = crate::text::line_end(body, dollar);
    }
}

/// What the `$N` at `dollar` is part of, if it is plainly not meant as a placeholder.
fn accident(file: &File, dollar: usize) -> Option<&'static str> {
    let (before, after) = (line_before(file.body, dollar), &file.body[dollar + 2..]);
    let is_declared = file.kind == Kind::Command || file.document.header.mentions_arguments;
    let in_prose = file.segments.piece_at(dollar) == Piece::Prose;
    let has_decimals = after.starts_with(['.', ',']) && after[1..].starts_with(|c: char| c.is_ascii_digit());
    let has_unit =
        ["/mo", "/year", "/yr", "/day", "/hour", "/hr", "/user", "/seat", " per ", " million", " billion"];
    let column = before.trim_end_matches(|c: char| c.is_ascii_uppercase());
    if has_decimals || has_unit.iter().any(|unit| after.starts_with(unit)) {
        Some("price")
    } else if column.ends_with('$') && (1..=2).contains(&(before.len() - column.len())) {
        Some("cell reference")
    } else if is_awk_field(before) {
        Some("awk program")
    } else if is_declared {
        None
    } else if in_prose {
        // In a skill that declares no arguments, `$0`, `$1` and `$2` may still be meant as Claude Code's.
        (file.body.as_bytes()[dollar + 1] > b'2' || after.starts_with(['-', '–', '+'])).then_some("price")
    } else {
        (file.segments.piece_at(dollar) == Piece::Code && !is_lone_span(before, after)).then_some("code")
    }
}

/// The text before `at` on its line, within reach.
pub fn line_before(text: &str, at: usize) -> &str {
    let start = (at.saturating_sub(REACH)..=at).find(|&start| text.is_char_boundary(start)).unwrap_or(at);
    text[start..at].rsplit('\n').next().unwrap_or_default()
}

/// Whether a `$N` after `before` is inside the quoted program of an `awk` command.
pub fn is_awk_field(before: &str) -> bool {
    let in_program =
        before.rsplit_once("awk ").is_some_and(|(_, program)| program.matches('\'').count() % 2 == 1);
    in_program || before.ends_with("{print ") || before.ends_with("{ print ")
}

fn is_lone_span(before: &str, after: &str) -> bool {
    before.ends_with('`') && after.starts_with('`')
}
