//! Takes one file through the steps: read, check, fix.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::diagnostic::{Diagnostic, Diagnostics};
use super::finding::{self, Finding};
use super::rule::Rule;
use super::rules::Summary;
use super::rules::{self, Input};
use super::samples::has_gaps;
use super::scope::LintScope;
use super::settings::LintSettings;
use super::{diff, fix};
use crate::bundle::BundledFiles;
use crate::catalog::{Class, FoundFile, Opened, RECORD_NAME, Reason, is_plain_file};
use crate::config::Severity;
use crate::document::{Document, SKILL_FILE};
use crate::error::Error;
use crate::expand::placeholder::FolderVariables;
use crate::sync::{Outdated, outdated};
use crate::util::{
    PerFolder, decode, has_hard_links, native, read_regular, relative_path, slashed,
    strip_suffix_ignoring_case,
};

/// What to do with the fixes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FixMode {
    Report,
    Fix,
    /// Show the fixes, and write nothing.
    Diff,
}

/// Checks one file at a time.
pub struct Checker<'a> {
    pub scope: &'a LintScope,
    pub settings: &'a LintSettings,
    pub mode: FixMode,
    /// The outputs under each base that no longer follow their source.
    pub outdated: PerFolder<Result<Arc<Vec<Outdated>>, ()>>,
}

/// What checking one file alone gave.
#[derive(Default)]
pub struct Checked {
    /// Whether the file is an entry. Some turn out not to be once they are read.
    pub counts: bool,
    /// Its frontmatter has gaps to fill in.
    pub is_template: bool,
    pub findings: Vec<Finding>,
    /// What the rules about a set need, or `None` if the file has no text for them to point at.
    pub summary: Option<Box<Summary>>,
    pub fix: Option<Box<FixOutcome>>,
}

/// What became of the fixes for one file.
pub enum FixOutcome {
    /// A safe fix exists, and was not asked for.
    Possible,
    Diff(String),
    /// The file was rewritten with this text.
    Written(String),
    Failed(Error),
    HardLinked,
}

