//! Gemini CLI's commands: a TOML file whose `prompt` is the body.

use serde::Deserialize;
use toml::Spanned;

use super::field::Field;
use super::key::Key;
use super::limits::ReadError;
use super::yaml::Node;
use crate::util::{Span, line_of};

#[derive(Deserialize)]
struct TomlKeys {
    prompt: Option<Spanned<String>>,
    description: Option<Spanned<String>>,
}

/// A TOML command's prompt and description.
pub struct TomlCommand {
    /// The file, with the prompt's escapes undone.
    pub text: String,
    pub body: Span,
    pub description: Option<Field>,
    /// `None` if the prompt has no escapes.
    pub saved: Option<Saved>,
}

/// A file as it was saved, where that differs from the text that is read.
#[derive(Debug)]
pub struct Saved {
    pub text: String,
    /// After each escape: the offset in the text that is read, and the one in this.
    anchors: Vec<(usize, usize)>,
}

impl Saved {
    /// Where byte `at` of the text that is read was written.
    pub fn offset_of(&self, at: usize) -> usize {
        let passed = self.anchors.partition_point(|&(read, _)| read <= at);
        let (read, saved) = self.anchors[..passed].last().copied().unwrap_or_default();
        saved + (at - read)
    }
}

pub fn parse(file: &str) -> Result<TomlCommand, ReadError> {
    let keys: TomlKeys = toml::from_str(file).map_err(|error| syntax_error(file, &error))?;
    let prompt = keys.prompt.ok_or(ReadError::NoPrompt)?;
    let written = between_quotes(file, prompt.span());
    let value = prompt.get_ref();
    let body = written.start..written.start + value.len();
    let text = format!("{}{value}{}", &file[..written.start], &file[written.end..]);
    let saved = (text != file).then(|| Saved {
        text: file.to_owned(),
        anchors: anchors(file, &written, value),
    });

    let description = keys.description.map(|description| {
        let mut span = description.span();
        if span.start >= written.end {
            span = span.start - written.end + body.end..span.end - written.end + body.end;
        }
        Field {
            key: Key::Description.spelling().to_owned(),
            known: Some(Key::Description),
            key_span: span.clone(),
            value_span: span,
            value: Node::text(description.into_inner()),
        }
    });
    Ok(TomlCommand {
        text,
        body,
        description,
        saved,
    })
}

fn syntax_error(file: &str, error: &toml::de::Error) -> ReadError {
    // Other TOML may lie among commands, and its faults are none of our business.
    if !file.lines().any(|line| {
        line.trim_start_matches([' ', '\t', '"', '\''])
            .starts_with("prompt")
    }) {
        return ReadError::NoPrompt;
    }
    ReadError::Toml {
        line: line_of(file, error.span().map_or(0, |span| span.start)),
        cause: error.message().trim().to_owned(),
    }
}

/// The content of the string at `literal`, less the newline that may follow three quotes.
fn between_quotes(file: &str, literal: Span) -> Span {
    let written = &file[literal.clone()];
    if !written.starts_with("\"\"\"") && !written.starts_with("'''") {
        return literal.start + 1..literal.end - 1;
    }
    let opening = if written[3..].starts_with('\n') { 4 } else { 3 };
    literal.start + opening..literal.end - 3
}

/// Walks the prompt as `written` and its `value` side by side.
fn anchors(file: &str, written: &Span, value: &str) -> Vec<(usize, usize)> {
    let mut anchors = Vec::new();
    let mut rest = &file[written.clone()];
    let mut value_left = value;
    while let Some(backslash) = rest.find('\\') {
        let escape = &rest[backslash + 1..];
        let mut chars = value_left.get(backslash..).unwrap_or_default().chars();
        rest = if escape.starts_with([' ', '\t', '\n']) {
            // At the end of a line it joins the next one on, and stands for nothing.
            escape.trim_start_matches([' ', '\t', '\n'])
        } else {
            chars.next();
            escape.get(escape_length(escape)..).unwrap_or_default()
        };
        value_left = chars.as_str();
        anchors.push((
            written.start + value.len() - value_left.len(),
            written.end - rest.len(),
        ));
    }
    anchors
}

fn escape_length(after_backslash: &str) -> usize {
    match after_backslash.bytes().next() {
        Some(b'x') => "x00".len(),
        Some(b'u') => "u0000".len(),
        Some(b'U') => "U00000000".len(),
        _ => 1,
    }
}
