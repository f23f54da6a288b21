//! Values that are cut short, too long, or of the wrong type.

use super::file::FileContext;
use crate::document::{Field, Key, Keys, Node, Scalar, without_comment};
use crate::lint::edit::quoting;
use crate::lint::{Diagnostics, Rule, quote};
use crate::util::{is_among, line_end, near_matches};

pub fn check(file: &FileContext, found: &mut Diagnostics) {
    if file.is_toml() {
        return;
    }
    for key in Keys::all() {
        if let Some(field) = file.document.field(key)
            && !file.is_garbled(field)
        {
            comment_cuts_value(file, field, key, found);
            check_value(file, field, key, found);
        }
    }
}

fn comment_cuts_value(file: &FileContext, field: &Field, key: Key, found: &mut Diagnostics) {
    let is_prose = matches!(
        key,
        Key::Description | Key::WhenToUse | Key::ArgumentHint | Key::Compatibility
    );
    let is_plain = !file
        .written(field)
        .trim_start()
        .starts_with(['"', '\'', '|', '>', '[', '{']);
    let is_missing_description =
        field.value == Node::Null && key == Key::Description && file.is_skill();
    if !is_prose || !is_plain || field.value_span.is_empty() || is_missing_description {
        return;
    }
    let text = &file.document.text;
    let Some(hash) = comment_start(text, field) else {
        return;
    };
    let lost = &text[hash..line_end(text, hash)];
    let is_kept = field
        .value
        .as_str()
        .is_some_and(|value| value.contains(lost.trim_end()));
    let first = lost.trim_start_matches('#').chars().next();
    let is_meant_as_comment = first.is_none_or(char::is_whitespace);
    if is_kept || is_meant_as_comment {
        return;
    }
    let quoted = quote(lost);
    let message = format!("YAML takes {quoted} for a comment, so `{key}` ends before it");
    let span = hash..hash + lost.len();
    let help = "put quotes around the whole value";
    found.add(Rule::CommentCutsValue, span, message, help);
}

/// Where a comment begins in a plain value, or on the indented line after it.
fn comment_start(text: &str, field: &Field) -> Option<usize> {
    let value = field.value_span.clone();
    for (offset, _) in text[value.clone()].match_indices('#') {
        if text[..value.start + offset].ends_with([' ', '\t']) {
            return Some(value.start + offset);
        }
    }
    let next_line = text[value.end..]
        .trim_start_matches([' ', '\t'])
        .strip_prefix("\n ")?;
    let content = next_line.trim_start_matches(' ');
    content.starts_with('#').then(|| text.len() - content.len())
}

fn check_value(file: &FileContext, field: &Field, key: Key, found: &mut Diagnostics) {
    let span = file.span_of(field);
    match key {
        _ if must_be_text(file, key) && field.value.is_collection() => {
            let help = "write it as one quoted string";
            found.add(Rule::WrongType, span, not_text(field, key), help);
        }
        _ if let Some(breach) = breach_of_standard(file, field, key) => {
            let message = format!("the standard requires `{key}` to be {breach}");
            let help = "rewrite it that way, or remove it";
            found.add(Rule::WrongType, span, message, help);
        }
        Key::ArgumentHint if field.value.is_collection() => hint_is_list(file, field, found),
        Key::DisableModelInvocation | Key::UserInvocable if field.switch().is_none() => {
            let message = format!("`{key}` is not a boolean, so it has no effect");
            found.add(Rule::WrongType, span, message, "write `true` or `false`");
        }
        Key::Paths if file.is_skill() && field.patterns().is_none() => {
            let message = "`paths` is not text or a list of text, so it has no effect";
            let help = "write a list of quoted patterns";
            found.add(Rule::WrongType, span, message, help);
        }
        Key::Description if file.is_skill() => {
            too_long(file, field, Rule::DescriptionTooLong, 1024, found)
        }
        Key::Compatibility => too_long(file, field, Rule::CompatibilityTooLong, 500, found),
        Key::Context => one_of(file, field, &["fork", "inline", "fresh"], found),
        Key::Effort if !matches!(field.value, Node::Scalar(Scalar::Number, _)) => {
            one_of(
                file,
                field,
                &["low", "medium", "high", "xhigh", "max"],
                found,
            );
        }
        Key::Hooks if file.settings.targets_claude_code() && !is_map_of_lists(&field.value) => {
            found.add(Rule::BadValue, span, "`hooks` is not a map from events to lists, so Claude Code runs none of them", "write an event such as `PreToolUse:`, and under it a list of `matcher` and `hooks`");
        }
        Key::Shell => one_of(file, field, &["bash", "powershell"], found),
        _ => {}
    }
}

