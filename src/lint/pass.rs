//! Takes one file through the steps: read, check, fix.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::clashes::{self, Claim, Clash};
use super::diagnostic::{Diagnostic, Diagnostics};
use super::find::{Found, Subject};
use super::finding::{self, Finding};
use super::rule::Rule;
use super::rules::{self, Input};
use super::settings::Settings;
use super::targets::Target;
use super::{diff, fix};
use crate::catalog::{Candidate, SkipReason};
use crate::document::{Document, Extent};
use crate::error::Error;
use crate::files::{relative_path, slashed};
use crate::variables::FolderVariables;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Report,
    Fix,
    /// Show the fixes, and write nothing.
    Diff,
}

pub struct Pass<'a, 't> {
    pub found: &'a Found,
    pub settings: &'a Settings,
    pub targets: Vec<Target<'t>>,
    pub action: Action,
}

#[derive(Default)]
pub struct Checked<'a> {
    /// False for a file that turned out to be ordinary Markdown.
    pub counts: bool,
    pub findings: Vec<Finding>,
    pub claims: Vec<Claim<'a>>,
    pub fix: Option<Box<FixOutcome>>,
}

pub enum FixOutcome {
    /// It is safe, and was not asked for.
    Possible,
    Diff(String),
    Written,
    Failed(Error),
    HardLinked,
}

impl<'a> Pass<'a, '_> {
    pub fn run(&self, subject: &'a Subject, clash: Option<&Clash>) -> Checked<'a> {
        let file = &subject.file;
        let workspace = &self.found.workspace;
        let read = file.read(&workspace.trust, Extent::Whole);
        if file.is_ordinary(&read) {
            return Checked::default();
        }
        let document = match read {
            Ok(document) => document,
            Err(reason) => return self.unreadable(file, &reason),
        };

        let input = Input {
            file,
            document: &document,
            workspace,
            variables: FolderVariables::for_text(file, &workspace.root, &document.text),
            targets: self
                .targets
                .iter()
                .filter_map(|target| target.fact_about(file, &document))
                .collect(),
            clash,
            may_exist: &may_exist,
        };
        let mut diagnostics = rules::check(&input, self.settings);

        let fix = self.fix(file, &document, &diagnostics);
        if matches!(fix, None | Some(FixOutcome::HardLinked)) {
            for diagnostic in &mut diagnostics {
                diagnostic.edits.clear();
            }
        }
        for diagnostic in &mut diagnostics {
            diagnostic.span = document.saved_span(&diagnostic.span);
        }
        Checked {
            counts: true,
            findings: self.place(diagnostics, document.saved_text(), file),
            claims: clashes::claims_of(subject, &document, workspace),
            fix: fix.map(Box::new),
        }
    }

    fn unreadable(&self, file: &Candidate, reason: &SkipReason) -> Checked<'a> {
        let mut diagnostics = Diagnostics::new(self.settings);
        diagnostics.add(
            Rule::UnreadableFile,
            0..0,
            reason.to_string(),
            reason.advice(),
        );
        Checked {
            counts: true,
            findings: self.place(diagnostics.finish(&[]), "", file),
            ..Checked::default()
        }
    }

    /// `None` if there is nothing that may safely be fixed.
    fn fix(
        &self,
        file: &Candidate,
        document: &Document,
        diagnostics: &[Diagnostic],
    ) -> Option<FixOutcome> {
        let real = file.real();
        if self.action == Action::Fix {
            fix::remove_stale_draft(real, &self.found.trees);
        }
        let has_edits = diagnostics
            .iter()
            .any(|diagnostic| !diagnostic.edits.is_empty());
        if !has_edits || !fix::is_in_trees(real, &self.found.trees) {
            return None;
        }
        let saved = std::fs::read_to_string(real).ok()?;
        let fixed = fix::fixed_text(&saved, document, diagnostics)?;
        if fix::has_hard_links(real) {
            return Some(FixOutcome::HardLinked);
        }
        Some(match self.action {
            Action::Report => FixOutcome::Possible,
            Action::Diff => FixOutcome::Diff(diff::unified(&self.shown(real), &saved, &fixed)),
            Action::Fix => match fix::write(real, &fixed) {
                Ok(()) => FixOutcome::Written,
                Err(error) => FixOutcome::Failed(Error::io("fix", real)(error)),
            },
        })
    }

    fn place(&self, diagnostics: Vec<Diagnostic>, text: &str, file: &Candidate) -> Vec<Finding> {
        if diagnostics.is_empty() {
            return Vec::new();
        }
        finding::place(diagnostics, text, &slashed(&self.shown(file.path())))
    }

    fn shown(&self, path: &Path) -> PathBuf {
        let workspace = &self.found.workspace;
        relative_path(workspace.cwd(), &workspace.under_real_root(path))
    }
}

/// A folder that we may not look into might well hold it.
fn may_exist(path: &Path) -> bool {
    match path.metadata() {
        Ok(_) => true,
        Err(error) => error.kind() == ErrorKind::PermissionDenied,
    }
}
