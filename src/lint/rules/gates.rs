//! `paths` patterns that do not do what their author thinks.

use super::file::FileContext;
use crate::config::Severity;
use crate::document::patterns::{Pattern, Patterns, ProjectPath};
use crate::document::{Field, Key};
use crate::lint::{Diagnostics, Rule, quote};
use crate::util::{Span, without_dot};

/// A name that no pattern spells out stands for any: if it matches, all do.
const ANY_NAME: &str = "\u{1}";

pub fn check(file: &FileContext, found: &mut Diagnostics) {
    let Some(field) = file.document.field(Key::Paths) else {
        return;
    };
    if !file.is_skill() {
        return;
    }
    let patterns = Patterns::parse(&file.document.header.paths);
    for (pattern, error) in &patterns.invalid {
        let message = format!("the pattern {} is invalid: {error}", quote(pattern));
        let help = "correct it, or put `\\` before a literal character";
        let span = locate(file, field, pattern);
        found.add(Rule::InvalidGlob, span, message, help);
    }
    let is_readable =
        file.is_header_whole() && patterns.invalid.is_empty() && field.patterns().is_some();
    if is_readable && !patterns.is_gate && !file.document.header.manual {
        let message = "with this `paths` the model is always told of the skill";
        let help = "list the files that it is for; to hide it from the model, use `disable-model-invocation: true`";
        found.add(Rule::GateAlwaysOpen, file.span_of(field), message, help);
    }
    dead_negations(file, field, &patterns, found);
    for written in &file.document.header.paths {
        literal_brackets(file, field, written, found);
    }
}

/// To git, `[lang]` is one of four letters. To a web framework it is a folder's name.
fn literal_brackets(file: &FileContext, field: &Field, written: &str, found: &mut Diagnostics) {
    let pattern = without_dot(written.trim_start_matches(['!', '/']));
    let Some(bracket) = pattern
        .find('[')
        .filter(|&at| !pattern[..at].contains(['\\', '*', '?', '{']))
    else {
        return;
    };
    let path = &pattern[..pattern[bracket..]
        .find('/')
        .map_or(pattern.len(), |length| bracket + length)];
    if (file.input.may_exist)(&file.input.workspace.root.join(path)) {
        let quoted = quote(path);
        let message = format!("brackets match one character, so this does not match {quoted}");
        let help = format!(
            "write `{}`, in single quotes",
            written.replace('[', "\\[").replace(']', "\\]")
        );
        found
            .add(
                Rule::InvalidGlob,
                locate(file, field, written),
                message,
                help,
            )
            .severity = Severity::Warning;
    }
}

/// The folder that `negation` names, if the patterns match only files, so that negating a folder takes none back.
fn negated_folder<'p>(
    file: &FileContext,
    patterns: &Patterns,
    negation: &'p Pattern,
) -> Option<&'p str> {
    let mut positives = patterns.valid.iter().filter(|it| !it.is_negated());
    let are_for_files = positives.all(|pattern| {
        let name = pattern.text.rsplit('/').next();
        name.is_some_and(|name| name.contains("*."))
    });
    // Claude Code takes `dir/**` for `dir`.
    let folder = negation.text.strip_suffix('/').or_else(|| {
        negation
            .text
            .strip_suffix("/**")
            .filter(|_| file.settings.targets_claude_code())
    });
    folder.filter(|_| are_for_files)
}

/// Each written negation is one finding, and only if every alternative of its braces is dead.
fn dead_negations(file: &FileContext, field: &Field, patterns: &Patterns, found: &mut Diagnostics) {
    let mut follows_nothing = patterns.invalid.is_empty();
    for alternatives in patterns
        .valid
        .chunk_by(|a, b| std::ptr::eq(a.written, b.written))
    {
        if !alternatives.iter().all(|pattern| pattern.is_negated()) {
            follows_nothing = false;
            continue;
        }
        let (cause, help) = if follows_nothing {
            (
                "no pattern before it matches anything",
                "put it after the pattern that it makes an exception to".to_owned(),
            )
        } else if alternatives
            .iter()
            .all(|pattern| is_under_a_match(patterns, pattern))
        {
            (
                "a folder above what it names already matches",
                "match files, as with `src/**/*.rs`, rather than their folders".to_owned(),
            )
        } else if let Some(folder) = negated_folder(file, patterns, &alternatives[0]) {
            (
                "it names a folder, and the other patterns match files",
                format!("write `!{folder}/**/*`"),
            )
        } else {
            continue;
        };
        let written = alternatives[0].written;
        let message = format!("{} can never apply: {cause}", quote(written));
        let span = locate(file, field, written);
        found.add(Rule::DeadNegation, span, message, help);
    }
}

/// As in git, nothing can be taken back out of a folder that matches.
fn is_under_a_match(patterns: &Patterns, negation: &Pattern) -> bool {
    let Some([shallow, deep]) = sample_parents(&negation.text) else {
        return false;
    };
    // Another negation might spare some of the folders that a wildcard stands for.
    let negations = patterns.valid.iter().filter(|pattern| pattern.is_negated());
    let negations = negations.count();
    if deep.text.contains(ANY_NAME) && negations > 1 {
        return false;
    }
    patterns.matching(&shallow).is_some() && patterns.matching(&deep).is_some()
}

/// Two folders that contain what `pattern` matches: with no folder for each `**`, and with two.
fn sample_parents(pattern: &str) -> Option<[ProjectPath; 2]> {
    let (above, _) = pattern.trim_matches('/').rsplit_once('/')?;
    let shallow: Vec<&str> = above.split('/').filter(|name| *name != "**").collect();
    if shallow.is_empty() || above.contains(['?', '[', '\\']) {
        return None;
    }
    let texts = [shallow.join("/"), above.replace("**", "*/*")];
    Some(texts.map(|text| ProjectPath {
        text: text.replace('*', ANY_NAME),
        is_folder: true,
    }))
}

fn locate(file: &FileContext, field: &Field, pattern: &str) -> Span {
    let Some(offset) = file.written(field).find(pattern) else {
        return file.span_of(field);
    };
    let start = field.value_span.start + offset;
    start..start + pattern.len()
}
