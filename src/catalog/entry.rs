//! One skill or command: how a file becomes one, or why it does not.

use std::hash::{DefaultHasher, Hasher};
use std::path::Path;

use super::walk::{Spot, Trouble};
use super::{Place, Scope, Workspace, placement};
use crate::document::{Document, Extent, Header, Key, ReadError, regular_size};
use crate::error::{Error, Result};
use crate::files::folder_of;
use crate::harness::{Harness, Kind, Quirk, Reading, Verdict};
use crate::text::line_of;

const NEW_SKILL: &str = include_str!("new-skill.md");

#[derive(Debug)]
pub struct Entry {
    /// For a skipped file, the name that it would have had.
    pub name: String,
    pub kind: Kind,
    pub scope: Scope,
    pub spot: Spot,
    pub trusted: bool,
    pub standing: Standing,
    /// Something about it to which the harness's answer is unverified.
    pub doubt: Option<Quirk>,
    /// The values that the harness takes from it.
    pub header: Box<Header>,
    pub(super) header_hash: u64,
    /// Which of the workspace's places it was found in.
    pub rank: usize,
}

#[derive(Debug)]
pub enum Standing {
    Loaded,
    Shadowed { by: Box<Path>, same_header: bool },
    Skipped(Box<Skip>),
}

#[derive(Debug, thiserror::Error)]
pub enum Skip {
    #[error(transparent)]
    Walk(#[from] Trouble),
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("it is a link to a file that an untrusted project may not read")]
    UntrustedLink,
    #[error("{}", .0.explain().0)]
    Quirk(Quirk),
}

impl Skip {
    pub fn mend(&self) -> &'static str {
        match self {
            Self::Quirk(quirk) => quirk.explain().1,
            Self::Read(ReadError::NotUtf8 { .. }) => Quirk::NotUtf8.explain().1,
            Self::Read(ReadError::Limit(_)) => {
                "make it smaller, and move the bulk into files that it links to"
            }
            Self::Read(ReadError::NotAFile) => "replace it with a regular file",
            Self::Read(ReadError::Io(_)) | Self::Walk(Trouble::Unreadable(_)) => {
                "check its permissions"
            }
            Self::Walk(Trouble::Dangling(_)) => {
                "point the link at something that exists, or remove it"
            }
            Self::Walk(Trouble::TooDeep) => "move what it holds further up",
            Self::UntrustedLink => "copy the file into the project, or pass `--trust`",
        }
    }

    /// Whether the file was read, and skipped for what it holds or where it lies.
    pub fn is_about_content(&self) -> bool {
        matches!(self, Self::Quirk(_) | Self::Read(ReadError::NotUtf8 { .. }))
    }

    /// Whether it is one of our limits or guards, which says nothing of other programs.
    pub fn is_our_own(&self) -> bool {
        matches!(
            self,
            Self::UntrustedLink | Self::Read(ReadError::Limit(_)) | Self::Walk(Trouble::TooDeep)
        )
    }

    /// The size of the file at `spot`, if it may be opened.
    pub fn check(
        spot: &Spot,
        may_lead_there: impl FnOnce() -> bool,
    ) -> std::result::Result<u64, Self> {
        let metadata = spot
            .real()
            .metadata()
            .map_err(|error| match spot.real().is_symlink() {
                true => Self::Walk(Trouble::Dangling(error)),
                false => Self::Read(error.into()),
            })?;
        let size = regular_size(&metadata)?;
        if may_lead_there() {
            Ok(size)
        } else {
            Err(Self::UntrustedLink)
        }
    }
}

impl Entry {
    pub(super) fn builtin() -> Self {
        let header = Document::parse(NEW_SKILL.into())
            .map(|document| document.header)
            .unwrap_or_default();
        Self {
            name: "new-skill".to_owned(),
            kind: Kind::Command,
            scope: Scope::Builtin,
            spot: Spot::nominal("<builtin>/new-skill.md"),
            trusted: true,
            standing: Standing::Loaded,
            doubt: None,
            header: Box::new(header),
            header_hash: 0,
            rank: usize::MAX,
        }
    }

    pub fn path(&self) -> &Path {
        &self.spot.path
    }

    /// `None` for a built-in.
    pub fn file(&self) -> Option<&Path> {
        (self.scope != Scope::Builtin).then(|| self.path())
    }

    pub fn folder(&self) -> &Path {
        folder_of(self.path())
    }

    pub fn is_loaded(&self) -> bool {
        matches!(self.standing, Standing::Loaded)
    }

    pub fn description(&self) -> Option<&str> {
        self.header
            .description
            .as_deref()
            .or((self.kind == Kind::Command).then_some(&self.name))
    }

