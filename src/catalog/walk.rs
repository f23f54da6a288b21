//! The one walk: it follows links, ends cycles, bounds depth and spreads work over threads.
//! A [`Visitor`] says which folders to enter, and the classifier what their files are.
//!
//! It goes level by level, unlike `walkdir`, so that each level can be done in parallel and a
//! skill's folder need not be opened at all.

use std::borrow::Cow;
use std::ffi::OsString;
use std::{fs, io, mem};

use super::candidate::{Candidate, Content};
use super::classify::{Class, Position, SKILL_FILE, is_skill_file};
use super::entered::Entered;
use super::location::Location;
use super::misplaced;
use super::skip::{MAX_DEPTH, WalkError};
use super::workspace::Workspace;
use crate::harness::{Harness, Kind};
use crate::util::parallel;

pub trait Visitor: Sync {
    /// What a folder inherits from those above it.
    type Context: Send;

    /// The folder's one candidate, if that can be told without listing it.
    fn shortcut(&self, _: &Folder<Self::Context>) -> Option<Candidate> {
        None
    }

    fn workspace(&self) -> &Workspace;

    fn visit(
        &self,
        folder: &Folder<Self::Context>,
        listing: &Listing,
        visit: &mut Visit<Self::Context>,
    );
}

/// Makes something of a file that was found, or leaves it out.
pub type Take<'a, T> = &'a (dyn Fn(Candidate) -> Option<T> + Sync);

pub struct Folder<C> {
    pub location: Location,
    pub position: Position,
    pub context: C,
}

/// What some folders of one level yield.
pub struct Visit<C> {
    pub candidates: Vec<Candidate>,
    folders: Vec<Folder<C>>,
    linked_folders: Vec<Folder<C>>,
}

impl<C> Default for Visit<C> {
    fn default() -> Self {
        Self {
            candidates: Vec::new(),
            folders: Vec::new(),
            linked_folders: Vec::new(),
        }
    }
}

impl<C> Visit<C> {
    /// Has the walk go on into `entry`, which is `folder`.
    pub fn enter(&mut self, entry: &DirEntry, folder: Folder<C>) {
        if entry.link_target.is_some() {
            self.linked_folders.push(folder);
        } else {
            self.folders.push(folder);
        }
    }
}

/// What `take` makes of each file that `visitor` finds. The set is the same for any number of
/// threads; the order is not.
pub fn walk<V: Visitor, T: Send>(
    visitor: &V,
    starts: Vec<Folder<V::Context>>,
    take: Take<T>,
) -> Vec<T> {
    let take = |file: Candidate| {
        if visitor.workspace().hides(&file) {
            return None;
        }
        take(file)
    };
    let mut level = starts;
    let mut taken = Vec::new();
    let mut listed = Vec::new();
    let mut linked_folders = Vec::new();
    let mut entered = Entered::default();
    while !level.is_empty() {
        // A file is cheapest to open straight after it was looked at.
        let outcomes = parallel::map(level, |folder| try_shortcut(visitor, folder).map(take));
        let mut to_list = Vec::new();
        let without_listing = outcomes.into_iter().filter_map(|outcome| {
            outcome.unwrap_or_else(|folder| {
                to_list.push(folder);
                None
            })
        });
        merge(&mut taken, without_listing.collect());
        to_list.retain(|folder| entered.insert(&folder.location, &folder.position));

        level = Vec::new();
        let list = |visit: &mut _, folder| list_and_visit(visitor, &folder, visit);
        for visit in parallel::fold(to_list, list) {
            merge(&mut listed, visit.candidates);
            merge(&mut level, visit.folders);
            merge(&mut linked_folders, visit.linked_folders);
        }
        // Links wait until no real folder is left, so that a file is found under its own path if it has one.
        if level.is_empty() {
            level = mem::take(&mut linked_folders);
            level
                .sort_by_cached_key(|folder| (folder.position.depth, folder.location.path.clone()));
        }
    }
    merge(&mut taken, parallel::filter_map(listed, take));
    taken
}

/// Adds `more` to the end of `all`, with no copy if that is empty.
pub fn merge<T>(all: &mut Vec<T>, mut more: Vec<T>) {
    if all.is_empty() {
        *all = more;
    } else {
        all.append(&mut more);
    }
}

fn try_shortcut<V: Visitor>(
    visitor: &V,
    folder: Folder<V::Context>,
) -> Result<Candidate, Folder<V::Context>> {
    if folder.position.depth > MAX_DEPTH {
        return Err(folder);
    }
    visitor.shortcut(&folder).ok_or(folder)
}

