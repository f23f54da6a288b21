//! Dollar signs that become arguments by accident, and placeholders that never do.

use super::file::File;
use crate::document::segments::SegmentKind;
use crate::expand::{Placeholder, Scanner, Slot, ends_word};
use crate::harness::Syntax;
use crate::lint::diagnostic::Diagnostics;
use crate::lint::rule::{Rule, Severity};
use crate::text::line_end;

/// How far around a `$N` to look for signs of what it is.
const REACH: usize = 160;
const UNITS: [&str; 10] = [
    "/mo", "/year", "/yr", "/day", "/hour", "/hr", "/user", "/seat", " million", " billion",
];
const ASSIGNMENTS: [&str; 4] = ["=", "=\"", " = ", "VALUES ("];

pub fn check(file: &File, found: &mut Diagnostics) {
    if file.is_toml() || !file.body.contains('$') {
        return;
    }
    let header = &file.document.header;
    let scanner = Scanner::new(header, file.kind, Syntax::Ours);
    let takes_arguments = header.mentions_arguments || deliberate(file, &scanner).next().is_some();
    let severity = if takes_arguments {
        Severity::Warning
    } else {
        Severity::Note
    };
    if file
        .settings
        .shown_as(Rule::AccidentalPlaceholder, severity)
        .is_some()
    {
        accidental_placeholders(file, severity, found);
    }
    if found.wants(Rule::PlaceholderOnlyInCode) {
        only_in_code(file, &scanner, found);
    }
}

/// The placeholders that the author meant as such.
fn deliberate<'a>(file: &'a File, scanner: &'a Scanner) -> impl Iterator<Item = Placeholder<'a>> {
    scanner
        .find(file.body)
        .filter(|placeholder| match placeholder.slot {
            Slot::Word(_) => accident(file, placeholder.span.start).is_none(),
            slot => slot != Slot::Escaped,
        })
}

fn only_in_code(file: &File, scanner: &Scanner, found: &mut Diagnostics) {
    let mut first_in_code = None;
    for placeholder in deliberate(file, scanner) {
        match file.segments.kind_at(placeholder.span.start) {
            SegmentKind::Prose => return,
            SegmentKind::Code if first_in_code.is_none() => first_in_code = Some(placeholder.span),
            SegmentKind::Code | SegmentKind::Directive => {}
        }
    }
    let Some(span) = first_in_code else { return };
    let message =
        "placeholders stand only in code, so plain `skills expand` appends the arguments instead";
    let help = "use one outside code too, or expand with `--in-code`";
    found.add(
        Rule::PlaceholderOnlyInCode,
        file.in_body(span),
        message,
        help,
    );
}

/// Reports the first on each line.
fn accidental_placeholders(file: &File, severity: Severity, found: &mut Diagnostics) {
    let body = file.body;
    let mut reported_until = 0;
    for dollar in memchr::memchr_iter(b'$', body.as_bytes()) {
        if dollar < reported_until || !is_replaced(body, dollar) {
            continue;
        }
        let Some(accident) = accident(file, dollar) else {
            continue;
        };
        if !found.wants(Rule::AccidentalPlaceholder) {
            return;
        }
        let span = dollar..dollar + 2;
        let message = format!(
            "Claude Code replaces the `{}` in this {} with an argument",
            &body[span.clone()],
            accident.noun()
        );
        found
            .add(
                Rule::AccidentalPlaceholder,
                file.in_body(span),
                message,
                accident.advice(),
            )
            .severity = severity;
        reported_until = line_end(body, dollar);
    }
}

/// Claude Code replaces any number, but nobody passes more than ten words.
fn is_replaced(body: &str, dollar: usize) -> bool {
    let has_digit = body
        .as_bytes()
        .get(dollar + 1)
        .is_some_and(u8::is_ascii_digit);
    has_digit && ends_word(&body[dollar + 2..]) && !body[..dollar].ends_with('\\')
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
    fn noun(self) -> &'static str {
        match self {
            Self::Price => "price",
            Self::Cell => "cell reference",
            Self::Awk => "awk program",
            Self::Code => "code",
        }
    }

    /// `\$1` is no way out: only Claude Code takes the backslash off again.
    fn advice(self) -> &'static str {
        match self {
            Self::Price => "write the amount without `$`, as in `1.50 USD`",
            Self::Cell => "use a named range, or move the formula to a linked file",
            Self::Awk => "write the field as `$(2)`, which awk reads the same",
            Self::Code => "write `${1}` in shell; otherwise move the code to a linked file",
        }
    }
}

fn accident(file: &File, dollar: usize) -> Option<Accident> {
    let before = line_before(file.body, dollar);
    let after = &file.body[dollar + 2..];
    if starts_with_mark_and_digit(after, ['.', ','])
        || UNITS.iter().any(|unit| after.starts_with(unit))
    {
        return Some(Accident::Price);
    }
    if follows_column(before) {
        return Some(Accident::Cell);
    }
    if is_awk_field(before) {
        return Some(Accident::Awk);
    }
    if !file.is_skill() || file.document.header.mentions_arguments {
        return None;
    }
    if starts_with_mark_and_digit(after, ['-', '–']) {
        return Some(Accident::Price);
    }
    // Even a skill that declares no arguments may mean `$0`, `$1` and `$2` as Claude Code does.
    let digit = file.body.as_bytes()[dollar + 1];
    match file.segments.kind_at(dollar) {
        SegmentKind::Prose if digit > b'2' => Some(Accident::Price),
        SegmentKind::Code if ASSIGNMENTS.iter().any(|sign| before.ends_with(sign)) => {
            Some(Accident::Code)
        }
        _ => None,
    }
}

fn starts_with_mark_and_digit(text: &str, marks: [char; 2]) -> bool {
    text.strip_prefix(marks)
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// Whether `before` ends as the `$B` of `$B$6` does.
fn follows_column(before: &str) -> bool {
    let without_letters = before.trim_end_matches(|c: char| c.is_ascii_uppercase());
    without_letters.ends_with('$') && (1..=2).contains(&(before.len() - without_letters.len()))
}

/// The text before `at` on its line, within reach.
pub fn line_before(text: &str, at: usize) -> &str {
    let start = text.ceil_char_boundary(at.saturating_sub(REACH));
    text[start..at].rsplit('\n').next().unwrap_or_default()
}

/// Whether a `$N` after `before` is inside the quoted program of an `awk` command.
pub fn is_awk_field(before: &str) -> bool {
    let in_program = before
        .rsplit_once("awk ")
        .is_some_and(|(_, program)| program.matches('\'').count() % 2 == 1);
    in_program || before.ends_with("{print ") || before.ends_with("{ print ")
}
