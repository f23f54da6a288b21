//! The outcome of a whole run.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::mem;
use std::path::PathBuf;

use serde::Serialize;

use super::check_file::{Checked, FixMode, FixOutcome};
use super::finding::Finding;
use super::rule::{Rule, Severity};
use super::settings::LintSettings;
use crate::catalog::{ReadFile, Workspace};
use crate::error::Error;
use crate::util::{MAX_NAMED, Remark, count, first_few};

/// The findings of one run, and what became of the fixes.
#[derive(Default)]
pub struct LintReport {
    /// How many skills and commands were checked.
    pub files: usize,
    pub is_strict: bool,
    /// The findings, sorted by path, line and column.
    pub findings: Vec<Finding>,
    pub remarks: Vec<Remark>,
    /// The fixes as a patch, if that was asked for.
    pub diff: String,
    /// Fixes that could not be written.
    pub failures: Vec<Error>,
    /// Where the search began.
    pub starts: Vec<PathBuf>,
    /// How many findings in test data and archives were lowered to notes.
    pub lowered: usize,
    /// How the findings compare with the baseline, if there is one.
    pub known: Option<BaselineCounts>,
}

/// How many of a baseline's findings were found again, and how many were not.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct BaselineCounts {
    #[serde(rename = "known")]
    pub still: usize,
    pub gone: usize,
}

/// How many findings one rule has.
#[derive(Debug, Serialize)]
pub struct Statistic {
    pub rule: Rule,
    pub severity: Severity,
    pub count: usize,
}

impl LintReport {
    /// Joins the results of each file with `findings`, which come from the rules about sets and
    /// manifests.
    pub(super) fn new(
        checked: Vec<(ReadFile, Checked)>,
        findings: Vec<Finding>,
        workspace: &Workspace,
        mode: FixMode,
    ) -> Self {
        let mut report = Self {
            findings,
            ..Self::default()
        };
        let mut diffs = Vec::new();
        let mut hard_linked = BTreeSet::new();
        let mut fixed = 0;
        for (file, checked) in checked {
            report.files += usize::from(checked.counts);
            report.findings.extend(checked.findings);
            match checked.fix.map(|fix| *fix) {
                None | Some(FixOutcome::Possible) => {}
                Some(FixOutcome::Diff(diff)) => diffs.push(diff),
                Some(FixOutcome::Written(_)) => fixed += 1,
                Some(FixOutcome::Failed(error)) => report.failures.push(error),
                Some(FixOutcome::HardLinked) => {
                    _ = hard_linked.insert(workspace.show(file.paths[0].path()))
                }
            }
            // The run ends once it has printed, so freeing every file's facts would be wasted work.
            mem::forget((file, checked.summary));
        }
        report.findings.sort_by(|a, b| {
            let by_place = (&a.path, a.line, a.column).cmp(&(&b.path, b.line, b.column));
            by_place.then_with(|| a.rule.id().cmp(b.rule.id()))
        });
        // Each starts with its file's path.
        diffs.sort();
        report.diff = diffs.concat();
        report.failures.sort_by_key(Error::to_string);
        if mode != FixMode::Report && !hard_linked.is_empty() {
            report.remarks.push(Remark::note(format!(
                "not fixed, since that would break a hard link: {}",
                first_few(hard_linked, MAX_NAMED)
            )));
        }
        if fixed > 0 {
            report
                .remarks
                .push(Remark::note(format!("fixed {}", count(fixed, "file"))));
        }
        report
    }

    pub(super) fn count_lowered(&mut self, settings: &LintSettings) {
        self.lowered = self.findings.iter().filter(|it| it.is_lowered).count();
        self.findings.retain(|finding| {
            !finding.is_lowered || settings.notes || !settings.selected.is_empty()
        });
    }

    /// The report as JSON. With `statistics`, a count for each rule takes the place of the
    /// findings.
    pub fn to_json(&self, statistics: bool) -> impl Serialize {
        ReportJson {
            files: self.files,
            findings: (!statistics).then_some(&self.findings),
            statistics: statistics.then(|| self.statistics()),
            known: self.known,
        }
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.findings
            .iter()
            .filter(|finding| finding.severity == severity)
            .count()
    }

    /// The number of findings of each rule, the commonest first.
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
        statistics.sort_by_key(|statistic| (Reverse(statistic.count), statistic.rule.id()));
        statistics
    }

    pub fn passes(&self) -> bool {
        let fails_on_warnings = self.is_strict && self.count(Severity::Warning) > 0;
        self.count(Severity::Error) == 0 && !fails_on_warnings
    }
}

#[derive(Serialize)]
struct ReportJson<'a> {
    files: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    findings: Option<&'a [Finding]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    statistics: Option<Vec<Statistic>>,
    #[serde(flatten)]
    known: Option<BaselineCounts>,
}
