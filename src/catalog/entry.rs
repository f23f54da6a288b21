//! One skill or command: a candidate, once a harness has read and judged it.

use std::path::Path;
use std::sync::Arc;

use super::candidate::{Candidate, Content, clean_name};
use super::classify::{Class, Misplacement, Position};
use super::judgement::Judgement;
use super::location::Location;
use super::skip::SkipReason;
use super::source::{Origin, Scope, Source, Tier};
use super::workspace::Workspace;
use crate::document::{Document, Extent, Header, ReadError};
use crate::harness::{Kind, Quirk, Reading, Verdict, claude_code};
use crate::patterns::Patterns;
use crate::util::{Error, Result, name_of};

#[derive(Debug, Clone)]
pub struct Entry {
    /// For a skipped file, the name that it would have had.
    pub name: String,
    pub kind: Kind,
    pub scope: Scope,
    pub file: Candidate,
    pub is_trusted: bool,
    pub state: State,
    pub verdict: Verdict,
    /// How the harness that judged it reads a file.
    pub reading: Reading,
    /// The values that the harness takes from it.
    pub header: Arc<Header>,
    /// `None` if it has no frontmatter, or an empty one.
    pub(super) header_hash: Option<u64>,
    pub tier: Tier,
    /// Its source's place in the order of precedence, within its tier.
    pub rank: usize,
}

#[derive(Debug, Clone)]
pub enum State {
    Loaded,
    /// A mere copy of the winner hides nothing.
    Shadowed {
        by: Box<Path>,
        is_copy: bool,
    },
    /// It or its plugin is switched off, for this reason.
    Disabled(Box<str>),
    Skipped(Arc<SkipReason>),
}

impl Entry {
    /// Reads the header of `file`. `None` if that shows it to be no entry.
    pub(super) fn read(file: Candidate, workspace: &Workspace) -> Option<Self> {
        if let Some(misplacement) = file.misplacement {
            return Some(Self::skipped(file, misplacement.into(), workspace));
        }
        let mut read = file.read(&workspace.trust, Extent::Header);
        if read
            .as_ref()
            .is_ok_and(|document| workspace.harness.needs_body(document))
        {
            read = file.read(&workspace.trust, Extent::Whole);
        }
        if file.is_ordinary(&read) {
            return None;
        }
        Some(match read {
            Ok(document) => Self::judge(file, &document, workspace),
            Err(reason) => Self::skipped(file, reason, workspace),
        })
    }

    pub(super) fn skipped(file: Candidate, reason: SkipReason, workspace: &Workspace) -> Self {
        let name = file.name_by_path(workspace.harness);
        Self {
            state: State::Skipped(Arc::new(reason)),
            ..Self::new(name, file, Arc::default(), workspace)
        }
    }

    /// What the workspace's harness makes of `file`.
    pub fn judge(file: Candidate, document: &Document, workspace: &Workspace) -> Self {
        let judgement = Judgement::of(&file, document, workspace);
        Self::judged(file, judgement, workspace)
    }

    pub(super) fn judged(file: Candidate, judgement: Judgement, workspace: &Workspace) -> Self {
        let disabled = file.plugin().and_then(|plugin| plugin.disabled.as_deref());
        let state = match (judgement.verdict, judgement.bad_line, disabled) {
            (Verdict::Drops(Quirk::NotUtf8), Some(line), _) => {
                State::Skipped(Arc::new(ReadError::NotUtf8 { line }.into()))
            }
            (Verdict::Drops(Quirk::NoFrontmatter), ..) if judgement.is_link_as_text => {
                State::Skipped(Arc::new(Misplacement::LinkAsText.into()))
            }
            (Verdict::Drops(quirk), ..) => State::Skipped(Arc::new(SkipReason::Quirk(quirk))),
            (_, _, Some(reason)) => State::Disabled(reason.into()),
            (_, _, None) => State::Loaded,
        };
        Self {
            state,
            verdict: judgement.verdict,
            header_hash: judgement.header_hash,
            ..Self::new(judgement.name, file, judgement.header, workspace)
        }
    }

