//! The outcome of a whole run.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::PathBuf;

use serde::Serialize;

use super::finding::Finding;
use super::pass::{Checked, FixOutcome};
use super::rule::{Rule, Severity};
use super::settings::Settings;
use crate::catalog::SurveyedFile;
use crate::util::Error;

#[derive(Default)]
pub struct Report {
    /// How many skills and commands were checked.
    pub files: usize,
    pub has_manifests: bool,
    /// By path, line and column.
    pub findings: Vec<Finding>,
    pub files_fixed: usize,
    /// The fixes as a patch, if that was asked for.
    pub diff: String,
    /// Files that were left unfixed, since they have other names too.
    pub hard_linked: Vec<PathBuf>,
    /// Fixes that could not be written.
    pub failures: Vec<Error>,
    /// Where the search began.
    pub starts: Vec<PathBuf>,
    /// `None` without a baseline.
    pub known: Option<Known>,
}

/// How many of a baseline's findings were found again, and how many were not.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Known {
    #[serde(rename = "known")]
    pub still: usize,
    pub gone: usize,
}

#[derive(Debug, Serialize)]
pub struct Statistic {
    pub rule: Rule,
    pub severity: Severity,
    pub count: usize,
}

impl Report {
    pub(super) fn new(
        subjects: &[SurveyedFile],
        checked: Vec<Checked>,
        in_manifests: Vec<Finding>,
    ) -> Self {
        let mut report = Self {
            findings: in_manifests,
            ..Self::default()
        };
        let mut diffs = Vec::new();
        for (subject, checked) in subjects.iter().zip(checked) {
            report.files += usize::from(checked.counts);
            report.findings.extend(checked.findings);
            let Some(fix) = checked.fix else { continue };
            match *fix {
                FixOutcome::Possible => {}
                FixOutcome::Diff(diff) => diffs.push(diff),
                FixOutcome::Written => report.files_fixed += 1,
                FixOutcome::Failed(error) => report.failures.push(error),
                FixOutcome::HardLinked => report.hard_linked.push(subject.file.path().to_owned()),
            }
        }
        report.findings.sort_by(|a, b| {
            let by_place = (&a.path, a.line, a.column).cmp(&(&b.path, b.line, b.column));
            by_place.then_with(|| a.rule.id().cmp(b.rule.id()))
        });
        // Each starts with its file's path.
        diffs.sort();
        report.diff = diffs.concat();
        report.hard_linked.sort();
        report.failures.sort_by_key(Error::to_string);
        report
    }

    pub fn checked_nothing(&self) -> bool {
        self.files == 0 && !self.has_manifests
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.findings
            .iter()
            .filter(|finding| finding.severity == severity)
            .count()
    }

    /// The commonest first.
    pub fn statistics(&self) -> Vec<Statistic> {
        let mut by_rule: HashMap<Rule, Statistic> = HashMap::new();
        for &Finding { rule, severity, .. } in &self.findings {
            let statistic = by_rule.entry(rule).or_insert(Statistic {
                rule,
                severity,
                count: 0,
            });
            statistic.count += 1;
            statistic.severity = statistic.severity.min(severity);
        }
        let mut statistics = Vec::from_iter(by_rule.into_values());
        statistics.sort_by_key(|it| (Reverse(it.count), it.rule.id()));
        statistics
    }

    pub fn passes(&self, settings: &Settings) -> bool {
        let fails_on_warnings = settings.strict && self.count(Severity::Warning) > 0;
        self.count(Severity::Error) == 0 && !fails_on_warnings
    }
}
