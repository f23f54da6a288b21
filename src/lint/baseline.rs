//! The findings that a repository has accepted for now. A finding is known by its rule, its file
//! and what it points at, so it stays known when lines move.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::finding::Finding;
use super::report::{BaselineCounts, LintReport};
use super::rule::Rule;
use super::settings::LintSettings;
use crate::find::Workspace;
use crate::util::{Access, Error, Result, Versioned, normalize, relative};

/// By the path from the project root, the rule's id and the subject: how many there are.
type KnownFindings = BTreeMap<String, BTreeMap<String, BTreeMap<String, usize>>>;

/// The contents of a baseline file.
#[derive(Serialize, Deserialize)]
pub struct Baseline {
    version: u32,
    findings: KnownFindings,
}

impl Versioned for Baseline {
    const VERSION: u32 = 1;
    const HELP: &'static str =
        "restore it from git, or make a new one with `--write-baseline FILE`";

    fn version(&self) -> u32 {
        self.version
    }
}

impl Baseline {
    pub fn open(path: &Path) -> Result<Self> {
        Self::read(path)?.ok_or_else(|| Error::BadFile {
            path: path.to_owned(),
            problem: "there is no such baseline".to_owned(),
            help: "make one with `--write-baseline FILE`".to_owned(),
        })
    }

    pub fn of(report: &LintReport, workspace: &Workspace) -> Self {
        let mut findings = KnownFindings::new();
        for finding in &report.findings {
            let rules = findings.entry(path_of(finding, workspace)).or_default();
            let subjects = rules.entry(finding.rule.id().to_owned()).or_default();
            *subjects.entry(finding.subject.clone()).or_default() += 1;
        }
        Self {
            version: Self::VERSION,
            findings,
        }
    }

    /// Replaces an earlier baseline, even a damaged one, and no other file.
    pub fn save(&self, path: &Path) -> Result<()> {
        if path.symlink_metadata().is_ok() && !may_be_replaced(path) {
            return Err(Error::BadFile {
                path: path.to_owned(),
                problem: "it exists, and is no baseline of this release's".to_owned(),
                help: "name another file, or remove that one".to_owned(),
            });
        }
        self.write(path, Access::Usual)
    }

    /// Takes the known findings out of `report`.
    pub fn apply(
        mut self,
        report: &mut LintReport,
        settings: &LintSettings,
        workspace: &Workspace,
    ) {
        let before = report.findings.len();
        report
            .findings
            .retain(|finding| self.take(finding, workspace).is_none());
        let mut gone = 0;
        for (path, rules) in &self.findings {
            // What this run did not look for is not gone.
            let path = normalize(&workspace.root.join(path));
            if !report.starts.iter().any(|start| path.starts_with(start)) {
                continue;
            }
            for (id, subjects) in rules {
                let rule = Rule::with_id(id);
                if rule.is_some_and(|rule| settings.shown_as(rule, rule.info().severity).is_some())
                {
                    gone = subjects
                        .values()
                        .fold(gone, |sum: usize, &left| sum.saturating_add(left));
                }
            }
        }
        report.known = Some(BaselineCounts {
            still: before - report.findings.len(),
            gone,
        });
    }

    /// Uses up one known finding like this one, if any is left.
    fn take(&mut self, finding: &Finding, workspace: &Workspace) -> Option<()> {
        let rules = self.findings.get_mut(&path_of(finding, workspace))?;
        let left = rules
            .get_mut(finding.rule.id())?
            .get_mut(&finding.subject)?;
        *left = left.checked_sub(1)?;
        Some(())
    }
}

fn path_of(finding: &Finding, workspace: &Workspace) -> String {
    let path = normalize(&workspace.cwd().join(&finding.path));
    relative(&workspace.real_root, &path)
}

fn may_be_replaced(path: &Path) -> bool {
    if path.is_symlink() || !path.is_file() {
        return false;
    }
    let text = fs::read_to_string(path).unwrap_or_else(|_| "not text".to_owned());
    let is_json = serde_json::from_str::<serde::de::IgnoredAny>(&text).is_ok();
    let was_one =
        !is_json && (text.contains("\"findings\": {") || text.starts_with("{\n  \"version\""));
    text.trim().is_empty() || was_one || Baseline::read(path).is_ok()
}
