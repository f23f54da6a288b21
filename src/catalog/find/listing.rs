//! What is in one folder, with links followed.

use std::borrow::Cow;
use std::ffi::OsString;
use std::path::Path;
use std::{fs, io};

use super::classify::{Class, DirContext};
use super::file::{Content, FindError, FoundFile};
use super::location::Location;
use super::near_miss;
use crate::document::{SKILL_FILE, is_skill_file};
use crate::harness::Harness;
use crate::util::{Children, parallel};

/// The contents of one folder.
pub struct DirListing {
    pub entries: Vec<DirItem>,
    /// `SKILL.md`, or failing that the first such name in another letter case.
    pub skill_file: Option<String>,
}

/// One name in a folder.
pub struct DirItem {
    name: OsString,
    /// The file's content, or `None` if this is a folder.
    pub content: Option<Content>,
    /// Where it leads, if it is a link.
    target: Option<Box<Location>>,
    /// It is a link that `sync` made.
    pub is_output: bool,
}

impl DirListing {
    /// Describes the `children` of `folder`. The links that `sync` made are left out unless
    /// `with_outputs` is set, since following a link takes a system call for every folder on its way.
    pub fn new(
        folder: &Location,
        children: &Children,
        is_output: impl Fn(&Path) -> bool + Sync,
        with_outputs: bool,
    ) -> Self {
        let mut entries = Vec::new();
        let mut links = Vec::new();
        for (name, file_type) in children.iter().cloned() {
            if file_type.is_symlink() {
                links.push(name);
            } else {
                entries.push(DirItem::new(name, Ok(file_type)));
            }
        }
        let followed = parallel::map(links, |name| {
            let link = folder.join(&name);
            let is_output = is_output(link.real());
            let target = (with_outputs || !is_output).then(|| link.followed())?;
            let file_type = target.real().metadata().map(|it| it.file_type());
            Some(DirItem {
                target: Some(Box::new(target)),
                is_output,
                ..DirItem::new(name, file_type)
            })
        });
        entries.extend(followed.into_iter().flatten());
        let files = entries.iter().filter(|entry| entry.content.is_some());
        let skill_file = files
            .map(DirItem::name)
            .filter(|name| is_skill_file(name))
            .min_by_key(|name| (name != SKILL_FILE, name.clone()));
        Self {
            skill_file: skill_file.map(Cow::into_owned),
            entries,
        }
    }

    /// What `harness` takes the file `item` with this `name` for, in a folder with this `context`.
    pub fn class_of(
        &self,
        item: &DirItem,
        name: &str,
        context: &DirContext,
        harness: &Harness,
    ) -> Option<Class> {
        let skill_file = self.skill_file.as_deref();
        let class = context.classify(name, skill_file, harness);
        if item.content.as_ref()?.is_dangling() {
            return context
                .classify_dangling(name, skill_file, harness)
                .or(class);
        }
        class
    }

    /// The file `item` of this `folder`, if `harness` takes it for an entry or it was meant as one.
    pub fn file(
        &self,
        item: &DirItem,
        folder: &Location,
        context: &DirContext,
        harness: &Harness,
    ) -> Option<FoundFile> {
        let content = item.content.as_ref()?;
        let name = item.name();
        let Some(class) = self.class_of(item, &name, context, harness) else {
            if self.skill_file.is_some() || !matches!(content, Content::File { .. }) {
                return None;
            }
            let misplacement = near_miss::of_file(&name, &folder.path, context)?;
            return Some(misplacement.at(item.location_in(folder), context));
        };
        let mut file = FoundFile::new(item.location_in(folder), class, context, content.clone());
        file.is_alone = self.entries.len() == 1;
        Some(file)
    }

    pub fn has(&self, name: &str) -> bool {
        self.entries.iter().any(|entry| entry.name == name)
    }
}

impl DirItem {
    fn new(name: OsString, file_type: io::Result<fs::FileType>) -> Self {
        let content = match file_type {
            // A folder named `SKILL.md` is to be reported, and not entered.
            Ok(file_type) if file_type.is_dir() && name != SKILL_FILE => None,
            Ok(file_type) if file_type.is_file() => Some(Content::File { size: None }),
            Ok(_) => Some(FindError::NotAFile.into()),
            Err(error) => Some(FindError::Dangling(error.to_string()).into()),
        };
        Self {
            name,
            content,
            target: None,
            is_output: false,
        }
    }

    pub fn name(&self) -> Cow<'_, str> {
        self.name.to_string_lossy()
    }

    pub fn is_link(&self) -> bool {
        self.target.is_some()
    }

    pub fn location_in(&self, parent: &Location) -> Location {
        match &self.target {
            Some(target) => Location::clone(target),
            None => parent.join(&self.name),
        }
    }
}
