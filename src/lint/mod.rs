//! `validate`, which goes one way: find the files; read, check and fix each; report.

mod baseline;
mod clashes;
mod diagnostic;
mod diff;
mod edit;
mod exclude;
mod find;
mod finding;
mod fix;
mod folders;
pub mod formats;
mod manifests;
mod pass;
mod report;
mod rule;
mod rules;
mod secrets;
mod settings;
mod targets;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use self::clashes::Clash;
use self::find::Found;
use self::pass::{Checked, FixOutcome, Pass};
use self::targets::TargetCatalogs;
use crate::catalog::{SurveyedFile, Workspace};
use crate::harness::DEFAULT;
use crate::util::{Error, Result, folder_of, parallel, remove_temp_files};

pub use self::baseline::Baseline;
pub use self::find::Paths;
pub use self::finding::Finding;
pub use self::pass::Action;
pub use self::report::{Known, Report, Statistic};
pub use self::rule::{Rule, Severity};
pub use self::secrets::first_secret;
pub use self::settings::{Settings, targets};

pub fn validate(
    workspace: &Workspace,
    settings: &Settings,
    paths: &Paths,
    action: Action,
) -> Result<Report> {
    let baseline = settings
        .baseline
        .as_deref()
        .map(Baseline::open)
        .transpose()?;
    let found = find::find(&workspace.under(&DEFAULT), settings, paths)?;
    if action == Action::Fix {
        let fixable = found
            .files
            .iter()
            .map(|it| it.file.real())
            .filter(|real| fix::is_in_trees(real, &found.trees));
        BTreeSet::from_iter(fixable.map(folder_of))
            .into_iter()
            .for_each(remove_temp_files);
    }
    let all = found.files.iter().map(|subject| (subject, None)).collect();
    let mut checked = run_pass(&found, settings, action, all);

    // Keeping every file in memory would cost more than reading again the few that clash or were fixed.
    let clashes = clashes::find(checked.iter().map(|checked| &*checked.claims));
    let needs_another = |index: &usize| {
        clashes.contains_key(index)
            || matches!(checked[*index].fix.as_deref(), Some(FixOutcome::Written))
    };
    let indices: Vec<usize> = (0..checked.len()).filter(needs_another).collect();
    let again = indices
        .iter()
        .map(|index| (&found.files[*index], clashes.get(index)))
        .collect();
    let rechecked = run_pass(&found, settings, Action::Report, again);
    for (index, rechecked) in indices.into_iter().zip(rechecked) {
        checked[index].findings = rechecked.findings;
    }

    let mut report = Report::new(&found.files, checked, check_manifests(&found, settings));
    report.has_manifests = found.has_manifests;
    if report.checked_nothing() && !found.only_files {
        let place = paths.paths.first().unwrap_or(&workspace.root);
        let problem = format!("found no skill or command to check in {}", place.display());
        let help = "a skill is a folder with a SKILL.md; for a bare folder of commands, pass `--kind command`";
        return Err(Error::usage(problem, help));
    }
    report.starts = found.starts.clone();
    if let Some(baseline) = baseline {
        baseline.apply(&mut report, settings, workspace);
    }
    Ok(report)
}

fn run_pass<'a>(
    found: &'a Found,
    settings: &'a Settings,
    action: Action,
    work: Vec<(&'a SurveyedFile, Option<&Clash>)>,
) -> Vec<Checked<'a>> {
    if work.is_empty() {
        return Vec::new();
    }
    let mut catalogs = Vec::new();
    for harness in &settings.harnesses {
        catalogs.push(TargetCatalogs::new(
            found.workspace.under(harness),
            &found.files,
        ));
    }
    let pass = Pass {
        found,
        settings,
        targets: catalogs.iter().map(TargetCatalogs::target).collect(),
        action,
    };
    parallel::map(work, |(subject, clash)| pass.run(subject, clash))
}

fn check_manifests(found: &Found, settings: &Settings) -> Vec<Finding> {
    let pass = Pass {
        found,
        settings,
        targets: Vec::new(),
        action: Action::Report,
    };
    let mut problems = found.problems.clone();
    problems.sort_by(|a, b| a.file.cmp(&b.file));
    let by_file = problems.chunk_by(|a, b| a.file == b.file);
    by_file
        .flat_map(|problems| pass.run_on_manifest(problems))
        .collect()
}
