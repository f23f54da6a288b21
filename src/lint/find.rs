//! Which files `validate` checks, and as what.

use std::path::PathBuf;

use super::Settings;
use super::finder::Finder;
use super::zone::Shelf;
use crate::catalog::walk::{Spot, keep_best, repeats, walk};
use crate::catalog::{BOTH, Scope, Skip, Workspace};
use crate::error::{Error, Result};
use crate::files::{absolute, folder_of, resolve};
use crate::harness::Kind;

/// A PATH, and what the caller said that it holds.
pub struct Target {
    pub path: PathBuf,
    pub kind: Option<Kind>,
}

pub struct Subject {
    pub spot: Spot,
    pub class: Class,
    /// Where it claims its name. Links can put one file on several shelves.
    pub shelves: Vec<Shelf>,
    /// The listing showed a regular file, so it can be opened without another look.
    pub is_regular: bool,
}

pub enum Class {
    Skill,
    Command,
    /// A `skill.md` outside any folder of skills. Unless it has a description, it is a page about skills.
    PossibleSkill,
    /// Markdown at the top of a folder of skills. With a description, it was meant as a skill.
    PossiblyLoose,
    Trouble(Box<Skip>),
}

pub struct Found {
    pub subjects: Vec<Subject>,
    /// The real folders that fixes must stay inside.
    pub trees: Vec<PathBuf>,
    /// The real folders that the caller named, or that are the user's own.
    pub vouched: Vec<PathBuf>,
    pub only_files: bool,
}

pub fn find(workspace: &Workspace, settings: &Settings, targets: &[Target]) -> Result<Found> {
    let finder = Finder {
        workspace,
        settings,
        skills_only: targets.iter().all(|t| t.kind == Some(Kind::Skill)) && !targets.is_empty(),
    };
    let mut found = Found {
        subjects: Vec::new(),
        trees: Vec::new(),
        vouched: Vec::new(),
        only_files: !targets.is_empty(),
    };
    let places = || BOTH.iter().flat_map(|&kind| workspace.places(kind));
    let mut starts = Vec::new();
    if targets.is_empty() {
        // The working folder may lie in one that git ignores, and its own skills still count.
        let own = places().filter(|place| place.scope == Scope::Project && place.path.is_dir());
        let below_root = own
            .map(|place| place.path)
            .filter(|path| folder_of(folder_of(path)) != workspace.root);
        starts.extend(
            [workspace.root.clone()]
                .into_iter()
                .chain(below_root)
                .filter_map(|path| finder.start(path, None)),
        );
        found.trees.push(workspace.real_root.clone());
    }
    for Target { path, kind } in targets {
        let path = absolute(workspace.cwd(), path);
        path.symlink_metadata().map_err(Error::io("check", &path))?;
        let is_folder = path.is_dir();
        let real = resolve(if is_folder { &path } else { folder_of(&path) });
        // Naming a link that leads out of the project does not widen what a fix may write to.
        match path.starts_with(&workspace.root) {
            true if is_folder && real.starts_with(&workspace.real_root) => {
                found.trees.push(real.clone())
            }
            true if is_folder => {}
            true => found.trees.push(workspace.real_root.clone()),
            false => found.trees.push(real.clone()),
        }
        found.vouched.push(real);
        found.only_files &= !is_folder;
        if is_folder {
            starts.extend(finder.start(path, *kind))
        } else {
            found.subjects.extend(finder.named_file(path, *kind))
        }
    }
    found.subjects.extend(walk(&finder, starts));
    merge_repeats(&mut found.subjects);
    for list in [&mut found.trees, &mut found.vouched] {
        list.sort();
        list.dedup();
    }
    Ok(found)
}

/// One file is checked once, under its own path if it was found there.
fn merge_repeats(subjects: &mut Vec<Subject>) {
    let merit = |subject: &Subject| {
        let is_doubtful = matches!(subject.class, Class::PossibleSkill | Class::PossiblyLoose);
        (is_doubtful, subject.spot.linked, subject.shelves.is_empty())
    };
    let is_better = |a: &Subject, b: &Subject| (merit(a), &a.spot.path) < (merit(b), &b.spot.path);
    let keepers = repeats(
        subjects,
        |subject| subject.spot.real().as_os_str(),
        is_better,
    );
    for (gone, &kept) in keepers
        .iter()
        .enumerate()
        .filter(|(index, kept)| index != *kept)
    {
        if matches!(
            (&subjects[gone].class, &subjects[kept].class),
            (Class::Skill, Class::Skill)
        ) {
            let shelves = std::mem::take(&mut subjects[gone].shelves);
            subjects[kept].shelves.extend(shelves);
        }
    }
    keep_best(subjects, &keepers);
}
