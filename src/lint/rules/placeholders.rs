//! Dollar signs that become arguments by accident, and placeholders that never do.

use super::File;
use crate::document::segments::SegmentKind;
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
    if takes_arguments
        || file
            .settings
            .shown_as(Rule::AccidentalPlaceholder, Severity::Note)
            .is_some()
    {
        accidental(
            file,
            if takes_arguments {
                Severity::Warning
            } else {
                Severity::Note
            },
            hits,
        );
    }
    let is_in = |piece| move |found: &Placeholder| file.segments.kind_at(found.span.start) == piece;
    if hits.wants(Rule::PlaceholderOnlyInCode)
        && !meant().any(|found| is_in(SegmentKind::Prose)(&found))
        && let Some(first) = meant().find(is_in(SegmentKind::Code))
    {
        let message = "placeholders stand only in code, so plain `skills expand` appends the arguments instead";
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
        let is_replaced = body
            .as_bytes()
            .get(dollar + 1)
            .is_some_and(u8::is_ascii_digit)
            && ends_word(&body[dollar + 2..])
            && !body[..dollar].ends_with('\\');
        let Some(accident) = (is_replaced && dollar >= reported_until)
            .then(|| accident(file, dollar))
            .flatten()
        else {
            continue;
        };
        if !hits.wants(Rule::AccidentalPlaceholder) {
            return;
        }
        let (token, (what, help)) = (&body[dollar..dollar + 2], accident.explain());
        let message = format!("Claude Code replaces the `{token}` in this {what} with an argument");
        hits.add(
            Rule::AccidentalPlaceholder,
            file.in_body(dollar..dollar + 2),
            message,
            help,
        )
        .severity = severity;
        reported_until = crate::text::line_end(body, dollar);
    }
}

/// What a `$N` is part of, when it is not meant as a placeholder.
#[derive(Clone, Copy)]
enum Accident {
    Price,
    Cell,
    Awk,
    Code,
}

impl Accident {
    /// Its name, and a way out. `\$1` is none: only Claude Code takes the backslash off again.
    fn explain(self) -> (&'static str, &'static str) {
        match self {
            Self::Price => ("price", "write the amount without `$`, as in `1.50 USD`"),
            Self::Cell => (
                "cell reference",
                "use a named range, or move the formula to a linked file",
            ),
            Self::Awk => (
                "awk program",
                "write the field as `$(2)`, which awk reads the same",
            ),
            Self::Code => (
                "code",
                "write `${1}` in shell; otherwise move the code to a linked file",
            ),
        }
    }
}

fn accident(file: &File, dollar: usize) -> Option<Accident> {
    const UNITS: [&str; 10] = [
        "/mo", "/year", "/yr", "/day", "/hour", "/hr", "/user", "/seat", " million", " billion",
    ];
    const ASSIGNMENTS: [&str; 4] = ["=", "=\"", " = ", "VALUES ("];
    let (before, after) = (line_before(file.body, dollar), &file.body[dollar + 2..]);
    let is_declared = file.kind == Kind::Command || file.document.header.mentions_arguments;
    let digit_after = |marks: &[char]| {
        after
            .strip_prefix(marks)
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    let column = before.trim_end_matches(|c: char| c.is_ascii_uppercase());
    if digit_after(&['.', ',']) || UNITS.iter().any(|unit| after.starts_with(unit)) {
        return Some(Accident::Price);
    } else if column.ends_with('$') && (1..=2).contains(&(before.len() - column.len())) {
        return Some(Accident::Cell);
    } else if is_awk_field(before) {
        return Some(Accident::Awk);
    }
    // Even a skill that declares no arguments may mean `$0`, `$1` and `$2` as Claude Code does.
    match file.segments.kind_at(dollar) {
        _ if is_declared => None,
        _ if digit_after(&['-', '–']) => Some(Accident::Price),
        SegmentKind::Prose => (file.body.as_bytes()[dollar + 1] > b'2').then_some(Accident::Price),
        SegmentKind::Code => ASSIGNMENTS
            .iter()
            .any(|sign| before.ends_with(sign))
            .then_some(Accident::Code),
        SegmentKind::Directive => None,
    }
}

/// The text before `at` on its line, within reach.
pub fn line_before(text: &str, at: usize) -> &str {
    let start = (at.saturating_sub(REACH)..=at)
        .find(|&start| text.is_char_boundary(start))
        .unwrap_or(at);
    text[start..at].rsplit('\n').next().unwrap_or_default()
}

/// Whether a `$N` after `before` is inside the quoted program of an `awk` command.
pub fn is_awk_field(before: &str) -> bool {
    let in_program = before
        .rsplit_once("awk ")
        .is_some_and(|(_, program)| program.matches('\'').count() % 2 == 1);
    in_program || before.ends_with("{print ") || before.ends_with("{ print ")
}
