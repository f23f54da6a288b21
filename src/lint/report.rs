//! The outcome of a whole run.

use std::path::PathBuf;

use super::finding::Finding;
use super::pass::{Checked, FixOutcome};
use super::rule::Severity;
use super::settings::Settings;
use crate::catalog::SurveyedFile;
use crate::error::Error;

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

    pub fn passes(&self, settings: &Settings) -> bool {
        let fails_on_warnings = settings.strict && self.count(Severity::Warning) > 0;
        self.count(Severity::Error) == 0 && !fails_on_warnings
    }
}
