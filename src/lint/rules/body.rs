//! The body as a whole, and what plain `expand` would make of it.

use super::file::FileContext;
use crate::expand::{Cover, Refusal};
use crate::lint::diagnostic::Diagnostics;
use crate::lint::rule::Rule;

const MAX_LINES: usize = 500;

pub fn check(file: &FileContext, found: &mut Diagnostics) {
    empty_body(file, found);
    unclosed_fence(file, found);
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
    found.add(
        Rule::EmptyBody,
        file.opening(),
        message,
        "write the instructions, or remove the file",
    );
}

fn unclosed_fence(file: &FileContext, found: &mut Diagnostics) {
    let Some(run) = &file.segments.unclosed_fence else {
        return;
    };
    let message = "this fence opens a block that runs to the end of the file";
    let help =
        "close it; if it is meant to close a block that holds another, make the outer fence longer";
    found.add(
        Rule::UnclosedFence,
        file.in_body(run.clone()),
        message,
        help,
    );
}

fn long_body(file: &FileContext, found: &mut Diagnostics) {
    let mut newlines = memchr::memchr_iter(b'\n', file.body.as_bytes());
    let Some(last_that_fits) = newlines.nth(MAX_LINES - 1) else {
        return;
    };
    let lines = MAX_LINES + 1 + newlines.count();
    let message = format!("the body has {lines} lines, and all of them are read each time");
    let help =
        format!("keep it within {MAX_LINES}, and move the detail into files that it links to");
    found.add(
        Rule::LongBody,
        file.line_at(file.body_start + last_that_fits + 1),
        message,
        help,
    );
}

fn refused_by_default(file: &FileContext, found: &mut Diagnostics) {
    let Some(refusal) = Refusal::of(
        &file.document.header,
        file.kind,
        !file.directives.is_empty(),
    ) else {
        return;
    };
    let field = refusal
        .keys
        .first()
        .and_then(|&key| file.document.field(key));
    let span = match (field, file.directives.first()) {
        (Some(field), _) => field.key_span.clone(),
        (None, Some(directive)) => directive.span.clone(),
        (None, None) => file.opening(),
    };
    let message = format!("plain `skills expand` refuses this, since it {refusal}");
    let help = "nothing is wrong with the file; callers pass that option";
    found.add(Rule::RefusedByDefault, span, message, help);
}

fn shell_not_allowed(file: &FileContext, found: &mut Diagnostics) {
    let variables = &file.input.variables;
    if file.directives.is_empty() || variables.check_size(file.body, file.path()).is_err() {
        return;
    }
    let cover = Cover::new(&file.document.header, &[], variables);
    for directive in file
        .directives
        .iter()
        .filter(|directive| !directive.is_example)
    {
        if !found.wants(Rule::ShellNotAllowed) {
            return;
        }
        let Some(gap) = cover.gap(&directive.script) else {
            continue;
        };
        let rules = gap.rules();
        let help = if rules.is_empty() {
            "remove the directive, or narrow that rule".to_owned()
        } else {
            format!("add `{}` to `allowed-tools`", rules.join(", "))
        };
        let message = format!("`--shell run` would not run this: {}", gap.cause());
        found.add(Rule::ShellNotAllowed, directive.span.clone(), message, help);
    }
}
