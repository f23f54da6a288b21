//! A file that the classifier took for an entry: what it is called, and whether it may be read.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::classify::{Class, Misplacement, Nesting, Position, is_skill_file};
use super::location::Location;
use super::skip::{SkipReason, WalkError};
use super::source::{Origin, Source, Tier};
use super::trust::Trust;
use crate::document::{Document, Extent, Format, ReadError, regular_size};
use crate::harness::{Harness, Kind, Naming};
use crate::plugins::Plugin;
use crate::util::{folder_of, name_of, resolve, strip_suffix_ignoring_case, xml};

#[derive(Debug, Clone)]
pub struct Candidate {
    pub location: Location,
    pub class: Class,
    pub source: Arc<Source>,
    /// That of its folder.
    pub position: Position,
    pub content: Content,
    /// The name that a manifest gives it.
    pub given_name: Option<Box<str>>,
    /// The walk saw nothing else in its folder.
    pub is_alone: bool,
    /// Why nothing loads it, though it was meant as a skill.
    pub misplacement: Option<Misplacement>,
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
            _ => Arc::new(implied_source(&location.path, class.kind(), position)),
        };
        Self {
            location,
            class,
            source,
            position: position.clone(),
            content,
            given_name: None,
            is_alone: false,
            misplacement: None,
        }
    }

    /// A command that is not found by a walk, but named by a manifest.
    pub fn listed(name: &str, location: Location, position: &Position, content: Content) -> Self {
        Self {
            given_name: Some(name.into()),
            ..Self::new(location, Class::Command, position, content)
        }
    }

    pub fn plugin(&self) -> Option<&Plugin> {
        self.source.plugin.as_deref()
    }

    /// Whether it has no file of its own.
    pub fn is_inline(&self) -> bool {
        matches!(self.content, Content::Inline(_))
    }

    /// The same for all the ways to one file, and different for each thing that a manifest holds.
    pub fn identity(&self) -> impl Hash + Eq {
        let within_file = match &self.content {
            Content::Inline(_) => self
                .given_name
                .as_deref()
                .map(|name| (name, self.plugin().map(|it| &*it.name))),
            Content::Unreadable(error) => error.plugin_problem().map(|cause| (cause, None)),
            Content::Unknown | Content::Regular { .. } => None,
        };
        (self.real().as_os_str(), within_file)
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

    /// That of its path, and not that of the file which a link there leads to.
    pub fn real_folder(&self) -> Cow<'_, Path> {
        if self.location.is_real() {
            return self.folder().into();
        }
        resolve(self.folder()).into()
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

    /// A file that is yet to be put at `path`, as near the top of `source` as one of its kind can be.
    pub fn planned(path: PathBuf, source: Arc<Source>) -> Self {
        let class = Class::of(source.kind);
        let position = Position {
            depth: usize::from(class == Class::Skill),
            ..Position::top_of(source)
        };
        Self::new(Location::nominal(path), class, &position, Content::Unknown)
    }

    /// The name that `harness` gives it, once it has been read.
    pub fn name(&self, document: &Document, harness: &Harness) -> String {
        self.with_prefix(self.bare_name(document, harness), harness)
    }

    /// Its name without its plugin's.
    pub fn bare_name(&self, document: &Document, harness: &Harness) -> String {
        let mut declared = harness.declared_name(document, self.kind());
        // Such a folder is often named after the plugin's version.
        if self.source.origin == Origin::PluginSkill && declared.is_none() {
            declared = document.header.name.as_deref().map(str::to_owned);
        }
        let name = match clean_name(&declared.unwrap_or_default()) {
            name if name.is_empty() => self.bare_name_by_path(harness),
            name => name.into_owned(),
        };
        if harness.naming == Naming::HyphenatedKey {
            name.replace(' ', "-")
        } else {
            name
        }
    }

    /// The name that it has unless it declares one.
    pub fn name_by_path(&self, harness: &Harness) -> String {
        self.with_prefix(self.bare_name_by_path(harness), harness)
    }

    fn bare_name_by_path(&self, harness: &Harness) -> String {
        let file_name = name_of(self.path());
        let name = if let Some(given) = &self.given_name {
            given.as_ref().into()
        } else if self.kind() == Kind::Command {
            self.command_name(harness).into()
        } else if is_skill_file(&file_name) || self.class == Class::LooseSkill {
            name_of(self.folder())
        } else {
            file_name
        };
        clean_name(&name).into_owned()
    }

    fn with_prefix(&self, name: String, harness: &Harness) -> String {
        let Some(plugin) = self.plugin() else {
            return name;
        };
        let prefix = format!("{}:", clean_name(&plugin.name));
        if self.kind() == Kind::Command {
            return prefix + &name;
        }
        let name = name.strip_prefix(&prefix).unwrap_or(&name);
        match harness.naming {
            Naming::Folder => prefix + &name.replace([' ', '.'], "-"),
            _ => prefix + name,
        }
    }

    fn command_name(&self, harness: &Harness) -> String {
        let folders = self
            .folder()
            .strip_prefix(&self.source.folder)
            .unwrap_or(Path::new(""));
        let mut parts: Vec<Cow<str>> = folders.iter().map(OsStr::to_string_lossy).collect();
        let file_name = name_of(self.path());
        if !self.position.is_skill_folder_with(&file_name, harness) {
            let stem = strip_suffix_ignoring_case(&file_name, self.format().suffix());
            parts.push(stem.unwrap_or(&file_name).into());
        } else if parts.is_empty() {
            parts.push(name_of(self.folder()));
        }
        parts.join(&harness.commands.separator.unwrap_or(':').to_string())
    }

    /// The one way to a file's content, so that the rule on links holds for every subcommand.
    pub fn read(&self, trust: &Trust, extent: Extent) -> Result<Document, SkipReason> {
        let size = match &self.content {
            Content::Unknown => Some(self.size()?),
            Content::Regular { size } => *size,
            Content::Inline(text) => {
                return Ok(Document::parse(text.as_bytes()).map_err(ReadError::from)?);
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
            return Ok(Document::parse(text.as_bytes())?);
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

/// A skill may be anywhere, and its siblings are then its collection.
fn implied_source(file: &Path, kind: Kind, position: &Position) -> Source {
    let folder = folder_of(folder_of(file));
    match &position.source {
        Some(enclosing) if enclosing.is_part_of_plugin() => Source {
            folder: folder.to_owned(),
            kind,
            ..Source::clone(enclosing)
        },
        _ => Source {
            plugin: position.owner(),
            ..Source::new(folder, kind, Origin::Collection)
        },
    }
}

/// A name as the block shows it. Entries go by this, so that every advertised name loads.
pub fn clean_name(name: &str) -> Cow<'_, str> {
    xml::one_line(name)
}
