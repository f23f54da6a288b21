//! The plainest YAML values, read without a YAML parser.
//!
//! They make up nearly every header, and starting the parser costs more than reading the file.
//! Anything in doubt is `None`, and goes to the parser after all.

use super::yaml::{Node, Scalar};
use crate::text::is_plain_ascii;

/// The value in `written`, which runs from just after a top-level key's colon to the next key.
pub fn value(written: &str) -> Option<Node> {
    let (first, below) = written
        .trim_end_matches('\n')
        .split_once('\n')
        .unwrap_or((written.trim_end_matches('\n'), ""));
    if below.is_empty() {
        return inline(first.strip_prefix(' ')?);
    }
    let indent = &below[..below.len() - below.trim_start_matches(' ').len()];
    let lines = below.split('\n').map(|line| {
        line.strip_prefix(indent)
            .filter(|line| !line.is_empty() && !line.starts_with(' '))
    });
    let lines: Vec<&str> = lines
        .collect::<Option<_>>()
        .filter(|_| !indent.is_empty())?;
    let block = |between: &str, end: &str| {
        lines
            .iter()
            .all(|line| is_visible(line))
            .then(|| Node::text(lines.join(between) + end))
    };
    match first {
        " |" => block("\n", "\n"),
        " |-" => block("\n", ""),
        " >" => block(" ", "\n"),
        " >-" => block(" ", ""),
        "" if lines[0].starts_with('-') => lines
            .iter()
            .map(|line| scalar(line.strip_prefix("- ")?))
            .collect::<Option<_>>()
            .map(Node::List),
        "" => lines
            .iter()
            .map(|line| pair(line))
            .collect::<Option<_>>()
            .map(Node::Map),
        _ => None,
    }
}

pub fn is_key(text: &str) -> bool {
    (1..100).contains(&text.len())
        && text
            .bytes()
            .all(|b| b.is_ascii_alphabetic() || b == b'-' || b == b'_')
}

fn pair(line: &str) -> Option<(Node, Node)> {
    let (key, value) = line.split_once(':').filter(|(key, _)| is_key(key))?;
    Some((scalar(key)?, inline(value.strip_prefix(' ')?)?))
}

fn inline(text: &str) -> Option<Node> {
    let Some(items) = text.strip_prefix('[') else {
        return scalar(text);
    };
    let items = items
        .strip_suffix(']')
        .filter(|items| !items.contains(['[', ']', '{', '}', ':', '?']))?;
    items
        .split(',')
        .map(|item| scalar(item.trim_start_matches(' ')))
        .collect::<Option<_>>()
        .map(Node::List)
}

fn scalar(text: &str) -> Option<Node> {
    let text = Some(text.trim_end_matches(' ')).filter(|text| is_visible(text))?;
    let bytes = text.as_bytes();
    let is_syntax = |at: usize| match bytes[at] {
        b':' => matches!(bytes.get(at + 1), None | Some(b' ')),
        _ => bytes[..at].ends_with(b" "),
    };
    let is_version =
        || text.split('.').count() == 3 && text.bytes().all(|b| b.is_ascii_digit() || b == b'.');
    match (text.chars().next()?, text) {
        (quote @ ('"' | '\''), _) => {
            let inner = text[1..].strip_suffix(quote)?;
            memchr::memchr2(quote as u8, b'\\', inner.as_bytes())
                .is_none()
                .then(|| Node::text(inner))
        }
        (_, "true" | "True" | "TRUE" | "false" | "False" | "FALSE") => {
            Some(Node::Scalar(Scalar::Boolean, text.to_owned()))
        }
        (_, "null" | "Null" | "NULL") => None,
        _ if memchr::memchr2_iter(b':', b'#', bytes).any(is_syntax) => None,
        (first, _) => (first.is_alphabetic() || (first.is_ascii_digit() && is_version()))
            .then(|| Node::text(text)),
    }
}

fn is_visible(text: &str) -> bool {
    is_plain_ascii(text)
        || !text
            .contains(|c: char| c.is_control() || matches!(c, '\u{feff}' | '\u{fffe}' | '\u{ffff}'))
}
