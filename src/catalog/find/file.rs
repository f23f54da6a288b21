//! A file that the classifier took for an entry: what it is called, and whether it may be read.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::hash::Hash;
use std::path::Path;
use std::sync::Arc;

use super::classify::{Class, DirContext};
use super::location::Location;
use super::misplacement::Misplacement;
use super::search_dir::{Origin, Rank, SearchDir};
use crate::catalog::Recorded;
use crate::document::{Format, Kind, SKILL_FILE, is_skill_file};
use crate::harness::plugin::{Plugin, Unshipped};
use crate::harness::{Harness, HarnessSet, Role};
use crate::util::{folder_of, name_of, native, nfc, resolve, strip_suffix_ignoring_case, xml};

pub const MAX_DEPTH: usize = 32;

/// A file that is, or was meant as, an entry. It has not been read.
#[derive(Debug, Clone)]
pub struct FoundFile {
    pub location: Location,
    pub class: Class,
    pub dir: Arc<SearchDir>,
    /// Depth and nesting of the folder that contains this file.
    pub context: DirContext,
    pub content: Content,
    /// The harnesses that take it for an entry.
    pub seen_by: HarnessSet,
    pub found_by: FoundBy,
    /// The name that a manifest gives this file.
    pub given_name: Option<Box<str>>,
    /// The walk saw nothing else in its folder.
    pub is_alone: bool,
    pub is_trusted: bool,
    /// Why nothing loads it, though it was meant as a skill.
    pub misplacement: Option<Misplacement>,
    /// Why the plugin around it leaves it out.
    pub unshipped: Option<Unshipped>,
    /// What `sync` wrote here, if its record names this file.
    pub recorded: Option<Box<Recorded>>,
}

/// Which kind of walk came to a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FoundBy {
    /// A search of the folders that a harness reads. The folder decides its precedence.
    Search,
    /// A walk of a whole tree, as for `validate` and `--from`, which gave it this precedence.
    Tree(Rank),
}

/// Where a file's text is to come from.
#[derive(Debug, Clone)]
pub enum Content {
    /// A regular file, which can be opened without another look.
    File {
        size: Option<u64>,
    },
    /// It has no file of its own.
    Inline(Arc<str>),
    Unusable(Arc<FindError>),
}

/// Why something that the walk came to cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum FindError {
    #[error("the folder cannot be read: {0}")]
    Unreadable(String),
    #[error("it is a link that leads nowhere: {0}")]
    Dangling(String),
    #[error("it is not a regular file")]
    NotAFile,
    #[error("the folder is deeper than the limit of {MAX_DEPTH}")]
    TooDeep,
    #[error("it is a link to a file that an untrusted project may not read")]
    UntrustedLink,
    /// A plugin's record or manifest cannot be used.
    #[error("{0}")]
    Plugin(String),
}

impl From<FindError> for Content {
    fn from(error: FindError) -> Self {
        Self::Unusable(Arc::new(error))
    }
}

impl Content {
    /// Looks at a file that the caller named, and that no folder listing has described.
    pub fn look_at(path: &Path) -> Self {
        match path.metadata() {
            Ok(metadata) if metadata.is_file() => Self::File {
                size: Some(metadata.len()),
            },
            Ok(_) => FindError::NotAFile.into(),
            Err(error) if path.is_symlink() => FindError::Dangling(error.to_string()).into(),
            // Opening it meets the same error.
            Err(_) => Self::File { size: None },
        }
    }

    pub fn is_dangling(&self) -> bool {
        matches!(self, Self::Unusable(error) if matches!(**error, FindError::Dangling(_)))
    }
}

impl FoundFile {
    pub fn new(location: Location, class: Class, context: &DirContext, content: Content) -> Self {
        let dir = match &context.dir {
            Some(dir) if dir.kind == class.kind() => dir.clone(),
            _ => Arc::new(implied_dir(&location.path, class.kind(), context)),
        };
        Self {
            location,
            class,
            dir,
            context: context.clone(),
            content,
            seen_by: HarnessSet::default(),
            found_by: FoundBy::Search,
            given_name: None,
            is_alone: false,
            is_trusted: false,
            misplacement: None,
            unshipped: None,
            recorded: None,
        }
    }

    /// A command that is not found by a walk, but named by a manifest.
    pub fn listed(name: &str, location: Location, context: &DirContext, content: Content) -> Self {
        Self {
            given_name: Some(name.into()),
            ..Self::new(location, Class::Command, context, content)
        }
    }

    /// A folder that cannot be entered stands for the entries that it might contain.
    pub fn unusable(location: Location, context: &DirContext, error: FindError) -> Self {
        let kind = context.dir.as_ref().map_or(Kind::Skill, |dir| dir.kind);
        Self::new(location, Class::of(kind), context, error.into())
    }

