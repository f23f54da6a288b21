//! The inline shell commands of a body.

use super::quoting::with_arguments_variable;
use crate::document::segments::{SegmentKind, Segments, script};
use crate::document::{Document, Format};
use crate::util::{Lines, Span};

/// An inline shell command, such as `` !`git status` ``.
pub struct ShellCommand<'a> {
    pub written: &'a str,
    /// Its place in the document's text.
    pub span: Span,
    pub line: usize,
    pub script: String,
    /// It is inside a fence or a code span, so it never runs.
    pub is_example: bool,
}

impl<'a> ShellCommand<'a> {
    /// The document's inline shell commands, in order. `segments` are those of its body.
    pub fn all_in(document: &'a Document, segments: &Segments) -> Vec<Self> {
        let text = &document.text;
        let body = document.body_span();
        let mut spans: Vec<&Span> = segments
            .shell_commands()
            .chain(&segments.examples)
            .collect();
        spans.sort_by_key(|span| span.start);

        let mut shell_commands = Vec::with_capacity(spans.len());
        if spans.is_empty() {
            return shell_commands;
        }
        let lines = Lines::new(document.saved_text());
        for in_body in spans {
            let span = body.start + in_body.start..body.start + in_body.end;
            let (line, _) = lines.position(document.saved_span(&span).start);
            let mut script = script(&text[body.clone()], in_body);
            if document.format == Format::Toml {
                script = with_arguments_variable(&script);
            }
            shell_commands.push(Self {
                written: &text[span.clone()],
                span,
                line,
                script,
                is_example: segments.kind_at(in_body.start) != SegmentKind::ShellCommand,
            });
        }
        shell_commands
    }
}
