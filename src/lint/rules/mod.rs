//! The rules, by topic. Each looks at a [`File`] and adds what it finds to [`Hits`].

mod body;
mod files;
mod gates;
mod harnesses;
mod keys;
mod links;
mod names;
mod placeholders;
mod security;
mod syntax;

use std::borrow::Cow;
use std::path::Path;

use super::clashes::Clash;
use super::find::{Class, Subject};
use super::finding::Hits;
use super::{Rule, Settings};
use crate::catalog::Workspace;
use crate::document::segments::{SegmentKind, Segments};
use crate::document::{Document, Fault, Field, Span};
use crate::expand::Folders;
use crate::expand::shell::Directive;
use crate::files::{folder_of, name_of, relative};
use crate::harness::{Kind, OURS};
use crate::text::line_end;

/// Everything that a rule may look at.
pub struct File<'a> {
    pub subject: &'a Subject,
    pub document: &'a Document,
    pub kind: Kind,
    workspace: &'a Workspace,
    settings: &'a Settings,
    clash: Option<&'a Clash<'a>>,
    body: &'a str,
    body_start: usize,
    segments: Segments,
    directives: Vec<Directive<'a>>,
}

pub fn run<'a>(file: &File<'a>) -> Hits<'a> {
    let mut hits = Hits::new(file.settings);
    // One cause gives one finding, so each stage runs only if the one before left it something to read.
    if files::check(file, &mut hits) {
        security::check(file, &mut hits);
        harnesses::check(file, &mut hits);
        syntax::check(file, &mut hits);
        if file
            .document
            .frontmatter
            .as_ref()
            .is_none_or(|front| front.closed)
        {
            for check in [
                keys::check,
                names::check,
                gates::check,
                body::check,
                links::check,
                placeholders::check,
            ] {
                check(file, &mut hits);
            }
        }
    }
    hits.silence(|| file.silenced());
    hits
}

impl<'a> File<'a> {
    pub fn new(
        workspace: &'a Workspace,
        settings: &'a Settings,
        subject: &'a Subject,
        document: &'a Document,
        clash: Option<&'a Clash>,
    ) -> Self {
        let kind = if matches!(subject.class, Class::Command) {
            Kind::Command
        } else {
            Kind::Skill
        };
        let span = document.body_span();
        let (body_start, body) = (span.start, &document.text[span]);
        let segments = Segments::of(body);
        let directives = Directive::all_in(document, &segments);
        Self {
            subject,
            document,
            kind,
            workspace,
            settings,
            clash,
            body,
            body_start,
            segments,
            directives,
        }
    }

    fn path(&self) -> &'a Path {
        &self.subject.spot.path
    }

    pub fn folder_name(&self) -> Cow<'a, str> {
        name_of(folder_of(self.path()))
    }

    pub fn command_name(&self) -> String {
        let shelf = self
            .subject
            .shelves
            .first()
            .map_or(folder_of(self.path()), |shelf| &shelf.path);
        let name = relative(shelf, self.path()).replace('/', ":");
        OURS.command_stem(&name).unwrap_or(&name).to_owned()
    }

    fn folders(&self) -> Folders<'a> {
        Folders::new(self.kind, Some(self.path()), &self.workspace.root)
    }

    /// Whether a key that seems absent really is, and is not lost in invalid YAML.
    fn is_header_whole(&self) -> bool {
        self.document.frontmatter.is_some()
            && !self
                .document
                .faults
                .iter()
                .any(|f| matches!(f, Fault::Invalid { .. }))
    }

    /// Whether invalid YAML garbled the field's value, so that judging the value would only repeat that finding.
    fn is_garbled(&self, field: &Field) -> bool {
        let own = field.key_span.start..=field.value_span.end;
        self.document
            .faults
            .iter()
            .any(|fault| matches!(fault, Fault::Invalid { span, .. } if own.contains(&span.start)))
    }

    fn written(&self, field: &Field) -> &'a str {
        &self.document.text[field.value_span.clone()]
    }

    /// Where to point for a field: at its value, or at its key if the value is not on that line.
    fn at(&self, field: &Field) -> Span {
        let is_on_line = !self.written(field).is_empty() && !self.written(field).starts_with('\n');
        if is_on_line {
            field.value_span.clone()
        } else {
            field.key_span.clone()
        }
    }

    /// Where to point for the frontmatter, or the file, as a whole.
    fn opening(&self) -> Span {
        self.line_at(
            self.document
                .frontmatter
                .as_ref()
                .map_or(0, |front| front.start),
        )
    }

    fn line_at(&self, start: usize) -> Span {
        start..line_end(&self.document.text, start)
    }

    /// A span of the body, as a span of the file.
    fn in_body(&self, span: Span) -> Span {
        self.body_start + span.start..self.body_start + span.end
    }

    /// The rules that `skills: ignore[...]` comments name. One inside code is only an example.
    fn silenced(&self) -> Vec<Rule> {
        const MARK: &str = "skills: ignore[";
        let text = &self.document.text;
        let mut rules = Vec::new();
        for at in memchr::memmem::find_iter(text.as_bytes(), MARK) {
            let before = text[..at].trim_end_matches([' ', '\t']);
            let is_comment = match at.checked_sub(self.body_start) {
                Some(in_body) => {
                    before.ends_with("<!--") && self.segments.kind_at(in_body) == SegmentKind::Prose
                }
                None => {
                    before.ends_with("<!--")
                        || before
                            .strip_suffix('#')
                            .is_some_and(|b| b.ends_with(char::is_whitespace))
                }
            };
            let ids = text[at + MARK.len()..]
                .split([']', '[', '\n'])
                .next()
                .filter(|_| is_comment)
                .unwrap_or_default();
            rules.extend(
                ids.split(',')
                    .filter_map(|id| Rule::ALL.iter().find(|rule| rule.id() == id.trim())),
            );
        }
        rules.sort_unstable();
        rules.dedup();
        rules
    }
}
