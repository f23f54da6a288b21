//! Backslashes in double quotes, which turn a Windows path into tabs and line ends.

use super::file::FileContext;
use crate::document::{Field, Node};
use crate::lint::{Diagnostics, Rule, quote};

pub fn check(file: &FileContext, found: &mut Diagnostics) {
    if file.is_toml() || !file.document.yaml().contains('\\') {
        return;
    }
    for field in &file.document.fields {
        if !file.is_garbled(field) {
            check_field(file, field, found);
        }
    }
}

/// Reports the first, since one pair of other quotes fixes them all.
fn check_field(file: &FileContext, field: &Field, found: &mut Diagnostics) {
    let written = file.written(field);
    let mut words = written.split(|c: char| c.is_whitespace() || "\"'`(),[]".contains(c));
    let Some(path) = words.find(|word| is_path_with_escape(word)) else {
        return;
    };
    let start = field.value_span.start + written.find(path).unwrap_or_default();
    let is_comment = file.document.text[field.value_span.start..start]
        .rsplit('\n')
        .next()
        .is_some_and(|line| line.contains(" # "));
    if written.contains('"') && !is_comment && !holds(&field.value, path) {
        let quoted = quote(path);
        let message =
            format!("in double quotes a backslash is an escape, so {quoted} is not what is read");
        let help = "put the value in single quotes, or write each backslash twice";
        let span = start..start + path.len();
        found.add(Rule::EscapeInValue, span, message, help);
    }
}

/// Whether `word` is a Windows path with an escape in it. `one\ntwo` is not, since a line end is
/// meant.
fn is_path_with_escape(word: &str) -> bool {
    let Some((first, rest)) = word.split_once('\\') else {
        return false;
    };
    let singles = word.replace(r"\\", "/");
    let escapes = singles.split('\\').skip(1);
    let starts_name =
        |text: &str| text.starts_with(|c| "0abtnvfreNLP_".contains(c)) && text.len() > 1;
    if !escapes.clone().any(starts_name) || rest.starts_with(r"n\n") {
        return false;
    }
    let is_drive = matches!(first.as_bytes(), [letter, b':'] if letter.is_ascii_uppercase());
    let is_root = is_drive || matches!(first, "." | ".." | "~") || first.ends_with('%');
    let parts = rest.trim_end_matches('.').rsplit_once('.');
    let suffix = parts.map_or("", |(_, it)| it);
    let has_suffix =
        (1..=4).contains(&suffix.len()) && suffix.bytes().all(|it| it.is_ascii_alphanumeric());
    let is_name = first.ends_with(char::is_alphanumeric)
        && rest.chars().nth(1).is_some_and(char::is_lowercase);
    is_root || (is_name && has_suffix)
}

fn holds(value: &Node, text: &str) -> bool {
    match value {
        Node::Null => false,
        Node::Scalar(_, scalar) => scalar.contains(text),
        Node::List(items) => items.iter().any(|item| holds(item, text)),
        Node::Map(pairs) => pairs.iter().any(|(_, value)| holds(value, text)),
    }
}
