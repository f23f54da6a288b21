//! Everything that a rule may look at.

use std::borrow::Cow;
use std::path::Path;

use memchr::memmem;

use crate::bundle::BundledFiles;
use crate::catalog::{FoundFile, Workspace};
use crate::document::{Document, Field, Format, Kind, SegmentKind, Segments, YamlError};
use crate::expand::placeholder::{FolderVariables, ShellCommand};
use crate::lint::scope::Names;
use crate::lint::settings::LintSettings;
use crate::sync::Outdated;
use crate::util::git::Ignores;
use crate::util::{Span, line_end, name_of};

/// What was read about one file, and the ways to ask about those around it.
pub struct Input<'a> {
    pub file: &'a FoundFile,
    pub document: &'a Document,
    pub workspace: &'a Workspace,
    pub variables: FolderVariables<'a>,
    /// `Some` if it is an output of `sync` that no longer follows its source.
    pub outdated: Option<&'a Outdated>,
    /// The skill's bundled files. A command has none.
    pub bundled: &'a BundledFiles,
    pub ignores: &'a Ignores,
    /// Says whether a path exists. A rule learns which paths matter only as it reads the text.
    pub may_exist: &'a dyn Fn(&Path) -> bool,
    /// Lists a folder above the skill.
    pub names_in: &'a dyn Fn(&Path) -> Names,
}

/// An [`Input`], with its body taken apart.
pub struct FileContext<'a> {
    pub input: &'a Input<'a>,
    pub settings: &'a LintSettings,
    pub document: &'a Document,
    pub kind: Kind,
    pub body: &'a str,
    pub body_start: usize,
    pub segments: Segments,
    pub shell_commands: Vec<ShellCommand<'a>>,
    /// Where the text has "kill". Five rules look for something with "skill" or "Skill" in it, and share this scan.
    skill_words: Vec<usize>,
}

impl<'a> FileContext<'a> {
    pub fn new(input: &'a Input<'a>, settings: &'a LintSettings) -> Self {
        let document = input.document;
        let span = document.body_span();
        let body = &document.text[span.clone()];
        let segments = document.segments();
        Self {
            input,
            settings,
            document,
            kind: input.file.kind(),
            body,
            body_start: span.start,
            shell_commands: ShellCommand::all_in(document, &segments),
            segments,
            skill_words: memmem::find_iter(document.text.as_bytes(), "kill").collect(),
        }
    }

    /// Where the file's text has `phrase`, which contains "skill" or "Skill".
    pub fn find_skill_phrase(&self, phrase: &'static str) -> impl Iterator<Item = usize> {
        let offset = phrase.find("kill").unwrap_or_default();
        let starts = self
            .skill_words
            .iter()
            .filter_map(move |at| at.checked_sub(offset));
        starts.filter(move |&at| self.document.text.as_bytes()[at..].starts_with(phrase.as_bytes()))
    }

    pub fn is_skill(&self) -> bool {
        self.kind == Kind::Skill
    }

    pub fn is_toml(&self) -> bool {
        self.document.format == Format::Toml
    }

    pub fn path(&self) -> &'a Path {
        self.input.file.path()
    }

    pub fn folder_name(&self) -> Cow<'a, str> {
        name_of(self.input.file.folder())
    }

    /// Whether a key that seems absent really is, and is not lost in invalid YAML.
    pub fn is_header_whole(&self) -> bool {
        self.document.frontmatter.is_some() && self.invalid_lines().next().is_none()
    }

    /// Whether invalid YAML garbled the field's value, so that judging it would only repeat that finding.
    pub fn is_garbled(&self, field: &Field) -> bool {
        let own = field.key_span.start..=field.value_span.end;
        self.invalid_lines().any(|line| own.contains(&line.start))
    }

    fn invalid_lines(&self) -> impl Iterator<Item = &Span> {
        self.document.faults.iter().filter_map(|fault| match fault {
            YamlError::Invalid { span, .. } => Some(span),
            _ => None,
        })
    }

    pub fn written(&self, field: &Field) -> &'a str {
        &self.document.text[field.value_span.clone()]
    }

    /// Where to point for a field: at its value, or at its key if the value is not on that line.
    pub fn span_of(&self, field: &Field) -> Span {
        let written = self.written(field);
        if written.is_empty() || written.starts_with('\n') {
            field.key_span.clone()
        } else {
            field.value_span.clone()
        }
    }

    /// Where to point for the frontmatter, or the file, as a whole.
    pub fn opening(&self) -> Span {
        self.line_at(
            self.document
                .frontmatter
                .as_ref()
                .map_or(0, |front| front.start),
        )
    }

    pub fn line_at(&self, start: usize) -> Span {
        start..line_end(&self.document.text, start)
    }

    /// The name of its entry's own folder, or of its file if it is a command.
    pub fn own_name(&self) -> Cow<'a, str> {
        if self.is_skill() {
            self.folder_name()
        } else {
            name_of(self.path())
        }
    }

    /// Whether byte `at` of the body is in a code block. A code span is not one.
    pub fn is_in_block(&self, at: usize) -> bool {
        let code = self
            .segments
            .at(at)
            .filter(|it| it.kind == SegmentKind::Code);
        code.is_some_and(|code| self.body[code.span.clone()].contains('\n'))
    }

    /// A span of the body, as a span of the file.
    pub fn in_body(&self, span: Span) -> Span {
        self.body_start + span.start..self.body_start + span.end
    }
}
