//! A file that the classifier took for an entry: what it is called, and whether it may be read.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use super::classify::{Class, Nesting, Position, command_stem, is_skill_file};
use super::location::Location;
use super::skip::{SkipReason, WalkError};
use super::source::{Origin, Source, Tier};
use super::trust::Trust;
use crate::document::{Document, Extent, Format, ReadError, regular_size};
use crate::files::{folder_of, name_of};
use crate::harness::{Harness, Kind};
use crate::xml;

#[derive(Debug, Clone)]
pub struct Candidate {
    pub location: Location,
    pub class: Class,
    pub source: Arc<Source>,
    /// That of its folder.
    pub position: Position,
    pub content: Content,
}

/// What is known before it is read.
#[derive(Debug, Clone)]
pub enum Content {
    Unknown,
    /// The walk saw a regular file, so it can be opened without another look.
    Regular {
        size: Option<u64>,
    },
    /// It has no file of its own.
    Inline(Arc<str>),
    /// It is a folder that the walk could not enter.
    Unreadable(Box<WalkError>),
}

impl Candidate {
    pub fn new(location: Location, class: Class, position: &Position, content: Content) -> Self {
        let source = match &position.source {
            Some(source) if source.kind == class.kind() => source.clone(),
            // A skill may be anywhere, and its siblings are then its collection.
            _ => Arc::new(Source::new(
                folder_of(folder_of(&location.path)),
                class.kind(),
                Origin::Collection,
            )),
        };
        Self {
            location,
            class,
            source,
            position: position.clone(),
            content,
        }
    }

    pub fn kind(&self) -> Kind {
        self.class.kind()
    }

    pub fn format(&self) -> Format {
        match self.kind() {
            Kind::Skill => Format::Markdown,
            Kind::Command => self
                .source
                .format_of(&name_of(self.path()))
                .unwrap_or(Format::Markdown),
        }
    }

    pub fn tier(&self) -> Tier {
        if self.class == Class::MaybeCommand {
            Tier::Later
        } else {
            self.source.tier
        }
    }

    /// Whether the outcome of reading it shows a tentative file to be no entry.
    pub fn is_ordinary(&self, read: &Result<Document, SkipReason>) -> bool {
        match (self.class, read) {
            (Class::Skill | Class::Command, _) => false,
            (Class::MaybeCommand, Ok(_) | Err(SkipReason::Read(ReadError::Toml { .. }))) => false,
            (_, Ok(document)) => document.header.description.is_none(),
            (_, Err(_)) => true,
        }
    }

    pub fn path(&self) -> &Path {
        &self.location.path
    }

    pub fn real(&self) -> &Path {
        self.location.real()
    }

    pub fn folder(&self) -> &Path {
        folder_of(self.path())
    }

    /// The same file, as if it or its folder were installed by itself.
    pub fn as_if_installed(&self) -> Self {
        let mut file = self.clone();
        if self.kind() == Kind::Skill {
            file.position.depth = 1;
            file.position.nesting = Nesting::default();
        }
        file
    }

    /// The name that `harness` gives it, once it has been read.
    pub fn name(&self, document: &Document, harness: &Harness) -> String {
        let declared = harness
            .declared_name(document, self.kind())
            .unwrap_or_default();
        match clean_name(&declared) {
            name if name.is_empty() => self.name_by_path(harness),
            name => name.into_owned(),
        }
    }

    /// The name that it has unless it declares one.
    pub fn name_by_path(&self, harness: &Harness) -> String {
        let file_name = name_of(self.path());
        let name = if self.kind() == Kind::Command {
            self.command_name(harness).into()
        } else if is_skill_file(&file_name) || self.class == Class::LooseSkill {
            name_of(self.folder())
        } else {
            file_name
        };
        clean_name(&name).into_owned()
    }

    fn command_name(&self, harness: &Harness) -> String {
        let folders = self
            .folder()
            .strip_prefix(&self.source.folder)
            .unwrap_or(Path::new(""));
        let mut name = String::new();
        for folder in folders {
            name += &folder.to_string_lossy();
            name.push(harness.commands.separator.unwrap_or(':'));
        }
        let file_name = name_of(self.path());
        name + command_stem(&file_name, self.format()).unwrap_or(&file_name)
    }

    /// The one way to a file's content, so that the rule on links holds for every subcommand.
    pub fn read(&self, trust: &Trust, extent: Extent) -> Result<Document, SkipReason> {
        let size = match &self.content {
            Content::Unknown => Some(self.size()?),
            Content::Regular { size } => *size,
            Content::Inline(text) => {
                return Ok(Document::parse(text.as_bytes().into()).map_err(ReadError::from)?);
            }
            Content::Unreadable(error) => return Err(SkipReason::Walk((**error).clone())),
        };
        if !trust.may_read(&self.source, self.real(), self.format()) {
            return Err(SkipReason::UntrustedLink);
        }
        Ok(Document::read(self.real(), size, self.format(), extent)?)
    }

    /// All of a file whose header was read before.
    pub(super) fn read_again(&self) -> Result<Document, ReadError> {
        if let Content::Inline(text) = &self.content {
            return Ok(Document::parse(text.as_bytes().into())?);
        }
        let size = regular_size(&self.real().metadata()?)?;
        Document::read(self.real(), Some(size), self.format(), Extent::Whole)
    }

    fn size(&self) -> Result<u64, SkipReason> {
        match self.real().metadata() {
            Ok(metadata) => Ok(regular_size(&metadata)?),
            Err(error) if self.real().is_symlink() => {
                Err(WalkError::Dangling(error.to_string()).into())
            }
            Err(error) => Err(ReadError::from(error).into()),
        }
    }
}

/// A name as the block shows it. Entries go by this, so that every advertised name loads.
pub fn clean_name(name: &str) -> Cow<'_, str> {
    xml::one_line(name)
}