    fn new(name: String, file: Candidate, header: Arc<Header>, workspace: &Workspace) -> Self {
        Self {
            name,
            kind: file.kind(),
            scope: file.source.scope,
            is_trusted: workspace.trust.trusts(&file.source, file.real()),
            tier: file.tier(),
            file,
            state: State::Loaded,
            verdict: Verdict::Loads,
            reading: workspace.harness.reading,
            header,
            header_hash: None,
            rank: 0,
        }
    }

    pub(super) fn builtin(workspace: &Workspace) -> Option<Self> {
        let source = Source {
            scope: Scope::Builtin,
            is_trusted: true,
            ..Source::new(Path::new("<builtin>"), Kind::Command, Origin::Named)
        };
        let location = Location::nominal(source.folder.join("new-skill.md"));
        let content = Content::Inline(include_str!("new-skill.md").into());
        let file = Candidate::new(
            location,
            Class::Command,
            &Position::top_of(Arc::new(source)),
            content,
        );
        Some(Self::read(file, workspace)?.ranked(usize::MAX))
    }

    pub(super) fn ranked(self, rank: usize) -> Self {
        Self { rank, ..self }
    }

    pub fn path(&self) -> &Path {
        self.file.path()
    }

    /// `None` for a built-in.
    pub fn path_on_disk(&self) -> Option<&Path> {
        (self.scope != Scope::Builtin).then(|| self.path())
    }

    pub fn folder(&self) -> &Path {
        self.file.folder()
    }

    /// Its name without its plugin's.
    pub fn bare_name(&self) -> &str {
        self.without_prefix(&self.name)
    }

    fn without_prefix<'n>(&self, name: &'n str) -> &'n str {
        let Some(plugin) = self.file.plugin() else {
            return name;
        };
        let rest = name.strip_prefix(&*clean_name(&plugin.name));
        rest.and_then(|rest| rest.strip_prefix(':')).unwrap_or(name)
    }

    /// Whether it is a skill in a folder called `name`, which may have its plugin's name before it.
    pub fn is_in_folder(&self, name: &str) -> bool {
        self.kind == Kind::Skill && clean_name(&name_of(self.folder())) == self.without_prefix(name)
    }

    pub fn patterns(&self) -> Patterns<'_> {
        if self.reading == Reading::ClaudeCode {
            return claude_code::paths::parse(&self.header.paths);
        }
        Patterns::parse(&self.header.paths)
    }

    pub fn is_loaded(&self) -> bool {
        matches!(self.state, State::Loaded)
    }

    pub fn is_skipped(&self) -> bool {
        matches!(self.state, State::Skipped(_))
    }

    /// Whether `name` is a second name that the harness gives it.
    pub fn has_alias(&self, name: &str) -> bool {
        self.reading == Reading::ClaudeCode
            && self.header.name.as_deref() == Some(name)
            && self.file.plugin().is_none()
    }

    pub fn is_user_invocable(&self) -> bool {
        let can_be_typed = self.reading != Reading::ClaudeCode || !self.name.contains(' ');
        can_be_typed && !self.header.model_only
    }

    pub fn description(&self) -> Option<&str> {
        match &self.header.description {
            Some(description) => Some(description),
            None if self.kind == Kind::Command => Some(&self.name),
            None => None,
        }
    }

    /// Reads the whole file, which discovery does not.
    pub fn open(&self) -> Result<Document> {
        self.read_whole().map_err(|cause| Error::Read {
            path: self.path().to_owned(),
            cause: cause.to_string(),
        })
    }

    fn read_whole(&self) -> std::result::Result<Document, ReadError> {
        let mut document = self.file.read_again()?;
        document.check_encoding()?;
        self.reading.frame_body(&mut document);
        Ok(document)
    }
}
