//! The plainest YAML values, read without a YAML parser.
//!
//! They make up nearly every header, and starting the parser costs more than reading the file.
//! Anything in doubt is `None`, and goes to the parser after all.

use super::yaml::{Node, Scalar};
use crate::text::is_plain_ascii;

/// The value in `written`, which runs from a top-level key to the next one.
pub fn value_of_pair(written: &str) -> Option<Node> {
    let (key, value) = written.trim_end_matches('\n').split_once(':')?;
    if !is_key(key) {
        return None;
    }
    let Some((on_key_line, below)) = value.split_once('\n') else {
        return inline(value.strip_prefix(' ')?);
    };
    let lines = evenly_indented(below)?;
    match on_key_line {
        " |" => block_scalar(&lines, "\n", "\n"),
        " |-" => block_scalar(&lines, "\n", ""),
        " >" => block_scalar(&lines, " ", "\n"),
        " >-" => block_scalar(&lines, " ", ""),
        "" if lines[0].starts_with('-') => block_list(&lines),
        "" => block_map(&lines),
        _ => None,
    }
}

fn is_key(text: &str) -> bool {
    (1..100).contains(&text.len())
        && text
            .bytes()
            .all(|b| b.is_ascii_alphabetic() || b == b'-' || b == b'_')
}

/// The lines of `block` without their indent, if all have the same one and none is blank.
fn evenly_indented(block: &str) -> Option<Vec<&str>> {
    let indent = &block[..block.len() - block.trim_start_matches(' ').len()];
    if indent.is_empty() {
        return None;
    }
    let mut lines = Vec::new();
    for line in block.split('\n') {
        let content = line.strip_prefix(indent)?;
        if content.is_empty() || content.starts_with(' ') {
            return None;
        }
        lines.push(content);
    }
    Some(lines)
}

fn block_scalar(lines: &[&str], between: &str, end: &str) -> Option<Node> {
    if !lines.iter().all(|line| is_visible(line)) {
        return None;
    }
    Some(Node::text(lines.join(between) + end))
}

fn block_list(lines: &[&str]) -> Option<Node> {
    let mut items = Vec::new();
    for line in lines {
        items.push(scalar(line.strip_prefix("- ")?)?);
    }
    Some(Node::List(items))
}

fn block_map(lines: &[&str]) -> Option<Node> {
    let mut pairs = Vec::new();
    for line in lines {
        let (key, value) = line.split_once(':')?;
        if !is_key(key) {
            return None;
        }
        pairs.push((scalar(key)?, inline(value.strip_prefix(' ')?)?));
    }
    Some(Node::Map(pairs))
}

/// A scalar, or a flow list of scalars.
fn inline(text: &str) -> Option<Node> {
    let Some(rest) = text.strip_prefix('[') else {
        return scalar(text);
    };
    let inner = rest.strip_suffix(']')?;
    if inner.contains(['[', ']', '{', '}', ':', '?']) {
        return None;
    }
    let mut items = Vec::new();
    for item in inner.split(',') {
        items.push(scalar(item.trim_start_matches(' '))?);
    }
    Some(Node::List(items))
}

fn scalar(text: &str) -> Option<Node> {
    let text = text.trim_end_matches(' ');
    let first = text.chars().next()?;
    if !is_visible(text) {
        return None;
    }
    if first == '"' || first == '\'' {
        let inner = text[1..].strip_suffix(first)?;
        let has_escape = memchr::memchr2(first as u8, b'\\', inner.as_bytes()).is_some();
        return if has_escape {
            None
        } else {
            Some(Node::text(inner))
        };
    }
    match text {
        "true" | "True" | "TRUE" | "false" | "False" | "FALSE" => {
            Some(Node::Scalar(Scalar::Boolean, text.to_owned()))
        }
        "null" | "Null" | "NULL" => None,
        _ if holds_key_or_comment(text) => None,
        _ if first.is_alphabetic() || (first.is_ascii_digit() && is_version(text)) => {
            Some(Node::text(text))
        }
        _ => None,
    }
}

fn holds_key_or_comment(text: &str) -> bool {
    let bytes = text.as_bytes();
    memchr::memchr2_iter(b':', b'#', bytes).any(|at| match bytes[at] {
        b':' => matches!(bytes.get(at + 1), None | Some(b' ')),
        _ => bytes[..at].ends_with(b" "),
    })
}

/// `1.2.3`, which unlike `1.2` cannot be a number.
fn is_version(text: &str) -> bool {
    text.split('.').count() == 3 && text.bytes().all(|b| b.is_ascii_digit() || b == b'.')
}

fn is_visible(text: &str) -> bool {
    is_plain_ascii(text)
        || !text
            .contains(|c: char| c.is_control() || matches!(c, '\u{feff}' | '\u{fffe}' | '\u{ffff}'))
}
