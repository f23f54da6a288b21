//! Walks one source as a harness does, and goes no further than the harness would.

use std::io::ErrorKind::{NotADirectory, NotFound};
use std::path::Path;
use std::sync::Arc;

use super::candidate::{Candidate, Content, clean_name};
use super::classify::{Class, Position, SKILL_FILE, is_skill_file};
use super::location::Location;
use super::misplaced;
use super::reader::Reader;
use super::skip::WalkError;
use super::source::Source;
use super::walk::{Folder, Listing, Take, Visit, Visitor, unreadable, walk};
use super::workspace::Workspace;
use crate::harness::{DEFAULT, Kind, Quirk};
use crate::util::{folder_of, name_of};

pub struct Discovery<'a> {
    pub workspace: &'a Workspace,
    /// Look only for the commands of this name.
    pub only: Option<&'a str>,
    pub reader: &'a dyn Reader,
}

impl Discovery<'_> {
    /// What `take` makes of each file in `source`.
    pub fn find<T: Send>(&self, source: &Source, take: Take<T>) -> Vec<T> {
        let mut found = self.inside(source, take);
        if source.kind == Kind::Skill && source.row_path().is_some() {
            found.extend(misplaced::beside(source).into_iter().filter_map(take));
        }
        found
    }

    fn inside<T: Send>(&self, source: &Source, take: Take<T>) -> Vec<T> {
        let folder = &source.folder;
        let mut dangling = None;
        match folder.metadata() {
            Ok(metadata) if metadata.is_dir() => {}
            Ok(_) => return Vec::from_iter(misplaced::in_place_of(source).and_then(take)),
            Err(error) if self.only.is_none() && folder.is_symlink() => {
                dangling = Some(WalkError::Dangling(error.to_string()))
            }
            Err(error) if matches!(error.kind(), NotFound | NotADirectory) => return Vec::new(),
            // Behind a home folder that we may not enter, there is no sign that the source exists.
            Err(_) if !folder_of(folder).exists() => return Vec::new(),
            // The walk meets the same error, and reports it.
            Err(_) => {}
        }
        let location = Location::at(folder.clone());
        let position = Position::top_of(Arc::new(source.clone()));
        if let Some(error) = dangling {
            return Vec::from_iter(take(unreadable(location, &position, error)));
        }
        let top = Folder {
            location,
            position,
            context: (),
        };
        walk(self, vec![top], take)
    }

    /// Whether a file or folder called `name` can be a part of the name that is looked for.
    fn may_lead_to_wanted(&self, name: &str) -> bool {
        let Some(wanted) = self.only else { return true };
        let before_suffix = name.split('.').next().unwrap_or(name);
        wanted.contains(&*clean_name(before_suffix))
    }

    fn is_wanted(&self, candidate: &Candidate) -> bool {
        if candidate.class == Class::LooseSkill {
            return candidate
                .source
                .takes_loose_at(candidate.position.depth, self.workspace.harness);
        }
        self.only
            .is_none_or(|wanted| wanted == candidate.name_by_path(self.workspace.harness))
    }

    fn content_if_regular(&self, file: &Location) -> Option<Content> {
        if self.reader.is_regular(&file.path) {
            return Some(Content::Regular { size: None });
        }
        let metadata = file.real().symlink_metadata().ok()?;
        let size = Some(metadata.len());
        metadata.is_file().then_some(Content::Regular { size })
    }
}

impl Visitor for Discovery<'_> {
    type Context = ();

    fn workspace(&self) -> &Workspace {
        self.workspace
    }

    fn shortcut(&self, folder: &Folder<()>) -> Option<Candidate> {
        let below = folder
            .position
            .enter("", Some(SKILL_FILE), self.workspace.harness);
        let stops_here = below.passed_over_by(self.workspace.harness) == Some(Quirk::InsideSkill);
        let source = below.source.as_deref()?;
        let is_leaf =
            folder.position.depth > 0 && self.reader.is_leaf(&folder.location.path, source);
        if !stops_here && !is_leaf {
            return None;
        }
        let file = folder.location.join(SKILL_FILE);
        let content = self.content_if_regular(&file)?;
        let class =
            folder
                .position
                .classify(SKILL_FILE, Some(SKILL_FILE), self.workspace.harness)?;
        let candidate = Candidate::new(file, class, &folder.position, content);
        self.is_wanted(&candidate).then_some(candidate)
    }

    fn visit(&self, folder: &Folder<()>, listing: &Listing, visit: &mut Visit<()>) {
        for entry in &listing.entries {
            let name = entry.name();
            if !self.may_lead_to_wanted(&name) {
                continue;
            }
            if entry.is_folder() {
                let position = folder.position.enter(
                    &name,
                    listing.skill_file.as_deref(),
                    self.workspace.harness,
                );
                if position.passed_over_by(self.workspace.harness).is_none() {
                    let location = entry.location_in(&folder.location);
                    visit.enter(
                        entry,
                        Folder {
                            location,
                            position,
                            context: (),
                        },
                    );
                }
            } else if let Some(candidate) = listing.candidate(folder, entry, self.workspace.harness)
                && self.is_wanted(&candidate)
            {
                visit.candidates.push(candidate);
            }
        }
    }
}

/// The file at `path`, if our own walk of `source` would come to it and take it for an entry.
pub fn candidate_at(path: &Path, source: &Arc<Source>) -> Option<Candidate> {
    let name = name_of(path);
    let mut position = Position::top_of(source.clone());
    let mut folder = source.folder.clone();
    for step in folder_of(path).strip_prefix(&source.folder).ok()? {
        let has_skill_file = position.depth > 0 && folder.join(SKILL_FILE).exists();
        let skill_file = has_skill_file.then_some(SKILL_FILE);
        position = position.enter(&step.to_string_lossy(), skill_file, &DEFAULT);
        folder.push(step);
    }
    position.source_for(&DEFAULT)?;
    let class = position.classify(&name, is_skill_file(&name).then_some(&name), &DEFAULT)?;
    let location = Location::at(path.to_owned());
    let is_entry = class == Class::of(source.kind) && location.real().is_file();
    is_entry.then(|| Candidate::new(location, class, &position, Content::Unknown))
}
