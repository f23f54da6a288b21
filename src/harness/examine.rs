//! Finds the quirks in a file's content, as one harness reads it.

use super::{Harness, Kind, Naming, Quirk, Reading};
use crate::document::{Document, Encoding, Fault, Field, Key, Node, Scalar};

impl Harness {
    /// The field that this harness reads for `key`.
    pub fn field<'a>(&self, document: &'a Document, key: Key) -> Option<&'a Field> {
        let is_read =
            |field: &&Field| self.reading == Reading::Lenient || Key::exactly(&field.key).is_some();
        document
            .fields
            .iter()
            .filter(|field| field.known == Some(key))
            .rfind(is_read)
    }

    /// Whether the file has `key`, one of those that limit a skill, in a form that this harness obeys.
    pub fn acts_on(&self, document: &Document, key: Key) -> bool {
        let is_obeyed = |field: &Field| {
            key == Key::Paths
                || self.reading != Reading::Strict
                || matches!(field.value, Node::Scalar(Scalar::Boolean, _))
        };
        self.honours.contains(&key) && self.field(document, key).is_some_and(is_obeyed)
    }

    /// Adds the quirks of a file's content. Returns the name that the content gives a skill, if any.
    pub fn examine(
        &self,
        document: &Document,
        kind: Kind,
        quirks: &mut Vec<Quirk>,
    ) -> Option<String> {
        saving_quirks(document, kind, quirks);
        let yaml_starts = quirks.len();
        quirks.extend(
            document
                .faults
                .iter()
                .map(|fault| yaml_quirk(document, fault)),
        );
        if kind == Kind::Command || document.frontmatter.is_none() {
            return None;
        }
        let (name, description) = (
            self.field(document, Key::Name),
            self.field(document, Key::Description),
        );
        let is_text = |field: Option<&Field>| {
            matches!(
                field,
                Some(Field {
                    value: Node::Scalar(Scalar::Text, _),
                    ..
                })
            )
        };
        let name = if self.reading == Reading::LineScan
            && !(quirks.len() == yaml_starts && is_text(name) && is_text(description))
        {
            quirks.extend(
                scan_lines(document, "description:")
                    .is_none()
                    .then_some(Quirk::NoDescription),
            );
            scan_lines(document, "name:").map(str::to_owned)
        } else {
            value_quirks(
                &document.text,
                [name, description, self.field(document, Key::Metadata)],
                quirks,
            );
            let usable = name.filter(|_| self.naming != Naming::TextKey || is_text(name));
            usable
                .and_then(|field| field.text(&document.text))
                .map(String::from)
        };
        match &name {
            None => quirks.push(Quirk::NoName),
            Some(name) if name.len() > 64 && name.chars().count() > 64 => {
                quirks.push(Quirk::LongName)
            }
            Some(_) => {}
        }
        match self.naming {
            Naming::Folder => None,
            Naming::SafeKey => {
                name.map(|name| name.replace([':', '\\', '/', '<', '>', '*', '?', '"', '|'], "-"))
            }
            Naming::Key | Naming::TextKey => name,
        }
    }
}

fn saving_quirks(document: &Document, kind: Kind, quirks: &mut Vec<Quirk>) {
    let header_end = document.frontmatter.as_ref().map_or(1, |front| front.end);
    quirks.extend(
        document
            .bad_byte
            .filter(|&at| at < header_end)
            .map(|_| Quirk::NotUtf8),
    );
    match document.encoding {
        Encoding::Utf8 => {}
        Encoding::Utf8WithMark => quirks.push(Quirk::ByteOrderMark),
        Encoding::Utf16 => quirks.push(Quirk::Utf16),
    }
    let Some(front) = &document.frontmatter else {
        return quirks.extend((kind == Kind::Skill).then_some(Quirk::NoFrontmatter));
    };
    quirks.extend((front.start > 0 && kind == Kind::Skill).then_some(Quirk::TextBefore));
    if !front.closed {
        let is_all_yaml = document.faults.is_empty() && !document.fields.is_empty();
        quirks.push(if is_all_yaml {
            Quirk::UnclosedWithoutBody
        } else {
            Quirk::Unclosed
        });
    }
}

