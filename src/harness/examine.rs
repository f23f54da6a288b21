//! Finds the quirks in a file's content, as one harness reads it.

use super::claude_code::Frontmatter;
use super::kind::Kind;
use super::quirk::Quirk;
use super::row::{Harness, Naming, Reading};
use crate::document::{Document, Field, Key, Node, Scalar, YamlError};
use crate::util::Encoding;

const MAX_NAME: usize = 64;
const MAX_SKILL_BYTES: u64 = 1_000_000;
const MAX_COMMAND_BYTES: u64 = 1 << 20;
const MAX_DESCRIPTION: usize = 1024;

impl Harness {
    /// The field that this harness reads for `key`.
    pub fn field<'a>(&self, document: &'a Document, key: Key) -> Option<&'a Field> {
        if self.reading == Reading::Lenient {
            return document.field(key);
        }
        let mut fields = document.fields.iter();
        fields.rfind(|field| field.known == Some(key) && key.is_spelt(&field.key))
    }

    /// The name that a file's content gives it, if this harness goes by that.
    pub fn declared_name(&self, document: &Document, kind: Kind) -> Option<String> {
        if kind == Kind::Command && self.reading != Reading::Typed {
            let name = document.header.name.as_deref()?;
            return self.commands.named_by_key.then(|| name.to_owned());
        }
        match self.naming {
            Naming::Folder => None,
            Naming::Key | Naming::TextKey | Naming::HyphenatedKey => self.skill_name(document),
            Naming::SafeKey => {
                let name = self.skill_name(document)?;
                Some(name.replace([':', '\\', '/', '<', '>', '*', '?', '"', '|'], "-"))
            }
        }
    }

    pub fn content_quirks(&self, document: &Document, kind: Kind) -> Vec<Quirk> {
        let mut quirks = Vec::new();
        add_encoding_quirks(document, kind, &mut quirks);
        // Most harnesses read a command as leniently as we do.
        let is_checked =
            kind == Kind::Skill || matches!(self.reading, Reading::Typed | Reading::ClaudeCode);
        if is_checked
            && document
                .frontmatter
                .as_ref()
                .is_some_and(|front| front.start > 0)
        {
            quirks.push(Quirk::TextBefore);
        }
        add_delimiter_quirks(document, kind, &mut quirks);
        quirks.extend(
            document
                .faults
                .iter()
                .map(|fault| yaml_quirk(document, fault)),
        );
        if document.has_surrogate_escape {
            quirks.push(Quirk::SurrogateEscape);
        }
        if self.reading == Reading::Typed {
            self.add_type_quirks(document, &mut quirks);
        }
        if is_checked && document.frontmatter.is_some() {
            self.add_value_quirks(document, &mut quirks);
        }
        if self.reading == Reading::ClaudeCode {
            let loss = self.loss_to_claude_code(document, &quirks);
            quirks.retain(|quirk| !self.loses_header.contains(quirk));
            quirks.extend(loss);
        }
        quirks
    }

    /// Its own parser says whether fields are lost. The `quirks` only say why.
    fn loss_to_claude_code(&self, document: &Document, quirks: &[Quirk]) -> Option<Quirk> {
        document.frontmatter.as_ref()?;
        let front = Frontmatter::of(document);
        if front.is_cut_short && !quirks.contains(&Quirk::Unclosed) {
            return Some(Quirk::DashesInside);
        }
        if !front.is_lost() {
            return None;
        }
        let is_block =
            |field: &Field| document.text[field.value_span.clone()].starts_with(['>', '|']);
        let otherwise = if !document.faults.is_empty() && document.fields.iter().any(is_block) {
            Quirk::BlockBesideFault
        } else {
            Quirk::InvalidYaml
        };
        let cause = quirks
            .iter()
            .find(|quirk| self.loses_header.contains(quirk));
        Some(cause.copied().unwrap_or(otherwise))
    }

    fn add_value_quirks(&self, document: &Document, quirks: &mut Vec<Quirk>) {
        if !self.scans_lines(document) {
            quirks.extend(name_quirk(self.field(document, Key::Name)));
            quirks.extend(description_quirk(
                self.field(document, Key::Description),
                &document.text,
            ));
            if let Some(metadata) = self.field(document, Key::Metadata)
                && !matches!(metadata.value, Node::Map(_) | Node::Null)
            {
                quirks.push(Quirk::ScalarMetadata);
            }
        } else if scan_lines(document, "description:").is_none() {
            quirks.push(Quirk::NoDescription);
        }
        if self.depends_on(Quirk::NoName) || self.depends_on(Quirk::LongName) {
            match self.skill_name(document) {
                None => quirks.push(Quirk::NoName),
                Some(name) if name.chars().count() > MAX_NAME => quirks.push(Quirk::LongName),
                Some(_) => {}
            }
        }
    }

    /// These matter only to a harness that checks the frontmatter against a schema.
    fn add_type_quirks(&self, document: &Document, quirks: &mut Vec<Quirk>) {
        let value = |key| self.field(document, key).map(|field| &field.value);
        let is_text = |value: &Node| value.as_text().is_some();
        if value(Key::ArgumentHint).is_some_and(|hint| !is_text(hint) && *hint != Node::Null) {
            quirks.push(Quirk::HintNotText);
        }
        for key in [Key::DisableModelInvocation, Key::UserInvocable] {
            if value(key).is_some_and(|switch| !matches!(switch, Node::Scalar(Scalar::Boolean, _)))
            {
                quirks.push(Quirk::SwitchNotBoolean);
            }
        }
        let tools_are_text = match value(Key::AllowedTools) {
            Some(Node::List(tools)) => tools.iter().all(is_text),
            other => other.is_none_or(is_text),
        };
        if !tools_are_text {
            quirks.push(Quirk::ToolsNotText);
        }
        if value(Key::Name).is_some() && self.skill_name(document).is_none() {
            quirks.push(Quirk::BlankName);
        }
        let description = value(Key::Description)
            .and_then(Node::as_str)
            .unwrap_or_default();
        let description = description.trim();
        if description.len() > MAX_DESCRIPTION
            && description.encode_utf16().count() > MAX_DESCRIPTION
        {
            quirks.push(Quirk::LongDescription);
        }
    }

    fn skill_name(&self, document: &Document) -> Option<String> {
        if self.scans_lines(document) {
            return scan_lines(document, "name:").map(str::to_owned);
        }
        let field = self.field(document, Key::Name)?;
        if self.naming == Naming::TextKey && !is_text(field) {
            return None;
        }
        field.text(&document.text).map(String::from)
    }

    /// Whether the harness gives up on the YAML, and looks at the lines instead.
    fn scans_lines(&self, document: &Document) -> bool {
        if self.reading != Reading::LineScan {
            return false;
        }
        let has_text = |key| self.field(document, key).is_some_and(is_text);
        !(document.faults.is_empty() && has_text(Key::Name) && has_text(Key::Description))
    }
}

