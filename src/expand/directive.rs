//! The shell directives of a body.

use super::quoting;
use crate::document::segments::{SegmentKind, Segments, script};
use crate::document::{Document, Format};
use crate::text::Span;

pub struct Directive<'a> {
    pub written: &'a str,
    /// In the document's text.
    pub span: Span,
    pub line: usize,
    pub script: String,
    /// Inside a fence or a code span, so never run.
    pub is_example: bool,
}

impl<'a> Directive<'a> {
    /// In the order of the text. `segments` are those of the document's body.
    pub fn all_in(document: &'a Document, segments: &Segments) -> Vec<Self> {
        let text = &document.text;
        let body = document.body_span();
        let mut spans: Vec<&Span> = segments.directives().chain(&segments.examples).collect();
        spans.sort_by_key(|span| span.start);

        let mut directives = Vec::with_capacity(spans.len());
        let mut line = 1;
        let mut counted = 0;
        for in_body in spans {
            let span = body.start + in_body.start..body.start + in_body.end;
            let saved_start = document.saved_span(&span).start;
            line += document.saved_text()[counted..saved_start]
                .matches('\n')
                .count();
            counted = saved_start;
            let mut script = script(&text[body.clone()], in_body);
            if document.format == Format::Toml {
                script = quoting::with_arguments_variable(&script);
            }
            directives.push(Self {
                written: &text[span.clone()],
                span,
                line,
                script,
                is_example: segments.kind_at(in_body.start) != SegmentKind::Directive,
            });
        }
        directives
    }
}
