//! The core of `validate`. It finds the files, then reads, checks and fixes each one, then reports.
//!
//! `rules/` has the checks of one file, and `sets/` those that compare files. `rule.rs` lists every
//! rule, and `pages/` explains each. Start reading at [`validate`].

mod baseline;

mod check_file;
mod diagnostic;
mod diff;
mod edit;
mod exclude;
mod finding;
mod fix;
pub mod formats;
mod manifests;
mod report;
mod rule;
mod rules;
mod samples;
mod scope;
mod secrets;
mod sets;
mod settings;
mod strip;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::mem;
use std::path::PathBuf;

use self::check_file::Checker;
use self::diagnostic::{Diagnostic, Diagnostics, quote};
use self::sets::InstalledBase;
use crate::catalog::{Extent, FoundFile, Workspace, read_files};
use crate::config::{Severity, ValidateOptions};
use crate::error::{Error, Result};
use crate::harness::{DEFAULT, HarnessSet};
use crate::util::{PerFolder, Remark, count, folder_of, path_text, remove_temp_files};

pub use self::baseline::Baseline;
pub use self::check_file::FixMode;
pub use self::report::LintReport;
pub use self::rule::Rule;
pub use self::rules::{UNWRITTEN, fault_in_name};
pub use self::scope::LintPaths;
pub use self::secrets::first_secret_in;
pub use self::settings::{LintSettings, targets};
pub use self::strip::text_for_upload;

/// What `validate` is asked for. The configuration fills in the rest.
pub struct LintRequest {
    pub options: ValidateOptions,
    pub paths: LintPaths,
    pub mode: FixMode,
    pub notes: bool,
    pub no_config: bool,
    pub no_baseline: bool,
    pub since: Option<String>,
    pub select: Vec<String>,
    /// Record the findings in this file, and report none.
    pub write_baseline: Option<PathBuf>,
}

pub fn run(workspace: &Workspace, request: &LintRequest) -> Result<LintReport> {
    let mut settings = LintSettings::new(workspace, &request.options)?;
    settings.notes = request.notes;
    settings.since = request.since.clone();
    settings.selected = request
        .select
        .iter()
        .map(|id| Rule::named(id))
        .collect::<Result<_>>()?;
    if !request.no_config {
        settings.add_config_file(workspace)?;
    }
    settings.check_selection()?;
    let known = settings
        .baseline
        .as_deref()
        .filter(|_| request.write_baseline.is_none() && !request.no_baseline)
        .map(Baseline::open)
        .transpose()?;
    settings.is_uncapped = known.is_some() || request.write_baseline.is_some();
    let mut report = validate(workspace, &settings, &request.paths, request.mode)?;
    if let Some(path) = &request.write_baseline {
        Baseline::update(path, &report, &settings, workspace)?;
        let findings = count(mem::take(&mut report.findings).len(), "finding");
        report.remarks.push(Remark::note(format!(
            "recorded {findings} in {}",
            path_text(path)
        )));
    }
    if let Some(baseline) = known {
        baseline.apply(&mut report, &settings, workspace);
    }
    report.is_strict = settings.strict;
    report.count_lowered(&settings);
    Ok(report)
}

pub fn validate(
    workspace: &Workspace,
    settings: &LintSettings,
    paths: &LintPaths,
    mode: FixMode,
) -> Result<LintReport> {
    let (scope, mut files) = scope::find(&workspace.under(&DEFAULT), settings, paths)?;
    if mode == FixMode::Fix {
        let fixable = files
            .iter()
            .map(FoundFile::real)
            .filter(|real| fix::is_in_trees(real, &scope.trees));
        BTreeSet::from_iter(fixable.map(folder_of))
            .into_iter()
            .for_each(remove_temp_files);
    }
    let bases = InstalledBase::around(&mut files, &scope.workspace, settings);
    let checker = Checker {
        scope: &scope,
        settings,
        mode,
        outdated: PerFolder::default(),
    };
    let mut harnesses = settings.harnesses_and_ours();
    if !bases.is_empty() {
        harnesses = harnesses.with(HarnessSet::ALL.filter(|it| it.policy_file.is_some()));
    }
    let checked = read_files(files, harnesses, Extent::Whole, |paths, opened| {
        checker.check(&paths[0], opened)
    });
    let mut findings = sets::check(&checked, bases, &checker);
    findings.extend(manifests::check(&checker)?);
    let mut report = LintReport::new(checked, findings, &scope.workspace, mode);
    if report.files == 0 && !scope.has_manifests {
        if !scope.only_files {
            let place = paths.paths.first().unwrap_or(&workspace.root);
            let problem = format!("found no skill or command to check in {}", path_text(place));
            let help = "a skill is a folder with a SKILL.md; for a plain folder of commands, pass `--kind command`";
            return Err(Error::usage(problem, help));
        }
        report.remarks.push(Remark::note(
            "none of these files is a skill or a command; `--kind` says what they are",
        ));
    }
    report.starts = scope.starts.clone();
    Ok(report)
}
