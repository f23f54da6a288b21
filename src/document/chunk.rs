//! Splits the frontmatter at its top-level keys. Working key by key gives positions, which the
//! YAML library does not, and lets a broken value cost only its own key.

use super::field::Field;
use super::key::Key;
use super::limits::Limit;
use super::simple;
use super::written::{BLANKS, indent_of, unquote};
use super::yaml::{Node, Parsed, Parser, SyntaxError};
use crate::util::{Span, line_end};

pub const NOT_A_PAIR: &str = "this line is not `key: value`";

/// A top-level key's lines, or lines that belong to no key.
#[derive(Clone)]
pub struct Chunk {
    pub span: Span,
    pub indent: usize,
    pub pair: Option<Pair>,
    /// The first later line that is not indented and yet is no key, list item or comment.
    pub stray_line: Option<usize>,
}

/// A key and its value, as written.
#[derive(Clone)]
pub struct Pair {
    pub key: Span,
    pub value: Span,
}

/// The chunks of `yaml`, a range of whole lines in `text`.
pub fn split(text: &str, yaml: Span) -> Vec<Chunk> {
    let mut chunks: Vec<Chunk> = Vec::with_capacity(8);
    let mut margin = usize::MAX;
    let mut next = yaml.start;
    while next < yaml.end {
        let start = next;
        let end = line_end(text, start);
        next = yaml.end.min(end + 1);
        let line = text[start..end].trim_end_matches(BLANKS);
        let indent = indent_of(line);
        let content = &line[indent..];
        if content.is_empty() || content.starts_with('#') {
            if let Some(chunk) = chunks.last_mut() {
                chunk.span.end = next;
            }
            continue;
        }
        margin = margin.min(indent);
        let is_outermost = indent == margin;
        let mut pair = if is_outermost {
            Pair::parse(content, start + indent)
        } else {
            None
        };
        // Spaces after the colon are no part of a value that starts on the next line.
        if let Some(pair) = pair.as_mut().filter(|it| it.value.is_empty()) {
            pair.value = end..end;
        }
        match chunks.last_mut() {
            Some(chunk) if pair.is_none() => {
                chunk.span.end = next;
                if is_outermost && !content.starts_with(['-', ']', '}']) {
                    chunk.stray_line.get_or_insert(start);
                }
                if let Some(pair) = &mut chunk.pair {
                    pair.value.end = start + line.len();
                }
            }
            _ => chunks.push(Chunk {
                span: start..next,
                indent,
                pair,
                stray_line: None,
            }),
        }
    }
    chunks
}

impl Pair {
    /// The pair on `line`, which stands at `offset` and has no spaces at either end.
    fn parse(line: &str, offset: usize) -> Option<Self> {
        let colon = colon_after_key(line)?;
        let key = line[..colon].trim_end();
        let value = line[colon + 1..].trim_start_matches(BLANKS);
        let end = offset + line.len();
        Some(Self {
            key: offset..offset + key.len(),
            value: end - value.len()..end,
        })
    }
}

/// The key that `line`, less its indent, starts with.
pub fn key_on(line: &str) -> Option<&str> {
    let line = line.trim_matches([' ', '\t', '\n']);
    let key = line[..colon_after_key(line)?].trim_end();
    Some(unquote(key).unwrap_or(key))
}

/// The colon that ends the key on `line`. `name:tidy` counts, so that it can be repaired.
fn colon_after_key(line: &str) -> Option<usize> {
    let past_quotes = match line.chars().next()? {
        quote @ ('"' | '\'') => line[1..].find(quote)? + 2,
        '-' | '[' | '{' | '?' | ':' | '*' | '`' => return None,
        _ => 0,
    };
    let colon = past_quotes + line[past_quotes..].find(':')?;
    let is_key = match line.as_bytes().get(colon + 1) {
        None | Some(b' ' | b'\t') => true,
        Some(b'/' | b':') => false,
        Some(_) => line[..colon]
            .bytes()
            .all(|b| b.is_ascii_alphanumeric() || b == b'-' || b == b'_'),
    };
    is_key.then_some(colon)
}

impl Chunk {
    /// This chunk's key, with `value`.
    pub fn field(&self, text: &str, value: Node) -> Option<Field> {
        let pair = self.pair.clone()?;
        let written = &text[pair.key.clone()];
        let key = unquote(written).unwrap_or(written);
        Some(Field {
            key: key.to_owned(),
            known: Key::loosely(key),
            key_span: pair.key,
            value_span: pair.value,
            value,
        })
    }

    /// Parses this chunk by itself.
    pub fn parse(&self, text: &str, parser: &Parser) -> Result<Parsed<Field>, Limit> {
        let written = &text[self.span.clone()];
        if let Some(value) = simple::value_of_pair(written)
            && let Some(field) = self.field(text, value)
        {
            return Ok(Ok(field));
        }
        self.parse_as(text, written, parser)
    }

    /// Parses `yaml`, which ends with this chunk or a repaired form of it.
    pub fn parse_as(
        &self,
        text: &str,
        yaml: &str,
        parser: &Parser,
    ) -> Result<Parsed<Field>, Limit> {
        let node = match parser.parse(yaml)? {
            Ok(node) => node,
            Err(error) => return Ok(Err(error)),
        };
        if let Node::Map(mut pairs) = node
            && let Some((key, value)) = pairs.pop()
            && let Some(field) = self.field(text, value)
            && (key == Node::Null || key.as_str() == Some(&field.key))
        {
            return Ok(Ok(field));
        }
        Ok(Err(SyntaxError {
            line: 0,
            cause: NOT_A_PAIR.to_owned(),
        }))
    }

    /// This chunk without the lines from `end` on.
    pub fn cut_at(&self, text: &str, end: usize) -> Self {
        let mut pair = self.pair.clone();
        if let Some(Pair { value, .. }) = &mut pair {
            value.end = value.start + text[value.start..end].trim_end().len();
        }
        Self {
            span: self.span.start..end,
            indent: self.indent,
            pair,
            stray_line: self.stray_line.filter(|&line| line < end),
        }
    }
}
