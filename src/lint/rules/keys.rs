//! Keys that are misspelt or unknown, and values of the wrong type or length.

use super::File;
use crate::document::{Field, Key, Node, Scalar, without_comment};
use crate::harness::Kind;
use crate::lint::Rule;
use crate::lint::finding::{Hits, quote};
use crate::lint::fix::quoting;
use crate::text::{collapse, line_end};

const STANDARD: [Key; 6] = [
    Key::Name,
    Key::Description,
    Key::License,
    Key::Compatibility,
    Key::Metadata,
    Key::AllowedTools,
];

pub fn check(file: &File, hits: &mut Hits) {
    let document = file.document;
    let mut read: [Option<&Field>; Key::ALL.len()] = Default::default();
    for field in &document.fields {
        if let Some(key) = field.known {
            read[key as usize] = Some(field);
        }
    }
    for field in &document.fields {
        spelling(file, field, |key| read[key as usize].is_some(), hits);
    }
    for (field, key) in read
        .into_iter()
        .flatten()
        .filter(|field| !file.is_garbled(field))
        .filter_map(|field| Some((field, field.known?)))
    {
        comment_cuts(file, field, key, hits);
        value(file, field, key, hits);
    }
    if file.kind == Kind::Skill && file.is_header_whole() && document.header.description.is_none() {
        let (span, message) = match document.field(Key::Description) {
            Some(field) => (
                file.at(field),
                "this skill's description is blank, so it is not offered to the model",
            ),
            None => (
                file.opening(),
                "this skill has no description, so it is not offered to the model",
            ),
        };
        hits.add(
            Rule::MissingDescription,
            span,
            message,
            "say in `description` what it does and when to use it",
        );
    }
    if let Some(field) = read[Key::UserInvocable as usize]
        && file.kind == Kind::Skill
        && document.header.manual
        && document.header.model_only
    {
        let help = "remove `user-invocable: false` or `disable-model-invocation: true`";
        hits.add(
            Rule::UnreachableSkill,
            file.at(field),
            "neither the model nor a person may invoke this skill",
            help,
        );
    }
}

fn spelling(file: &File, field: &Field, is_present: impl Fn(Key) -> bool, hits: &mut Hits) {
    let exact = field.known.and_then(|_| Key::exactly(&field.key));
    if file.settings.spec
        && file.kind == Kind::Skill
        && !exact.is_some_and(|key| STANDARD.contains(&key))
    {
        let message = format!("the standard does not allow the key {}", quote(&field.key));
        hits.add(
            Rule::UnknownKey,
            field.key_span.clone(),
            message,
            "move it under `metadata`, or remove it",
        );
    }
    if exact.is_some() {
        return;
    }
    // Beside the real key, a near one is deliberate; and `content` is a word of its own.
    let near = || {
        let plain = field.key.to_lowercase().replace('_', "-");
        let is_close = |spelling: &str| {
            // One edit cannot change both ends, and this is far quicker than counting edits.
            let shares_an_end = plain.starts_with(&spelling[..1])
                || plain.ends_with(&spelling[spelling.len() - 1..]);
            spelling.len() > 5
                && spelling.len().abs_diff(plain.len()) <= 1
                && shares_an_end
                && strsim::osa_distance(spelling, &plain) == 1
        };
        Key::ALL
            .iter()
            .find(|key| !is_present(**key) && is_close(key.spelling()) && plain != "content")
            .copied()
    };
    if let Some(key) = field.known.or_else(near) {
        let who = if field.known.is_some() {
            "most harnesses ignore it"
        } else {
            "it is ignored"
        };
        let message = format!(
            "{} is not `{}`, so {who}",
            quote(&field.key),
            key.spelling()
        );
        hits.add(
            Rule::MisspeltKey,
            field.key_span.clone(),
            message,
            format!("write `{}`", key.spelling()),
        );
    }
}

