//! Reads the fields of a frontmatter: key by key if that works, else as a whole, else with repair.

use std::collections::HashMap;

use super::chunk::{self, Chunk};
use super::field::{Field, YamlError};
use super::key::Key;
use super::limits::Limit;
use super::repair::Repair;
use super::yaml::{Node, Parser};
use crate::util::Span;

/// The keys of a frontmatter, and the errors that were repaired in reading them.
#[derive(Default)]
pub struct Fields {
    pub fields: Vec<Field>,
    pub faults: Vec<YamlError>,
    pub has_surrogate_escape: bool,
}

/// The fields in the range `yaml` of `text`.
pub fn read(text: &str, yaml: Span) -> Result<Fields, Limit> {
    let parser = Parser::default();
    let chunks = chunk::split(text, yaml.clone());
    let mut parsed = Vec::with_capacity(chunks.len());
    for chunk in &chunks {
        parsed.push(chunk.parse(text, &parser)?);
    }

    let mut faults = Vec::new();
    let fields = if parsed.iter().all(Result::is_ok) && form_one_map(&chunks) {
        parsed.into_iter().flatten().collect()
    } else {
        // Aliases, `{a: b}` and values that run on at the margin are valid only as a whole.
        parser.restart();
        if let Ok(Node::Map(pairs)) = parser.parse(&text[yaml.clone()])? {
            with_positions(pairs, &chunks, text, yaml.start)
        } else {
            parser.restart();
            let repair = Repair::run(text, &chunks, parsed, &parser)?;
            faults = repair.faults;
            repair.fields
        }
    };
    faults.extend(duplicate_keys(&fields));
    Ok(Fields {
        fields,
        faults,
        has_surrogate_escape: parser.met_surrogate_escape(),
    })
}

/// Whether chunks that are valid one by one are sure to be valid together.
fn form_one_map(chunks: &[Chunk]) -> bool {
    chunks
        .iter()
        .all(|chunk| chunk.stray_line.is_none() && chunk.indent == chunks[0].indent)
}

/// The pairs of a map that was parsed as a whole. One that no chunk spells is placed at `start`.
fn with_positions(
    pairs: Vec<(Node, Node)>,
    chunks: &[Chunk],
    text: &str,
    start: usize,
) -> Vec<Field> {
    let mut written = HashMap::new();
    for field in chunks
        .iter()
        .filter_map(|chunk| chunk.field(text, Node::Null))
    {
        written.insert(field.key.clone(), field);
    }
    let mut fields = Vec::new();
    for (key, value) in pairs {
        let key = key.to_string();
        let position = written.get(&key);
        fields.push(Field {
            known: Key::loosely(&key),
            key_span: position.map_or(start..start, |field| field.key_span.clone()),
            value_span: position.map_or(start..start, |field| field.value_span.clone()),
            key,
            value,
        });
    }
    fields
}

fn duplicate_keys(fields: &[Field]) -> Vec<YamlError> {
    let mut faults = Vec::new();
    let mut by_key: Vec<&Field> = fields.iter().collect();
    by_key.sort_by_key(|field| &field.key);
    for [earlier, later] in by_key.array_windows() {
        if earlier.key == later.key {
            faults.push(YamlError::DuplicateKey {
                key: later.key.clone(),
                span: later.key_span.clone(),
            });
        }
    }
    for field in fields {
        if let Some(key) = field.value.repeated_key() {
            faults.push(YamlError::DuplicateKey {
                key: key.to_owned(),
                span: field.key_span.clone(),
            });
        }
    }
    faults
}