fn is_map_of_lists(value: &Node) -> bool {
    match value {
        Node::Map(pairs) => pairs.iter().all(|(_, it)| matches!(it, Node::List(_))),
        other => *other == Node::Null,
    }
}

fn must_be_text(file: &FileContext, key: Key) -> bool {
    match key {
        Key::Description => true,
        Key::Name => file.is_skill(),
        Key::Compatibility => file.is_skill() && file.settings.spec,
        _ => false,
    }
}

/// What the standard's text asks of the value, if it is not that. Its validator checks none of these.
fn breach_of_standard(file: &FileContext, field: &Field, key: Key) -> Option<&'static str> {
    if !file.settings.spec || !file.is_skill() {
        return None;
    }
    let is_flat_map =
        matches!(&field.value, Node::Map(pairs) if pairs.iter().all(|(_, it)| !it.is_collection()));
    match key {
        Key::Metadata if !is_flat_map => Some("a map from text to text"),
        Key::Compatibility if field.text(&file.document.text).is_none() => {
            Some("1 to 500 characters")
        }
        // `pack` joins the list.
        Key::AllowedTools if file.settings.strips_keys && field.patterns().is_some() => None,
        Key::AllowedTools if field.value.is_collection() => {
            Some("one string, with spaces between the tools")
        }
        _ => None,
    }
}

fn not_text(field: &Field, key: Key) -> String {
    let shape = if matches!(field.value, Node::List(_)) {
        "a list"
    } else {
        "a map"
    };
    format!("`{key}` is {shape} to YAML, not text")
}

fn hint_is_list(file: &FileContext, field: &Field, found: &mut Diagnostics) {
    let message = not_text(field, Key::ArgumentHint);
    let help = "put quotes around it";
    let diagnostic = found.add(Rule::HintIsList, file.span_of(field), message, help);
    let written = without_comment(file.written(field));
    if written.starts_with(['[', '{']) {
        let start = field.value_span.start;
        diagnostic.edits = quoting(&file.document.text, start..start + written.len());
    }
}

fn too_long(file: &FileContext, field: &Field, rule: Rule, limit: usize, found: &mut Diagnostics) {
    let value = field.value.as_str().unwrap_or_default();
    // The standard's validator counts a block scalar's final newline.
    let counted = if file.settings.spec {
        value
    } else {
        value.trim()
    };
    let length = counted.chars().count();
    if length > limit {
        let key = &field.key;
        let message = format!("`{key}` has {length} characters, and the limit is {limit}");
        let help = "shorten it, and move the detail into the body";
        found.add(rule, file.span_of(field), message, help);
    }
}

fn one_of(file: &FileContext, field: &Field, taken: &[&str], found: &mut Diagnostics) {
    let value = field.value.as_str().unwrap_or_default().trim();
    // Any other value is the author's own note, under a key that happens to have this name.
    let near = near_matches(value, taken.iter().copied());
    if let Some(meant) = near.first().filter(|_| !is_among(value, taken)) {
        let message = format!("no harness takes {} as `{}`", quote(value), field.key);
        let help = format!(
            "did you mean `{meant}`? The values are {}",
            taken.join(", ")
        );
        found.add(Rule::BadValue, file.span_of(field), message, help);
    }
}
