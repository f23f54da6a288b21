//! Finds the quirks in a file's content, for the parsers to share.

use super::quirk::{Quirk, Quirks};
use crate::document::{Document, Field, Key, Kind, Node, Scalar, YamlError};
use crate::util::Encoding;

const MAX_NAME: usize = 64;

/// The quirks of how a file is saved, of its delimiters and of its YAML.
pub fn syntax_quirks(document: &Document, kind: Kind) -> Quirks {
    let mut quirks = Quirks::from_iter(
        document
            .faults
            .iter()
            .map(|fault| yaml_quirk(document, fault)),
    );
    quirks.extend(encoding_quirk(document));
    quirks.extend(delimiter_quirk(document, kind));
    let header_end = document.frontmatter.as_ref().map_or(1, |front| front.end);
    if document.bad_byte.is_some_and(|at| at < header_end) {
        quirks |= Quirk::NotUtf8;
    }
    // Most harnesses read a command as leniently as we do.
    if kind == Kind::Skill && has_text_before(document) {
        quirks |= Quirk::TextBefore;
    }
    if document.has_surrogate_escape {
        quirks |= Quirk::SurrogateEscape;
    }
    quirks
}

/// The quirks of a skill's name, description and metadata, as `field` finds them.
pub fn value_quirks(document: &Document, field: fn(&Document, Key) -> Option<&Field>) -> Quirks {
    let mut quirks = Quirks::empty();
    if document.frontmatter.is_none() {
        return quirks;
    }
    quirks.extend(name_quirk(field(document, Key::Name)));
    quirks.extend(description_quirk(
        field(document, Key::Description),
        &document.text,
    ));
    if field(document, Key::Metadata)
        .is_some_and(|it| !matches!(it.value, Node::Map(_) | Node::Null))
    {
        quirks |= Quirk::ScalarMetadata;
    }
    quirks
}

pub fn has_text_before(document: &Document) -> bool {
    document
        .frontmatter
        .as_ref()
        .is_some_and(|front| front.start > 0)
}

fn encoding_quirk(document: &Document) -> Option<Quirk> {
    match document.encoding {
        Encoding::Utf8 => None,
        Encoding::Utf8WithMark => Some(Quirk::ByteOrderMark),
        Encoding::Utf16 => Some(Quirk::Utf16),
    }
}

fn delimiter_quirk(document: &Document, kind: Kind) -> Option<Quirk> {
    let is_all_yaml = document.faults.is_empty() && !document.fields.is_empty();
    match &document.frontmatter {
        None => (kind == Kind::Skill).then_some(Quirk::NoFrontmatter),
        Some(front) if front.closed => None,
        Some(_) if is_all_yaml => Some(Quirk::UnclosedWithoutBody),
        Some(_) => Some(Quirk::Unclosed),
    }
}

fn yaml_quirk(document: &Document, fault: &YamlError) -> Quirk {
    let text = &document.text;
    match fault {
        YamlError::Unquoted { field } => unquoted_quirk(&document.fields[*field], text),
        YamlError::TabIndent { at } if repeats_key_after_tab(document, *at) => Quirk::TabbedRepeat,
        YamlError::TabIndent { .. } => Quirk::TabIndent,
        YamlError::DuplicateKey { key, .. } => match Key::exactly(key) {
            Some(Key::Name | Key::Description | Key::Metadata) => Quirk::DuplicateKey,
            _ => Quirk::DuplicateOtherKey,
        },
        YamlError::IndentedKey { .. } => Quirk::InvalidYaml,
        YamlError::Invalid { span, .. } => {
            let is_nested = text[..span.start].ends_with(' ');
            let colons = text[span.clone()].matches(": ").count();
            if is_nested && colons > 1 {
                Quirk::NestedColon
            } else {
                Quirk::InvalidYaml
            }
        }
    }
}

fn unquoted_quirk(field: &Field, text: &str) -> Quirk {
    let written = &text[field.value_span.clone()];
    let first_line = written.lines().next().unwrap_or_default();
    let is_one_line = first_line == written;
    let has_colon = first_line.contains(": ");
    let key_has_hyphen = field.key.contains('-');
    if written.starts_with(['"', '\'']) {
        Quirk::OtherUnquoted
    } else if has_colon && is_one_line && key_has_hyphen {
        Quirk::ColonUnderHyphenatedKey
    } else if has_colon && is_one_line {
        Quirk::Colon
    } else if (has_colon || first_line.ends_with(':')) && !key_has_hyphen {
        Quirk::WrappedColon
    } else if is_one_line && written.starts_with(['[', '{', '@', '`']) {
        Quirk::LeadingIndicator
    } else if is_one_line && written.starts_with('!') {
        Quirk::LeadingTag
    } else {
        Quirk::OtherUnquoted
    }
}

/// A parser that does not count a tab as indentation sees such a line as a top-level key.
fn repeats_key_after_tab(document: &Document, tab: usize) -> bool {
    let tabbed = document.text[tab..]
        .lines()
        .take_while(|line| line.starts_with('\t'));
    for line in tabbed.take(64) {
        let written = line.trim_start().split(':').next().unwrap_or_default();
        if let Some(key) = Key::exactly(written)
            && document.field(key).is_some()
        {
            return true;
        }
    }
    false
}

fn name_quirk(name: Option<&Field>) -> Option<Quirk> {
    match name.map_or(&Node::Null, |field| &field.value) {
        Node::Null => Some(Quirk::NoName),
        Node::Scalar(Scalar::Text, name) if name.trim().is_empty() => Some(Quirk::NoName),
        Node::Scalar(Scalar::Text, name) => (name.len() > MAX_NAME
            && name.trim().chars().count() > MAX_NAME)
            .then_some(Quirk::LongName),
        Node::Scalar(..) => Some(Quirk::NameNotText),
        Node::List(_) | Node::Map(_) => Some(Quirk::NameIsCollection),
    }
}

fn description_quirk(description: Option<&Field>, text: &str) -> Option<Quirk> {
    let Some(description) = description else {
        return Some(Quirk::NoDescription);
    };
    match &description.value {
        Node::Null => Some(Quirk::NullDescription),
        Node::Scalar(Scalar::Text, value) if value.trim().is_empty() => {
            Some(Quirk::BlankDescription)
        }
        Node::Scalar(Scalar::Text, _) => None,
        Node::Scalar(..) => Some(Quirk::DescriptionNotText),
        Node::List(_) | Node::Map(_) => {
            let written = &text[description.value_span.clone()];
            if written.contains(": ") && !written.contains('\n') {
                Some(Quirk::DescriptionIsBracketed)
            } else {
                Some(Quirk::DescriptionIsCollection)
            }
        }
    }
}
