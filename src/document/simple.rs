//! The plainest YAML values, read without a YAML parser.
//!
//! They make up nearly every header, and starting the parser costs more than reading the file.
//! Anything in doubt is `None`, and goes to the parser after all.

use super::yaml::{Node, Scalar};
use crate::util::has_unusual;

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
        _ => wrapped_text(on_key_line.strip_prefix(' ')?, &lines),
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

/// Unquoted text that starts on its key's line and runs on below.
fn wrapped_text(first: &str, lines: &[&str]) -> Option<Node> {
    if !first.starts_with(char::is_alphabetic) {
        return None;
    }
    let mut text = first.trim_end_matches(' ').to_owned();
    for line in lines {
        text.extend([" ", line.trim_end_matches(' ')]);
    }
    scalar(&text)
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
    // A comma may end the list.
    for item in inner.split_terminator(',') {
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
        return quoted(text[1..].strip_suffix(first)?, first);
    }
    match text {
        "true" | "True" | "TRUE" | "false" | "False" | "FALSE" => {
            Some(Node::Scalar(Scalar::Boolean, text.to_owned()))
        }
        "null" | "Null" | "NULL" => None,
        _ if holds_key_or_comment(text) => None,
        _ if first.is_ascii_digit() => number_or_text(text),
        _ if first.is_alphabetic() || matches!(first, '/' | '<' | '(') => Some(Node::text(text)),
        _ => None,
    }
}

/// `inner` stands between two of `quote`.
fn quoted(inner: &str, quote: char) -> Option<Node> {
    let has_marks = |text: &str| memchr::memchr2(quote as u8, b'\\', text.as_bytes()).is_some();
    if !has_marks(inner) {
        return Some(Node::text(inner));
    }
    let escaped_quote = if quote == '"' { "\\\"" } else { "''" };
    let parts: Vec<&str> = inner.split(escaped_quote).collect();
    if parts.iter().any(|part| has_marks(part)) {
        return None;
    }
    Some(Node::text(parts.join(&quote.to_string())))
}

/// `text` starts with a digit: `4` and `1.10` are numbers, and `1.2.3` and `2026-03-05` are not.
fn number_or_text(text: &str) -> Option<Node> {
    // `0x1f` is a number, `007` is not, and parsers differ on both.
    if text.starts_with('0') && !matches!(text.as_bytes().get(1), None | Some(b'.')) {
        return None;
    }
    if text.parse::<f64>().is_err() {
        return Some(Node::text(text));
    }
    let is_short_decimal = text.len() < 10 && !text.contains(['e', 'E']);
    is_short_decimal.then(|| Node::Scalar(Scalar::Number, text.to_owned()))
}

fn holds_key_or_comment(text: &str) -> bool {
    let bytes = text.as_bytes();
    memchr::memchr2_iter(b':', b'#', bytes).any(|at| match bytes[at] {
        b':' => matches!(bytes.get(at + 1), None | Some(b' ')),
        _ => bytes[..at].ends_with(b" "),
    })
}

fn is_visible(text: &str) -> bool {
    !has_unusual(text, |c| {
        c.is_control() || matches!(c, '\u{feff}' | '\u{fffe}' | '\u{ffff}')
    })
}
