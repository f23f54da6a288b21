//! Which files in a folder are skills, and which are commands.

use std::path::Path;

use walkdir::WalkDir;

use super::entry::{Entry, Origin, Skip};
use super::walk::{Child, Folder, Guide, Shape, Spot, Step, Trouble, walk};
use super::{Place, Workspace};
use crate::files::{folder_of, name_of};
use crate::harness::{Harness, Kind, Quirk};
use crate::parallel;

/// The entries in `place`; of commands, `only` the one with that name, if given.
pub(super) fn search(
    workspace: &Workspace,
    place: &Place,
    rank: usize,
    only: Option<&str>,
) -> Vec<Entry> {
    use std::io::ErrorKind::{NotADirectory, NotFound};
    let origin = Origin {
        workspace,
        place,
        rank,
    };
    match place.path.metadata() {
        Ok(metadata) if metadata.is_dir() => {}
        Ok(_) => return Vec::new(),
        Err(error) if only.is_none() && place.path.is_symlink() => {
            let spot = Spot::at(place.path.clone());
            return vec![origin.skipped(
                name_of(&place.path).into(),
                spot,
                Trouble::Dangling(error).into(),
            )];
        }
        Err(error) if matches!(error.kind(), NotFound | NotADirectory) => return Vec::new(),
        // Behind a home folder that we may not enter, there is no sign that the place exists.
        Err(_) if !folder_of(&place.path).exists() => return Vec::new(),
        // The walk meets the same error, and reports it.
        Err(_) => {}
    }
    let start = Spot::at(place.path.clone());
    match place.kind {
        Kind::Skill => walk(&Skills(origin), vec![(start, ())]),
        Kind::Command => walk(&Commands { origin, only }, vec![(start, String::new())]),
    }
}

pub fn is_skill_file(name: &str) -> bool {
    name.eq_ignore_ascii_case("SKILL.md")
}

pub(super) fn has_suffix(name: &str, suffix: &str) -> bool {
    let start = name.len().saturating_sub(suffix.len());
    name.as_bytes()[start..].eq_ignore_ascii_case(suffix.as_bytes())
}

impl Harness {
    /// What a file of this name is called as a command, if it is one.
    pub fn command_stem<'a>(&self, file_name: &'a str) -> Option<&'a str> {
        let suffix = self.commands.suffix;
        let is_command = has_suffix(file_name, suffix)
            && !file_name.starts_with('.')
            && !file_name.eq_ignore_ascii_case("README.md");
        is_command.then(|| &file_name[..file_name.len() - suffix.len()])
    }
}

struct Skills<'a>(Origin<'a>);

impl Skills<'_> {
    fn passes_over(&self, quirk: Quirk) -> bool {
        self.0.workspace.harness.passes_over.contains(&quirk)
    }

    /// A stray `SKILL.md` at the top of `.claude/skills` must not hide every skill beside it.
    fn stops_at_skill_in(&self, folder: &Folder<()>) -> bool {
        self.passes_over(Quirk::InsideSkill) && (folder.depth > 0 || self.0.place.given)
    }

    fn read(&self, folder: &Folder<()>, file: &Child) -> Entry {
        self.0.read(
            name_of(&folder.spot.path).into(),
            file.spot(&folder.spot),
            None,
        )
    }
}

