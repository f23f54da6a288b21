//! A skill's text as `pack` puts it in a zip.

use super::edit::{self, Edit};
use crate::document::Document;
use crate::lint::rules::harmless_keys;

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
