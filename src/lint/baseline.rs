//! The findings that a repository has accepted for now. A finding is known by its rule, its file
//! and what it points at, so it stays known when lines move.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::diagnostic::MAX_PER_RULE;
use super::finding::Finding;
use super::report::{BaselineCounts, LintReport};
use super::rule::Rule;
use super::settings::LintSettings;
use crate::catalog::Workspace;
use crate::error::{Error, Result};
use crate::util::git::sides_of_conflict;
use crate::util::{Access, Lock, decode, normalize, read_within, relative};
use crate::versioned::Versioned;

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
        let help = "make one with `--write-baseline FILE`";
        Self::read(path)?.ok_or_else(|| Error::bad_file(path, "there is no such baseline", help))
    }

    /// Records the findings of `report` at `path`, and keeps those that this run did not look for.
    pub fn update(
        path: &Path,
        report: &LintReport,
        settings: &LintSettings,
        workspace: &Workspace,
    ) -> Result<()> {
        let _lock = Lock::beside(path).map_err(Error::io("write", path))?;
        let mut findings = Self::to_replace(path)?;
        for (file, rules) in &mut findings {
            rules.retain(|id, _| !was_checked(file, id, report, settings, workspace));
        }
        let mut counts: BTreeMap<_, usize> = BTreeMap::new();
        for finding in &report.findings {
            *counts
                .entry((
                    path_of(finding, workspace),
                    finding.rule.id(),
                    &finding.subject,
                ))
                .or_default() += 1;
        }
        for ((file, id, subject), count) in counts {
            let subjects = findings.entry(file).or_default().entry(id.to_owned());
            subjects.or_default().insert(subject.clone(), count);
        }
        findings.retain(|_, rules| !rules.is_empty());
        Self {
            version: Self::VERSION,
            findings,
        }
        .write(path, Access::Usual)
    }

    /// What the file at `path` records. It fails unless that is a baseline, if only a damaged one.
    fn to_replace(path: &Path) -> Result<KnownFindings> {
        let Ok(metadata) = path.symlink_metadata() else {
            return Ok(KnownFindings::new());
        };
        let text = read_within(path, u64::MAX)
            .ok()
            .filter(|_| metadata.is_file())
            .map(|bytes| decode(&bytes).text.into_owned());
        let both = text.as_deref().and_then(sides_of_conflict).map(Vec::from);
        let sides = both.or(text.map(|it| vec![it])).unwrap_or_default();
        let mut findings = None;
        for side in sides {
            match Self::parse(&side, path) {
                Ok(baseline) if has_no_other_keys(&side) => {
                    merge(findings.get_or_insert_default(), baseline.findings)
                }
                Err(_) if side.trim().is_empty() || is_damaged_baseline(&side) => {
                    _ = findings.get_or_insert_default()
                }
                _ => {}
            }
        }
        findings.ok_or_else(|| {
            Error::bad_file(
                path,
                "it exists, and is not a baseline of this release",
                "name another file, or remove that one",
            )
        })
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
            let checked = rules
                .iter()
                .filter(|(id, _)| was_checked(path, id, report, settings, workspace));
            gone = checked
                .flat_map(|(_, scope)| scope.values())
                .fold(gone, |sum: usize, &left| sum.saturating_add(left));
        }
        let still = before - report.findings.len();
        let mut shown = HashMap::new();
        report.findings.retain(|finding| {
            *shown
                .entry((finding.path.clone(), finding.rule))
                .and_modify(|count| *count += 1)
                .or_insert(1)
                <= MAX_PER_RULE
        });
        report.known = Some(BaselineCounts { still, gone });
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

fn is_damaged_baseline(text: &str) -> bool {
    let rest = text.strip_prefix("{\n  \"version\": 1,\n");
    rest.is_some_and(|rest| rest.starts_with("  \"findings\": {") || rest.starts_with("<<<<<<<"))
}

fn has_no_other_keys(json: &str) -> bool {
    serde_json::from_str::<BTreeMap<String, serde::de::IgnoredAny>>(json)
        .is_ok_and(|keys| keys.len() == 2)
}

fn merge(all: &mut KnownFindings, more: KnownFindings) {
    for (file, rules) in more {
        for (id, scope) in rules {
            let subjects = all.entry(file.clone()).or_default().entry(id).or_default();
            subjects.extend(scope);
        }
    }
}

/// Whether this run would have found the rule `id` in `file`, a path from the project root.
fn was_checked(
    file: &str,
    id: &str,
    report: &LintReport,
    settings: &LintSettings,
    workspace: &Workspace,
) -> bool {
    let Some(rule) = Rule::with_id(id).filter(|&rule| settings.checks(rule)) else {
        return false;
    };
    let root = &workspace.root;
    let path = normalize(&root.join(file));
    let is_covered = |start: &PathBuf| {
        if rule.is_about_set() {
            root.starts_with(start)
        } else {
            path.starts_with(start)
        }
    };
    report.starts.iter().any(is_covered) && !settings.excludes_any(path.ancestors(), root)
}
