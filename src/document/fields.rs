//! Splits the frontmatter at its top-level keys and reads each value. Working key by key gives
//! positions, which the YAML library does not, and lets a broken value cost only its own key.

use std::collections::{HashMap, HashSet};

use super::yaml::{Invalid, Node, Parser};
use super::{Fault, Key, Limit, Span, repair, simple};
use crate::text::line_end;

#[derive(Debug)]
pub struct Field {
    pub key: String,
    /// Which of our keys this is, in any letter case and with `_` for `-`.
    pub known: Option<Key>,
    pub key_span: Span,
    /// The value as written, less the blank and comment lines after it.
    pub value_span: Span,
    pub value: Node,
}

/// A top-level key's lines, or lines that belong to no key.
pub(super) struct Chunk {
    pub span: Span,
    /// The key and the value as written.
    pub parts: Option<(Span, Span)>,
    /// The first later line that is not indented and yet is no key, list item or comment.
    pub stray: Option<usize>,
}

pub(super) type Fields = (Vec<Field>, Vec<Fault>);

pub(super) fn read(text: &str, yaml: Span) -> Result<Fields, Limit> {
    let parser = Parser::default();
    let chunks = split(text, yaml.clone());
    let alone = chunks
        .iter()
        .map(|chunk| chunk.parse(text, &parser))
        .collect::<Result<Vec<_>, _>>()?;
    let (fields, mut faults) = if alone.iter().all(Result::is_ok) {
        (alone.into_iter().flatten().collect(), Vec::new())
    } else {
        // Aliases, `{a: b}` and values that run on at the margin are valid only as a whole.
        parser.restart();
        match parser.parse(&text[yaml.clone()])? {
            Ok(Node::Map(pairs)) => (place(pairs, &chunks, text, yaml), Vec::new()),
            _ => repair::mend(text, chunks.iter().zip(alone), &parser)?,
        }
    };
    find_duplicates(&fields, &mut faults);
    Ok((fields, faults))
}

fn split(text: &str, yaml: Span) -> Vec<Chunk> {
    let mut chunks: Vec<Chunk> = Vec::with_capacity(8);
    let mut margin = None;
    let mut next = yaml.start;
    while next < yaml.end {
        let (start, end) = (next, line_end(text, next));
        next = yaml.end.min(end + 1);
        let line = text[start..end].trim_end_matches([' ', '\t']);
        let content = line.trim_start_matches([' ', '\t']);
        let (at, last) = (start + line.len() - content.len(), start + line.len());
        if content.is_empty() || content.starts_with('#') {
            if let Some(chunk) = chunks.last_mut() {
                chunk.span.end = next;
            }
            continue;
        }
        let outermost = at - start <= *margin.get_or_insert(at - start);
        match (
            outermost.then(|| key_length(content)).flatten(),
            chunks.last_mut(),
        ) {
            (Some(length), _) => {
                let key = at..at + content[..length].trim_end().len();
                let value =
                    last - content[length + 1..].trim_start_matches([' ', '\t']).len()..last;
                chunks.push(Chunk {
                    span: start..next,
                    parts: Some((key, value)),
                    stray: None,
                });
            }
            (None, Some(chunk)) => {
                chunk.span.end = next;
                if outermost && !content.starts_with(['-', ']', '}']) {
                    chunk.stray.get_or_insert(start);
                }
                if let Some((_, value)) = &mut chunk.parts {
                    value.end = last;
                }
            }
            (None, None) => chunks.push(Chunk {
                span: start..next,
                parts: None,
                stray: None,
            }),
        }
    }
    chunks
}

/// Where the colon stands, if `line` starts with a key. `name:tidy` counts, so that it can be repaired.
pub(super) fn key_length(line: &str) -> Option<usize> {
    let quoted = match line.chars().next()? {
        quote @ ('"' | '\'') => line[1..].find(quote)? + 2,
        '-' | '[' | '{' | '?' | ':' | '*' | '`' => return None,
        _ => 0,
    };
    let colon = quoted + line[quoted..].find(':')?;
    let is_word = || {
        line[..colon]
            .bytes()
            .all(|b| b.is_ascii_alphanumeric() || b == b'-' || b == b'_')
    };
    match line.as_bytes().get(colon + 1) {
        None | Some(b' ' | b'\t') => Some(colon),
        Some(b'/' | b':') => None,
        Some(_) => is_word().then_some(colon),
    }
}

