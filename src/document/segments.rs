//! The one tokenization of a body: prose, code and shell directives.
//!
//! This is not CommonMark, on purpose. That grammar takes indented text for code and sees no
//! fence under an `<example>` line, and both are common in prompts.

use std::collections::HashMap;

use super::Span;
use crate::text::{line_end, line_start};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Piece {
    Prose,
    /// A code span or a fenced block, with its delimiters.
    Code,
    /// `` !`cmd` `` or a ```` ```! ```` fence.
    Directive,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Segment {
    pub piece: Piece,
    pub span: Span,
}

#[derive(Debug, Default)]
pub struct Segments {
    /// In order, and together exactly the body.
    pub all: Vec<Segment>,
    /// Directives inside code. They never run, but other harnesses would run them.
    pub examples: Vec<Span>,
    /// The opening run of a fence that the end of the body closes.
    pub unclosed_fence: Option<Span>,
}

impl Segments {
    pub fn of(body: &str) -> Self {
        let mut segments = Self::default();
        let mut at = 0;
        while let Some(found) = memchr::memchr2(b'`', b'~', &body.as_bytes()[at..]) {
            let (mark, end) = (at + found, line_end(body, at + found));
            at = match Fence::opening(body, mark..end) {
                Some(fence) => segments.add_fence(body, &fence, end),
                None => segments.add_line(body, mark..end),
            };
        }
        segments.push(Piece::Prose, body.len()..body.len());
        segments
    }

    pub fn directives(&self) -> impl Iterator<Item = &Span> {
        self.all
            .iter()
            .filter(|segment| segment.piece == Piece::Directive)
            .map(|segment| &segment.span)
    }

    /// What kind of text byte `at` is in.
    pub fn piece_at(&self, at: usize) -> Piece {
        let index = self.all.partition_point(|segment| segment.span.end <= at);
        self.all
            .get(index)
            .map_or(Piece::Prose, |segment| segment.piece)
    }

    /// Adds a segment, and before it the prose since the last one.
    fn push(&mut self, piece: Piece, span: Span) {
        let gap = self.all.last().map_or(0, |last| last.span.end)..span.start;
        let both = [
            Segment {
                piece: Piece::Prose,
                span: gap,
            },
            Segment { piece, span },
        ];
        self.all
            .extend(both.into_iter().filter(|segment| !segment.span.is_empty()));
    }

    fn add_line(&mut self, body: &str, line: Span) -> usize {
        inline(body, line.clone(), &mut |piece, span| {
            if piece == Piece::Code && body.as_bytes()[span.start + 1] == b'`' {
                self.find_examples_in_span(body, span.clone());
            }
            self.push(piece, span);
        });
        line.end
    }

    fn add_fence(&mut self, body: &str, fence: &Fence, first_line_end: usize) -> usize {
        let closing = fence.closing(body, first_line_end);
        if closing.is_none() {
            self.unclosed_fence = Some(fence.run.clone());
        }
        let end = closing.unwrap_or(body.len());
        if fence.is_directive(body) {
            self.push(Piece::Directive, fence.run.start..end);
        } else {
            self.find_examples_in_fence(body, first_line_end..end);
            self.push(Piece::Code, fence.run.start..end);
        }
        end
    }

    fn find_examples_in_span(&mut self, body: &str, span: Span) {
        let run = run_length(body, span.start);
        inline(
            body,
            span.start + run..span.end - run,
            &mut |piece, span| {
                self.examples
                    .extend((piece == Piece::Directive).then_some(span));
            },
        );
    }

    fn find_examples_in_fence(&mut self, body: &str, Span { start: mut at, end }: Span) {
        while let Some(found) = memchr::memchr(b'`', &body.as_bytes()[at..end]) {
            // Blanks may follow the closing run, and they are not part of the fence.
            let line = at + found..line_end(body, at + found).min(end);
            at = line.end;
            if Fence::opening(body, line.clone()).is_some_and(|inner| inner.is_directive(body)) {
                self.examples.push(line);
                continue;
            }
            inline(body, line, &mut |piece, span| match piece {
                Piece::Directive => self.examples.push(span),
                _ => self.find_examples_in_span(body, span),
            });
        }
    }
}

/// The shell text of the directive at `span`.
pub fn script(body: &str, span: &Span) -> String {
    if let Some(inline) = body[span.clone()].strip_prefix("!`") {
        return inline.trim_end_matches('`').to_owned();
    }
    let margin = &body[line_start(body, span.start)..span.start];
    let mut lines: Vec<&str> = body[span.clone()].trim_start_matches('`')[1..]
        .split('\n')
        .collect();
    if lines.len() > 1
        && lines
            .last()
            .is_some_and(|last| last.trim_start_matches([' ', '\t', '>']).starts_with("```"))
    {
        lines.pop();
    }
    // The margin of a list or a quotation is Markdown's; to a shell, its `>` would write a file.
    let is_margin =
        |byte: &u8| matches!(byte, b' ' | b'\t') || (*byte == b'>' && margin.contains('>'));
    let strip = |line: &str| {
        line[line
            .bytes()
            .take(margin.len())
            .take_while(is_margin)
            .count()..]
            .to_owned()
    };
    lines
        .into_iter()
        .map(strip)
        .collect::<Vec<_>>()
        .join("\n")
        .trim()
        .to_owned()
}

/// Reports the code spans and inline directives in `line`.
fn inline(body: &str, line: Span, report: &mut dyn FnMut(Piece, Span)) {
    let body = &body[..line.end];
    let next_run = |from: usize| {
        let start = from + memchr::memchr(b'`', &body.as_bytes()[from..])?;
        Some(start..start + run_length(body, start))
    };
    let runs_from =
        |from: usize| std::iter::successors(next_run(from), move |run| next_run(run.end));
    // Once a run has found no partner, this says which later ones will, so a line is scanned twice at most.
    let mut last_of_length: Option<HashMap<usize, usize>> = None;
    let mut at = line.start;
    while let Some(run) = next_run(at) {
        at = run.end;
        if last_of_length
            .as_ref()
            .is_some_and(|last| last.get(&run.len()).is_none_or(|&last| last < at))
        {
            continue;
        }
        let Some(partner) = runs_from(at).find(|other| other.len() == run.len()) else {
            last_of_length = Some(
                runs_from(at)
                    .map(|other| (other.len(), other.start))
                    .collect(),
            );
            continue;
        };
        let before_bang = body[..run.start]
            .strip_suffix('!')
            .filter(|_| run.len() == 1);
        match before_bang
            .filter(|before| before.chars().next_back().is_none_or(char::is_whitespace))
        {
            Some(before) => report(Piece::Directive, before.len()..partner.end),
            None => report(Piece::Code, run.start..partner.end),
        }
        at = partner.end;
    }
}

fn run_length(body: &str, start: usize) -> usize {
    let bytes = &body.as_bytes()[start..];
    bytes.iter().take_while(|&&byte| byte == bytes[0]).count()
}

struct Fence {
    run: Span,
    column: usize,
}

impl Fence {
    /// The fence that `rest`, a line from its first backtick or tilde on, opens.
    fn opening(body: &str, rest: Span) -> Option<Self> {
        let run = rest.start..rest.start + run_length(body, rest.start);
        if run.len() < 3
            || (body[run.clone()].starts_with('`') && body[run.end..rest.end].contains('`'))
        {
            return None;
        }
        let margin = &body[line_start(body, run.start)..run.start];
        is_container(margin).then(|| Self {
            run,
            column: width(margin),
        })
    }

    fn is_directive(&self, body: &str) -> bool {
        body[self.run.end - 1..].starts_with("`!")
    }

    /// The end of the closing run.
    fn closing(&self, body: &str, mut at: usize) -> Option<usize> {
        loop {
            let start =
                at + memchr::memchr(body.as_bytes()[self.run.start], &body.as_bytes()[at..])?;
            let end = start + run_length(body, start);
            at = line_end(body, end);
            if end - start >= self.run.len() && body[end..at].trim().is_empty() {
                let margin = &body[line_start(body, start)..start];
                if margin.trim_matches([' ', '\t', '>']).is_empty()
                    && width(margin) <= self.column + 3
                {
                    return Some(end);
                }
            }
        }
    }
}

/// Whether `margin` holds only indentation, `>` and list markers.
fn is_container(margin: &str) -> bool {
    let is_marker = |word: &str| {
        let number = word
            .strip_suffix(['.', ')'])
            .filter(|digits| !digits.is_empty());
        matches!(word, "" | "-" | "*" | "+")
            || number.is_some_and(|n| n.bytes().all(|b| b.is_ascii_digit()))
    };
    let is_separator = [' ', '\t', '>'];
    (margin.is_empty() || margin.ends_with(is_separator))
        && margin.split(is_separator).all(is_marker)
}

fn width(margin: &str) -> usize {
    margin.bytes().fold(0, |column, byte| {
        if byte == b'\t' {
            column / 4 * 4 + 4
        } else {
            column + 1
        }
    })
}
