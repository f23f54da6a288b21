//! The guide that leads the walk for `validate`, and classes the files that it passes.

use std::path::{Path, PathBuf};

use super::Settings;
use super::find::{Class, Subject};
use super::zone::{Owner, Shelf, Zone};
use crate::catalog::ignores::Ignores;
use crate::catalog::walk::{Child, Folder, Guide, Shape, Spot, Step, Trouble};
use crate::catalog::{BOTH, Workspace, is_skill_file};
use crate::files::{folder_of, name_of, repository_of};
use crate::harness::{Kind, OURS};

pub struct Finder<'a> {
    pub workspace: &'a Workspace,
    pub settings: &'a Settings,
    pub skills_only: bool,
}

pub struct Context {
    zone: Zone,
    /// `None` where git's ignore rules play no part.
    ignores: Option<Ignores>,
    /// The walk began at a folder that the caller picked out, not at a whole repository.
    is_picked: bool,
}

impl Finder<'_> {
    /// Where a walk of the folder at `path` begins, unless it is excluded.
    pub fn start(&self, path: PathBuf, kind: Option<Kind>) -> Option<(Spot, Context)> {
        let named = Shelf::new(&path, Owner::Project);
        let zone = match (Zone::of(&path, &self.workspace.root), kind) {
            (Zone::Skills(shelf), None) if shelf.owner == Owner::Unknown && *shelf.path == path => {
                Zone::Skills(named)
            }
            (zone @ Zone::Commands(_), None | Some(Kind::Command)) => zone,
            (_, None) if name_of(&path) == "commands" => Zone::Commands(named),
            (Zone::Skills(shelf), Some(Kind::Skill)) if shelf.owner != Owner::Unknown => {
                Zone::Skills(shelf)
            }
            (_, Some(kind)) => Zone::holding(kind, named),
            (zone, None) => zone,
        };
        // Git's rules count in a whole repository, and not in a folder that was picked out.
        let is_picked = path != self.workspace.root && !path.join(".git").exists();
        let ignores = repository_of(&path)
            .filter(|_| !is_picked)
            .map(|top| Ignores::above(&path, top));
        let is_excluded = self
            .on_the_way_to(&path)
            .any(|step| self.settings.excludes(step));
        (!is_excluded).then(|| {
            (
                Spot::at(path),
                Context {
                    zone,
                    ignores,
                    is_picked,
                },
            )
        })
    }

    /// A file named outright is classed as the walk would class it, unless the caller says what it is.
    pub fn named_file(&self, path: PathBuf, kind: Option<Kind>) -> Option<Subject> {
        let folder = folder_of(&path);
        let zone = Zone::of(folder, &self.workspace.root);
        let (class, shelf) = match (kind, self.classify(folder, &name_of(&path), &zone, false)) {
            (None, classified) => classified?,
            (Some(Kind::Command), Some(command @ (Class::Command, _))) => command,
            (Some(Kind::Skill), Some(skill @ (Class::Skill, _))) => skill,
            (Some(Kind::Command), _) => (Class::Command, Some(Shelf::new(folder, Owner::Project))),
            (Some(Kind::Skill), _) => (Class::Skill, None),
        };
        let goes_by_name = kind.is_none() && path.starts_with(&self.workspace.root);
        let is_barred = |step: &Path| {
            self.settings.excludes(step) || (goes_by_name && is_never_entered(&name_of(step)))
        };
        if self.on_the_way_to(&path).any(is_barred) {
            return None;
        }
        let spot = if path.is_symlink() {
            Spot::at(path).followed()
        } else {
            Spot::at(path)
        };
        Some(Subject {
            spot,
            class,
            shelves: shelf.into_iter().collect(),
            is_regular: false,
        })
    }

    /// `path` and its parents, as far up as the project root.
    fn on_the_way_to<'p>(&self, path: &'p Path) -> impl Iterator<Item = &'p Path> {
        path.ancestors()
            .take_while(|step| !self.workspace.root.starts_with(step))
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
                (is_markdown() && !self.skills_only).then(|| (Class::Command, Some(shelf.clone())))
            }
            Zone::Skills(shelf) if is_skill_file(name) => Some((Class::Skill, Some(shelf.clone()))),
            Zone::Skills(shelf) => {
                let is_at_top = *shelf.path == *folder && shelf.owner != Owner::Unknown;
                (is_at_top && is_markdown()).then_some((Class::PossiblyLoose, None))
            }
            Zone::Open if name == "SKILL.md" || (is_near && is_skill_file(name)) => Some((
                Class::Skill,
                Some(Shelf::new(folder_of(folder), Owner::Unknown)),
            )),
            Zone::Open => is_skill_file(name).then_some((Class::PossibleSkill, None)),
            Zone::InsideSkill | Zone::Commands(_) => {
                (name == "SKILL.md").then_some((Class::Skill, None))
            }
        }
    }

    /// What the sub-folder at `path` inherits, unless the walk stays out of it.
    fn context_for(
        &self,
        path: &Path,
        zone: Zone,
        ignores: Option<&Ignores>,
        is_picked: bool,
    ) -> Option<Context> {
        if self.settings.excludes(path) {
            return None;
        }
        if zone.is_searched() || !ignores.is_some_and(|ignores| ignores.excludes(path, true)) {
            return Some(Context {
                zone,
                ignores: ignores.cloned(),
                is_picked,
            });
        }
        // Git often ignores all of `.claude`. Only the folders that discovery reads are spared.
        let mut searched = BOTH
            .iter()
            .flat_map(|&kind| OURS.folders(kind).in_project());
        let holds_one = searched.any(|folder| path.ends_with(folder_of(Path::new(folder))));
        holds_one.then(|| Context {
            zone,
            ignores: Some(Ignores::everything_in(path)),
            is_picked,
        })
    }

    fn subject(
        &self,
        folder: &Folder<Context>,
        file: &Child,
        is_in_skill: bool,
    ) -> Option<Subject> {
        let (
            here,
            Context {
                zone, is_picked, ..
            },
            name,
        ) = (&folder.spot, &folder.state, file.name());
        if is_in_skill && name != "SKILL.md" && !matches!(zone, Zone::Commands(_)) {
            return None;
        }
        let would_hold_entries = || {
            let zone = zone.below(&here.path.join(&*name), &name, &self.workspace.root);
            zone.is_searched() || matches!(zone, Zone::Skills(_))
        };
        let (class, shelf) =
            match self.classify(&here.path, &name, zone, *is_picked && folder.depth <= 1) {
                None if matches!(file.shape, Shape::Dangling) && would_hold_entries() => {
                    (Class::Skill, None)
                }
                classified => classified?,
            };
        let is_regular = matches!(file.shape, Shape::File);
        Some(Subject {
            spot: file.spot(here),
            class,
            shelves: shelf.into_iter().collect(),
            is_regular,
        })
    }
}

