//! Takes one file through the steps: read, check, fix.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::clashes::{self, Claim, Clash};
use super::diagnostic::{Diagnostic, Diagnostics};
use super::find::Found;
use super::finding::{self, Finding};
use super::rule::{Rule, Severity};
use super::rules::{self, Input};
use super::settings::Settings;
use super::targets::Target;
use super::{diff, fix, manifests};
use crate::bundle::OwnFiles;
use crate::catalog::{Candidate, Class, Misplacement, SKILL_FILE, SkipReason, SurveyedFile};
use crate::document::{Document, Extent, Format};
use crate::harness::Kind;
use crate::placeholder::FolderVariables;
use crate::plugins::{Problem, Unshipped, why_unshipped};
use crate::util::{Error, name_of, relative_path, slashed};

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
    pub fn run(&self, subject: &'a SurveyedFile, clash: Option<&Clash>) -> Checked<'a> {
        let file = &subject.file;
        let workspace = &self.found.workspace;
        // In a misnamed folder it is still a skill's file, and is checked as one.
        if let Some(misplacement) = file.misplacement
            && misplacement != Misplacement::FolderName
        {
            return self.unreadable(file, &misplacement.into());
        }
        let read = file.read(&workspace.trust, Extent::Whole);
        if file.is_ordinary(&read) {
            return Checked::default();
        }
        let document = match read {
            Ok(document) => document,
            Err(reason) => return self.unreadable(file, &reason),
        };

        let own_files = match file.class {
            Class::Skill | Class::MaybeSkill if !is_stray(file) => {
                OwnFiles::of(file, &self.found.ignores)
            }
            _ => OwnFiles::default(),
        };
        let input = Input {
            own_files: &own_files,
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
            unshipped: unshipped(file),
            may_exist: &may_exist,
            names_in: &|folder| self.found.folders.names_in(folder),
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
        let mut findings = self.place(diagnostics, document.saved_text(), file.path());
        findings.extend(self.check_bundled(input));
        Checked {
            counts: true,
            findings,
            claims: clashes::claims_of(subject, &document, workspace, self.settings),
            fix: fix.map(Box::new),
        }
    }

    /// The findings in the skill's own Markdown. A skill inside it answers for its own.
    fn check_bundled(&self, skill: Input) -> Vec<Finding> {
        let mut findings = Vec::new();
        if self
            .settings
            .shown_as(Rule::BrokenLink, Severity::Warning)
            .is_none()
        {
            return findings;
        }
        let own = skill.own_files;
        let is_inner_skill = |folder: &str| own.get(&format!("{folder}/{SKILL_FILE}")).is_some();
        for (below, real) in own.iter().filter(|(it, _)| rules::has_links_that_count(it)) {
            let path = skill.file.folder().join(below);
            let mut folders = below.match_indices('/').map(|(at, _)| &below[..at]);
            // A link within the skill is checked where its file is.
            if folders.any(is_inner_skill)
                || !real.ends_with(below)
                || self.is_excluded(&path, skill.file.folder())
            {
                continue;
            }
            let Ok(document) = Document::read(real, None, Format::Markdown, Extent::Whole) else {
                continue;
            };
            if memchr::memmem::find(document.body().as_bytes(), b".md").is_none() {
                continue;
            }
            let input = Input {
                document: &document,
                variables: FolderVariables::for_text(
                    skill.file,
                    &skill.workspace.root,
                    &document.text,
                ),
                targets: Vec::new(),
                unshipped: None,
                ..skill
            };
            let diagnostics = rules::check_bundled(&input, below, self.settings);
            findings.extend(self.place(diagnostics, &document.text, &path));
        }
        findings
    }

    fn is_excluded(&self, path: &Path, skill: &Path) -> bool {
        let root = &self.found.workspace.root;
        let top = if path.starts_with(root) { root } else { skill };
        let mut steps = path.ancestors().take_while(|step| *step != skill);
        steps.any(|step| self.settings.excludes(step, top))
    }

    fn unreadable(&self, file: &Candidate, reason: &SkipReason) -> Checked<'a> {
        let mut diagnostics = Diagnostics::new(self.settings);
        match reason {
            SkipReason::Misplaced(misplacement) => {
                rules::misplaced(*misplacement, &mut diagnostics)
            }
            _ => {
                diagnostics.add(
                    Rule::UnreadableFile,
                    0..0,
                    reason.to_string(),
                    reason.advice(),
                );
            }
        }
        Checked {
            counts: true,
            findings: self.place(diagnostics.finish(&[]), "", file.path()),
            ..Checked::default()
        }
    }

    /// `problems` are all in one manifest.
    pub fn run_on_manifest(&self, problems: &[Problem]) -> Vec<Finding> {
        let path = &problems[0].file;
        let text = manifests::read(path);
        self.place(
            manifests::check(problems, &text, self.settings),
            &text,
            path,
        )
    }

    /// `None` if there is nothing that may safely be fixed.
    fn fix(
        &self,
        file: &Candidate,
        document: &Document,
        diagnostics: &[Diagnostic],
    ) -> Option<FixOutcome> {
        let real = file.real();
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

    fn place(&self, diagnostics: Vec<Diagnostic>, text: &str, path: &Path) -> Vec<Finding> {
        if diagnostics.is_empty() {
            return Vec::new();
        }
        finding::place(diagnostics, text, &slashed(&self.shown(path)))
    }

    fn shown(&self, path: &Path) -> PathBuf {
        let workspace = &self.found.workspace;
        relative_path(workspace.cwd(), &workspace.under_real_root(path))
    }
}

/// A `SKILL.md` at the top of a harness's folder owns none of the skills beside it.
fn is_stray(skill: &Candidate) -> bool {
    skill.position.depth == 0 && skill.source.row_path().is_some()
}

/// A folder that we may not look into might well hold it.
fn may_exist(path: &Path) -> bool {
    match path.metadata() {
        Ok(_) => true,
        Err(error) => error.kind() == ErrorKind::PermissionDenied,
    }
}

fn unshipped(file: &Candidate) -> Option<Unshipped> {
    // Such a skill loads as it is, with or without the plugin around it.
    let is_installed = file.source.row_path().is_some() && file.position.depth == 1;
    if is_installed || name_of(file.path()) != SKILL_FILE && file.kind() == Kind::Skill {
        return None;
    }
    let plugins = file.position.declared.as_ref()?.plugins_around(file.path());
    why_unshipped(file.path(), file.kind(), &plugins)
}
