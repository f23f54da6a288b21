//! The rules about a set of files. They run after those for one file, on verdicts and summaries, so
//! that no file is read twice.

mod members;
mod names;
mod targets;

use self::members::Member;
use self::targets::Targets;
use super::check_file::{Checked, Checker};
use super::diagnostic::Diagnostics;
use super::finding::Finding;
use crate::catalog::ReadFile;
use crate::util::parallel;

pub use self::targets::InstalledBase;

pub fn check(
    files: &[(ReadFile, Checked)],
    bases: Vec<InstalledBase>,
    checker: &Checker,
) -> Vec<Finding> {
    let workspace = &checker.scope.workspace;
    let claims = parallel::map(Vec::from_iter(files), |(file, checked)| {
        if checked.counts {
            names::claims_of(file)
        } else {
            Vec::new()
        }
    });
    let clashes = names::find(claims.iter().map(Vec::as_slice));
    let targets = Targets::new(
        bases,
        files.iter().map(|(file, _)| file),
        workspace,
        checker.settings,
    );
    let members = files
        .iter()
        .enumerate()
        .filter_map(|(index, (_, checked))| {
            Some(Member {
                index,
                entry: claims[index].first()?,
                summary: checked.summary.as_deref()?,
            })
        });
    let mut members = members::check(members, checker.settings);
    let is_in_question = |index: &usize| {
        clashes.contains_key(index)
            || members.contains_key(index)
            || !checker.settings.harnesses.is_empty()
    };
    let in_question = Vec::from_iter((0..files.len()).filter(is_in_question));
    let work = in_question
        .into_iter()
        .map(|index| (index, members.remove(&index).unwrap_or_default()));
    let findings = parallel::map(work.collect(), |(index, diagnostics)| {
        let (file, checked) = &files[index];
        let summary = checked.summary.as_ref()?;
        let mut found = Diagnostics::new(checker.settings);
        if let Some(clash) = clashes.get(&index) {
            names::report(clash, &file.paths[0], summary, workspace.cwd(), &mut found);
        }
        targets.check(file, summary, &mut found);
        for diagnostic in diagnostics {
            found.push(diagnostic);
        }
        let entry = &file.paths[0];
        let diagnostics = found.finish(&summary.silenced);
        let is_sample = || checker.scope.is_sample(entry, checked.is_template);
        Some(checker.report(diagnostics, &summary.text, entry.path(), &is_sample))
    });
    findings.into_iter().flatten().flatten().collect()
}
