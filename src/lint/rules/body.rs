//! The body as a whole, and what plain `expand` would make of it.

use super::File;
use crate::expand::restriction;
use crate::expand::shell::cover::Cover;
use crate::lint::Rule;
use crate::lint::finding::Hits;

const MAX_LINES: usize = 500;

pub fn check(file: &File, hits: &mut Hits) {
    let has_frontmatter = file.document.frontmatter.is_some();
    if file.body.is_empty() && (has_frontmatter || file.kind == crate::harness::Kind::Command) {
        let message = if has_frontmatter {
            "nothing follows the frontmatter"
        } else {
            "the file is empty"
        };
        hits.add(
            Rule::EmptyBody,
            file.opening(),
            message,
            "write the instructions, or remove the file",
        );
    }
    if let Some(run) = &file.segments.unclosed_fence {
        let help = "close it; if it is meant to close a block that holds another, make the outer fence longer";
        hits.add(
            Rule::UnclosedFence,
            file.in_body(run.clone()),
            "this fence opens a block that runs to the end of the file",
            help,
        );
    }
    if hits.wants(Rule::LongBody) {
        let mut newlines = memchr::memchr_iter(b'\n', file.body.as_bytes());
        if let Some(last_that_fits) = newlines.nth(MAX_LINES - 1) {
            let message = format!(
                "the body has {} lines, and all of them are read each time",
                MAX_LINES + 1 + newlines.count()
            );
            let help = format!(
                "keep it within {MAX_LINES}, and move the detail into files that it links to"
            );
            hits.add(
                Rule::LongBody,
                file.line_at(file.body_start + last_that_fits + 1),
                message,
                help,
            );
        }
    }
    if hits.wants(Rule::RefusedByDefault) {
        refused(file, hits);
    }
    if hits.wants(Rule::ShellNotAllowed) {
        not_allowed(file, hits);
    }
}

fn refused(file: &File, hits: &mut Hits) {
    let key = restriction(&file.document.header, file.kind).next();
    let by_key =
        key.and_then(|key| Some((file.document.field(key)?.key_span.clone(), key.spelling())));
    let (span, cause, options) = match (by_key, file.directives.first()) {
        (Some((span, key)), Some(_)) => (
            span,
            format!("`{key}` and inline shell"),
            "`--accept-tools --shell keep`, or `--shell run`",
        ),
        (Some((span, key)), None) => (span, format!("`{key}`"), "`--accept-tools`"),
        (None, Some(first)) => (
            first.span.clone(),
            "inline shell".to_owned(),
            "`--shell keep` or `--shell run`",
        ),
        (None, None) => return,
    };
    let message = format!("plain `skills expand` refuses this for its {cause}; it needs {options}");
    hits.add(
        Rule::RefusedByDefault,
        span,
        message,
        "nothing is wrong with the file; callers pass that option",
    );
}

fn not_allowed(file: &File, hits: &mut Hits) {
    let (header, folders) = (&file.document.header, file.folders());
    if file.directives.is_empty() || folders.check_size(file.body, file.path()).is_err() {
        return;
    }
    let cover = Cover::new(
        header.allowed_tools.iter(),
        &header.disallowed_tools,
        &folders,
    );
    for directive in file
        .directives
        .iter()
        .filter(|directive| !directive.is_example)
    {
        if let Some(gap) = hits
            .wants(Rule::ShellNotAllowed)
            .then(|| cover.gap(&directive.script))
            .flatten()
        {
            let help = match gap.rules() {
                rules if rules.is_empty() => "remove the directive, or narrow that rule".to_owned(),
                rules => format!("add `{}` to `allowed-tools`", rules.join(", ")),
            };
            let message = format!("`--shell run` would not run this: {}", gap.cause());
            hits.add(Rule::ShellNotAllowed, directive.span.clone(), message, help);
        }
    }
}
