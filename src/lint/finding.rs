//! The one place that turns a diagnostic's span into a line, a column and an excerpt.

use std::borrow::Cow;
use std::fmt;

use serde::Serialize;

use super::diagnostic::Diagnostic;
use super::rule::{Rule, Severity};
use super::secrets;
use crate::util::{Lines, Span, clip, collapse, line_end, printable, sha256};

/// How many characters of a long line are shown before, in and after the underline.
const SHOWN_BEFORE: usize = 36;
const SHOWN_MARKED: usize = 60;
const SHOWN_AFTER: usize = 12;

/// A diagnostic with its file, line and column.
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
    /// It is a note only because it is in test data or an archive.
    #[serde(skip)]
    pub is_lowered: bool,
    #[serde(skip)]
    pub end_column: usize,
    #[serde(skip)]
    pub excerpt: Excerpt,
    /// What it points at, with no secret in it. Baselines store this, so how it is made never changes.
    #[serde(skip)]
    pub subject: String,
}

/// The source around a finding, safe to print.
#[derive(Debug)]
pub struct Excerpt {
    pub text: String,
    pub underline: Span,
}

/// Places `diagnostics` in `text`, that of the file shown as `path`, in one pass.
pub fn place(mut diagnostics: Vec<Diagnostic>, text: &str, path: &str) -> Vec<Finding> {
    diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
    let saved = text;
    let text = secrets::mask(saved);
    let last = diagnostics.last().map_or(0, |it| it.span.start);
    let lines = Lines::new(&text[..line_end(&text, last)]);
    let mut findings = Vec::with_capacity(diagnostics.len());
    for diagnostic in diagnostics {
        let start = diagnostic.span.start;
        let (line, column) = lines.position(start);
        let marked = text[diagnostic.span].split('\n').next().unwrap_or_default();
        findings.push(Finding {
            rule: diagnostic.rule,
            severity: diagnostic.severity,
            path: path.to_owned(),
            line,
            column,
            message: secrets::mask(&diagnostic.message).into_owned(),
            help: secrets::mask(&diagnostic.help).into_owned().into(),
            fixable: !diagnostic.edits.is_empty(),
            subject: subject(diagnostic.rule, marked, &saved[start..start + marked.len()]),
            is_lowered: false,
            end_column: column + marked.chars().count(),
            excerpt: Excerpt::new(&text[..start], marked, &text[start + marked.len()..]),
        });
    }
    findings
}

/// What a baseline knows a finding by: the marked text if it is short and has no secret, and
/// otherwise its start and a hash.
fn subject(rule: Rule, masked: &str, saved: &str) -> String {
    if rule.is_about_whole_file() {
        return String::new();
    }
    let shown = printable(&clip(&collapse(masked), SHOWN_MARKED)).into_owned();
    if masked == saved && !shown.ends_with('…') {
        return shown;
    }
    format!("{shown} #{}", &sha256(&*collapse(saved))[..12])
}

impl Excerpt {
    fn new(before: &str, marked: &str, after: &str) -> Self {
        let on_line = before.chars().rev().take_while(|&c| c != '\n');
        let mut backwards: Vec<char> = on_line.take(SHOWN_BEFORE + 1).collect();
        if let Some(first) = backwards.get_mut(SHOWN_BEFORE) {
            *first = '…';
        }
        let mut text = visible(&backwards.into_iter().rev().collect::<String>());

        // Spelling out control characters can make it too long again.
        let marked = visible(&clip(marked, SHOWN_MARKED));
        let marked = clip(&marked, SHOWN_MARKED);
        let underline = text.len()..text.len() + marked.len();
        text += &marked;

        if !marked.ends_with('…') {
            let room = SHOWN_AFTER + SHOWN_MARKED.saturating_sub(marked.chars().count());
            let on_line = after.chars().take_while(|&c| c != '\n').take(room + 1);
            let rest: String = on_line.collect();
            text += &visible(&clip(&rest, room));
        }
        Self { text, underline }
    }
}

fn visible(text: &str) -> String {
    printable(&text.replace('\t', "    ")).into_owned()
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            rule,
            severity,
            line,
            column,
            ..
        } = self;
        write!(
            f,
            "{}:{line}:{column}: {severity}[{rule}]: {}",
            printable(&self.path),
            printable(&self.message)
        )
    }
}
