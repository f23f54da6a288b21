//! The one tokenization of a body: prose, code and inline shell commands.
//!
//! This is not CommonMark, on purpose. That grammar takes indented text for code and sees no
//! fence under an `<example>` line, and both are common in prompts.

use std::collections::HashMap;

use super::fence::{self, Fence, run_at};
use crate::util::{Span, line_end};

/// What a stretch of a body is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SegmentKind {
    Prose,
    /// A code span or a fenced block, with its delimiters.
    Code,
    /// `` !`cmd` ``, a ```` ```! ```` fence, or in TOML `!{cmd}`.
    ShellCommand,
}

/// One stretch of a body.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Segment {
    pub kind: SegmentKind,
    pub span: Span,
}

/// A body, split into prose, code and inline shell commands.
#[derive(Debug, Default)]
pub struct Segments {
    /// The segments in order. Together they are exactly the body.
    pub all: Vec<Segment>,
    /// Inline shell commands inside code. They never run, but other harnesses would run them.
    pub examples: Vec<Span>,
    /// The opening run of a fence that the end of the body closes.
    pub unclosed_fence: Option<Span>,
}

impl Segments {
    pub fn of(body: &str) -> Self {
        let mut segments = Self::default();
        let mut at = 0;
        while let Some(offset) = memchr::memchr2(b'`', b'~', &body.as_bytes()[at..]) {
            let rest_of_line = at + offset..line_end(body, at + offset);
            at = rest_of_line.end;
            match Fence::opening(body, rest_of_line.clone()) {
                Some(fence) => at = segments.add_fence(body, &fence, rest_of_line.end),
                None => segments.add_line(body, rest_of_line),
            }
        }
        segments.add_prose_up_to(body.len());
        segments
    }

    /// Splits a body whose inline shell commands are written `!{cmd}`, and in no other way.
    pub fn with_braced_shell_commands(body: &str) -> Self {
        let shell_commands = braced_shell_commands(body);
        // The backticks in a script are no Markdown.
        let mut masked = body.to_owned();
        for span in &shell_commands {
            masked.replace_range(span.clone(), &"x".repeat(span.len()));
        }
        let markdown = Self::of(&masked);
        let mut segments = Self {
            unclosed_fence: markdown.unclosed_fence.clone(),
            ..Self::default()
        };
        let mut found: Vec<Segment> = Vec::new();
        for span in shell_commands {
            match markdown.kind_at(span.start) {
                SegmentKind::Prose => found.push(Segment {
                    kind: SegmentKind::ShellCommand,
                    span,
                }),
                SegmentKind::Code | SegmentKind::ShellCommand => segments.examples.push(span),
            }
        }
        for Segment { kind, span } in markdown.all {
            if kind != SegmentKind::Prose {
                found.push(Segment {
                    kind: SegmentKind::Code,
                    span,
                });
            }
        }
        found.sort_by_key(|segment| segment.span.start);
        for segment in found {
            segments.add(segment);
        }
        segments.add_prose_up_to(body.len());
        segments
    }

    pub fn shell_commands(&self) -> impl Iterator<Item = &Span> {
        self.all
            .iter()
            .filter(|segment| segment.kind == SegmentKind::ShellCommand)
            .map(|segment| &segment.span)
    }

    /// The segment that byte `at` is in.
    pub fn at(&self, at: usize) -> Option<&Segment> {
        let index = self.all.partition_point(|segment| segment.span.end <= at);
        self.all.get(index)
    }

    pub fn kind_at(&self, at: usize) -> SegmentKind {
        self.at(at).map_or(SegmentKind::Prose, |it| it.kind)
    }

    fn add_prose_up_to(&mut self, end: usize) {
        let start = self.all.last().map_or(0, |last| last.span.end);
        if start < end {
            self.all.push(Segment {
                kind: SegmentKind::Prose,
                span: start..end,
            });
        }
    }

    fn add(&mut self, segment: Segment) {
        self.add_prose_up_to(segment.span.start);
        self.all.push(segment);
    }

    fn add_line(&mut self, body: &str, line: Span) {
        for segment in InlineSegments::new(body, line) {
            if segment.kind == SegmentKind::Code {
                self.find_examples_in_span(body, &segment.span);
            }
            self.add(segment);
        }
    }

    /// Adds a fenced block, and returns where it ends.
    fn add_fence(&mut self, body: &str, fence: &Fence, first_line_end: usize) -> usize {
        let closing = fence.closing(body, first_line_end);
        if closing.is_none() {
            self.unclosed_fence = Some(fence.run.clone());
        }
        let end = closing.unwrap_or(body.len());
        let kind = if fence.is_shell_command(body) {
            SegmentKind::ShellCommand
        } else {
            self.find_examples_in_fence(&body[..end], first_line_end);
            SegmentKind::Code
        };
        self.add(Segment {
            kind,
            span: fence.run.start..end,
        });
        end
    }

