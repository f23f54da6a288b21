//! The one walk: it follows links, ends cycles, bounds depth and spreads work over threads.
//! A [`Guide`] says where to go and what to take.
//!
//! It goes level by level, unlike `walkdir`, so that each level can be done in parallel and a
//! skill's folder need not be opened at all.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::files::resolve;
use crate::parallel;

const MAX_DEPTH: usize = 32;

/// A path as it was found, and where it really leads.
#[derive(Debug, Clone)]
pub struct Spot {
    pub path: PathBuf,
    /// `None` if it is `path`, as it mostly is.
    real: Option<Box<Path>>,
    /// Whether the walk followed a link to get here.
    pub linked: bool,
}

impl Spot {
    pub fn at(path: PathBuf) -> Self {
        let real = Some(resolve(&path))
            .filter(|real| *real != path)
            .map(PathBuf::into_boxed_path);
        Self {
            path,
            real,
            linked: false,
        }
    }

    /// For something that is not on disk.
    pub fn nominal(path: &str) -> Self {
        Self {
            path: path.into(),
            real: None,
            linked: false,
        }
    }

    pub fn real(&self) -> &Path {
        self.real.as_deref().unwrap_or(&self.path)
    }

    /// The entry `name` of this folder, known not to be a link.
    pub fn join(&self, name: impl AsRef<Path>) -> Self {
        let join = |folder: &Path| {
            let mut path = PathBuf::with_capacity(
                folder.as_os_str().len() + 1 + name.as_ref().as_os_str().len(),
            );
            path.extend([folder, name.as_ref()]);
            path
        };
        Self {
            path: join(&self.path),
            real: self.real.as_deref().map(|real| join(real).into()),
            linked: self.linked,
        }
    }

