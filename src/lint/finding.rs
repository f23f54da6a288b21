//! What rules report, and the one place that turns it into positions and excerpts.

use std::borrow::Cow;

use serde::Serialize;

use super::fix::Edit;
use super::{Rule, Settings, Severity, secrets};
use crate::document::Span;
use crate::text::{clip, printable};

/// More findings of one rule in one file would help nobody, and could exhaust memory.
const MOST_PER_RULE: u16 = 1000;
/// How many characters of a long line are shown before, in and after the underline.
const EXCERPT: [usize; 3] = [36, 60, 12];

/// A finding as a rule reports it: with a span, not yet a line and column.
pub struct Hit {
    pub rule: Rule,
    pub span: Span,
    /// The rule's own, unless the rule changes it for this hit.
    pub severity: Severity,
    pub edits: Vec<Edit>,
    message: String,
    help: Cow<'static, str>,
}

pub struct Hits<'a> {
    pub all: Vec<Hit>,
    settings: &'a Settings,
    counts: [u16; Rule::ALL.len()],
}

#[derive(Debug, Serialize)]
pub struct Finding {
    pub rule: Rule,
    pub severity: Severity,
    /// Relative to the working folder.
    pub path: String,
    pub line: usize,
    pub column: usize,
    pub message: String,
    pub help: Cow<'static, str>,
    pub fixable: bool,
    #[serde(skip)]
    pub end_column: usize,
    /// The source around the finding, safe to print, and the part of it to underline.
    #[serde(skip)]
    pub excerpt: (String, Span),
}

/// A user's text for a message: short, and with no secret in it.
pub fn quote(text: &str) -> String {
    format!("`{}`", clip(&secrets::mask(&clip(text, 400)), 70))
}

impl<'a> Hits<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        Self {
            all: Vec::new(),
            settings,
            counts: [0; Rule::ALL.len()],
        }
    }

    /// Whether looking for `rule` is worth the time.
    pub fn wants(&self, rule: Rule) -> bool {
        self.counts[rule as usize] < MOST_PER_RULE
            && self.settings.shown_as(rule, rule.info().severity).is_some()
    }

    pub fn add(
        &mut self,
        rule: Rule,
        span: Span,
        message: impl Into<String>,
        help: impl Into<Cow<'static, str>>,
    ) -> &mut Hit {
        let mut message = message.into();
        let count = &mut self.counts[rule as usize];
        *count = count.saturating_add(1);
        if *count == MOST_PER_RULE && !self.wants_all(rule) {
            message += " (this file is not searched for more)";
        }
        let index = self.all.len();
        self.all.push(Hit {
            rule,
            span,
            severity: rule.info().severity,
            edits: Vec::new(),
            message,
            help: help.into(),
        });
        &mut self.all[index]
    }

    /// The frontmatter's own limit bounds the rules that read it.
    fn wants_all(&self, rule: Rule) -> bool {
        rule < Rule::EmptyBody
    }

    /// Drops what the settings, or comments in `text`, silence.
    pub fn silence(&mut self, silenced_in_file: impl FnOnce() -> Vec<Rule>) {
        self.all.retain_mut(|hit| {
            self.settings
                .shown_as(hit.rule, hit.severity)
                .map(|level| hit.severity = level)
                .is_some()
        });
        if !self.all.is_empty() {
            let silenced = silenced_in_file();
            self.all
                .retain(|hit| hit.rule.is_security() || !silenced.contains(&hit.rule));
        }
    }

    pub fn have_fixes(&self) -> bool {
        self.all.iter().any(|hit| !hit.edits.is_empty())
    }

    /// Places the hits in `text`, in one pass over it.
    pub fn place(
        mut self,
        text: &str,
        path: impl FnOnce() -> String,
        can_fix: bool,
    ) -> Vec<Finding> {
        self.silence(Vec::new);
        if self.all.is_empty() {
            return Vec::new();
        }
        self.all.sort_by_key(|hit| hit.span.start);
        let (path, text) = (path(), secrets::mask(text));
        let (mut line, mut column, mut at) = (1, 1, 0);
        let place = |hit: Hit| {
            let passed = &text[at..hit.span.start];
            line += memchr::memchr_iter(b'\n', passed.as_bytes()).count();
            column = passed.rsplit_once('\n').map_or_else(
                || column + passed.chars().count(),
                |(_, last)| 1 + last.chars().count(),
            );
            at = hit.span.start;
            let marked = text[hit.span.clone()]
                .split('\n')
                .next()
                .unwrap_or_default();
            Finding {
                rule: hit.rule,
                severity: hit.severity,
                path: path.clone(),
                line,
                column,
                message: secrets::mask(&hit.message).into_owned(),
                help: secrets::mask(&hit.help).into_owned().into(),
                fixable: can_fix && !hit.edits.is_empty(),
                end_column: column + marked.chars().count(),
                excerpt: excerpt(&text[..at], marked, &text[at + marked.len()..]),
            }
        };
        self.all.into_iter().map(place).collect()
    }
}

fn excerpt(before: &str, marked: &str, after: &str) -> (String, Span) {
    let shown = |text: &str| printable(&text.replace('\t', "    ")).into_owned();
    let on_line = |c: &char| *c != '\n';
    let mut lead: Vec<char> = before
        .chars()
        .rev()
        .take_while(on_line)
        .take(EXCERPT[0] + 1)
        .collect();
    lead.iter_mut()
        .skip(EXCERPT[0])
        .for_each(|first| *first = '…');
    let lead = shown(&lead.into_iter().rev().collect::<String>());
    let middle = clip(&shown(&clip(marked, EXCERPT[1])), EXCERPT[1]).into_owned();
    let room = EXCERPT[2] + EXCERPT[1].saturating_sub(middle.chars().count());
    let rest: String = after
        .chars()
        .take_while(on_line)
        .take(if middle.ends_with('…') { 0 } else { room + 1 })
        .collect();
    let mark = lead.len()..lead.len() + middle.len();
    (lead + &middle + &shown(&clip(&rest, room)), mark)
}
