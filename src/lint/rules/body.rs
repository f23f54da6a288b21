//! The body as a whole, and what plain `expand` would make of it.

use super::file::FileContext;
use crate::config::Severity;
use crate::document::SegmentKind;
use crate::expand::placeholder::Scanner;
use crate::expand::{Refusal, ShellPolicy};
use crate::harness::Syntax;
use crate::lint::{Diagnostics, Rule};
use crate::prompt::tokens;
use crate::util::{Span, line_start};

const MAX_LINES: usize = 500;
const MAX_TOKENS: usize = 10_000;

pub fn check(file: &FileContext, found: &mut Diagnostics) {
    empty_body(file, found);
    unclosed_fence(file, found);
    conflict_markers(file, found);
    if found.wants(Rule::LongBody) {
        long_body(file, found);
    }
    if found.wants(Rule::RefusedByDefault) {
        refused_by_default(file, found);
    }
    // TOML has no `allowed-tools`.
    if found.wants(Rule::ShellNotAllowed) && !file.is_toml() {
        shell_not_allowed(file, found);
    }
}

fn empty_body(file: &FileContext, found: &mut Diagnostics) {
    let has_frontmatter = file.document.frontmatter.is_some();
    if !file.body.is_empty() || (file.is_skill() && !has_frontmatter) {
        return;
    }
    let message = if has_frontmatter {
        "nothing follows the frontmatter"
    } else if file.is_toml() {
        "the `prompt` is empty"
    } else {
        "the file is empty"
    };
    let help = "write the instructions, or remove the file";
    found.add(Rule::EmptyBody, file.opening(), message, help);
}

fn unclosed_fence(file: &FileContext, found: &mut Diagnostics) {
    let Some(run) = &file.segments.unclosed_fence else {
        return;
    };
    let (span, message, help) = match nested_fence(file) {
        Some(inner) => (
            inner,
            "this fence is inside another of the same length, so the last block is never closed",
            "make the outer fence longer",
        ),
        None => (
            run.clone(),
            "this fence opens a block that runs to the end of the file",
            "close it",
        ),
    };
    let scanner = Scanner::new(&file.document.header, file.kind, Syntax::Ours);
    let hides_placeholder = scanner.find(&file.body[run.end..]).next().is_some();
    let hides_shell_command = file.segments.examples.iter().any(|it| it.start > run.start);
    let diagnostic = found.add(Rule::UnclosedFence, file.in_body(span), message, help);
    if !hides_placeholder && !hides_shell_command {
        diagnostic.severity = Severity::Note;
    }
}

/// The first line in a block that was meant to open another: it has the same fence, and a language.
fn nested_fence(file: &FileContext) -> Option<Span> {
    file.segments
        .all
        .iter()
        .filter(|it| it.kind == SegmentKind::Code)
        .find_map(|block| {
            let text = &file.body[block.span.clone()];
            let fence = &text[..text.len() - text.trim_start_matches(['`', '~']).len()];
            let opens_block = |&(at, _): &(usize, &str)| {
                text[line_start(text, at)..at].trim().is_empty()
                    && text[at + fence.len()..].starts_with(char::is_alphabetic)
            };
            let opening = text.match_indices(fence).skip(1).find(opens_block);
            let (at, _) = opening.filter(|_| fence.len() >= 3)?;
            Some(block.span.start + at..block.span.start + at + fence.len())
        })
}

fn conflict_markers(file: &FileContext, found: &mut Diagnostics) {
    let body = file.body;
    for at in memchr::memmem::find_iter(body.as_bytes(), "<<<<<<< ").take(100) {
        let is_whole = || {
            body[at..]
                .split_once("\n=======\n")
                .is_some_and(|(_, rest)| rest.contains(">>>>>>> "))
        };
        if line_start(body, at) == at
            && file.segments.kind_at(at) == SegmentKind::Prose
            && is_whole()
        {
            let span = file.line_at(file.body_start + at);
            let message = "a merge conflict was left here, so the model gets both sides";
            let help = "keep one side, and remove the three marker lines";
            found.add(Rule::ConflictMarker, span, message, help);
        }
    }
}

fn long_body(file: &FileContext, found: &mut Diagnostics) {
    let mut newlines = memchr::memchr_iter(b'\n', file.body.as_bytes());
    let Some(last_that_fits) = newlines.nth(MAX_LINES - 1) else {
        if let size = tokens(file.body.len())
            && size > MAX_TOKENS
        {
            let message =
                format!("the body has about {size} tokens, and all of them are read each time");
            let help = "move the detail into files that it links to";
            found.add(Rule::LongBody, file.line_at(file.body_start), message, help);
        }
        return;
    };
    let lines = MAX_LINES + 1 + newlines.count();
    let message = format!("the body has {lines} lines, and all of them are read each time");
    let help =
        format!("keep it within {MAX_LINES}, and move the detail into files that it links to");
    let span = file.line_at(file.body_start + last_that_fits + 1);
    found.add(Rule::LongBody, span, message, help);
}

fn refused_by_default(file: &FileContext, found: &mut Diagnostics) {
    let Some(refusal) = Refusal::of(
        &file.document.header,
        file.kind,
        !file.shell_commands.is_empty(),
    ) else {
        return;
    };
    let field = refusal
        .keys
        .first()
        .and_then(|&key| file.document.field(key));
    let span = match (field, file.shell_commands.first()) {
        (Some(field), _) => field.key_span.clone(),
        (None, Some(shell_command)) => shell_command.span.clone(),
        (None, None) => file.opening(),
    };
    let message = format!("`skills expand` does not print this by default: it {refusal}");
    let help = "nothing is wrong with the file; callers pass that option";
    found.add(Rule::RefusedByDefault, span, message, help);
}

fn shell_not_allowed(file: &FileContext, found: &mut Diagnostics) {
    let variables = &file.input.variables;
    if file.shell_commands.is_empty() || variables.check_size(file.body, file.path()).is_err() {
        return;
    }
    let policy = ShellPolicy::new(&file.document.header, &[], variables);
    for shell_command in file
        .shell_commands
        .iter()
        .filter(|shell_command| !shell_command.is_example)
    {
        if !found.wants(Rule::ShellNotAllowed) {
            return;
        }
        let Some(gap) = policy.gap(&shell_command.script) else {
            continue;
        };
        let help = gap.fix();
        let message = format!("`--shell run` would not run this: {}", gap.cause());
        let span = shell_command.span.clone();
        found.add(Rule::ShellNotAllowed, span, message, help);
    }
}
