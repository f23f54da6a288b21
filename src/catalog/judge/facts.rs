//! Opens each file once, and records all that any harness may care about.

use std::hash::BuildHasher;
use std::ptr;
use std::sync::Arc;

use foldhash::fast::FixedState;

use super::reason::Reason;
use crate::catalog::find::{Class, Content, FoundFile, Misplacement, is_skill_link_as_text};
use crate::catalog::{Recorded, marked_source};
use crate::document::{Document, Format, Header, InlineShell, Keys, Kind, ReadError};
use crate::harness::{
    FrontmatterParser, Harness, HarnessSet, LENIENT, ParsedHeader, Policy, Quirks, Role,
};
use crate::util::{line_of, parallel, read_bytes, read_text};

/// How much of a skill to read. A command is always read whole.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Header,
    Whole,
}

/// One file on disk, and every path by which the walk came to it. The preferred one is first.
#[derive(Clone)]
pub struct ReadFile {
    pub paths: Vec<Arc<FoundFile>>,
    pub facts: Arc<Facts>,
}

/// A file while its text is at hand.
pub struct Opened {
    pub document: Result<Document, Reason>,
    /// `sync` wrote it, and nobody has edited it.
    pub is_output: bool,
}

/// What reading a file showed.
#[derive(Debug, Default)]
pub struct Facts {
    /// Identifies the file among those that were read together, whichever path leads to it.
    pub id: usize,
    pub error: Option<Reason>,
    /// What the author meant, whatever a harness makes of it.
    pub header: Arc<Header>,
    parsed: Vec<(&'static FrontmatterParser, Role, ParsedHeader)>,
    /// A hash of the frontmatter, or `None` if that is absent or empty.
    pub header_hash: Option<u64>,
    /// The facts of the body, or `None` if only the header was read.
    pub body: Option<Box<BodyFacts>>,
    /// The first line that is not UTF-8.
    pub bad_line: Option<usize>,
    pub policy: Policy,
    /// `sync` wrote it, and nobody has edited it.
    pub is_output: bool,
    /// The source that `sync`'s comment names, if it has that comment.
    pub marked_source: Option<Box<str>>,
    pub is_link_as_text: bool,
}

/// What only a whole file shows.
#[derive(Debug)]
pub struct BodyFacts {
    pub size: usize,
    pub hash: u64,
    pub shell: InlineShell,
    /// It has a `$` before a digit or a brace, which some harness might replace.
    pub has_dollar: bool,
}

/// Reads `files` for `harnesses`. `inspect` sees each file while its text is in memory, and may
/// replace its document.
pub fn read_files<T: Send>(
    files: Vec<FoundFile>,
    harnesses: HarnessSet,
    extent: Extent,
    inspect: impl Fn(&[Arc<FoundFile>], &mut Opened) -> T + Sync,
) -> Vec<(ReadFile, T)> {
    let groups = group_by_identity(files).into_iter().enumerate().collect();
    parallel::map(groups, |(id, paths)| {
        let is_usable = |file: &&Arc<FoundFile>| !matches!(file.content, Content::Unusable(_));
        let file = paths.iter().find(is_usable).unwrap_or(&paths[0]);
        // A file that is read whole may later be judged for a harness that did not find it.
        let harnesses = match extent {
            Extent::Whole => harnesses,
            Extent::Header => paths
                .iter()
                .fold(file.seen_by, |all, it| all.with(it.seen_by)),
        };
        let needs_body = |document: &Document| {
            extent == Extent::Whole
                || file.kind() == Kind::Command
                || document.yaml().trim().is_empty()
                || harnesses.iter().any(|it| (it.parser.needs_body)(document))
        };
        let recorded = paths.iter().find_map(|it| it.recorded.as_deref());
        let mut opened = open(file, recorded, extent, &needs_body);
        let inspected = inspect(&paths, &mut opened);
        let facts = match &opened.document {
            Ok(document) => Facts {
                id,
                is_output: opened.is_output,
                policy: policy_of(file, harnesses),
                is_link_as_text: is_skill_link_as_text(file, document),
                ..Facts::from_document(
                    document,
                    paths.iter().map(|it| it.role()),
                    harnesses,
                    needs_body(document),
                )
            },
            Err(error) => Facts {
                id,
                is_output: opened.is_output,
                error: Some(error.clone()),
                ..Facts::default()
            },
        };
        (
            ReadFile {
                paths,
                facts: Arc::new(facts),
            },
            inspected,
        )
    })
}

fn group_by_identity(files: Vec<FoundFile>) -> Vec<Vec<Arc<FoundFile>>> {
    let files: Vec<Arc<FoundFile>> = files.into_iter().map(Arc::new).collect();
    let mut places = foldhash::HashMap::with_capacity_and_hasher(files.len(), Default::default());
    let mut groups: Vec<Vec<Arc<FoundFile>>> = Vec::with_capacity(files.len());
    for file in &files {
        let place = *places.entry(file.identity()).or_insert(groups.len());
        match groups.get_mut(place) {
            Some(group) => group.push(file.clone()),
            None => groups.push(vec![file.clone()]),
        }
    }
    for group in &mut groups {
        group.sort_by(|a, b| a.preference().cmp(&b.preference()));
    }
    groups
}

fn open(
    file: &FoundFile,
    recorded: Option<&Recorded>,
    extent: Extent,
    needs_body: &dyn Fn(&Document) -> bool,
) -> Opened {
    let mut is_output = false;
    let mut read = || -> Result<Document, Reason> {
        Ok(match (&file.content, file.misplacement, recorded) {
            (Content::Unusable(error), ..) => return Err(Reason::Find(error.clone())),
            (Content::Inline(text), ..) => Document::parse_as(Format::Markdown, &**text)?,
            // In a misnamed folder it is still a skill's file.
            (_, Some(misplacement), _) if misplacement != Misplacement::FolderName => {
                return Err(Reason::Misplaced(misplacement));
            }
            (_, _, Some(recorded)) => {
                let bytes = read_bytes(file.real()).map_err(ReadError::from)?;
                is_output = recorded.matches(&bytes);
                Document::parse_as(file.format(), bytes)?
            }
            (Content::File { size }, ..) => {
                let is_whole = extent == Extent::Whole || file.kind() == Kind::Command;
                Document::read(
                    file.real(),
                    *size,
                    file.format(),
                    (!is_whole).then_some(needs_body),
                )?
            }
        })
    };
    Opened {
        document: read(),
        is_output,
    }
}

fn policy_of(file: &FoundFile, harnesses: HarnessSet) -> Policy {
    let policy_file = harnesses.iter().find_map(|it| it.policy_file);
    let Some(policy_file) = policy_file.filter(|_| file.kind() == Kind::Skill && !file.is_alone)
    else {
        return Policy::Open;
    };
    read_text(&file.folder().join(policy_file.path))
        .map_or(Policy::Open, |text| (policy_file.read)(&text))
}

impl Facts {
    /// Runs each parser of `harnesses` once for each of the file's `roles`.
    pub fn from_document(
        document: &Document,
        roles: impl Iterator<Item = Role>,
        harnesses: HarnessSet,
        is_whole: bool,
    ) -> Self {
        let hash = |text: &str| FixedState::default().hash_one(text);
        let yaml = document.yaml();
        let mut facts = Self {
            id: usize::MAX,
            error: None,
            header: document.header.clone(),
            parsed: Vec::with_capacity(1),
            header_hash: (!yaml.trim().is_empty()).then(|| hash(yaml)),
            body: None,
            bad_line: document.bad_byte.map(|at| line_of(&document.text, at)),
            policy: Policy::Open,
            is_output: false,
            marked_source: marked_source(document.saved_text()).map(Into::into),
            is_link_as_text: false,
        };
        for role in roles {
            for harness in harnesses.iter() {
                if facts.parsed_by(harness, role).is_none() {
                    facts.parsed.push((
                        harness.parser,
                        role,
                        (harness.parser.parse)(document, role),
                    ));
                }
            }
        }
        if is_whole {
            let body = document.body();
            let starts_variable =
                |at: usize| body[at + 1..].starts_with(|c: char| c.is_ascii_digit() || c == '{');
            facts.body = Some(Box::new(BodyFacts {
                size: body.len(),
                hash: hash(body),
                shell: InlineShell::in_body(document),
                has_dollar: memchr::memchr_iter(b'$', body.as_bytes()).any(starts_variable),
            }));
        }
        facts
    }

