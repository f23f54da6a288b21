//! One skill or command: a candidate, once a harness has read and judged it.

use std::hash::{DefaultHasher, Hasher};
use std::path::Path;
use std::sync::Arc;

use super::candidate::{Candidate, Content, clean_name};
use super::classify::{Class, Position};
use super::location::Location;
use super::placement;
use super::skip::SkipReason;
use super::source::{Origin, Scope, Source, Tier};
use super::workspace::Workspace;
use crate::document::{Document, Extent, Header, ReadError};
use crate::error::{Error, Result};
use crate::files::name_of;
use crate::harness::{Kind, Quirk, Reading, Verdict};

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
    pub header: Box<Header>,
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
    pub(super) fn read(file: Candidate, rank: usize, workspace: &Workspace) -> Option<Self> {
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
        let mut entry = match read {
            Ok(mut document) => Self::judge(file, &mut document, workspace),
            Err(reason) => Self::skipped(file, reason, workspace),
        };
        entry.rank = rank;
        Some(entry)
    }

    pub(super) fn skipped(file: Candidate, reason: SkipReason, workspace: &Workspace) -> Self {
        let name = file.name_by_path(workspace.harness);
        Self {
            state: State::Skipped(Arc::new(reason)),
            ..Self::new(name, file, Header::default(), workspace)
        }
    }

    /// What the workspace's harness makes of `file`. The header is moved out of `document`.
    pub fn judge(file: Candidate, document: &mut Document, workspace: &Workspace) -> Self {
        let harness = workspace.harness;
        let verdict = verdict_on(&file, document, workspace);
        let name = file.name(document, harness);
        let ours = std::mem::take(&mut document.header);
        let mut header =
            harness.header(ours, document, file.kind(), file.source.is_part_of_plugin());
        header.manual |= placement::is_manual_by_file(&file, harness);
        let mut entry = Self::new(name, file, header, workspace);
        entry.verdict = verdict;
        entry.header_hash = hash_unless_blank(document.yaml());
        if let Verdict::Drops(quirk) = verdict {
            let reason = match document.check_encoding() {
                Err(error) if quirk == Quirk::NotUtf8 => SkipReason::Read(error),
                _ => SkipReason::Quirk(quirk),
            };
            entry.state = State::Skipped(Arc::new(reason));
        } else if let Some(reason) = entry
            .file
            .plugin()
            .and_then(|plugin| plugin.disabled.as_deref())
        {
            entry.state = State::Disabled(reason.into());
        }
        entry
    }

    fn new(name: String, file: Candidate, header: Header, workspace: &Workspace) -> Self {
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
            header: Box::new(header),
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
        Self::read(file, usize::MAX, workspace)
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
        self.read_whole().map_err(|source| Error::Read {
            path: self.path().to_owned(),
            source,
        })
    }

    fn read_whole(&self) -> std::result::Result<Document, ReadError> {
        let mut document = self.file.read_again()?;
        document.check_encoding()?;
        self.reading.frame_body(&mut document);
        Ok(document)
    }
}

/// Whether the workspace's harness loads `file`, going by where it lies and what it holds.
pub fn verdict_on(file: &Candidate, document: &Document, workspace: &Workspace) -> Verdict {
    let mut quirks = placement::quirks(file, document, workspace);
    quirks.extend(workspace.harness.content_quirks(document, file.kind()));
    workspace.harness.judge(&quirks)
}

fn hash_unless_blank(yaml: &str) -> Option<u64> {
    if yaml.trim().is_empty() {
        return None;
    }
    let mut hasher = DefaultHasher::new();
    hasher.write(yaml.as_bytes());
    Some(hasher.finish())
}
