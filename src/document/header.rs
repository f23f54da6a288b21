//! The keys that we use, and their values with their proper types.

use serde::Serialize;

use super::braces::{Expander, split_outside};
use super::{Field, Limit, Node, Scalar, repair};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Key {
    Name,
    Description,
    WhenToUse,
    Paths,
    ArgumentHint,
    Arguments,
    AllowedTools,
    DisallowedTools,
    DisableModelInvocation,
    UserInvocable,
    Model,
    Context,
    License,
    Compatibility,
    Metadata,
    // Other harnesses use these four. We only lint them.
    Agent,
    Hooks,
    Effort,
    Shell,
}

impl Key {
    pub const ALL: [(Key, &str); 19] = [
        (Key::Name, "name"),
        (Key::Description, "description"),
        (Key::WhenToUse, "when-to-use"),
        (Key::Paths, "paths"),
        (Key::ArgumentHint, "argument-hint"),
        (Key::Arguments, "arguments"),
        (Key::AllowedTools, "allowed-tools"),
        (Key::DisallowedTools, "disallowed-tools"),
        (Key::DisableModelInvocation, "disable-model-invocation"),
        (Key::UserInvocable, "user-invocable"),
        (Key::Model, "model"),
        (Key::Context, "context"),
        (Key::License, "license"),
        (Key::Compatibility, "compatibility"),
        (Key::Metadata, "metadata"),
        (Key::Agent, "agent"),
        (Key::Hooks, "hooks"),
        (Key::Effort, "effort"),
        (Key::Shell, "shell"),
    ];

    pub fn spelling(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub fn exactly(written: &str) -> Option<Self> {
        Self::loosely(written).filter(|key| key.spelling() == written || written == "when_to_use")
    }

    /// In any letter case, with `_` equal to `-`.
    pub fn loosely(written: &str) -> Option<Self> {
        let plain = || {
            written.bytes().map(|b| {
                if b == b'_' {
                    b'-'
                } else {
                    b.to_ascii_lowercase()
                }
            })
        };
        let is_it =
            |spelling: &str| spelling.len() == written.len() && spelling.bytes().eq(plain());
        Self::ALL
            .iter()
            .find(|(_, spelling)| is_it(spelling))
            .map(|(key, _)| *key)
    }

    pub fn takes_list(self) -> bool {
        matches!(
            self,
            Self::Paths | Self::Arguments | Self::AllowedTools | Self::DisallowedTools
        )
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Argument {
    pub name: String,
    pub required: bool,
}

/// Text is trimmed, and blank text counts as absent.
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
    /// As written: braces are not yet expanded.
    pub paths: Box<[String]>,
    pub arguments: Box<[Argument]>,
    pub allowed_tools: Box<[String]>,
    pub disallowed_tools: Box<[String]>,
    /// Whether there is an `arguments` or `argument-hint` key, whatever it holds.
    pub mentions_arguments: bool,
    /// `disable-model-invocation: true`.
    pub manual: bool,
    /// `user-invocable: false`.
    pub model_only: bool,
}

impl Header {
    pub(super) fn from_fields(fields: &[Field], text: &str) -> Result<Self, Limit> {
        let mut header = Self::default();
        for field in fields {
            let Some(key) = field.known else { continue };
            header.mentions_arguments |= matches!(key, Key::Arguments | Key::ArgumentHint);
            match key {
                Key::Name => header.name = field.text(text),
                Key::Description => header.description = field.text(text),
                Key::WhenToUse => header.when_to_use = field.text(text),
                Key::ArgumentHint => header.argument_hint = field.text(text),
                Key::Model => header.model = field.text(text),
                Key::Context => header.context = field.text(text),
                Key::License => header.license = field.text(text),
                Key::Compatibility => header.compatibility = field.text(text),
                Key::Metadata => {
                    header.metadata =
                        matches!(field.value, Node::Map(_)).then(|| field.value.clone().into());
                }
                Key::Paths => header.paths = field.patterns().unwrap_or_default().into(),
                Key::Arguments => header.arguments = field.arguments(),
                Key::AllowedTools => header.allowed_tools = field.words().into(),
                Key::DisallowedTools => header.disallowed_tools = field.words().into(),
                Key::DisableModelInvocation => header.manual = field.switch() == Some(true),
                Key::UserInvocable => header.model_only = field.switch() == Some(false),
                Key::Agent | Key::Hooks | Key::Effort | Key::Shell => {}
            }
        }
        let mut expander = Expander::default();
        header
            .paths
            .iter()
            .try_for_each(|pattern| expander.expand(pattern).map(drop))?;
        Ok(header)
    }
}

impl Field {
    /// The value as text. A list or map keeps its spelling in `source`, the document's text.
    pub fn text(&self, source: &str) -> Option<Box<str>> {
        let written = &source[self.value_span.clone()];
        let text: Box<str> = match &self.value {
            Node::Null => return None,
            Node::Scalar(_, text) => text.trim().into(),
            node if written.is_empty() || written.starts_with('*') => node.to_string().into(),
            _ => repair::fold(repair::without_comment(written)).into(),
        };
        (!text.is_empty()).then_some(text)
    }

    pub fn switch(&self) -> Option<bool> {
        match self.value.as_str()?.trim().to_ascii_lowercase().as_str() {
            "true" | "yes" | "on" | "1" => Some(true),
            "false" | "no" | "off" | "0" => Some(false),
            _ => None,
        }
    }

    /// `None` if the value is not text or a list of text.
    pub fn patterns(&self) -> Option<Vec<String>> {
        if matches!(
            self.value,
            Node::Scalar(Scalar::Boolean | Scalar::Number, _)
        ) {
            return None;
        }
        let mut patterns = Vec::new();
        for item in self.items().iter().filter(|item| **item != Node::Null) {
            let split = split_outside(item.as_str()?, "{", "}", |c| c == ',' || c == '\n');
            patterns.extend(split.into_iter().map(str::to_owned));
        }
        Some(patterns)
    }

    fn items(&self) -> &[Node] {
        match &self.value {
            Node::List(items) => items,
            single => std::slice::from_ref(single),
        }
    }

    /// A list's items, or a string split at commas and blanks outside parentheses.
    fn words(&self) -> Vec<String> {
        let words = match &self.value {
            Node::Scalar(_, text) => {
                split_outside(text, "(", ")", |c| c == ',' || c.is_whitespace())
                    .into_iter()
                    .map(str::to_owned)
                    .collect()
            }
            _ => self
                .items()
                .iter()
                .map(|item| item.to_string().trim().to_owned())
                .collect::<Vec<_>>(),
        };
        words.into_iter().filter(|word| !word.is_empty()).collect()
    }

    fn arguments(&self) -> Box<[Argument]> {
        let argument = |word: String| {
            let name = word.strip_suffix('?').unwrap_or(&word);
            let is_identifier = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
                && name
                    .chars()
                    .all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-');
            is_identifier.then(|| Argument {
                name: name.to_owned(),
                required: name == word,
            })
        };
        self.words().into_iter().filter_map(argument).collect()
    }
}
