//! The values of the keys that we use, with their proper types.

use serde::Serialize;

use super::braces::Expander;
use super::field::Field;
use super::key::{Key, Keys};
use super::limits::Limit;
use super::yaml::Node;

/// One name in the `arguments` key.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Argument {
    pub name: String,
    pub required: bool,
}

/// The values in a frontmatter. Text is trimmed, and blank text counts as absent.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Header {
    pub name: Option<Box<str>>,
    pub description: Option<Box<str>>,
    pub when_to_use: Option<Box<str>>,
    pub argument_hint: Option<Box<str>>,
    pub model: Option<Box<str>>,
    pub context: Option<Box<str>>,
    pub license: Option<Box<str>>,
    pub compatibility: Option<Box<str>>,
    pub metadata: Option<Box<Node>>,
    /// The patterns as written, with their braces not yet expanded.
    pub paths: Box<[String]>,
    pub arguments: Box<[Argument]>,
    pub allowed_tools: Box<[String]>,
    pub disallowed_tools: Box<[String]>,
    /// Whether there is an `arguments` or `argument-hint` key, whatever it contains.
    pub mentions_arguments: bool,
    /// `disable-model-invocation: true`.
    pub manual: bool,
    /// `user-invocable: false`.
    pub model_only: bool,
}

impl Header {
    pub fn from_fields(fields: &[Field], source: &str) -> Result<Self, Limit> {
        let mut header = Self::default();
        for field in fields {
            if let Some(key) = field.known {
                header.set(key, field, source);
            }
        }
        let mut expander = Expander::default();
        for pattern in &header.paths {
            expander.expand(pattern)?;
        }
        Ok(header)
    }

    /// The keys that forbid something.
    pub fn restrictions(&self) -> Keys {
        let mut keys = Keys::empty();
        if self.manual {
            keys |= Key::DisableModelInvocation;
        }
        if self.model_only {
            keys |= Key::UserInvocable;
        }
        if !self.disallowed_tools.is_empty() {
            keys |= Key::DisallowedTools;
        }
        keys
    }

    fn set(&mut self, key: Key, field: &Field, source: &str) {
        self.mentions_arguments |= matches!(key, Key::Arguments | Key::ArgumentHint);
        match key {
            Key::Name => self.name = field.text(source),
            Key::Description => self.description = field.text(source),
            Key::WhenToUse => self.when_to_use = field.text(source),
            Key::ArgumentHint => self.argument_hint = field.text(source),
            Key::Model => self.model = field.text(source),
            Key::Context => self.context = field.text(source),
            Key::License => self.license = field.text(source),
            Key::Compatibility => self.compatibility = field.text(source),
            Key::Metadata => {
                self.metadata = match &field.value {
                    map @ Node::Map(_) => Some(Box::new(map.clone())),
                    _ => None,
                };
            }
            Key::Paths => self.paths = field.patterns().unwrap_or_default().into(),
            Key::Arguments => {
                self.arguments = field
                    .words()
                    .iter()
                    .filter_map(|word| Argument::parse(word))
                    .collect();
            }
            Key::AllowedTools => self.allowed_tools = field.words().into(),
            Key::DisallowedTools => self.disallowed_tools = field.words().into(),
            Key::DisableModelInvocation => self.manual = field.switch() == Some(true),
            Key::UserInvocable => self.model_only = field.switch() == Some(false),
            Key::Agent | Key::Background | Key::Hooks | Key::Effort | Key::Shell => {}
        }
    }
}

impl Argument {
    /// Parses `name`, or `name?` for an optional argument. Returns `None` if it is not an
    /// identifier.
    fn parse(word: &str) -> Option<Self> {
        let name = word.strip_suffix('?').unwrap_or(word);
        let is_identifier = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
            && name
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-');
        if !is_identifier {
            return None;
        }
        Some(Self {
            name: name.to_owned(),
            required: name == word,
        })
    }
}