fn is_text(field: &Field) -> bool {
    matches!(field.value, Node::Scalar(Scalar::Text, _))
}

/// What follows the last `key` at any indent and in any letter case.
fn scan_lines<'a>(document: &'a Document, key: &str) -> Option<&'a str> {
    for line in document.yaml().lines().rev() {
        if let Some((start, value)) = line.trim().split_at_checked(key.len())
            && start.eq_ignore_ascii_case(key)
        {
            return Some(value.trim().trim_matches(['"', '\'']));
        }
    }
    None
}

fn add_encoding_quirks(document: &Document, kind: Kind, quirks: &mut Vec<Quirk>) {
    let largest = if kind == Kind::Skill {
        MAX_SKILL_BYTES
    } else {
        MAX_COMMAND_BYTES
    };
    if document.size > largest {
        quirks.push(Quirk::TooLarge);
    }
    let header_end = document.frontmatter.as_ref().map_or(1, |front| front.end);
    if document.bad_byte.is_some_and(|at| at < header_end) {
        quirks.push(Quirk::NotUtf8);
    }
    match document.encoding {
        Encoding::Utf8 => {}
        Encoding::Utf8WithMark => quirks.push(Quirk::ByteOrderMark),
        Encoding::Utf16 => quirks.push(Quirk::Utf16),
    }
}

fn add_delimiter_quirks(document: &Document, kind: Kind, quirks: &mut Vec<Quirk>) {
    let Some(front) = &document.frontmatter else {
        if kind == Kind::Skill {
            quirks.push(Quirk::NoFrontmatter);
        }
        return;
    };
    if !front.closed {
        let is_all_yaml = document.faults.is_empty() && !document.fields.is_empty();
        quirks.push(if is_all_yaml {
            Quirk::UnclosedWithoutBody
        } else {
            Quirk::Unclosed
        });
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
    match name?.value {
        Node::Scalar(Scalar::Boolean | Scalar::Number, _) => Some(Quirk::NameNotText),
        Node::List(_) | Node::Map(_) => Some(Quirk::NameIsCollection),
        Node::Scalar(Scalar::Text, _) | Node::Null => None,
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