    pub(super) fn parsed_by(&self, harness: &Harness, role: Role) -> Option<&ParsedHeader> {
        let (_, _, parsed) = self
            .parsed
            .iter()
            .find(|it| ptr::eq(it.0, harness.parser) && it.1 == role)?;
        Some(parsed)
    }

    /// The keys that the author wrote, however they are spelt.
    pub fn keys(&self) -> Keys {
        let lenient = self.parsed.iter().find(|it| ptr::eq(it.0, &LENIENT));
        lenient
            .map(|(_, _, parsed)| parsed.obeyed)
            .unwrap_or_default()
    }

    /// The faults in its text for which `harness` skips it or loses its frontmatter, wherever it lies.
    pub fn faults_in(&self, harness: &Harness, role: Role) -> Quirks {
        let quirks = self.parsed_by(harness, role).map(|it| it.quirks);
        let quirks = quirks.unwrap_or_default();
        quirks & (harness.skips | harness.loses_frontmatter)
    }

    pub fn shell(&self) -> InlineShell {
        self.body
            .as_ref()
            .map(|body| body.shell)
            .unwrap_or_default()
    }

    /// Whether two files have the same text. It is false if either was not read whole.
    pub fn has_same_text(&self, other: &Self) -> bool {
        self.text_hashes().is_some() && self.text_hashes() == other.text_hashes()
    }

    /// The hashes of its frontmatter and its body, if it was read whole.
    pub fn text_hashes(&self) -> Option<(Option<u64>, u64)> {
        Some((self.header_hash, self.body.as_ref()?.hash))
    }
}

/// True if the file is no entry after all, such as `skills/notes.md` with no description.
pub fn is_plain_file(class: Class, read: Result<&Header, &Reason>) -> bool {
    match (class, read) {
        (Class::Skill | Class::Command, _) | (Class::MaybeCommand, Ok(_)) => false,
        (Class::MaybeCommand, Err(Reason::Read(error))) => {
            !matches!(**error, ReadError::Toml { .. })
        }
        (_, Ok(header)) => header.description.is_none(),
        (_, Err(_)) => true,
    }
}