impl Chunk {
    pub fn field(&self, text: &str, value: Node) -> Option<Field> {
        let (key_span, value_span) = self.parts.clone()?;
        let written = &text[key_span.clone()];
        let key = repair::unquote(written).unwrap_or(written).to_owned();
        Some(Field {
            known: Key::loosely(&key),
            key,
            key_span,
            value_span,
            value,
        })
    }

    fn parse(&self, text: &str, parser: &Parser) -> Result<Result<Field, Invalid>, Limit> {
        match self
            .simple_value(text)
            .and_then(|value| self.field(text, value))
        {
            Some(field) => Ok(Ok(field)),
            None => self.parse_as(text, &text[self.span.clone()], parser),
        }
    }

    /// Parses `yaml`, which ends with this chunk or a mended form of it.
    pub fn parse_as(
        &self,
        text: &str,
        yaml: &str,
        parser: &Parser,
    ) -> Result<Result<Field, Invalid>, Limit> {
        Ok(parser.parse(yaml)?.and_then(|node| {
            let pair = if let Node::Map(mut pairs) = node {
                pairs.pop()
            } else {
                None
            };
            let field = pair
                .and_then(|(key, value)| self.field(text, value).filter(|f| is_same_key(&key, f)));
            field.ok_or_else(|| Invalid {
                line: 0,
                cause: "this line is not `key: value`".to_owned(),
            })
        }))
    }

    fn simple_value(&self, text: &str) -> Option<Node> {
        let (key, after_colon) = text[self.span.clone()].split_once(':')?;
        simple::is_key(key).then(|| simple::value(after_colon))?
    }
}

fn is_same_key(key: &Node, field: &Field) -> bool {
    *key == Node::Null || key.as_str() == Some(&field.key)
}

/// Gives positions to the pairs of a map that was parsed as a whole.
fn place(pairs: Vec<(Node, Node)>, chunks: &[Chunk], text: &str, yaml: Span) -> Vec<Field> {
    let written: HashMap<_, _> = chunks
        .iter()
        .filter_map(|chunk| chunk.field(text, Node::Null))
        .map(|field| (field.key, (field.key_span, field.value_span)))
        .collect();
    let nowhere = (yaml.start..yaml.start, yaml.start..yaml.start);
    let place = |(key, value): (Node, Node)| {
        let key = key.to_string();
        let (key_span, value_span) = written.get(&key).unwrap_or(&nowhere).clone();
        Field {
            known: Key::loosely(&key),
            key,
            key_span,
            value_span,
            value,
        }
    };
    pairs.into_iter().map(place).collect()
}

fn find_duplicates(fields: &[Field], faults: &mut Vec<Fault>) {
    let mut in_order: Vec<&Field> = fields.iter().collect();
    in_order.sort_by_key(|field| &field.key);
    let repeats = in_order
        .windows(2)
        .filter(|pair| pair[0].key == pair[1].key)
        .map(|pair| (pair[1], &*pair[1].key));
    let nested = fields
        .iter()
        .filter_map(|field| Some((field, nested_duplicate(&field.value)?)));
    for (field, key) in repeats.chain(nested) {
        faults.push(Fault::DuplicateKey {
            key: key.to_owned(),
            span: field.key_span.clone(),
        });
    }
}

fn nested_duplicate(node: &Node) -> Option<&str> {
    match node {
        Node::List(items) => items.iter().find_map(nested_duplicate),
        Node::Map(pairs) => {
            let mut seen = HashSet::new();
            let repeated = pairs
                .iter()
                .filter_map(|(key, _)| key.as_str())
                .find(|key| !seen.insert(*key));
            repeated.or_else(|| pairs.iter().find_map(|(_, value)| nested_duplicate(value)))
        }
        _ => None,
    }
}