impl Guide for Skills<'_> {
    type State = ();
    type Role = ();
    type Found = Entry;

    fn role((): &()) {}

    fn shortcut(&self, folder: &Folder<()>) -> Option<Entry> {
        let file = self
            .stops_at_skill_in(folder)
            .then(|| folder.spot.join("SKILL.md"))?;
        let metadata = file
            .real()
            .symlink_metadata()
            .ok()
            .filter(|metadata| metadata.is_file())?;
        Some(self.0.read(
            name_of(&folder.spot.path).into(),
            file,
            Some(metadata.len()),
        ))
    }

    fn visit(&self, folder: &Folder<()>, children: Vec<Child>, step: &mut Step<Self>) {
        let harness = self.0.workspace.harness;
        let takes_loose = self.0.place.takes_loose_at(folder.depth);
        let files = || children.iter().filter(|child| child.stands_for_file());
        let skill = files()
            .filter(|file| is_skill_file(&file.name()))
            .min_by_key(|f| (f.name() != "SKILL.md", f.name()));
        let counts =
            |file: &&Child| file.name() == "SKILL.md" || !harness.drops.contains(&Quirk::WrongCase);
        step.found.extend(skill.map(|file| self.read(folder, file)));
        let is_skill = skill.filter(counts).is_some();
        if is_skill && self.stops_at_skill_in(folder) {
            return;
        }
        for child in children {
            let name = child.name();
            if (name.starts_with('.') && self.passes_over(Quirk::InDotFolder))
                || (name == "node_modules" && self.passes_over(Quirk::InNodeModules))
            {
                continue;
            }
            match child.shape {
                Shape::Folder => step.enter(folder, &child, ()),
                _ if is_skill || is_skill_file(&name) => {}
                Shape::File if takes_loose && name.ends_with(".md") => {
                    step.found
                        .extend(Some(self.read(folder, &child)).filter(Entry::is_loaded));
                }
                Shape::File | Shape::Special => {}
                Shape::Dangling => {
                    step.found
                        .push(self.0.read(name.into(), child.spot(&folder.spot), None))
                }
            }
        }
    }

    fn trouble(&self, folder: &Folder<()>, trouble: Trouble) -> Entry {
        self.0.skipped(
            name_of(&folder.spot.path).into(),
            folder.spot.clone(),
            Skip::Walk(trouble),
        )
    }
}

/// Its state is the start of the names in a folder, such as `frontend:`.
struct Commands<'a> {
    origin: Origin<'a>,
    only: Option<&'a str>,
}

impl Guide for Commands<'_> {
    type State = String;
    type Role = ();
    type Found = Entry;

    fn role(_: &String) {}

    fn visit(&self, folder: &Folder<String>, children: Vec<Child>, step: &mut Step<Self>) {
        let (harness, prefix) = (self.origin.workspace.harness, &folder.state);
        let wanted = self.only.and_then(|only| only.strip_prefix(prefix));
        let mut files = Vec::new();
        for child in &children {
            let name = child.name();
            if !child.is_folder() {
                let stem = harness
                    .command_stem(&name)
                    .filter(|stem| wanted.is_none_or(|wanted| wanted == *stem));
                files
                    .extend(stem.map(|stem| (format!("{prefix}{stem}"), child.spot(&folder.spot))));
            } else if let Some(separator) = harness.commands.separator
                && !name.starts_with('.')
                && name != "node_modules"
                && wanted.is_none_or(|wanted| {
                    wanted
                        .strip_prefix(&*name)
                        .is_some_and(|rest| rest.starts_with(separator))
                })
            {
                step.enter(folder, child, format!("{prefix}{name}{separator}"));
            }
        }
        step.found = parallel::map(files, |(name, spot)| self.origin.read(name, spot, None));
    }

    fn trouble(&self, folder: &Folder<String>, trouble: Trouble) -> Entry {
        let name = self
            .only
            .map_or_else(|| name_of(&folder.spot.path).into(), str::to_owned);
        self.origin
            .skipped(name, folder.spot.clone(), Skip::Walk(trouble))
    }
}

/// Whether the entry's folder holds files that its body may refer to.
pub fn has_sidecars(entry: &Entry, harness: &Harness) -> bool {
    let holds_a_command = |folder: &Path| {
        let below = WalkDir::new(folder).min_depth(1).max_depth(32).into_iter();
        let mut visible = below
            .filter_entry(|inner| !inner.file_name().to_string_lossy().starts_with('.'))
            .flatten();
        visible.any(|inner| {
            harness
                .command_stem(&inner.file_name().to_string_lossy())
                .is_some()
        })
    };
    let siblings = std::fs::read_dir(folder_of(entry.path()))
        .into_iter()
        .flatten()
        .flatten();
    siblings.into_iter().any(|sibling| {
        let name = sibling.file_name();
        let name = name.to_string_lossy();
        let is_folder =
            || sibling.file_type().is_ok_and(|kind| !kind.is_file()) && sibling.path().is_dir();
        match entry.kind {
            _ if name.starts_with('.') => false,
            Kind::Skill => name != name_of(entry.path()),
            Kind::Command if is_folder() => !holds_a_command(&sibling.path()),
            Kind::Command => !has_suffix(&name, ".md") && !has_suffix(&name, ".markdown"),
        }
    })
}