fn yaml_quirk(document: &Document, fault: &Fault) -> Quirk {
    match fault {
        Fault::Unquoted { field } => {
            let field = &document.fields[*field];
            let written = &document.text[field.value_span.clone()];
            let first_line = written.lines().next().unwrap_or_default();
            let is_plain_colon = written.contains(": ") && first_line == written;
            match (is_plain_colon, field.key.contains('-')) {
                _ if written.starts_with(['"', '\'']) => Quirk::OtherUnquoted,
                (true, true) => Quirk::ColonUnderHyphenatedKey,
                (true, false) => Quirk::Colon,
                (false, false) if first_line.contains(": ") || first_line.ends_with(':') => {
                    Quirk::WrappedColon
                }
                _ if first_line != written => Quirk::OtherUnquoted,
                _ if written.starts_with(['[', '{', '@', '`']) => Quirk::LeadingIndicator,
                _ if written.starts_with('!') => Quirk::LeadingTag,
                _ => Quirk::OtherUnquoted,
            }
        }
        Fault::TabIndent { at } => {
            // A parser that does not count a tab as indentation sees this as a top-level key.
            let mut tabbed = document.text[*at..]
                .lines()
                .take_while(|line| line.starts_with('\t'));
            let is_repeat = |line: &str| {
                let key = line.trim_start().split(':').next().and_then(Key::exactly);
                key.is_some_and(|key| document.field(key).is_some())
            };
            if tabbed.by_ref().take(64).any(is_repeat) {
                Quirk::TabbedRepeat
            } else {
                Quirk::TabIndent
            }
        }
        Fault::DuplicateKey { key, .. } => match Key::exactly(key) {
            Some(Key::Name | Key::Description | Key::Metadata) => Quirk::DuplicateKey,
            _ => Quirk::DuplicateOtherKey,
        },
        Fault::Invalid { span, .. }
            if document.text[..span.start].ends_with(' ')
                && document.text[span.clone()].matches(": ").count() > 1 =>
        {
            Quirk::NestedColon
        }
        Fault::Invalid { .. } | Fault::IndentedKey { .. } => Quirk::InvalidYaml,
    }
}

fn value_quirks(text: &str, [name, about, metadata]: [Option<&Field>; 3], quirks: &mut Vec<Quirk>) {
    let is_bracketed = |field: &Field| {
        let written = &text[field.value_span.clone()];
        written.contains(": ") && !written.contains('\n')
    };
    quirks.extend(match name.map(|field| &field.value) {
        Some(Node::Scalar(Scalar::Boolean | Scalar::Number, _)) => Some(Quirk::NameNotText),
        Some(Node::List(_) | Node::Map(_)) => Some(Quirk::NameIsCollection),
        _ => None,
    });
    quirks.extend(match about.map(|field| &field.value) {
        None => Some(Quirk::NoDescription),
        Some(Node::Null) => Some(Quirk::NullDescription),
        Some(Node::Scalar(Scalar::Text, text)) => {
            text.trim().is_empty().then_some(Quirk::BlankDescription)
        }
        Some(Node::Scalar(..)) => Some(Quirk::DescriptionNotText),
        Some(_) if about.is_some_and(is_bracketed) => Some(Quirk::DescriptionIsBracketed),
        Some(Node::List(_) | Node::Map(_)) => Some(Quirk::DescriptionIsCollection),
    });
    let is_scalar = |field: &Field| !matches!(field.value, Node::Map(_) | Node::Null);
    quirks.extend(
        metadata
            .is_some_and(is_scalar)
            .then_some(Quirk::ScalarMetadata),
    );
}

/// What follows the last `key` at any indent and in any letter case.
fn scan_lines<'a>(document: &'a Document, key: &str) -> Option<&'a str> {
    document.yaml().lines().rev().find_map(|line| {
        let (start, value) = line.trim().split_at_checked(key.len())?;
        start
            .eq_ignore_ascii_case(key)
            .then(|| value.trim().trim_matches(['"', '\'']))
    })
}
