//! Dollar signs that become arguments by accident, and placeholders that never do.

use super::file::FileContext;
use crate::catalog::marked_source;
use crate::document::SegmentKind;
use crate::expand::placeholder::{Placeholder, Scanner, Slot};
use crate::harness::{Syntax, claude_code};
use crate::lint::{Diagnostics, Rule, Severity, quote};
use crate::util::line_end;

/// How far around a `$N` to look for signs of what it is.
const REACH: usize = 160;
/// How far to look for the function that a line is in, and for the number before a `$N`.
const FAR_REACH: usize = 2048;
const MAX_EXAMINED: usize = 20_000;
const UNITS: [&str; 10] = [
    "/mo", "/year", "/yr", "/day", "/hour", "/hr", "/user", "/seat", " million", " billion",
];

const ASSIGNMENTS: [&str; 4] = ["=", "=\"", " = ", "VALUES ("];

pub fn check(file: &FileContext, found: &mut Diagnostics) {
    if file.is_toml() || memchr::memchr(b'$', file.body.as_bytes()).is_none() {
        return;
    }
    let header = &file.document.header;
    let scanner = Scanner::new(header, file.kind, Syntax::Ours);
    // In code, `$1` is as likely a parameter of SQL or of a script.
    let is_sure = |found: &Placeholder| {
        !matches!(found.slot, Slot::Word(_))
            || file.segments.kind_at(found.span.start) != SegmentKind::Code
    };
    let takes_arguments =
        header.mentions_arguments || deliberate(file, &scanner).any(|it| is_sure(&it));
    if file.is_skill() && file.settings.harnesses.iter().any(|it| it.name == "codex") {
        unfilled_by_codex(file, &scanner, found);
    }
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
    if file.settings.targets_claude_code() {
        first_word_skipped(file, &scanner, found);
    }
    if found.wants(Rule::PlaceholderOnlyInCode) {
        only_in_code(file, &scanner, found);
    }
}

/// The placeholders that the author meant as such.
fn deliberate<'a>(
    file: &'a FileContext,
    scanner: &'a Scanner,
) -> impl Iterator<Item = Placeholder<'a>> {
    scanner
        .find(file.body)
        .take(MAX_EXAMINED)
        .filter(|placeholder| match placeholder.slot {
            Slot::Word(_) => accident(file, placeholder.span.start).is_none(),
            slot => slot != Slot::Escaped,
        })
}

fn first_word_skipped(file: &FileContext, scanner: &Scanner, found: &mut Diagnostics) {
    let first = deliberate(file, scanner).find(|placeholder| {
        placeholder.slot == Slot::Word(0)
            && file.segments.kind_at(placeholder.span.start) == SegmentKind::Prose
    });
    let is_for_others = file
        .input
        .file
        .dir
        .relative_dir()
        .is_some_and(|dir| !claude_code::CLAUDE_CODE.search_paths(file.kind).lists(dir));
    if let Some(first) = first
        && !is_for_others
        && !file.body.contains("$0")
        && !file.body.contains("$ARGUMENTS[")
        && marked_source(&file.document.text).is_none()
    {
        let help = "name the words, as in `arguments: [first, second]`, and write `$first`";
        let span = file.in_body(first.span);
        let message =
            "Claude Code counts from `$0`, so there this is the second word, and the first is lost";
        found.add(Rule::FirstWordSkipped, span, message, help);
    }
}

fn unfilled_by_codex(file: &FileContext, scanner: &Scanner, found: &mut Diagnostics) {
    let first = deliberate(file, scanner)
        .find(|it| file.segments.kind_at(it.span.start) == SegmentKind::Prose);
    if let Some(first) = first.filter(|_| marked_source(&file.document.text).is_none()) {
        let quoted = quote(&file.body[first.span.clone()]);
        let message = format!("codex does not fill in {quoted}, so its model reads that as it is");
        let help = "say in words that the input is in the person's message";
        let span = file.in_body(first.span);
        found.add(Rule::HarnessIgnores, span, message, help);
    }
}

fn only_in_code(file: &FileContext, scanner: &Scanner, found: &mut Diagnostics) {
    let mut first_in_code = None;
    for placeholder in deliberate(file, scanner) {
        match file.segments.kind_at(placeholder.span.start) {
            SegmentKind::Prose => return,
            SegmentKind::Code if first_in_code.is_none() => first_in_code = Some(placeholder.span),
            SegmentKind::Code | SegmentKind::ShellCommand => {}
        }
    }
    let Some(span) = first_in_code else { return };
    let message =
        "placeholders appear only in code, so plain `skills expand` appends the arguments instead";
    let help = "use one outside code too, or expand with `--in-code`";
    let span = file.in_body(span);
    found.add(Rule::PlaceholderOnlyInCode, span, message, help);
}

