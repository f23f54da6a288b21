//! `paths` patterns that do not do what their author thinks.

use super::File;
use crate::document::{Field, Key, Span};
use crate::gate::pattern::Patterns;
use crate::harness::Kind;
use crate::lint::Rule;
use crate::lint::finding::{Hits, quote};

pub fn check(file: &File, hits: &mut Hits) {
    let Some(field) = file
        .document
        .field(Key::Paths)
        .filter(|_| file.kind == Kind::Skill)
    else {
        return;
    };
    let patterns = Patterns::parse(&file.document.header.paths);
    for (pattern, why) in &patterns.invalid {
        let message = format!("the pattern {} is invalid: {why}", quote(pattern));
        hits.add(
            Rule::InvalidGlob,
            locate(file, field, pattern),
            message,
            "mend it, or put `\\` before a literal character",
        );
    }
    let is_readable = file.is_header_whole()
        && patterns.invalid.is_empty()
        && !patterns.is_gate()
        && field.patterns().is_some();
    if is_readable && !file.document.header.manual {
        let help = "list the files that it is for; to hide it from the model, use `disable-model-invocation: true`";
        hits.add(
            Rule::GateAlwaysOpen,
            file.at(field),
            "with this `paths` the skill is always advertised",
            help,
        );
    }
    // Each written negation is one finding, and only if every alternative of its braces is dead.
    let mut earlier = 0;
    for group in patterns
        .rules
        .chunk_by(|a, b| std::ptr::eq(a.written, b.written))
    {
        let follows_nothing = patterns.invalid.is_empty()
            && patterns.rules[..earlier].iter().all(|rule| rule.negated);
        earlier += group.len();
        if !group.iter().all(|rule| rule.negated) {
            continue;
        }
        let (why, help) = if follows_nothing {
            (
                "no pattern before it matches anything",
                "put it after the pattern that it makes an exception to",
            )
        } else if group
            .iter()
            .all(|rule| is_under_a_match(&patterns, &rule.glob))
        {
            (
                "a folder above what it names already matches",
                "match files, as with `src/**/*.rs`, rather than their folders",
            )
        } else {
            continue;
        };
        let written = group[0].written;
        hits.add(
            Rule::DeadNegation,
            locate(file, field, written),
            format!("{} can never apply: {why}", quote(written)),
            help,
        );
    }
}

/// As in git, nothing can be taken back out of a folder that matches.
fn is_under_a_match(patterns: &Patterns, glob: &str) -> bool {
    let folder = glob
        .strip_suffix("/**/*")
        .or_else(|| Some(glob.rsplit_once('/')?.0));
    let Some(folder) = folder.filter(|folder| !folder.contains(['?', '[', '\\'])) else {
        return false;
    };
    // Another negation might spare some of the folders that a wildcard stands for.
    if folder.contains('*') && patterns.rules.iter().filter(|rule| rule.negated).count() > 1 {
        return false;
    }
    // A name that no pattern spells out stands for any: if it matches, all do.
    ["", "\u{1}/\u{1}/"].into_iter().all(|any_depth| {
        let witness = format!("{folder}/")
            .replace("**/", any_depth)
            .replace('*', "\u{1}");
        !witness.is_empty()
            && patterns
                .firing(witness.trim_end_matches('/'), true)
                .is_some()
    })
}

fn locate(file: &File, field: &Field, pattern: &str) -> Span {
    let start = file
        .written(field)
        .find(pattern)
        .map(|offset| field.value_span.start + offset);
    start.map_or_else(|| file.at(field), |start| start..start + pattern.len())
}