    /// Reads the whole file, which discovery does not.
    pub fn open(&self) -> Result<Document> {
        let document = match self.scope {
            Scope::Builtin => Document::parse(NEW_SKILL.into()).map_err(ReadError::from),
            _ => Document::open(self.spot.real(), Extent::Whole),
        };
        let whole = document.and_then(|document| document.check_encoding().map(|()| document));
        whole.map_err(|source| Error::Read {
            path: self.path().to_owned(),
            source,
        })
    }
}

/// The place that is being searched.
#[derive(Clone, Copy)]
pub(super) struct Origin<'a> {
    pub workspace: &'a Workspace,
    pub place: &'a Place,
    pub rank: usize,
}

impl Origin<'_> {
    pub fn skipped(&self, name: String, spot: Spot, why: Skip) -> Entry {
        Entry {
            standing: Standing::Skipped(Box::new(why)),
            ..self.entry(name, spot, Header::default())
        }
    }

    /// Reads the header of the file at `spot`. `size` is given if it is known to be a regular `SKILL.md`.
    pub fn read(&self, name: String, spot: Spot, size: Option<u64>) -> Entry {
        let (harness, kind) = (self.workspace.harness, self.place.kind);
        let may_lead_there = || self.trusts(&spot) || self.workspace.trust.may_lead_to(spot.real());
        let extent = if harness.reading == Reading::FirstLineDescribes {
            Extent::Whole
        } else {
            Extent::Header
        };
        let size = size.map_or_else(|| Skip::check(&spot, may_lead_there), Ok);
        let mut document =
            match size.and_then(|size| Ok(Document::read(spot.real(), Some(size), extent)?)) {
                Ok(document) => document,
                Err(why) => return self.skipped(name, spot, why),
            };

        let mut quirks = Vec::new();
        let own_name = match kind {
            Kind::Skill => {
                placement::examine(harness, self.place, &spot, &document, &mut quirks);
                harness.examine(&document, kind, &mut quirks)
            }
            Kind::Command => {
                harness.examine(&document, kind, &mut quirks);
                document
                    .header
                    .name
                    .as_deref()
                    .filter(|_| harness.commands.named_by_key)
                    .map(str::to_owned)
            }
        };
        let verdict = harness.judge(&quirks);
        let header = header_under(harness, &mut document, &spot, verdict);
        let mut entry = self.entry(own_name.unwrap_or(name), spot, header);
        let mut hasher = DefaultHasher::new();
        hasher.write(document.yaml().as_bytes());
        entry.header_hash = hasher.finish();
        match (verdict, document.bad_byte) {
            (Verdict::Drops(Quirk::NotUtf8), Some(at)) => {
                let line = line_of(&document.text, at);
                entry.standing = Standing::Skipped(Box::new(ReadError::NotUtf8 { line }.into()));
            }
            (Verdict::Drops(quirk), _) => {
                entry.standing = Standing::Skipped(Box::new(Skip::Quirk(quirk)))
            }
            (Verdict::Unknown(quirk) | Verdict::LosesHeader(quirk), _) => entry.doubt = Some(quirk),
            (Verdict::Loads, _) => {}
        }
        entry
    }

    fn trusts(&self, spot: &Spot) -> bool {
        self.place.scope == Scope::User || self.workspace.trust.vouches_for(spot.real())
    }

    fn entry(&self, name: String, spot: Spot, header: Header) -> Entry {
        let Place { kind, scope, .. } = *self.place;
        let (trusted, header, rank) = (self.trusts(&spot), Box::new(header), self.rank);
        Entry {
            name,
            kind,
            scope,
            spot,
            trusted,
            standing: Standing::Loaded,
            doubt: None,
            header,
            header_hash: 0,
            rank,
        }
    }
}

/// The header less what the harness does not act on. Tool rules always stay: refusals hold under every harness.
fn header_under(
    harness: &Harness,
    document: &mut Document,
    spot: &Spot,
    verdict: Verdict,
) -> Header {
    let mut header = std::mem::take(&mut document.header);
    if harness.reading == Reading::Lenient {
        return header;
    }
    let is_lost = matches!(verdict, Verdict::LosesHeader(_));
    if is_lost || !harness.acts_on(document, Key::Paths) {
        header.paths = Box::default();
    }
    header.manual &= !is_lost && harness.acts_on(document, Key::DisableModelInvocation);
    header.manual |= placement::is_manual_by_file(harness, spot);
    if harness.reading != Reading::LineScan {
        let field = harness
            .field(document, Key::Description)
            .filter(|_| !is_lost);
        header.description = field.and_then(|field| field.text(&document.text));
    }
    if harness.reading == Reading::FirstLineDescribes && header.description.is_none() {
        header.description = document.text[document.body_span()]
            .lines()
            .next()
            .map(|line| line.trim().into());
    }
    header
}