/// Reports the first accidental placeholder on each line.
fn accidental_placeholders(file: &FileContext, severity: Severity, found: &mut Diagnostics) {
    let body = file.body;
    let claude_code = Scanner::new(&file.document.header, file.kind, Syntax::ClaudeCode);
    let mut reported_until = 0;
    for Placeholder { span, slot, .. } in claude_code.find(body).take(MAX_EXAMINED) {
        let is_numbered = matches!(slot, Slot::Word(_)) && span.len() == "$1".len();
        if span.start < reported_until || !is_numbered {
            continue;
        }
        let Some(accident) = accident(file, span.start) else {
            continue;
        };
        if !found.wants(Rule::AccidentalPlaceholder) {
            return;
        }
        reported_until = line_end(body, span.start);
        let written = &body[span.clone()];
        let quoted = quote(written);
        let noun = accident.noun();
        let message = format!("Claude Code replaces the {quoted} in this {noun} with an argument");
        let help = accident.advice(&written[1..]);
        found
            .add(
                Rule::AccidentalPlaceholder,
                file.in_body(span),
                message,
                help,
            )
            .severity = severity;
    }
}

/// What a `$N` is part of, when it is not meant as a placeholder.
#[derive(Clone, Copy)]
enum Accident {
    Price,
    Awk,
    Code,
}

impl Accident {
    fn noun(self) -> &'static str {
        match self {
            Self::Price => "price",
            Self::Awk => "awk program",
            Self::Code => "code",
        }
    }

    /// `\$1` is no way out: not every harness takes the backslash off again.
    fn advice(self, digit: &str) -> String {
        match self {
            Self::Price => format!("write `${digit}` as `{digit} USD`"),
            Self::Awk => format!("write `${digit}` as `$({digit})`, which awk reads the same"),
            Self::Code => format!(
                "in shell, write `${digit}` as `${{{digit}}}`; otherwise move the code to a linked file"
            ),
        }
    }
}

fn accident(file: &FileContext, dollar: usize) -> Option<Accident> {
    let before = line_before(file.body, dollar);
    let after = &file.body[dollar + 2..];
    if UNITS.iter().any(|unit| after.starts_with(unit))
        || starts_with_mark_and_digit(after, ['-', '–'])
    {
        return Some(Accident::Price);
    }
    if is_awk_field(before) {
        return Some(Accident::Awk);
    }
    match file.segments.kind_at(dollar) {
        SegmentKind::Prose if is_out_of_sequence(file, dollar) => Some(Accident::Price),
        SegmentKind::Code if is_in_function(file.body, dollar) => Some(Accident::Code),
        SegmentKind::Code if ASSIGNMENTS.iter().any(|sign| before.ends_with(sign)) => {
            Some(Accident::Code)
        }
        _ => None,
    }
}

/// Whether the `$N` at `dollar` has no lower number near it. An author who means the fifth word
/// uses the fourth too.
fn is_out_of_sequence(file: &FileContext, dollar: usize) -> bool {
    let digit = usize::from(file.body.as_bytes()[dollar + 1] - b'0');
    let header = &file.document.header;
    let hint = header.argument_hint.as_deref().unwrap_or_default();
    let hinted = hint.split_whitespace().count();
    if digit <= 2 || digit <= hinted.max(header.arguments.len()) {
        return false;
    }
    let takes_numbers = !file.is_skill() || header.mentions_arguments;
    let start = file
        .body
        .ceil_char_boundary(dollar.saturating_sub(FAR_REACH));
    let end = file.body.floor_char_boundary(dollar + FAR_REACH);
    !(takes_numbers && file.body[start..end].contains(&format!("${}", digit - 1)))
}

/// Whether the `$N` at `dollar` is a parameter of a shell function, or of a whole script.
fn is_in_function(body: &str, dollar: usize) -> bool {
    if line_before(body, dollar).trim_start().starts_with("local ") {
        return true;
    }
    let start = body.ceil_char_boundary(dollar.saturating_sub(FAR_REACH));
    let mut may_be_open = true;
    for line in body[start..dollar].rsplit('\n').map(str::trim) {
        // The fence or the span starts here.
        if line.contains('`') {
            return false;
        }
        if line.starts_with("#!/") || (may_be_open && line.contains("() {")) {
            return true;
        }
        may_be_open &= line != "}";
    }
    false
}

fn starts_with_mark_and_digit(text: &str, marks: [char; 2]) -> bool {
    text.strip_prefix(marks)
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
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
