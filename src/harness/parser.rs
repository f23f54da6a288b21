//! How a harness gets its values out of a frontmatter. Two parsers are shared, and a harness that
//! differs has its own.

use std::sync::Arc;

use super::examine::{syntax_quirks, value_quirks};
use super::quirk::Quirks;
use crate::document::{Document, Field, Header, Key, Keys, Kind};

/// One way to read a file.
#[derive(Debug)]
pub struct FrontmatterParser {
    pub parse: fn(&Document, Role) -> ParsedHeader,
    /// Whether the body stands in for a missing description.
    pub needs_body: fn(&Document) -> bool,
    /// Sets the document's body to the text that the harness sends.
    pub frame_body: fn(&mut Document),
}

/// What a file is read as.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Role {
    pub kind: Kind,
    pub is_in_plugin: bool,
}

/// What one parser makes of a file.
#[derive(Debug)]
pub struct ParsedHeader {
    pub header: Arc<Header>,
    pub quirks: Quirks,
    /// The keys that are written in a form that this parser obeys.
    pub obeyed: Keys,
}

/// Keys in any letter case, and booleans in any spelling.
pub static LENIENT: FrontmatterParser = FrontmatterParser {
    parse: parse_leniently,
    ..FrontmatterParser::EXACT
};

pub static STRICT: FrontmatterParser = FrontmatterParser::EXACT;

impl FrontmatterParser {
    /// Exact keys, and only `true` is true.
    pub const EXACT: Self = Self {
        parse: parse_exactly,
        needs_body: |_| false,
        frame_body,
    };
}

fn parse_leniently(document: &Document, role: Role) -> ParsedHeader {
    let mut quirks = syntax_quirks(document, role.kind);
    if role.kind == Kind::Skill {
        quirks |= value_quirks(document, Document::field);
    }
    ParsedHeader {
        header: document.header.clone(),
        quirks,
        obeyed: document
            .fields
            .iter()
            .filter_map(|field| field.known)
            .collect(),
    }
}

pub fn parse_exactly(document: &Document, role: Role) -> ParsedHeader {
    let mut quirks = syntax_quirks(document, role.kind);
    if role.kind == Kind::Skill {
        quirks |= value_quirks(document, exact_field);
    }
    let mut obeyed = Keys::empty();
    let mut header = document.header.clone();
    for field in &document.fields {
        let Some(key) = field.known else { continue };
        let is_switch = matches!(key, Key::DisableModelInvocation | Key::UserInvocable);
        if key.is_spelt(&field.key) && (field.is_boolean() || !is_switch) {
            obeyed |= key;
        }
        if !key.is_spelt(&field.key) {
            let exact = exact_field(document, key).and_then(|field| field.text(&document.text));
            match key {
                Key::Name => Arc::make_mut(&mut header).name = exact,
                Key::Description => Arc::make_mut(&mut header).description = exact,
                _ => {}
            }
        }
    }
    ParsedHeader {
        header,
        quirks,
        obeyed,
    }
}

/// The last field that spells `key` exactly.
pub fn exact_field(document: &Document, key: Key) -> Option<&Field> {
    let mut fields = document.fields.iter();
    fields.rfind(|field| field.known == Some(key) && key.is_spelt(&field.key))
}

/// A harness that loads a file with unclosed frontmatter takes all the text for the body.
fn frame_body(document: &mut Document) {
    if document
        .frontmatter
        .as_ref()
        .is_some_and(|front| !front.closed)
    {
        document.take_all_as_body();
    }
}
