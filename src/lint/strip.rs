//! A skill's text as `pack` puts it in a zip.

use super::edit::{self, Edit};
use crate::document::braces::split_outside;
use crate::document::{Document, Field, Key};
use crate::lint::rules::harmless_keys;
use crate::util::json;

/// The file as it was `saved`, without its harmless keys and with `allowed-tools` as one string.
/// The keys that were left out come with it. Returns `None` if anything else would change.
pub fn text_for_upload(saved: &str) -> Option<(String, Vec<String>)> {
    let before = Document::parse(saved).ok()?;
    let (keys, mut edits): (Vec<String>, Vec<Edit>) = harmless_keys(&before)
        .map(|(key, lines)| (key.to_owned(), Edit::Replace(lines, String::new())))
        .unzip();
    edits.extend(joining_tools(&before));
    let text = edit::apply(saved, edits.iter())?;
    let after = Document::parse(&text).ok()?;
    let is_kept =
        |field: &&Field| !keys.contains(&field.key) && field.known != Some(Key::AllowedTools);
    let [old, new] = [&before, &after].map(|document| {
        let kept = document.fields.iter().filter(is_kept);
        kept.map(|field| (&field.key, &field.value))
    });
    let has_same_tools = tool_rules(&before) == tool_rules(&after);
    let is_same = old.eq(new) && has_same_tools && after.body() == before.body();
    (is_same && after.faults.is_empty()).then_some((text, keys))
}

/// The edit that writes a list under `allowed-tools` as the standard wants it.
fn joining_tools(document: &Document) -> Option<Edit> {
    let field = document
        .field(Key::AllowedTools)
        .filter(|it| it.value.is_collection())?;
    let value = json::yaml_scalar(&tool_rules(document).join(" ").into());
    let key = field.key_span.start;
    let end = document.text[..field.value_span.end].trim_end().len();
    let start = document.text[..key].trim_end_matches(['"', '\'']).len();
    Some(Edit::Replace(start..end, format!("{}: {value}", field.key)))
}

/// Each rule of `allowed-tools`. One item of a list may have several.
fn tool_rules(document: &Document) -> Vec<String> {
    // YAML cuts `[Bash(a, b)]` in two at its comma, which joining with a comma undoes.
    let all = document.header.allowed_tools.join(", ");
    let rules = split_outside(&all, "(", ")", |c| c == ',' || c.is_whitespace());
    rules.into_iter().map(str::to_owned).collect()
}
