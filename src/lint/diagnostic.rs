//! What the rules report about one file: spans and edits, not yet lines and columns.

use std::borrow::Cow;

use super::edit::Edit;
use super::rule::{Fix, Rule, Severity};
use super::secrets;
use super::settings::LintSettings;
use crate::util::{Span, clip};

/// More findings of one rule in one file would help nobody, and could exhaust memory.
pub const MAX_PER_RULE: usize = 1000;

/// What one rule says about one span.
pub struct Diagnostic {
    pub rule: Rule,
    pub span: Span,
    /// The rule's usual level, unless the rule changed it for this one.
    pub severity: Severity,
    pub edits: Vec<Edit>,
    pub message: String,
    pub help: Cow<'static, str>,
}

impl Diagnostic {
    pub fn new(
        rule: Rule,
        span: Span,
        message: impl Into<String>,
        help: impl Into<Cow<'static, str>>,
    ) -> Self {
        Self {
            rule,
            span,
            severity: rule.info().severity,
            edits: Vec::new(),
            message: message.into(),
            help: help.into(),
        }
    }
}

/// Collects what the rules say about one file.
pub struct Diagnostics<'a> {
    all: Vec<Diagnostic>,
    settings: &'a LintSettings,
    counts: [u32; Rule::COUNT],
}

/// A user's text for a message: short, and with no secret in it.
pub fn quote(text: &str) -> String {
    let long_enough_for_any_secret = clip(text, 400);
    format!(
        "`{}`",
        clip(&secrets::mask(&long_enough_for_any_secret), 70)
    )
}

impl<'a> Diagnostics<'a> {
    pub fn new(settings: &'a LintSettings) -> Self {
        Self {
            all: Vec::new(),
            settings,
            counts: [0; Rule::COUNT],
        }
    }

    /// Whether looking for `rule` is worth the time.
    pub fn wants(&self, rule: Rule) -> bool {
        let is_shown = self.settings.shown_as(rule, rule.info().severity).is_some();
        is_shown
            && (self.settings.is_uncapped || (self.counts[rule as usize] as usize) < MAX_PER_RULE)
    }

    pub fn add(
        &mut self,
        rule: Rule,
        span: Span,
        message: impl Into<String>,
        help: impl Into<Cow<'static, str>>,
    ) -> &mut Diagnostic {
        self.push(Diagnostic::new(rule, span, message, help))
    }

    pub fn push(&mut self, diagnostic: Diagnostic) -> &mut Diagnostic {
        self.counts[diagnostic.rule as usize] += 1;
        self.all.push_mut(diagnostic)
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// The diagnostics to show. A file cannot trust itself, so its own comments silence no security
    /// rule.
    pub fn finish(self, silenced_in_file: &[Rule]) -> Vec<Diagnostic> {
        let mut shown = Vec::new();
        let mut counts = [0; Rule::COUNT];
        for mut diagnostic in self.all {
            let rule = diagnostic.rule;
            let Some(severity) = self.settings.shown_as(rule, diagnostic.severity) else {
                continue;
            };
            if silenced_in_file.contains(&rule) && !rule.is_security() {
                continue;
            }
            diagnostic.severity = severity;
            // A fix needs every one of its edits.
            if rule.info().fix == Fix::Never && !self.settings.is_uncapped {
                counts[rule as usize] += 1;
            }
            if counts[rule as usize] == MAX_PER_RULE {
                diagnostic.message += " (this file is not searched for more)";
            }
            if counts[rule as usize] <= MAX_PER_RULE {
                shown.push(diagnostic);
            }
        }
        shown
    }
}
