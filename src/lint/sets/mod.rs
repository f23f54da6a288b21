//! The rules about a set of files. They run after those for one file, on verdicts and summaries, so
//! that no file is read twice.

mod members;
mod names;
mod targets;

use self::targets::Targets;
use super::check_file::{Checked, Checker};
use super::diagnostic::Diagnostics;
use super::finding::Finding;
use super::rule::Rule;
use super::rules::FileContext;
use super::samples::lower;
use crate::catalog::judge::ReadFile;
use crate::document::Key;
use crate::util::{Span, line_end, parallel};

pub use self::targets::Site;

/// What is kept of a file's text, for a later finding to point at.
pub struct Summary {
    /// Its frontmatter, or else its first line.
    head: String,
    opening: Span,
    /// Where each key is, and where to point for its value.
    keys: Vec<(Key, Span, Span)>,
    silenced: Vec<Rule>,
    /// A command's body, if it is short and speaks of a skill.
    wrapper: Option<String>,
}

const MAX_WRAPPER: usize = 600;

impl Summary {
    pub fn of(file: &FileContext, silenced: Vec<Rule>) -> Self {
        let document = file.document;
        let text = document.saved_text();
        let end = document
            .frontmatter
            .as_ref()
            .filter(|it| it.closed)
            .map_or(line_end(text, file.opening().start), |it| it.end);
        let fields = document
            .fields
            .iter()
            .filter(|it| !file.is_toml() && it.value_span.end <= end);
        let is_wrapper = !file.is_skill()
            && file.body.len() <= MAX_WRAPPER
            && file.body.to_lowercase().contains("skill");
        Self {
            head: text[..end].to_owned(),
            opening: file.opening().start..line_end(text, file.opening().start),
            keys: fields
                .filter_map(|it| Some((it.known?, it.key_span.clone(), file.span_of(it))))
                .collect(),
            silenced,
            wrapper: is_wrapper.then(|| file.body.to_owned()),
        }
    }

    fn span_of_key(&self, key: Key) -> Span {
        self.keys
            .iter()
            .rfind(|it| it.0 == key)
            .map_or(&self.opening, |it| &it.1)
            .clone()
    }

    fn span_of_value(&self, key: Key) -> Span {
        self.keys
            .iter()
            .rfind(|it| it.0 == key)
            .map_or(&self.opening, |it| &it.2)
            .clone()
    }
}

pub fn check(files: &[(ReadFile, Checked)], sites: Vec<Site>, checker: &Checker) -> Vec<Finding> {
    let workspace = &checker.subjects.workspace;
    let claims = parallel::map(Vec::from_iter(files), |(file, checked)| {
        if checked.counts {
            names::claims_of(file)
        } else {
            Vec::new()
        }
    });
    let clashes = names::find(claims.iter().map(Vec::as_slice));
    let targets = Targets::new(
        sites,
        files.iter().map(|(file, _)| file),
        workspace,
        checker.settings,
    );
    let mut members = members::check(&claims, checker.settings);
    let is_in_question = |index: &usize| {
        clashes.contains_key(index)
            || members.contains_key(index)
            || !checker.settings.harnesses.is_empty()
    };
    let in_question = Vec::from_iter((0..files.len()).filter(is_in_question));
    let work = in_question
        .into_iter()
        .map(|index| (index, members.remove(&index).unwrap_or_default()));
    let findings = parallel::map(work.collect(), |(index, faults)| {
        let (file, checked) = &files[index];
        let summary = checked.summary.as_ref()?;
        let mut found = Diagnostics::new(checker.settings);
        if let Some(clash) = clashes.get(&index) {
            names::report(clash, &file.paths[0], summary, workspace.cwd(), &mut found);
        }
        targets.check(file, summary, &mut found);
        let mut text = None;
        for fault in faults {
            let span = fault.place.as_ref().map_or_else(
                || summary.span_of_value(Key::Description),
                |(_, span)| span.clone(),
            );
            found.add(fault.rule, span, fault.message, fault.help);
            text = text.or(fault.place.map(|(text, _)| text));
        }
        let mut findings = checker.place(
            found.finish(&summary.silenced),
            text.as_deref().unwrap_or(&summary.head),
            file.paths[0].path(),
        );
        if !findings.is_empty() && checker.is_sample(&file.paths[0]) {
            lower(&mut findings);
        }
        Some(findings)
    });
    findings.into_iter().flatten().flatten().collect()
}
