//! What an author forbade, and whether a harness keeps to it.

use super::kind::Kind;
use super::row::{Harness, Reading};
use crate::document::{Document, Header, Key, Node, Scalar};

/// The keys in `header` that forbid something.
pub fn restrictions(header: &Header) -> Vec<Key> {
    let mut keys = Vec::new();
    if header.manual {
        keys.push(Key::DisableModelInvocation);
    }
    if header.model_only {
        keys.push(Key::UserInvocable);
    }
    if !header.disallowed_tools.is_empty() {
        keys.push(Key::DisallowedTools);
    }
    keys
}

impl Harness {
    /// Whether the file has `key`, one of those that limit a skill, in a form that this harness obeys.
    pub fn acts_on(&self, document: &Document, key: Key) -> bool {
        let Some(field) = self.field(document, key) else {
            return false;
        };
        let is_switch = matches!(key, Key::DisableModelInvocation | Key::UserInvocable);
        let needs_boolean = is_switch && matches!(self.reading, Reading::Strict | Reading::Typed);
        let is_boolean = matches!(field.value, Node::Scalar(Scalar::Boolean, _));
        self.honours.contains(&key) && (is_boolean || !needs_boolean)
    }

    /// The file's restrictions that this harness would not keep to. A side file may stand in for one.
    pub fn lost_restrictions(&self, document: &Document, kind: Kind) -> Vec<Key> {
        let mut keys = restrictions(&document.header);
        if keys.is_empty() {
            return keys;
        }
        if kind == Kind::Command && !self.commands.advertised {
            keys.retain(|&key| key != Key::DisableModelInvocation);
        }
        let quirks = self.content_quirks(document, kind);
        if !quirks.iter().any(|it| self.loses_header.contains(it)) {
            keys.retain(|&key| !self.acts_on(document, key));
        }
        keys
    }

    /// Whether there is any way to have it keep to `key`.
    pub fn can_honour(&self, key: Key) -> bool {
        self.honours.contains(&key)
            || (key == Key::DisableModelInvocation && self.manual_file.is_some())
    }

    /// What to do about a `key` that it does not act on.
    pub fn how_to_restrict(&self, key: Key) -> String {
        if self.honours.contains(&key) {
            return format!(
                "spell the key `{}`, and write a switch as a plain `true` or `false`",
                key.spelling()
            );
        }
        match self.manual_file {
            Some(side) if key == Key::DisableModelInvocation => format!(
                "set `{}.{}` to false in the skill's `{}`",
                side.section, side.key, side.path
            ),
            _ if key == Key::Paths => "say in the description when the skill applies".to_owned(),
            _ => format!("keep it out of the folders that {} reads", self.name),
        }
    }
}
