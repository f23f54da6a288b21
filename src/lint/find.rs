//! Which files `validate` checks, and as what.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::Settings;
use super::zone::{Owner, Shelf, Zone};
use crate::catalog::ignores::Ignores;
use crate::catalog::walk::{Child, Folder, Guide, Shape, Spot, Step, Trouble, walk};
use crate::catalog::{BOTH, Scope, Skip, Workspace, is_skill_file};
use crate::error::{Error, Result};
use crate::files::{absolute, folder_of, name_of, resolve};
use crate::harness::{Kind, OURS};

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
        only: targets.iter().all(|t| t.kind == Some(Kind::Skill)) && !targets.is_empty(),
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
        let below_root =
            own.map(|place| place.path).filter(|path| folder_of(folder_of(path)) != workspace.root);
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
            true if is_folder && real.starts_with(&workspace.real_root) => found.trees.push(real.clone()),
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
    let mut best = HashMap::with_capacity(subjects.len());
    let mut repeats = Vec::new();
    for (index, subject) in subjects.iter().enumerate() {
        let kept: &mut usize = best.entry(subject.spot.real().as_os_str()).or_insert(index);
        if *kept != index {
            let rival = &subjects[*kept];
            let is_better = (merit(subject), &subject.spot.path) < (merit(rival), &rival.spot.path);
            repeats.push(if is_better { std::mem::replace(kept, index) } else { index });
        }
    }
    let merges: Vec<_> = repeats
        .iter()
        .filter_map(|&gone| Some((gone, *best.get(subjects[gone].spot.real().as_os_str())?)))
        .collect();
    let mut is_gone = vec![false; subjects.len()];
    for (gone, kept) in merges {
        is_gone[gone] = true;
        if matches!((&subjects[gone].class, &subjects[kept].class), (Class::Skill, Class::Skill)) {
            let shelves = std::mem::take(&mut subjects[gone].shelves);
            subjects[kept].shelves.extend(shelves);
        }
    }
    let mut is_gone = is_gone.into_iter();
    subjects.retain(|_| is_gone.next() == Some(false));
}

struct Finder<'a> {
    workspace: &'a Workspace,
    settings: &'a Settings,
    /// The caller asked for skills alone.
    only: bool,
}

struct Context {
    zone: Zone,
    /// `None` where git's ignore rules play no part.
    ignores: Option<Ignores>,
    /// The walk began at a folder that the caller picked out, not at a whole repository.
    is_picked: bool,
}

impl Finder<'_> {
    /// Whether a walk from the root would be kept from coming to `path`.
    fn is_off_limits(&self, path: &Path, by_name: bool) -> bool {
        let mut on_the_way = path.ancestors().take_while(|step| !self.workspace.root.starts_with(step));
        on_the_way.any(|step| self.settings.excludes(step) || (by_name && is_never_entered(&name_of(step))))
    }

    fn start(&self, path: PathBuf, kind: Option<Kind>) -> Option<(Spot, Context)> {
        let named = Shelf::new(&path, Owner::Project);
        let zone = match (Zone::of(&path, &self.workspace.root), kind) {
            (zone @ Zone::Commands(_), None | Some(Kind::Command)) => zone,
            (Zone::Skills(shelf), None | Some(Kind::Skill))
                if shelf.owner != Owner::Unknown || *shelf.path != path =>
            {
                Zone::Skills(shelf)
            }
            (_, Some(kind)) => Zone::holding(kind, named),
            (_, None) if name_of(&path) == "commands" => Zone::Commands(named),
            (Zone::Skills(_), None) => Zone::Skills(named),
            (zone, None) => zone,
        };
        // Like `rg`, it honours git in a whole repository, and not in a folder that was picked out.
        let is_whole = path == self.workspace.root || path.join(".git").exists();
        let top = path.ancestors().find(|folder| folder.join(".git").exists()).filter(|_| is_whole);
        let ignores = top.map(|top| {
            let above: Vec<&Path> =
                path.ancestors().skip(1).take_while(|folder| folder.starts_with(top)).collect();
            above.iter().rev().fold(Ignores::of_repository(top), |ignores, folder| {
                ignores.with_files(folder, &[".gitignore"])
            })
        });
        (!self.is_off_limits(&path, false))
            .then(|| (Spot::at(path), Context { zone, ignores, is_picked: !is_whole }))
    }

    fn named_file(&self, path: PathBuf, kind: Option<Kind>) -> Option<Subject> {
        let folder = folder_of(&path);
        let zone = Zone::of(folder, &self.workspace.root);
        let (class, shelf) = match (kind, self.classify(folder, &name_of(&path), &zone, false)) {
            (None, classified) => classified?,
            (Some(Kind::Command), Some(command @ (Class::Command, _))) => command,
            (Some(Kind::Command), _) => (Class::Command, Some(Shelf::new(folder, Owner::Project))),
            (Some(Kind::Skill), _) => (Class::Skill, None),
        };
        let is_checked = !self.is_off_limits(&path, kind.is_none() && path.starts_with(&self.workspace.root));
        let spot = if path.is_symlink() { Spot::at(path).followed() } else { Spot::at(path) };
        is_checked.then(|| Subject { spot, class, shelves: shelf.into_iter().collect(), is_regular: false })
    }

    /// What the file `name` in `folder` is, if anything. `is_near` says that the caller pointed right at it.
    fn classify(
        &self,
        folder: &Path,
        name: &str,
        zone: &Zone,
        is_near: bool,
    ) -> Option<(Class, Option<Shelf>)> {
        let is_markdown = || OURS.command_stem(name).is_some();
        match zone {
            Zone::Commands(shelf) if name != "SKILL.md" || *shelf.path == *folder => {
                (is_markdown() && !self.only).then(|| (Class::Command, Some(shelf.clone())))
            }
            Zone::Skills(shelf) if is_skill_file(name) => Some((Class::Skill, Some(shelf.clone()))),
            Zone::Skills(shelf) => (*shelf.path == *folder && shelf.owner != Owner::Unknown && is_markdown())
                .then_some((Class::PossiblyLoose, None)),
            Zone::Open if name == "SKILL.md" || (is_near && is_skill_file(name)) => {
                Some((Class::Skill, Some(Shelf::new(folder_of(folder), Owner::Unknown))))
            }
            Zone::Open => is_skill_file(name).then_some((Class::PossibleSkill, None)),
            Zone::InsideSkill | Zone::Commands(_) => (name == "SKILL.md").then_some((Class::Skill, None)),
        }
    }
}