fn comment_cuts(file: &File, field: &Field, key: Key, hits: &mut Hits) {
    let (text, start) = (&file.document.text, field.value_span.start);
    let is_prose = matches!(
        key,
        Key::Description | Key::WhenToUse | Key::ArgumentHint | Key::Compatibility
    );
    let is_plain = !file
        .written(field)
        .trim_start()
        .starts_with(['"', '\'', '|', '>', '[', '{']);
    if !is_prose
        || !is_plain
        || field.value_span.is_empty()
        || (field.value == Node::Null && key == Key::Description && file.kind == Kind::Skill)
    {
        return;
    }
    // A wrapped line that starts with `#12` is lost in the same way.
    let next_line = text[field.value_span.end..]
        .trim_start_matches([' ', '\t'])
        .strip_prefix("\n ")
        .unwrap_or_default();
    let wrapped = next_line.trim_start_matches(' ');
    let is_cut = |at: &usize| text[..*at].ends_with([' ', '\t']);
    let inline = memchr::memchr_iter(b'#', file.written(field).as_bytes())
        .map(|at| start + at)
        .find(is_cut);
    let Some(hash) =
        inline.or_else(|| wrapped.starts_with('#').then(|| text.len() - wrapped.len()))
    else {
        return;
    };
    let lost = &text[hash..line_end(text, hash)];
    let is_kept = field
        .value
        .as_str()
        .is_some_and(|value| value.contains(lost.trim_end()));
    if !is_kept
        && lost
            .trim_start_matches('#')
            .starts_with(|c: char| !c.is_whitespace())
    {
        let message = format!(
            "YAML takes {} for a comment, so `{}` ends before it",
            quote(lost),
            key.spelling()
        );
        hits.add(
            Rule::CommentCutsValue,
            hash..hash + lost.len(),
            message,
            "put quotes around the whole value",
        );
    }
}

fn value(file: &File, field: &Field, key: Key, hits: &mut Hits) {
    let (name, is_skill) = (key.spelling(), file.kind == Kind::Skill);
    let shape = if matches!(field.value, Node::List(_)) {
        "a list"
    } else {
        "a map"
    };
    let must_be_text = key == Key::Description
        || (is_skill && (key == Key::Name || (key == Key::Compatibility && file.settings.spec)));
    match key {
        _ if must_be_text && field.value.is_collection() => {
            let message = format!("`{name}` is {shape} to YAML, not text");
            hits.add(
                Rule::WrongType,
                file.at(field),
                message,
                "write it as one quoted string",
            );
        }
        Key::ArgumentHint if field.value.is_collection() => {
            let message = format!("`{name}` is {shape} to YAML, not text");
            let hit = hits.add(
                Rule::HintIsList,
                file.at(field),
                message,
                "put quotes around it",
            );
            let (written, start) = (without_comment(file.written(field)), field.value_span.start);
            if written.starts_with(['[', '{']) {
                hit.edits = quoting(&file.document.text, start..start + written.len());
            }
        }
        Key::DisableModelInvocation | Key::UserInvocable if field.switch().is_none() => {
            hits.add(
                Rule::WrongType,
                file.at(field),
                format!("`{name}` is not a boolean, so it has no effect"),
                "write `true` or `false`",
            );
        }
        Key::Paths if is_skill && field.patterns().is_none() => {
            let message = "`paths` is not text or a list of text, so it has no effect";
            hits.add(
                Rule::WrongType,
                file.at(field),
                message,
                "write a list of quoted patterns",
            );
        }
        Key::Description if is_skill => too_long(file, field, Rule::DescriptionTooLong, 1024, hits),
        Key::Compatibility => too_long(file, field, Rule::CompatibilityTooLong, 500, hits),
        Key::Context => one_of(file, field, &["fork", "inline", "fresh"], hits),
        Key::Effort if !matches!(field.value, Node::Scalar(Scalar::Number, _)) => {
            one_of(
                file,
                field,
                &["low", "medium", "high", "xhigh", "max"],
                hits,
            );
        }
        Key::Shell => one_of(file, field, &["bash", "powershell"], hits),
        _ => {}
    }
}

fn too_long(file: &File, field: &Field, rule: Rule, limit: usize, hits: &mut Hits) {
    let value = field.value.as_str().unwrap_or_default();
    // The standard's validator counts a block scalar's final newline.
    let length = if file.settings.spec {
        value
    } else {
        value.trim()
    }
    .chars()
    .count();
    if length > limit {
        let message = format!(
            "`{}` has {length} characters, and the limit is {limit}",
            field.key
        );
        hits.add(
            rule,
            file.at(field),
            message,
            "shorten it, and move the detail into the body",
        );
    }
}

fn one_of(file: &File, field: &Field, taken: &[&str], hits: &mut Hits) {
    let value = field.value.to_string();
    if field.value != Node::Null
        && !taken
            .iter()
            .any(|taken| taken.eq_ignore_ascii_case(value.trim()))
    {
        let message = format!(
            "no harness takes {} as `{}`",
            quote(&collapse(&value)),
            field.key
        );
        hits.add(
            Rule::BadValue,
            file.at(field),
            message,
            format!("use one of: {}", taken.join(", ")),
        );
    }
}
