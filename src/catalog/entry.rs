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
use crate::document::{Document, Extent, Header, Key, ReadError};
use crate::error::{Error, Result};
use crate::files::name_of;
use crate::harness::{Harness, Kind, Quirk, Reading, Verdict};

#[derive(Debug)]
pub struct Entry {
    /// For a skipped file, the name that it would have had.
    pub name: String,
    pub kind: Kind,
    pub scope: Scope,
    pub file: Candidate,
    pub is_trusted: bool,
    pub state: State,
    pub verdict: Verdict,
    /// The values that the harness takes from it.
    pub header: Box<Header>,
    /// `None` if it has no frontmatter, or an empty one.
    pub(super) header_hash: Option<u64>,
    pub tier: Tier,
    /// Its source's place in the order of precedence, within its tier.
    pub rank: usize,
}

#[derive(Debug)]
pub enum State {
    Loaded,
    /// A mere copy of the winner hides nothing.
    Shadowed {
        by: Box<Path>,
        is_copy: bool,
    },
    /// It or its plugin is switched off, for this reason.
    Disabled(Box<str>),
    Skipped(Box<SkipReason>),
}

impl Entry {
    /// Reads the header of `file`. `None` if that shows it to be no entry.
    pub(super) fn read(file: Candidate, rank: usize, workspace: &Workspace) -> Option<Self> {
        let extent = match workspace.harness.reading {
            Reading::FirstLineDescribes => Extent::Whole,
            _ => Extent::Header,
        };
        let read = file.read(&workspace.trust, extent);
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
            state: State::Skipped(Box::new(reason)),
            ..Self::new(name, file, Header::default(), workspace)
        }
    }

    /// What the workspace's harness makes of `file`. The header is moved out of `document`.
    pub fn judge(file: Candidate, document: &mut Document, workspace: &Workspace) -> Self {
        let harness = workspace.harness;
        let verdict = verdict_on(&file, document, workspace);
        let name = file.name(document, harness);
        let header = header_under(harness, document, &file, verdict);
        let mut entry = Self::new(name, file, header, workspace);
        entry.verdict = verdict;
        entry.header_hash = hash_unless_blank(document.yaml());
        if let Verdict::Drops(quirk) = verdict {
            let reason = match document.check_encoding() {
                Err(error) if quirk == Quirk::NotUtf8 => SkipReason::Read(error),
                _ => SkipReason::Quirk(quirk),
            };
            entry.state = State::Skipped(Box::new(reason));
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

    pub fn is_user_invocable(&self) -> bool {
        self.kind == Kind::Command || !self.header.model_only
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
        forget_unseen_frontmatter(&mut document, self.verdict);
        Ok(document)
    }
}

/// Whether the workspace's harness loads `file`, going by where it lies and what it holds.
pub fn verdict_on(file: &Candidate, document: &Document, workspace: &Workspace) -> Verdict {
    let mut quirks = placement::quirks(file, document, workspace);
    quirks.extend(workspace.harness.content_quirks(document, file.kind()));
    workspace.harness.judge(&quirks)
}

/// A harness that loads a file whose frontmatter it does not see takes all the text for the body.
fn forget_unseen_frontmatter(document: &mut Document, verdict: Verdict) {
    let is_unclosed = document
        .frontmatter
        .as_ref()
        .is_some_and(|front| !front.closed);
    if is_unclosed || verdict == Verdict::LosesHeader(Quirk::TextBefore) {
        document.take_all_as_body();
    }
}

fn hash_unless_blank(yaml: &str) -> Option<u64> {
    if yaml.trim().is_empty() {
        return None;
    }
    let mut hasher = DefaultHasher::new();
    hasher.write(yaml.as_bytes());
    Some(hasher.finish())
}

/// The header less what the harness does not act on. Tool rules always stay: refusals hold under
/// every harness.
fn header_under(
    harness: &Harness,
    document: &mut Document,
    file: &Candidate,
    verdict: Verdict,
) -> Header {
    let mut header = std::mem::take(&mut document.header);
    if harness.reading == Reading::Lenient {
        return header;
    }
    let is_lost = matches!(verdict, Verdict::LosesHeader(_));
    // Claude Code gates no plugin's skill, and lists none that has no description.
    let is_in_plugin = file.source.is_part_of_plugin();
    if is_lost || is_in_plugin || !harness.acts_on(document, Key::Paths) {
        header.paths = Box::default();
    }
    if is_lost || !harness.acts_on(document, Key::DisableModelInvocation) {
        header.manual = false;
    }
    header.manual |= placement::is_manual_by_file(file, harness);
    if harness.reading != Reading::LineScan {
        header.description = match harness.field(document, Key::Description) {
            Some(field) if !is_lost => field.text(&document.text),
            _ => None,
        };
    }
    if harness.reading == Reading::FirstLineDescribes
        && header.description.is_none()
        && !is_in_plugin
    {
        forget_unseen_frontmatter(document, verdict);
        header.description = document
            .body()
            .lines()
            .next()
            .map(|line| line.trim().into());
    }
    header
}