fn is_never_entered(name: &str) -> bool {
    name == ".git" || name == "node_modules"
}

impl Guide for Finder<'_> {
    type State = Context;
    /// A link can make commands of files that mean nothing under their own path.
    type Role = (Option<Kind>, bool);
    type Found = Subject;

    fn role(Context { zone, .. }: &Context) -> Self::Role {
        let kind = match zone {
            Zone::Skills(_) => Some(Kind::Skill),
            Zone::Commands(_) => Some(Kind::Command),
            Zone::Open | Zone::InsideSkill => None,
        };
        (kind, zone.is_searched())
    }

    fn visit(&self, folder: &Folder<Context>, children: Vec<Child>, step: &mut Step<Self>) {
        let (
            here,
            Context {
                zone,
                ignores,
                is_picked,
            },
        ) = (&folder.spot, &folder.state);
        let has = |name: &str| children.iter().any(|child| child.is_named(name));
        let ignores = ignores.as_ref().filter(|_| !zone.is_searched());
        let with_own = ignores
            .filter(|_| has(".gitignore"))
            .map(|above| above.with_files(&here.path, &[".gitignore"]));
        let ignores = with_own.as_ref().or(ignores);
        let (is_skill, mut inner) = (has("SKILL.md"), None);
        for child in &children {
            if child.stands_for_file() {
                let is_left_out = |path: &Path| {
                    self.settings.excludes(path)
                        || ignores.is_some_and(|rules| rules.excludes(path, false))
                };
                if let Some(subject) = self.subject(folder, child, is_skill)
                    && !is_left_out(&subject.spot.path)
                {
                    step.found.push(subject);
                }
            } else if !is_never_entered(&child.name()) {
                let (path, inner) = (
                    child.spot(here).path,
                    inner.get_or_insert_with(|| zone.holding_files(has)),
                );
                let zone = inner.below(&path, &child.name(), &self.workspace.root);
                if let Some(context) = self.context_for(&path, zone, ignores, *is_picked) {
                    step.enter(folder, child, context);
                }
            }
        }
    }

    fn trouble(&self, folder: &Folder<Context>, trouble: Trouble) -> Subject {
        let class = Class::Trouble(Box::new(trouble.into()));
        Subject {
            spot: folder.spot.clone(),
            class,
            shelves: Vec::new(),
            is_regular: false,
        }
    }
}
