//! The keys beyond the standard's that a skill works as well without. `pack` leaves them out.

use super::keys::{STANDARD_KEYS, one_edit_from};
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
