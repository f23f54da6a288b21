//! The keys that `pack` leaves out: those beyond the standard's that a skill works as well without.

use super::edit::{self, Edit};
use super::rules::{STANDARD_KEYS, one_edit_from};
use crate::document::patterns::Patterns;
use crate::document::{Document, Field, Key, Node};
use crate::util::{Span, line_end, line_start};

/// Each such key, and the lines that it takes.
pub fn harmless_keys(document: &Document) -> impl Iterator<Item = (&str, Span)> {
    let text = &document.text;
    document
        .fields
        .iter()
        .filter(|field| is_harmless(field))
        .filter_map(|field| {
            let start = line_start(text, field.key_span.start);
            let has_own_line = !field.key_span.is_empty()
                && text[start..field.key_span.start]
                    .trim_matches([' ', '"', '\''])
                    .is_empty();
            let last = text[..field.value_span.end.max(field.key_span.end)]
                .trim_end_matches('\n')
                .len();
            has_own_line.then(|| (&*field.key, start..text.len().min(line_end(text, last) + 1)))
        })
}

fn is_harmless(field: &Field) -> bool {
    let is_empty = field.value == Node::Null
        || field.items().is_empty()
        || field.value == Node::Map(Vec::new());
    match field.known.or_else(|| one_edit_from(&field.key)) {
        Some(Key::DisableModelInvocation) => field.switch() == Some(false),
        Some(Key::UserInvocable) => field.switch() == Some(true),
        Some(Key::Paths) => field
            .patterns()
            .is_some_and(|it| !Patterns::parse(&it).is_gate),
        Some(Key::DisallowedTools | Key::Hooks | Key::Arguments) => is_empty,
        Some(key) => !STANDARD_KEYS.contains(&key),
        None => true,
    }
}

/// The file as it was `saved` without those keys, and the keys. `None` if the rest would not stay the same.
pub fn without_harmless_keys(saved: &str) -> Option<(String, Vec<String>)> {
    let before = Document::parse(saved).ok()?;
    let (keys, edits): (Vec<String>, Vec<Edit>) = harmless_keys(&before)
        .map(|(key, lines)| (key.to_owned(), Edit::Replace(lines, String::new())))
        .unzip();
    let text = edit::apply(saved, edits.iter())?;
    let after = Document::parse(&text).ok()?;
    let kept = before.fields.iter().filter(|it| !keys.contains(&it.key));
    let is_same = kept
        .map(|it| (&it.key, &it.value))
        .eq(after.fields.iter().map(|it| (&it.key, &it.value)));
    (is_same && after.faults.is_empty() && after.body() == before.body()).then_some((text, keys))
}