fn is_never_entered(name: &str) -> bool {
    name == ".git" || name == "node_modules"
}

impl Guide for Finder<'_> {
    type State = Context;
    /// A link can make commands of files that mean nothing under their own path.
    type Role = Option<(Kind, bool)>;
    type Found = Subject;

    fn role(context: &Context) -> Self::Role {
        match &context.zone {
            Zone::Skills(shelf) => Some((Kind::Skill, shelf.owner == Owner::Harness)),
            Zone::Commands(_) => Some((Kind::Command, false)),
            Zone::Open | Zone::InsideSkill => None,
        }
    }

    fn visit(&self, folder: &Folder<Context>, children: Vec<Child>, step: &mut Step<Self>) {
        let (here, Context { zone, ignores, is_picked }) = (&folder.spot, &folder.state);
        let has = |name: &str| children.iter().any(|child| child.is_named(name));
        let ignores = ignores
            .as_ref()
            .filter(|_| !matches!(zone, Zone::Skills(s) | Zone::Commands(s) if s.owner == Owner::Harness));
        let with_own =
            ignores.filter(|_| has(".gitignore")).map(|above| above.with_files(&here.path, &[".gitignore"]));
        let ignores = with_own.as_ref().or(ignores);
        let (is_skill, inner) =
            (has("SKILL.md"), children.iter().any(Child::is_folder).then(|| zone.holding_files(has)));
        for child in children {
            let name = child.name();
            let is_ignored =
                |spot: &Spot| ignores.is_some_and(|ignores| ignores.excludes(&spot.path, child.is_folder()));
            if let Some(inner) = inner.as_ref().filter(|_| child.is_folder() && !is_never_entered(&name)) {
                let spot = child.spot(here);
                let zone = inner.below(&spot.path, &name, &self.workspace.root);
                let is_searched =
                    matches!(&zone, Zone::Skills(s) | Zone::Commands(s) if s.owner == Owner::Harness);
                if self.settings.excludes(&spot.path) {
                    continue;
                } else if is_searched || !is_ignored(&spot) {
                    step.enter(
                        folder,
                        &child,
                        Context { zone, ignores: ignores.cloned(), is_picked: *is_picked },
                    );
                } else if BOTH.iter().any(|&kind| {
                    OURS.folders(kind).in_project().any(|known| Path::new(known).starts_with(&*name))
                }) {
                    // Git often ignores all of `.claude`. Only the folders that discovery reads are spared.
                    step.enter(
                        folder,
                        &child,
                        Context { zone, ignores: Some(Ignores::everything_in(&spot.path)), is_picked: false },
                    );
                }
            } else if !child.is_folder()
                && !(is_skill && name != "SKILL.md" && !matches!(zone, Zone::Commands(_)))
            {
                let is_near = folder.depth <= 1 && *is_picked;
                let classified = self.classify(&here.path, &name, zone, is_near);
                let is_lost_skill = matches!((zone, &child.shape), (Zone::Skills(_), Shape::Dangling))
                    && !name.starts_with('.');
                let Some((class, shelf)) = classified.or(is_lost_skill.then_some((Class::Skill, None)))
                else {
                    continue;
                };
                let (spot, is_regular) = (child.spot(here), matches!(child.shape, Shape::File));
                if !self.settings.excludes(&spot.path) && !is_ignored(&spot) {
                    step.found.push(Subject {
                        spot,
                        class,
                        shelves: shelf.into_iter().collect(),
                        is_regular,
                    });
                }
            }
        }
    }

    fn trouble(&self, folder: &Folder<Context>, trouble: Trouble) -> Subject {
        Subject {
            spot: folder.spot.clone(),
            class: Class::Trouble(Box::new(trouble.into())),
            shelves: Vec::new(),
            is_regular: false,
        }
    }
}