impl Checker<'_> {
    /// Checks `file`. If it also fixes it, `opened` gets the new document.
    pub fn check(&self, file: &FoundFile, opened: &mut Opened) -> Checked {
        let read = opened.document.as_ref().map(|it| &*it.header);
        let outdated = opened.is_output.then(|| self.outdated(file));
        // A file that is only another harness's is there for the rules about a set.
        if !file.is_from_tree() || is_plain_file(file.class, read) || matches!(outdated, Some(None))
        {
            return Checked::default();
        }
        let document = match &opened.document {
            Ok(document) => document,
            Err(reason) => return self.unreadable(file, reason),
        };
        let mut checked =
            self.check_document(file, document, outdated.flatten().as_ref(), self.mode);
        if let Some(FixOutcome::Written(text)) = checked.fix.as_deref()
            && let Ok(fixed) = Document::parse_as(file.format(), text)
        {
            checked = Checked {
                fix: checked.fix,
                ..self.check_document(file, &fixed, None, FixMode::Report)
            };
            opened.document = Ok(fixed);
        }
        checked
    }

    /// How the output `file` is outdated, or `None` if it is what `sync` would write now. Only the
    /// latter goes unchecked, since a record can be forged.
    fn outdated(&self, file: &FoundFile) -> Option<Outdated> {
        let base = file.dir.base.as_deref()?;
        let Ok(all) = self.outdated.get_or(base, || {
            outdated(&self.scope.workspace, base)
                .map(Arc::new)
                .map_err(drop)
        }) else {
            return Some(Outdated {
                path: file.real().to_owned(),
                source: RECORD_NAME.to_owned(),
                is_source_gone: false,
                scope: file.dir.scope,
            });
        };
        let place = all.binary_search_by(|it| it.path.as_os_str().cmp(file.real().as_os_str()));
        place.ok().map(|place| all[place].clone())
    }

    fn check_document(
        &self,
        file: &FoundFile,
        document: &Document,
        outdated: Option<&Outdated>,
        mode: FixMode,
    ) -> Checked {
        let LintScope {
            workspace, ignores, ..
        } = self.scope;
        let has_folder = matches!(file.class, Class::Skill | Class::MaybeSkill) && !is_stray(file);
        let bundled = if has_folder {
            BundledFiles::travelling(file, workspace, ignores)
        } else {
            BundledFiles::default()
        };
        let input = Input {
            bundled: &bundled,
            ignores,
            file,
            document,
            workspace,
            outdated,
            variables: FolderVariables::for_text(file, &workspace.root, &document.text),
            may_exist: &|path| self.scope.may_exist(path),
            names_in: &|folder| self.scope.names_in(folder),
        };
        let (mut diagnostics, summary) = rules::check(&input, self.settings);
        diagnostics.retain(|diagnostic| {
            !self
                .settings
                .ignores_in(diagnostic.rule, file.path(), &workspace.root)
        });
        let is_template = has_gaps(document);
        let is_sample = LazyCell::new(|| self.scope.is_sample(file, is_template));
        let fix = if outdated.is_none() && !diagnostics.is_empty() && !*is_sample {
            self.fix(file, document, &diagnostics, mode)
        } else {
            None
        };
        for diagnostic in &mut diagnostics {
            if matches!(fix, None | Some(FixOutcome::HardLinked)) {
                diagnostic.edits.clear();
            }
            diagnostic.span = document.saved_span(&diagnostic.span);
        }
        let mut findings = self.report(diagnostics, document.saved_text(), file.path(), &|| {
            *is_sample
        });
        findings.extend(self.check_bundled(input, &|| *is_sample));
        Checked {
            counts: true,
            is_template,
            findings,
            summary: summary.map(Box::new),
            fix: fix.map(Box::new),
        }
    }

    /// The findings in the skill's own Markdown. A skill inside it answers for its own.
    fn check_bundled(&self, skill: Input, is_sample: &dyn Fn() -> bool) -> Vec<Finding> {
        let mut findings = Vec::new();
        if !rules::checks_bundled_pages(self.settings) {
            return findings;
        }
        let own = skill.bundled;
        let inner_skills = BTreeSet::from_iter(
            own.paths()
                .filter_map(|it| it.strip_suffix(SKILL_FILE))
                .filter(|it| it.ends_with('/')),
        );
        for (below, real) in own
            .iter()
            .filter(|(it, _)| strip_suffix_ignoring_case(it, ".md").is_some())
        {
            let mut folders = below.match_indices('/').map(|(at, _)| &below[..=at]);
            if folders.any(|folder| inner_skills.contains(folder)) {
                continue;
            }
            let Ok(bytes) = read_regular(real) else {
                continue;
            };
            let text = decode(&bytes).text;
            // Most pages give no rule anything to look at. Parsing all takes 24% more instructions.
            if !rules::may_have_findings(below, &text) {
                continue;
            }
            let path = native(skill.file.folder().join(below));
            // A link within the skill is checked where its file is.
            if !real.ends_with(below) || self.is_excluded(&path, skill.file.folder()) {
                continue;
            }
            let Ok(document) = Document::parse(&*text) else {
                continue;
            };
            let input = Input {
                document: &document,
                variables: FolderVariables::for_text(
                    skill.file,
                    &skill.workspace.root,
                    &document.text,
                ),
                ..skill
            };
            let diagnostics = rules::check_bundled(&input, below, self.settings);
            findings.extend(self.report(diagnostics, &document.text, &path, is_sample));
        }
        findings
    }

    fn is_excluded(&self, path: &Path, skill: &Path) -> bool {
        let root = &self.scope.workspace.root;
        let top = if path.starts_with(root) { root } else { skill };
        let steps = path.ancestors().take_while(|step| *step != skill);
        self.settings.excludes_any(steps, top)
    }

    fn unreadable(&self, file: &FoundFile, reason: &Reason) -> Checked {
        let mut diagnostics = Diagnostics::new(self.settings);
        match reason {
            Reason::Misplaced(misplacement) => rules::misplaced(*misplacement, &mut diagnostics),
            _ => {
                diagnostics.add(
                    Rule::UnreadableFile,
                    0..0,
                    reason.to_string(),
                    reason.advice(file.kind()),
                );
            }
        }
        let is_sample = || self.scope.is_sample(file, false);
        let findings = self.report(diagnostics.finish(&[]), "", file.path(), &is_sample);
        Checked {
            counts: true,
            findings,
            ..Checked::default()
        }
    }

    /// Applies or previews the edits of `diagnostics`. Returns `None` if nothing may safely be
    /// fixed.
    fn fix(
        &self,
        file: &FoundFile,
        document: &Document,
        diagnostics: &[Diagnostic],
        mode: FixMode,
    ) -> Option<FixOutcome> {
        let real = file.real();
        let has_edits = diagnostics
            .iter()
            .any(|diagnostic| !diagnostic.edits.is_empty());
        if !has_edits || !fix::is_in_trees(real, &self.scope.trees) {
            return None;
        }
        let saved = std::fs::read_to_string(real).ok()?;
        let is_unchanged = decode(saved.as_bytes()).text == document.saved_text();
        let fixed = fix::fixed_text(&saved, document, diagnostics).filter(|_| is_unchanged)?;
        if has_hard_links(real) {
            return Some(FixOutcome::HardLinked);
        }
        Some(match mode {
            FixMode::Report => FixOutcome::Possible,
            FixMode::Diff => FixOutcome::Diff(diff::unified(&self.shown(real), &saved, &fixed)),
            FixMode::Fix => match fix::write(real, &saved, &fixed) {
                Ok(()) => FixOutcome::Written(fixed),
                Err(error) => FixOutcome::Failed(Error::io("fix", real)(error)),
            },
        })
    }

    /// Turns what the rules said about the `text` of the file at `path` into findings. Every finding
    /// is made here: it may be ignored for that file, or lowered to a note if that `is_sample`.
    pub fn report(
        &self,
        mut diagnostics: Vec<Diagnostic>,
        text: &str,
        path: &Path,
        is_sample: &dyn Fn() -> bool,
    ) -> Vec<Finding> {
        let root = &self.scope.workspace.root;
        diagnostics.retain(|it| !self.settings.ignores_in(it.rule, path, root));
        if diagnostics.is_empty() {
            return Vec::new();
        }
        let mut findings = finding::place(diagnostics, text, &slashed(&self.shown(path)));
        let is_sample = is_sample();
        for finding in &mut findings {
            if is_sample && !finding.rule.is_security() && finding.severity != Severity::Note {
                finding.severity = Severity::Note;
                finding.is_lowered = true;
            }
        }
        findings
    }

    fn shown(&self, path: &Path) -> PathBuf {
        let workspace = &self.scope.workspace;
        relative_path(workspace.cwd(), &workspace.under_real_root(path))
    }
}

/// A `SKILL.md` at the top of a harness's folder owns none of the skills beside it.
fn is_stray(skill: &FoundFile) -> bool {
    skill.context.depth == 0 && skill.dir.relative_dir().is_some()
}