    /// This spot, known to be a link.
    pub fn followed(self) -> Self {
        Self {
            real: Some(resolve(self.real()).into()),
            linked: true,
            path: self.path,
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Trouble {
    #[error("the folder cannot be read: {0}")]
    Unreadable(io::Error),
    #[error("it is a link that leads nowhere: {0}")]
    Dangling(io::Error),
    #[error("the folder is deeper than the limit of {MAX_DEPTH}")]
    TooDeep,
}

pub struct Folder<S> {
    pub spot: Spot,
    /// How far below the start of the walk.
    pub depth: usize,
    pub state: S,
}

/// An entry of a folder, with any link followed.
pub struct Child {
    name: OsString,
    pub shape: Shape,
    /// Where it leads, if it is a link.
    target: Option<Spot>,
}

pub enum Shape {
    Folder,
    /// A regular file.
    File,
    /// A pipe, a socket or a device.
    Special,
    Dangling,
}

impl Shape {
    fn of(kind: io::Result<fs::FileType>) -> Self {
        match kind {
            Ok(kind) if kind.is_dir() => Self::Folder,
            Ok(kind) if kind.is_file() => Self::File,
            Ok(_) => Self::Special,
            Err(_) => Self::Dangling,
        }
    }
}

impl Child {
    pub fn is_named(&self, name: &str) -> bool {
        self.name == name
    }

    pub fn name(&self) -> std::borrow::Cow<'_, str> {
        self.name.to_string_lossy()
    }

    pub fn is_folder(&self) -> bool {
        matches!(self.shape, Shape::Folder)
    }

    /// A folder named `SKILL.md` is taken for a file, so that it is reported and not walked into.
    pub fn stands_for_file(&self) -> bool {
        !self.is_folder() || self.is_named("SKILL.md")
    }

    pub fn spot(&self, parent: &Spot) -> Spot {
        self.target
            .clone()
            .unwrap_or_else(|| parent.join(&self.name))
    }
}

/// What one folder yields.
pub struct Step<G: Guide + ?Sized> {
    pub found: Vec<G::Found>,
    folders: Vec<Folder<G::State>>,
    links: Vec<Folder<G::State>>,
}

impl<G: Guide> Step<G> {
    pub fn enter(&mut self, parent: &Folder<G::State>, child: &Child, state: G::State) {
        let folder = Folder {
            spot: child.spot(&parent.spot),
            depth: parent.depth + 1,
            state,
        };
        if child.target.is_some() {
            self.links.push(folder)
        } else {
            self.folders.push(folder)
        }
    }
}

pub trait Guide: Sync {
    /// What a folder inherits from those above it.
    type State: Send;
    /// A folder is entered once for each role that it is reached in.
    type Role: Hash + Eq;
    type Found: Send;

    fn role(state: &Self::State) -> Self::Role;

    /// All that the folder yields, if that can be told without listing it.
    fn shortcut(&self, _: &Folder<Self::State>) -> Option<Self::Found> {
        None
    }

    fn visit(&self, folder: &Folder<Self::State>, children: Vec<Child>, step: &mut Step<Self>);

    fn trouble(&self, folder: &Folder<Self::State>, trouble: Trouble) -> Self::Found;
}

/// Everything that `guide` finds. The set is the same for any number of threads; the order is not meaningful.
pub fn walk<G: Guide>(guide: &G, starts: Vec<(Spot, G::State)>) -> Vec<G::Found> {
    let mut level: Vec<_> = starts
        .into_iter()
        .map(|(spot, state)| Folder {
            spot,
            depth: 0,
            state,
        })
        .collect();
    let (mut found, mut links, mut entered) = (Vec::new(), Vec::new(), HashSet::new());
    while !level.is_empty() {
        let tried = parallel::map(level, |folder| {
            (folder.depth <= MAX_DEPTH)
                .then(|| guide.shortcut(&folder))
                .flatten()
                .ok_or(folder)
        });
        let mut unlisted = Vec::new();
        found.reserve(tried.len());
        for outcome in tried {
            match outcome {
                Ok(all) => found.push(all),
                Err(folder)
                    if entered.insert((
                        folder.spot.real().as_os_str().to_owned(),
                        G::role(&folder.state),
                    )) =>
                {
                    unlisted.push(folder);
                }
                Err(_) => {}
            }
        }
        level = Vec::new();
        for step in parallel::map(unlisted, |folder| visit(guide, &folder)) {
            found.extend(step.found);
            level.extend(step.folders);
            links.extend(step.links);
        }
        // Links wait until no real folder is left, so that a file is found under its own path if it has one.
        if level.is_empty() {
            level = std::mem::take(&mut links);
            level.sort_unstable_by(|a, b| (a.depth, &a.spot.path).cmp(&(b.depth, &b.spot.path)));
        }
    }
    found
}

/// For each item, the index of the best of those that share its `identity`: its own, unless links
/// led to one file more than once.
pub fn repeats<'a, T, K: Hash + Eq>(
    items: &'a [T],
    identity: impl Fn(&'a T) -> K,
    is_better: impl Fn(&T, &T) -> bool,
) -> Vec<usize> {
    let mut best = HashMap::with_capacity(items.len());
    for (index, item) in items.iter().enumerate() {
        let kept = best.entry(identity(item)).or_insert(index);
        if *kept != index && is_better(item, &items[*kept]) {
            *kept = index;
        }
    }
    if best.len() == items.len() {
        return (0..items.len()).collect();
    }
    items.iter().map(|item| best[&identity(item)]).collect()
}

/// Leaves only the items that [`repeats`] named as the best of their kind.
pub fn keep_best<T>(items: &mut Vec<T>, keepers: &[usize]) {
    let mut stays = keepers
        .iter()
        .enumerate()
        .map(|(index, kept)| index == *kept);
    items.retain(|_| stays.next() == Some(true));
}

fn visit<G: Guide>(guide: &G, folder: &Folder<G::State>) -> Step<G> {
    let mut step = Step {
        found: Vec::new(),
        folders: Vec::new(),
        links: Vec::new(),
    };
    let children = if folder.depth > MAX_DEPTH {
        Err(Trouble::TooDeep)
    } else {
        list(&folder.spot)
    };
    match children {
        Ok(children) => guide.visit(folder, children, &mut step),
        Err(trouble) => step.found.push(guide.trouble(folder, trouble)),
    }
    step
}

fn list(folder: &Spot) -> Result<Vec<Child>, Trouble> {
    let (mut children, mut links) = (Vec::new(), Vec::new());
    for entry in fs::read_dir(folder.real()).map_err(Trouble::Unreadable)? {
        let entry = entry.map_err(Trouble::Unreadable)?;
        let name = entry.file_name();
        match entry.file_type() {
            Ok(kind) if kind.is_symlink() => links.push(name),
            kind => children.push(Child {
                name,
                shape: Shape::of(kind),
                target: None,
            }),
        }
    }
    children.extend(parallel::map(links, |name| {
        let target = folder.join(&name).followed();
        let shape = Shape::of(
            target
                .real()
                .metadata()
                .map(|metadata| metadata.file_type()),
        );
        Child {
            name,
            shape,
            target: Some(target),
        }
    }));
    Ok(children)
}
