//! Inline shell: which directives a body has, and what replaces them once they are let through.

pub mod cover;
mod process;
mod reaper;
pub mod script;
#[cfg(all(test, unix))]
mod tests;

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use self::cover::Cover;
use super::Folders;
use super::folders::{BASE_DIR, SKILL_DIR};
use super::placeholder::{Slot, number};
use super::substitute::Draft;
use crate::catalog::Entry;
use crate::document::segments::{Segments, script};
use crate::document::{Argument, Document, Span};
use crate::error::{Error, Result};
use crate::harness::Kind;
use crate::text::{clip, first_few, line_of};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, clap::ValueEnum)]
pub enum Mode {
    /// Refuse an entry that has any
    #[default]
    Refuse,
    /// Leave them as text
    Keep,
    /// Run all of them, or none
    Run,
    /// Run those that are covered; leave the rest as text, with a note
    Try,
}

#[derive(Debug, Default)]
pub struct Shell {
    pub mode: Mode,
    /// The caller's own rules.
    pub allow: Vec<String>,
    pub runner: Option<PathBuf>,
    pub timeout: Duration,
    /// The environment variables that are already set. A declared name never replaces one.
    pub inherited: HashSet<OsString>,
}

pub struct Directive<'a> {
    pub written: &'a str,
    /// In the document's text.
    pub span: Span,
    pub line: usize,
    pub script: String,
    /// Inside a fence or a code span, so never run.
    pub is_example: bool,
}

impl<'a> Directive<'a> {
    /// In the order of the text.
    pub fn all_in(document: &'a Document, segments: &Segments) -> Vec<Self> {
        let (text, body) = (&document.text, document.body_span());
        let live = segments.directives().map(|span| (span, false));
        let mut spans: Vec<_> = live
            .chain(segments.examples.iter().map(|span| (span, true)))
            .collect();
        spans.sort_by_key(|(span, _)| span.start);
        let (mut line, mut counted) = (1, 0);
        let directive = |(in_body, is_example): (&Span, bool)| {
            let span = body.start + in_body.start..body.start + in_body.end;
            line += line_of(&text[counted..], span.start - counted) - 1;
            counted = span.start;
            Self {
                written: &text[span.clone()],
                span,
                line,
                script: script(&text[body.clone()], in_body),
                is_example,
            }
        };
        spans.into_iter().map(directive).collect()
    }
}

impl Shell {
    pub(super) fn cover<'a>(&self, entry: &Entry, folders: &'a Folders) -> Cover<'a> {
        Cover::new(
            entry.header.allowed_tools.iter().chain(&self.allow),
            &entry.header.disallowed_tools,
            folders,
        )
    }

    /// Runs the directives, which have passed the check on trust, and puts their output in `draft`.
    pub(super) fn fill(
        &self,
        draft: &mut Draft,
        entry: &Entry,
        directives: &[Directive],
        folders: &Folders,
        notes: &mut Vec<String>,
    ) -> Result<()> {
        let (cover, words) = (self.cover(entry, folders), draft.words);
        let exported = |argument: &Argument| self.may_export(&argument.name);
        let mut environment: Vec<(&str, OsString)> = vec![("ARGUMENTS", words.raw.clone().into())];
        environment.extend(
            folders
                .variables()
                .map(|(name, folder)| (name, folder.into())),
        );
        let declared = entry
            .header
            .arguments
            .iter()
            .enumerate()
            .filter(|(_, argument)| exported(argument));
        let word = |index: usize| {
            words
                .positionals
                .get(index)
                .cloned()
                .unwrap_or_default()
                .into()
        };
        environment.extend(
            declared
                .clone()
                .rev()
                .map(|(index, argument)| (argument.name.as_str(), word(index))),
        );

        let (examples, live): (Vec<_>, Vec<_>) = directives
            .iter()
            .partition(|directive| directive.is_example);
        for (
            index,
            &Directive {
                line,
                ref script,
                written,
                ..
            },
        ) in live.into_iter().enumerate()
        {
            // The folder reaches the shell as a variable, so that its name cannot become code.
            let text = match entry.kind {
                Kind::Skill => script.replace(BASE_DIR, &format!("${{{SKILL_DIR}}}")),
                Kind::Command => script.clone(),
            };
            let outcome = match cover.gap(script) {
                Some(gap) => Err(format!("was not run: {gap}")),
                None => process::run(self, &text, &words.positionals, &environment)
                    .map_err(|why| why.to_string()),
            };
            let script = clip(script, 80).into_owned();
            let output = match outcome {
                Ok(output) => {
                    let named = |name: &str| {
                        declared
                            .clone()
                            .find(|(_, a)| a.name == name)
                            .map(|(i, _)| Slot::Named(i))
                    };
                    script::variables(&text)
                        .filter_map(|name| slot_of(name).or_else(|| named(name)))
                        .for_each(|slot| draft.take(slot));
                    String::from_utf8(output)
                        .unwrap_or_else(|error| {
                            notes.push(format!(
                                "line {line}: `{script}` printed bytes that are not UTF-8; each became U+FFFD"
                            ));
                            String::from_utf8_lossy(error.as_bytes()).into_owned()
                        })
                        .trim_end_matches('\n')
                        .to_owned()
                }
                Err(failure) if self.mode == Mode::Try => {
                    notes.push(format!(
                        "line {line}: `{script}` stays as written, since it {failure}"
                    ));
                    written.to_owned()
                }
                Err(failure) => {
                    return Err(Error::Directive {
                        path: entry.path().to_owned(),
                        line,
                        script,
                        failure,
                    });
                }
            };
            draft.replace_directive(index, output);
        }
        if !examples.is_empty() {
            let lines = first_few(examples.iter().map(|example| example.line), 20);
            notes.push(format!(
                "line {lines}: a directive inside code is an example, and stays as written"
            ));
        }
        Ok(())
    }

    /// Upper-case names are left out because the shell and the loader obey many of them.
    fn may_export(&self, name: &str) -> bool {
        name.bytes()
            .all(|b| b.is_ascii_lowercase() || b.is_ascii_digit() || b == b'_')
            && !self.inherited.contains(std::ffi::OsStr::new(name))
    }
}

fn slot_of(variable: &str) -> Option<Slot> {
    match variable {
        "ARGUMENTS" | "@" | "*" => Some(Slot::Raw),
        _ => number(variable)?.1.checked_sub(1).map(Slot::Word),
    }
}
