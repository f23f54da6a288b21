//! `validate`: finds the files, checks each one, compares their names, and applies fixes.

mod check;
mod clashes;
mod find;
mod finder;
mod finding;
mod fix;
pub mod report;
mod rule;
mod rules;
mod secrets;
mod settings;
#[cfg(test)]
mod tests;
mod zone;

use std::path::PathBuf;

pub use find::Target;
pub use finding::Finding;
pub use rule::{Rule, Severity};
pub use settings::{Settings, Written, targets};

use self::check::{Checked, Checker};
use crate::catalog::Workspace;
use crate::error::{Error, Result};
use crate::parallel;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Report,
    Fix,
    /// Show the fixes, and write nothing.
    Diff,
}

#[derive(Default)]
pub struct Report {
    pub files: usize,
    /// By path, line and column.
    pub findings: Vec<Finding>,
    /// Each file that was or would be fixed, with the diff if that was asked for.
    pub fixes: Vec<(PathBuf, String)>,
    /// Fixes that could not be written.
    pub failures: Vec<Error>,
}

impl Report {
    pub fn count(&self, severity: Severity) -> usize {
        self.findings
            .iter()
            .filter(|finding| finding.severity == severity)
            .count()
    }

    pub fn passes(&self, settings: &Settings) -> bool {
        self.count(Severity::Error) == 0 && !(settings.strict && self.count(Severity::Warning) > 0)
    }
}

pub fn validate(
    workspace: &Workspace,
    settings: &Settings,
    targets: &[Target],
    action: Action,
) -> Result<Report> {
    let found = find::find(workspace, settings, targets)?;
    let checker = Checker::new(workspace, settings, &found);
    let mut checked = parallel::map(found.subjects.iter().collect(), |subject| {
        checker.check(subject, action, None)
    });

    // Keeping every file in memory for this would cost more than reading the few that clash again.
    let clashes = clashes::find(
        found
            .subjects
            .iter()
            .zip(&checked)
            .map(|(subject, checked)| (subject, checked.name.as_deref())),
    );
    let again = parallel::map(clashes, |(index, clash)| {
        (
            index,
            checker
                .check(&found.subjects[index], Action::Report, Some(&clash))
                .findings,
        )
    });
    for (index, findings) in again {
        checked[index].findings = findings;
    }

    let mut report = Report::default();
    for (
        subject,
        Checked {
            counts,
            findings,
            fix,
            ..
        },
    ) in found.subjects.iter().zip(checked)
    {
        report.files += usize::from(counts);
        report.findings.extend(findings);
        match fix.map(|fix| *fix) {
            Some(Ok(diff)) => report.fixes.push((subject.spot.path.clone(), diff)),
            Some(Err(failure)) => report.failures.push(failure),
            None => {}
        }
    }
    if report.files == 0 && !found.only_files {
        let place = targets
            .first()
            .map_or(&workspace.root, |target| &target.path);
        let help = "a skill is a folder with a SKILL.md; for a bare folder of commands, pass `--kind command`";
        return Err(Error::usage(
            format!("found no skill or command to check in {}", place.display()),
            help,
        ));
    }
    report.findings.sort_by(|a, b| {
        (&a.path, a.line, a.column, a.rule).cmp(&(&b.path, b.line, b.column, b.rule))
    });
    report.fixes.sort();
    report.failures.sort_by_key(Error::to_string);
    Ok(report)
}
