//! Finds the keys that were indented by mistake. Taken for text, a restriction would be lost.

use super::chunk::{Chunk, key_on};
use super::key::Key;
use super::written::{indent_of, is_block_header, starts_below};
use crate::util::Span;

/// A key that we use, found inside another key's value.
pub struct IndentedKey {
    pub key: Key,
    /// Its line, and those of its value.
    pub lines: Span,
}

/// The keys that we use among the later lines of `chunk`, which is not valid YAML. Those in
/// `already_set` are left as text, and those found are added to it.
pub fn find(text: &str, chunk: &Chunk, already_set: &mut Vec<Key>) -> Vec<IndentedKey> {
    let mut lines = text[chunk.span.clone()].split_inclusive('\n').peekable();
    let mut at = chunk.span.start + lines.next().map_or(0, str::len);
    let nested_from = nested_indent(text, chunk);
    let mut found = Vec::new();
    while let Some(line) = lines.next() {
        let start = at;
        at += line.len();
        let Some(key) = key_on(line).and_then(Key::loosely) else {
            continue;
        };
        let indent = indent_of(line);
        if !key.is_used() || already_set.contains(&key) || indent >= nested_from {
            continue;
        }
        while let Some(more) = lines.next_if(|next| continues_value(next, indent, key)) {
            at += more.len();
        }
        already_set.push(key);
        found.push(IndentedKey {
            key,
            lines: start..at,
        });
    }
    found
}

/// The indent from which a line rightly belongs to the chunk's block scalar or nested map.
fn nested_indent(text: &str, chunk: &Chunk) -> usize {
    let Some(pair) = &chunk.pair else {
        return usize::MAX;
    };
    let mut lines = text[pair.value.clone()].split('\n');
    let on_key_line = lines.next().unwrap_or_default();
    let Some(first) = lines.find(|line| !is_blank_or_comment(line)) else {
        return usize::MAX;
    };
    if !starts_below(on_key_line) {
        usize::MAX
    } else if is_block_header(on_key_line) || key_on(first).is_some() {
        indent_of(first)
    } else if let Some(item) = first.trim_start().strip_prefix('-')
        && key_on(item).is_some()
    {
        indent_of(first) + 1
    } else {
        usize::MAX
    }
}

fn continues_value(line: &str, key_indent: usize, key: Key) -> bool {
    let indent = indent_of(line);
    let is_item = indent == key_indent && line[indent..].starts_with("- ");
    let is_another_key = key != Key::Metadata && key_on(line).and_then(Key::loosely).is_some();
    is_blank_or_comment(line)
        || (is_item && key.takes_list())
        || (indent > key_indent && !is_another_key)
}

fn is_blank_or_comment(line: &str) -> bool {
    let content = line.trim();
    content.is_empty() || content.starts_with('#')
}