fn list_and_visit<V: Visitor>(
    visitor: &V,
    folder: &Folder<V::Context>,
    visit: &mut Visit<V::Context>,
) {
    let listing = if folder.position.depth > MAX_DEPTH {
        Err(WalkError::TooDeep)
    } else {
        Listing::read(folder, visitor.workspace())
            .map_err(|error| WalkError::Unreadable(error.to_string()))
    };
    match listing {
        Ok(listing) if listing.entries.is_empty() => {
            let unfilled = misplaced::of_empty_folder(&folder.location, &folder.position);
            visit.candidates.extend(unfilled);
        }
        Ok(listing) => {
            visit.folders.reserve(listing.entries.len());
            visitor.visit(folder, &listing, visit);
        }
        Err(error) => {
            let folder = unreadable(folder.location.clone(), &folder.position, error);
            visit.candidates.push(folder);
        }
    }
}

/// A folder that cannot be entered stands for the entries that it might hold.
pub fn unreadable(folder: Location, position: &Position, error: WalkError) -> Candidate {
    let kind = position
        .source
        .as_ref()
        .map_or(Kind::Skill, |source| source.kind);
    Candidate::new(
        folder,
        Class::of(kind),
        position,
        Content::Unreadable(Box::new(error)),
    )
}

/// What is in a folder, with links followed.
pub struct Listing {
    pub entries: Vec<DirEntry>,
    /// `SKILL.md`, or failing that the first such name in another letter case.
    pub skill_file: Option<String>,
}

pub struct DirEntry {
    name: OsString,
    pub file_type: FileType,
    link_target: Option<Box<Location>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileType {
    Folder,
    Regular,
    /// A pipe, a socket or a device; or a folder named `SKILL.md`, which is to be reported and not entered.
    Special,
    Dangling,
}

impl Listing {
    fn read<C>(folder: &Folder<C>, workspace: &Workspace) -> io::Result<Self> {
        let source = folder.position.source.as_deref();
        let folder = &folder.location;
        let mut entries = Vec::new();
        let mut links = Vec::new();
        for entry in fs::read_dir(folder.real())? {
            let entry = entry?;
            match entry.file_type() {
                Ok(file_type) if file_type.is_symlink() => links.push(entry.file_name()),
                file_type => entries.push(DirEntry::new(entry.file_name(), file_type, None)),
            }
        }
        let followed = parallel::map(links, |name| {
            let link = folder.join(&name);
            if let Some(source) = source
                && let Some(outputs) = workspace.outputs_in(source)
                && outputs.hides_link(link.real(), source, workspace.harness)
            {
                return None;
            }
            let target = link.followed();
            let file_type = target.real().metadata().map(|it| it.file_type());
            Some(DirEntry::new(name, file_type, Some(target)))
        });
        entries.extend(followed.into_iter().flatten());

        let files = entries.iter().filter(|entry| !entry.is_folder());
        let skill_file = files
            .map(DirEntry::name)
            .filter(|name| is_skill_file(name))
            .min_by_key(|name| (name != SKILL_FILE, name.clone()));
        Ok(Self {
            skill_file: skill_file.map(Cow::into_owned),
            entries,
        })
    }

    pub fn has(&self, name: &str) -> bool {
        self.entries.iter().any(|entry| entry.name == name)
    }

    /// The file `entry` as a candidate, if the classifier takes it for one.
    pub fn candidate<C>(
        &self,
        folder: &Folder<C>,
        entry: &DirEntry,
        harness: &Harness,
    ) -> Option<Candidate> {
        let name = entry.name();
        let skill_file = self.skill_file.as_deref();
        let mut class = folder.position.classify(&name, skill_file, harness);
        if entry.file_type == FileType::Dangling {
            class = folder
                .position
                .classify_dangling(&name, skill_file, harness)
                .or(class);
        }
        let Some(class) = class else {
            if skill_file.is_some() || entry.file_type != FileType::Regular {
                return None;
            }
            let position = &folder.position;
            let misplacement = misplaced::of_file(&name, &folder.location.path, position)?;
            return Some(misplacement.at(entry.location_in(&folder.location), position));
        };
        let content = match entry.file_type {
            FileType::Regular => Content::Regular { size: None },
            _ => Content::Unknown,
        };
        let location = entry.location_in(&folder.location);
        Some(Candidate {
            is_alone: self.entries.len() == 1,
            ..Candidate::new(location, class, &folder.position, content)
        })
    }
}

impl DirEntry {
    fn new(
        name: OsString,
        file_type: io::Result<fs::FileType>,
        link_target: Option<Location>,
    ) -> Self {
        let file_type = match file_type {
            Ok(file_type) if file_type.is_dir() && name != SKILL_FILE => FileType::Folder,
            Ok(file_type) if file_type.is_file() => FileType::Regular,
            Ok(_) => FileType::Special,
            Err(_) => FileType::Dangling,
        };
        Self {
            name,
            file_type,
            link_target: link_target.map(Box::new),
        }
    }

    pub fn name(&self) -> Cow<'_, str> {
        self.name.to_string_lossy()
    }

    pub fn is_folder(&self) -> bool {
        self.file_type == FileType::Folder
    }

    pub fn location_in(&self, parent: &Location) -> Location {
        match &self.link_target {
            Some(target) => Location::clone(target),
            None => parent.join(&self.name),
        }
    }
}
