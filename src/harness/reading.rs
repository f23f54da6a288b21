//! The header and the body of a file, as one harness reads them.

use std::sync::Arc;

use super::claude_code::{self, Frontmatter};
use super::kind::Kind;
use super::row::{Harness, Reading};
use crate::document::{Document, Header, Key};
use crate::util::prefix_within;

/// How much of a body Copilot CLI takes for a missing description.
const OPENING_LINES: usize = 3;
const OPENING_LENGTH: usize = 1024;

impl Harness {
    /// Whether the header alone is not enough, since the body stands in for a missing description.
    pub fn needs_body(&self, document: &Document) -> bool {
        match self.reading {
            Reading::ClaudeCode => {
                let front = Frontmatter::of(document);
                let description = front.get("description").and_then(|value| value.as_str());
                description.is_none_or(|text| text.trim().is_empty())
            }
            Reading::Typed => self.field(document, Key::Description).is_none(),
            Reading::Lenient | Reading::Strict | Reading::LineScan => false,
        }
    }

    /// Our header of `document`, less what the harness does not act on. Tool rules always stay:
    /// refusals hold under every harness.
    pub fn header(&self, document: &Document, kind: Kind, is_in_plugin: bool) -> Arc<Header> {
        let ours = &document.header;
        if self.reading == Reading::Lenient && !ours.model_only {
            return ours.clone();
        }
        let theirs = self.adapt(Header::clone(ours), document, kind, is_in_plugin);
        if theirs == **ours {
            ours.clone()
        } else {
            theirs.into()
        }
    }

    fn adapt(
        &self,
        mut header: Header,
        document: &Document,
        kind: Kind,
        is_in_plugin: bool,
    ) -> Header {
        if self.reading == Reading::ClaudeCode {
            let front = Frontmatter::of(document);
            // It lists nothing of a plugin's that has no description, and gates none of it.
            let body = (!is_in_plugin).then(|| &document.text[front.body_start..]);
            claude_code::rewrite_header(&mut header, &front, kind, body);
            if is_in_plugin {
                header.paths = Box::default();
            }
            return header;
        }
        if kind == Kind::Command && !self.acts_on(document, Key::UserInvocable) {
            header.model_only = false;
        }
        if self.reading == Reading::Lenient {
            return header;
        }
        if !self.acts_on(document, Key::Paths) {
            header.paths = Box::default();
        }
        header.manual &= self.acts_on(document, Key::DisableModelInvocation);
        let description = self.field(document, Key::Description);
        let text = description.and_then(|field| field.text(&document.text));
        match self.reading {
            Reading::Typed if description.is_none() => {
                header.description = Some(opening_of(document.body()).into())
            }
            Reading::Typed => header.description = Some(text.unwrap_or_default()),
            Reading::Strict => header.description = text,
            Reading::Lenient | Reading::LineScan | Reading::ClaudeCode => {}
        }
        header
    }
}

impl Reading {
    /// Has `document` give the body that a harness which reads this way sends.
    pub fn frame_body(self, document: &mut Document) {
        let front = document.frontmatter.as_ref();
        let after_frontmatter = front
            .filter(|front| front.closed)
            .map_or(0, |front| front.end);
        match self {
            Self::ClaudeCode => document.set_exact_body(Frontmatter::of(document).body_start),
            Self::Typed => {
                let body = document.text[after_frontmatter..].trim_start_matches('\n');
                document.set_exact_body(document.text.len() - body.len());
            }
            // One that loads a file with unclosed frontmatter takes all the text for the body.
            _ if front.is_some_and(|front| !front.closed) => document.take_all_as_body(),
            _ => {}
        }
    }
}

fn opening_of(body: &str) -> String {
    let lines = body.lines().map(str::trim);
    let prose = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
    let opening = Vec::from_iter(prose.take(OPENING_LINES)).join(" ");
    prefix_within(&opening, OPENING_LENGTH, char::len_utf16).to_owned()
}