    /// A file that does not exist yet, at the path `below` in `dir`. Among skills, the first folder
    /// of that path is taken to be a skill.
    pub fn planned(dir: &Arc<SearchDir>, below: &str) -> Self {
        let mut context = DirContext::top_of(dir.clone());
        let mut steps = below.split('/');
        steps.next_back();
        for step in steps {
            let is_skill = dir.kind == Kind::Skill && context.depth == 1;
            context = context.enter(step, context.skill_owners(is_skill.then_some(SKILL_FILE)));
        }
        let location = Location::nominal(native(dir.folder.join(below)));
        Self::new(
            location,
            Class::of(dir.kind),
            &context,
            Content::File { size: None },
        )
    }

    pub fn is_from_tree(&self) -> bool {
        self.found_by != FoundBy::Search
    }

    pub fn plugin(&self) -> Option<&Plugin> {
        self.dir.plugin.as_deref()
    }

    /// Whether it has no file of its own.
    pub fn is_inline(&self) -> bool {
        matches!(self.content, Content::Inline(_))
    }

    /// A key that is equal for all the paths to one file, and differs between the commands that one
    /// manifest contains.
    pub fn identity(&self) -> impl Hash + Eq {
        let within_file = match &self.content {
            Content::Inline(_) => self
                .given_name
                .as_deref()
                .map(|name| (name, self.plugin().map(|it| &*it.name))),
            Content::Unusable(error) if let FindError::Plugin(cause) = &**error => {
                Some((&**cause, None))
            }
            Content::File { .. } | Content::Unusable(_) => None,
        };
        (
            self.real().as_os_str(),
            self.format() == Format::Toml,
            within_file,
        )
    }

    /// Sorts the paths to one file, best first: an entry comes before loose Markdown, and the
    /// file's own path before a link to it.
    pub fn preference(&self) -> impl Ord {
        let is_doubtful = self.class.is_tentative() || self.misplacement.is_some();
        let is_unplaced = self.dir.origin == Origin::Collection;
        (
            !self.is_from_tree(),
            is_doubtful,
            self.location.is_linked,
            is_unplaced,
            self.path(),
        )
    }

    pub fn role(&self) -> Role {
        Role {
            kind: self.kind(),
            is_in_plugin: self.dir.is_part_of_plugin(),
        }
    }

    pub fn kind(&self) -> Kind {
        self.class.kind()
    }

    pub fn format(&self) -> Format {
        match self.kind() {
            Kind::Skill => Format::Markdown,
            Kind::Command => self
                .dir
                .format_of(&name_of(self.path()))
                .unwrap_or(Format::Markdown),
        }
    }

    pub fn rank_in(&self, harness: &Harness) -> Rank {
        let rank = match self.found_by {
            FoundBy::Search => self.dir.rank_in(harness).unwrap_or(Rank::low(u32::MAX)),
            FoundBy::Tree(rank) => rank,
        };
        if self.class == Class::MaybeCommand {
            return Rank::low(rank.order);
        }
        rank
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

    /// The folder that this path is in, with links resolved. If the file is itself a link, this is
    /// not its target's folder.
    pub fn real_folder(&self) -> Cow<'_, Path> {
        if self.location.is_real() {
            return self.folder().into();
        }
        resolve(self.folder()).into()
    }

    /// The name that the file's path gives it, without a plugin's prefix.
    pub fn name_by_path(&self, harness: &Harness) -> String {
        let file_name = name_of(self.path());
        let name = if let Some(given) = &self.given_name {
            Cow::Borrowed(&**given)
        } else if self.kind() == Kind::Command {
            self.command_name(harness).into()
        } else if is_skill_file(&file_name) || self.class == Class::LooseSkill {
            name_of(self.folder())
        } else {
            file_name
        };
        clean_name(&name).into_owned()
    }

    fn command_name(&self, harness: &Harness) -> String {
        let below = self.folder().strip_prefix(&self.dir.folder);
        let folders = below.unwrap_or(Path::new(""));
        let mut parts: Vec<Cow<str>> = folders.iter().map(OsStr::to_string_lossy).collect();
        let file_name = name_of(self.path());
        if !self.context.is_skill_folder_with(&file_name, harness) {
            let stem = strip_suffix_ignoring_case(&file_name, self.format().suffix());
            parts.push(stem.unwrap_or(&file_name).into());
        } else if parts.is_empty() {
            parts.push(name_of(self.folder()));
        }
        parts.join(&harness.commands.separator.unwrap_or(':').to_string())
    }
}

/// The folder to count as searched for a skill that lies outside any: the one that has its
/// siblings.
fn implied_dir(file: &Path, kind: Kind, context: &DirContext) -> SearchDir {
    let folder = folder_of(folder_of(file));
    match &context.dir {
        Some(enclosing) if enclosing.is_part_of_plugin() => SearchDir {
            folder: folder.to_owned(),
            kind,
            ..SearchDir::clone(enclosing)
        },
        _ => SearchDir {
            plugin: context.owner(),
            ..SearchDir::new(folder, kind, Origin::Collection)
        },
    }
}

/// A name as `prompt-block` prints it. Entries go by this form, so that every listed name loads.
pub fn clean_name(name: &str) -> Cow<'_, str> {
    match nfc(name) {
        Cow::Borrowed(name) => xml::one_line(name),
        Cow::Owned(name) => xml::one_line(&name).into_owned().into(),
    }
}