    fn find_examples_in_span(&mut self, body: &str, span: &Span) {
        let backticks = run_at(body, span.start).len();
        if backticks == 1 {
            return;
        }
        for inner in InlineSegments::new(body, span.start + backticks..span.end - backticks) {
            if inner.kind == SegmentKind::ShellCommand {
                self.examples.push(inner.span);
            }
        }
    }

    /// Finds the inline shell commands in a fence, from `at` on. `body` is cut off where the fence
    /// ends.
    fn find_examples_in_fence(&mut self, body: &str, mut at: usize) {
        while let Some(offset) = memchr::memchr(b'`', &body.as_bytes()[at..]) {
            let rest_of_line = at + offset..line_end(body, at + offset);
            at = rest_of_line.end;
            if let Some(inner) = Fence::opening(body, rest_of_line.clone())
                && inner.is_shell_command(body)
            {
                self.examples.push(rest_of_line);
                continue;
            }
            for segment in InlineSegments::new(body, rest_of_line) {
                if segment.kind == SegmentKind::ShellCommand {
                    self.examples.push(segment.span);
                } else {
                    self.find_examples_in_span(body, &segment.span);
                }
            }
        }
    }
}

/// Each `!{` up to the `}` that matches it, whatever the quoting.
fn braced_shell_commands(body: &str) -> Vec<Span> {
    let mut open_braces = Vec::new();
    let mut shell_commands: Vec<Span> = Vec::new();
    for at in memchr::memchr2_iter(b'{', b'}', body.as_bytes()) {
        if body.as_bytes()[at] == b'{' {
            open_braces.push(at);
        } else if let Some(open) = open_braces.pop()
            && body[..open].ends_with('!')
        {
            // One that looked like an inline shell command inside this one is a part of its script.
            while shell_commands.pop_if(|inner| inner.start > open).is_some() {}
            shell_commands.push(open - 1..at + 1);
        }
    }
    shell_commands
}

/// The shell text of the inline shell command at `span`.
pub fn script(body: &str, span: &Span) -> String {
    let written = &body[span.clone()];
    if let Some(inline) = written.strip_prefix("!`") {
        inline.trim_end_matches('`').to_owned()
    } else if let Some(braced) = written.strip_prefix("!{") {
        braced[..braced.len() - 1].trim().to_owned()
    } else {
        fence::script(body, span)
    }
}

/// The code spans and inline shell commands of one line.
struct InlineSegments<'a> {
    /// The body, cut off where the line ends.
    text: &'a str,
    at: usize,
    /// Where the last run of each length starts. It is noted once a run has found no partner, so
    /// that a line is scanned twice at most.
    last_runs: Option<HashMap<usize, usize>>,
}

impl<'a> InlineSegments<'a> {
    fn new(body: &'a str, line: Span) -> Self {
        Self {
            text: &body[..line.end],
            at: line.start,
            last_runs: None,
        }
    }

    fn next_run(&self, from: usize) -> Option<Span> {
        let offset = memchr::memchr(b'`', &self.text.as_bytes()[from..])?;
        Some(run_at(self.text, from + offset))
    }

    fn runs_after(&self, run: &Span) -> impl Iterator<Item = Span> {
        std::iter::successors(self.next_run(run.end), |run| self.next_run(run.end))
    }

    /// The next run of the same length.
    fn partner_of(&mut self, run: &Span) -> Option<Span> {
        if let Some(last_runs) = &self.last_runs
            && *last_runs.get(&run.len())? < run.end
        {
            return None;
        }
        let partner = self.runs_after(run).find(|other| other.len() == run.len());
        if partner.is_none() {
            let later = self.runs_after(run).map(|other| (other.len(), other.start));
            self.last_runs = Some(later.collect());
        }
        partner
    }

    fn opens_shell_command(&self, run: &Span) -> bool {
        let Some(before) = self.text[..run.start].strip_suffix('!') else {
            return false;
        };
        run.len() == 1 && before.chars().next_back().is_none_or(char::is_whitespace)
    }
}

impl Iterator for InlineSegments<'_> {
    type Item = Segment;

    fn next(&mut self) -> Option<Segment> {
        loop {
            let run = self.next_run(self.at)?;
            self.at = run.end;
            let Some(partner) = self.partner_of(&run) else {
                continue;
            };
            self.at = partner.end;
            if self.opens_shell_command(&run) {
                return Some(Segment {
                    kind: SegmentKind::ShellCommand,
                    span: run.start - "!".len()..partner.end,
                });
            }
            return Some(Segment {
                kind: SegmentKind::Code,
                span: run.start..partner.end,
            });
        }
    }
}
