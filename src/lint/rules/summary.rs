//! What the rules about a set of files need to know of one file, once its text is gone.

use super::calls;
use super::file::FileContext;
use crate::document::Key;
use crate::lint::Rule;
use crate::util::{Span, line_end};

/// What is kept of a file's text, for a later finding to point at.
pub struct Summary {
    /// The file's frontmatter, or else its first line. If it has `calls`, this is its whole text.
    pub text: String,
    pub opening: Span,
    keys: Vec<KeySpans>,
    pub silenced: Vec<Rule>,
    /// A command's body, if it is short and speaks of a skill.
    pub wrapper: Option<String>,
    /// The names in `text` that the model is told to call as skills.
    pub calls: Vec<Span>,
}

/// Where a finding about one field points.
struct KeySpans {
    key: Key,
    key_span: Span,
    value_span: Span,
}

const MAX_WRAPPER: usize = 600;

impl Summary {
    pub fn of(file: &FileContext, silenced: Vec<Rule>) -> Self {
        let document = file.document;
        let text = document.saved_text();
        let end = document
            .frontmatter
            .as_ref()
            .filter(|it| it.closed)
            .map_or(line_end(text, file.opening().start), |it| it.end);
        let fields = document
            .fields
            .iter()
            .filter(|it| !file.is_toml() && it.value_span.end <= end);
        let is_wrapper = !file.is_skill()
            && file.body.len() <= MAX_WRAPPER
            && file.body.to_lowercase().contains("skill");
        let keys = fields.filter_map(|field| {
            Some(KeySpans {
                key: field.known?,
                key_span: field.key_span.clone(),
                value_span: file.span_of(field),
            })
        });
        let calls = calls::called_names(file);
        Self {
            text: if calls.is_empty() { &text[..end] } else { text }.to_owned(),
            calls,
            opening: file.opening().start..line_end(text, file.opening().start),
            keys: keys.collect(),
            silenced,
            wrapper: is_wrapper.then(|| file.body.to_owned()),
        }
    }

    pub fn span_of_key(&self, key: Key) -> Span {
        let field = self.keys.iter().rfind(|field| field.key == key);
        field.map_or(&self.opening, |field| &field.key_span).clone()
    }

    pub fn span_of_value(&self, key: Key) -> Span {
        let field = self.keys.iter().rfind(|field| field.key == key);
        field
            .map_or(&self.opening, |field| &field.value_span)
            .clone()
    }
}
