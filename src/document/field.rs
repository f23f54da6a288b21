//! One top-level key with its value and position, and the faults that reading one can forgive.

use super::braces::split_outside;
use super::key::Key;
use super::written::{fold, without_comment};
use super::yaml::{Node, Scalar};
use crate::util::Span;

/// One top-level key of a frontmatter.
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

/// Something that strict YAML rejects and the reader forgave.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum YamlError {
    /// The value of the field at this index is invalid until it is quoted.
    Unquoted {
        field: usize,
    },
    TabIndent {
        at: usize,
    },
    DuplicateKey {
        key: String,
        span: Span,
    },
    /// A key that we use stands indented under another key's text.
    IndentedKey {
        key: Key,
        span: Span,
    },
    Invalid {
        span: Span,
        cause: String,
    },
}

impl Field {
    /// The value as text. A list or map keeps its spelling in `source`, the document's text.
    pub fn text(&self, source: &str) -> Option<Box<str>> {
        let written = &source[self.value_span.clone()];
        let is_spelt_elsewhere = written.is_empty() || written.starts_with('*');
        let text: Box<str> = match &self.value {
            Node::Null => return None,
            Node::Scalar(_, text) => text.trim().into(),
            collection if is_spelt_elsewhere => collection.to_string().into(),
            _ => fold(without_comment(written)).into(),
        };
        if text.is_empty() { None } else { Some(text) }
    }

    pub fn is_boolean(&self) -> bool {
        matches!(self.value, Node::Scalar(Scalar::Boolean, _))
    }

    /// The value as a boolean, in any of its usual spellings.
    pub fn switch(&self) -> Option<bool> {
        match self.value.as_str()?.trim().to_ascii_lowercase().as_str() {
            "true" | "yes" | "on" | "1" => Some(true),
            "false" | "no" | "off" | "0" => Some(false),
            _ => None,
        }
    }

    /// The value as a list of patterns, or `None` if it is not text or a list of text.
    pub fn patterns(&self) -> Option<Vec<String>> {
        if matches!(
            self.value,
            Node::Scalar(Scalar::Boolean | Scalar::Number, _)
        ) {
            return None;
        }
        let mut patterns = Vec::new();
        for item in self.items() {
            if *item == Node::Null {
                continue;
            }
            let split = split_outside(item.as_str()?, "{", "}", |c| c == ',' || c == '\n');
            patterns.extend(split.into_iter().map(str::to_owned));
        }
        Some(patterns)
    }

    /// A list's items, or a string split at commas and spaces outside parentheses.
    pub fn words(&self) -> Vec<String> {
        if let Some(text) = self.value.as_str() {
            let words = split_outside(text, "(", ")", |c| c == ',' || c.is_whitespace());
            return words.into_iter().map(str::to_owned).collect();
        }
        let words = self
            .items()
            .iter()
            .map(|item| item.to_string().trim().to_owned());
        words.filter(|word| !word.is_empty()).collect()
    }

    pub fn items(&self) -> &[Node] {
        match &self.value {
            Node::List(items) => items,
            single => std::slice::from_ref(single),
        }
    }
}
