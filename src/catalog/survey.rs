//! Walks a whole tree, and finds every file that is or was meant as an entry, loaded or not.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::candidate::{Candidate, Content};
use super::classify::{Class, Position, SKILL_FILE, is_skill_file};
use super::location::Location;
use super::misplaced;
use super::recognize::{KnownPositions, Recognizer};
use super::source::{Origin, Source};
use super::surveyed::Surveyed;
use super::walk::{DirEntry, FileType, Folder, Listing, Visit, Visitor, merge, walk};
use super::workspace::Workspace;
use crate::git::{IgnoreRules, Ignores, is_linked_worktree, repository_of};
use crate::harness::{DEFAULT, Kind};
use crate::plugins::folder_described_by;
use crate::util::{folder_of, name_of};

/// An absolute PATH, and what the caller said that it holds.
pub struct Start {
    pub path: PathBuf,
    pub kind: Option<Kind>,
}

/// Says whether a path is to be left out. It is also given the folder that the path is counted from.
pub type Exclude<'a> = &'a (dyn Fn(&Path, &Path) -> bool + Sync);

pub struct Survey<'a> {
    workspace: &'a Workspace,
    recognizer: Recognizer<'a>,
    ignores: Ignores,
    exclude: Exclude<'a>,
    manifest_paths: Mutex<BTreeSet<PathBuf>>,
}

#[derive(Clone)]
pub struct Context {
    /// `None` where git's ignore rules play no part.
    ignore_rules: Option<IgnoreRules>,
    /// What excludes are counted from.
    top: Arc<Path>,
    /// How far below a folder that the caller picked out. `None` in a whole repository.
    below_picked: Option<usize>,
    is_start: bool,
}

impl<'a> Survey<'a> {
    pub fn new(workspace: &'a Workspace, exclude: Exclude<'a>) -> Self {
        Self {
            workspace,
            recognizer: Recognizer::new(workspace),
            ignores: workspace.git_ignores(),
            exclude,
            manifest_paths: Mutex::default(),
        }
    }

    pub fn run(self, starts: &[Start]) -> Surveyed {
        let mut known = KnownPositions::new();
        let mut candidates = Vec::new();
        let mut folders = Vec::new();
        for start in starts {
            if start.path.is_dir() {
                folders.extend(self.start_folder(start, &mut known));
            } else {
                candidates.extend(self.named_file(start, &mut known));
            }
        }
        candidates.retain(|file| !self.workspace.hides(file));
        merge(&mut candidates, walk(&self, folders, &Some));
        candidates
            .iter_mut()
            .for_each(misplaced::mark_if_in_near_miss);
        let manifest_paths = self
            .manifest_paths
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        Surveyed::new(candidates, manifest_paths, &self.recognizer.manifests)
    }

    fn note_if_manifest(&self, path: &Path) {
        if folder_described_by(path).is_some() {
            let mut paths = self
                .manifest_paths
                .lock()
                .unwrap_or_else(PoisonError::into_inner);
            paths.insert(path.to_owned());
        }
    }

    /// The folders under `base` that any harness reads.
    pub fn harness_folders_in(&self, base: &Path) -> Vec<Start> {
        let paths = self
            .recognizer
            .harness_folders
            .iter()
            .map(|known| base.join(known.path));
        paths
            .filter(|path| path.symlink_metadata().is_ok())
            .map(|path| Start { path, kind: None })
            .collect()
    }

    fn start_folder(&self, start: &Start, known: &mut KnownPositions) -> Option<Folder<Context>> {
        let path = &start.path;
        let top = self.top_for(path);
        if on_the_way(top, path).any(|step| (self.exclude)(step, top)) {
            return None;
        }
        // Git's rules count in a whole repository, and not in a folder that was picked out.
        let is_picked = *path != self.workspace.root && !path.join(".git").exists();
        let context = Context {
            ignore_rules: if is_picked {
                None
            } else {
                Some(self.ignores.inside(path))
            },
            top: top.into(),
            below_picked: is_picked.then_some(0),
            is_start: true,
        };
        Some(Folder {
            location: Location::at(path.clone()),
            position: self.start_position(start, known),
            context,
        })
    }

    fn start_position(&self, start: &Start, known: &mut KnownPositions) -> Position {
        let position = self.recognizer.position_of(&start.path, known);
        let source = position.source_for(&DEFAULT);
        let kind = source.map(|source| source.kind);
        let is_collection = source.is_some_and(|source| source.origin == Origin::Collection);
        let (kind, origin) = match start.kind {
            Some(named) if kind != Some(named) || is_collection => (named, Origin::Named),
            None if kind != Some(Kind::Command) && start.path.ends_with("commands") => {
                (Kind::Command, Origin::Named)
            }
            None if is_collection && position.depth == 0 && kind == Some(Kind::Skill) => {
                (Kind::Skill, Origin::Project)
            }
            _ => return position,
        };
        let source = Source {
            plugin: position.owner(),
            ..Source::new(&start.path, kind, origin)
        };
        position.starting(Arc::new(source))
    }

    /// The project root, or for a path outside the project its own repository or folder.
    fn top_for<'p>(&'p self, path: &'p Path) -> &'p Path {
        if path.starts_with(&self.workspace.root) {
            return &self.workspace.root;
        }
        repository_of(path).unwrap_or(folder_of(path))
    }

    /// A file named outright is classed as the walk would class it, unless the caller says what it is.
    fn named_file(&self, start: &Start, known: &mut KnownPositions) -> Option<Candidate> {
        let path = &start.path;
        let top = self.top_for(path);
        let follows_walk = start.kind.is_none() && top == self.workspace.root;
        for step in on_the_way(top, path) {
            let is_never_entered = is_never_entered(&name_of(step)) || is_linked_worktree(step);
            if (self.exclude)(step, top) || (follows_walk && is_never_entered) {
                return None;
            }
        }
        let folder = folder_of(path);
        let name = name_of(path);
        let skill_file = if folder.join(SKILL_FILE).exists() && !is_skill_file(&name) {
            Some(SKILL_FILE)
        } else {
            is_skill_file(&name).then_some(&*name)
        };
        self.note_if_manifest(path);
        let mut location = Location::at(path.clone());
        location.is_linked = path.is_symlink();
        let mut position = self.recognizer.position_of(folder, known);
        if let Some(command) = listed_command(&position, &location) {
            return Some(command);
        }
        let mut class = position.classify(&name, skill_file, &DEFAULT);
        if !path.exists() {
            class = self
                .classify_dangling(&position, skill_file, path)
                .or(class);
        }
        if let Some(kind) = start.kind
            && class != Some(Class::of(kind))
        {
            position = Position::top_of(Arc::new(Source::new(folder, kind, Origin::Named)));
            class = Some(Class::of(kind));
        }
        if class.is_none() && skill_file.is_none() {
            return Some(misplaced::of_file(&name, folder, &position)?.at(location, &position));
        }
        Some(Candidate::new(
            location,
            class?,
            &position,
            Content::Unknown,
        ))
    }

    /// Besides what the classifier says, a link that leads nowhere may stand for a whole source.
    fn classify_dangling(
        &self,
        position: &Position,
        skill_file: Option<&str>,
        path: &Path,
    ) -> Option<Class> {
        let below = self.recognizer.enter(position, skill_file, path);
        match &below.source {
            Some(source) if below.depth == 0 => Some(Class::of(source.kind)),
            _ => position.classify_dangling(&name_of(path), skill_file, &DEFAULT),
        }
    }

    fn file_candidate(
        &self,
        folder: &Folder<Context>,
        listing: &Listing,
        entry: &DirEntry,
    ) -> Option<Candidate> {
        let location = || entry.location_in(&folder.location);
        if matches!(
            &*entry.name(),
            "plugin.json" | "marketplace.json" | "gemini-extension.json"
        ) && !self.is_left_out(&location().path, &folder.context)
        {
            self.note_if_manifest(&location().path);
        }
        let mut candidate = None;
        if folder.position.declared.is_some() && entry.name().ends_with(".md") {
            candidate = listed_command(&folder.position, &location());
        }
        candidate = candidate.or_else(|| listing.candidate(folder, entry, &DEFAULT));
        if candidate.is_none() && entry.file_type == FileType::Dangling {
            let location = location();
            let class = self.classify_dangling(
                &folder.position,
                listing.skill_file.as_deref(),
                &location.path,
            )?;
            candidate = Some(Candidate::new(
                location,
                class,
                &folder.position,
                Content::Unknown,
            ));
        }
        let mut candidate = candidate?;
        if self.is_left_out(candidate.path(), &folder.context) {
            return None;
        }
        // The caller pointed right at it, so it is no page about skills.
        if candidate.class == Class::MaybeSkill
            && matches!(folder.context.below_picked, Some(0 | 1))
        {
            candidate.class = Class::Skill;
        }
        Some(candidate)
    }

    fn is_left_out(&self, file: &Path, context: &Context) -> bool {
        let is_ignored = context
            .ignore_rules
            .as_ref()
            .is_some_and(|rules| rules.ignores_file(file));
        is_ignored || (self.exclude)(file, &context.top)
    }

    /// The sub-folder `entry`, unless the walk stays out of it.
    fn sub_folder(
        &self,
        folder: &Folder<Context>,
        listing: &Listing,
        entry: &DirEntry,
    ) -> Option<Folder<Context>> {
        let location = entry.location_in(&folder.location);
        let path = &location.path;
        let mut context = folder.context.clone();
        context.is_start = false;
        context.below_picked = context.below_picked.map(|depth| depth + 1);
        if is_never_entered(&entry.name()) || (self.exclude)(path, &context.top) {
            return None;
        }
        let position = self
            .recognizer
            .enter(&folder.position, listing.skill_file.as_deref(), path);
        if position.depth == 0
            && position
                .source
                .as_ref()
                .is_some_and(|source| source.row_path().is_some())
        {
            // Discovery reads this folder whatever git says.
            context.ignore_rules = None;
        } else if context
            .ignore_rules
            .as_ref()
            .is_some_and(|rules| rules.ignores_folder(path))
        {
            // Git often ignores all of `.claude`. Only the folders that harnesses read are spared.
            let mut known = self.recognizer.harness_folders.iter();
            known.find(|known| path.ends_with(folder_of(Path::new(known.path))))?;
        }
        Some(Folder {
            location,
            position,
            context,
        })
    }

    /// `folder`, with what its listing adds to its position and its ignore rules.
    fn refine(&self, folder: &Folder<Context>, listing: &Listing) -> Folder<Context> {
        let path = &folder.location.path;
        let mut context = folder.context.clone();
        if let Some(rules) = &mut context.ignore_rules
            && !context.is_start
        {
            *rules = self.ignores.enter(rules, path, |name| listing.has(name));
        }
        let mut position = folder.position.clone();
        // The position of a start already takes its contents into account.
        if !context.is_start {
            position = self
                .recognizer
                .with_contents(position, path, |name| listing.has(name));
        }
        Folder {
            location: folder.location.clone(),
            position,
            context,
        }
    }
}

impl Visitor for Survey<'_> {
    type Context = Context;

    fn workspace(&self) -> &Workspace {
        self.workspace
    }

    fn visit(&self, folder: &Folder<Context>, listing: &Listing, visit: &mut Visit<Context>) {
        // Another checkout of the same files is someone else's work in progress, unless it is installed.
        let is_installed = folder
            .position
            .source_for(&DEFAULT)
            .is_some_and(|source| source.row_path().is_some());
        if listing.has(".git")
            && !folder.context.is_start
            && !is_installed
            && is_linked_worktree(&folder.location.path)
        {
            return;
        }
        let folder = self.refine(folder, listing);
        for entry in &listing.entries {
            if !entry.is_folder() {
                visit
                    .candidates
                    .extend(self.file_candidate(&folder, listing, entry));
            } else if let Some(sub_folder) = self.sub_folder(&folder, listing, entry) {
                visit.enter(entry, sub_folder);
            }
        }
    }
}

/// The file at `location`, if a manifest names it as a command.
fn listed_command(position: &Position, location: &Location) -> Option<Candidate> {
    let command = position.declared.as_ref()?.command_at(&location.path)?;
    let position = position.starting(command.source.clone());
    Some(Candidate::listed(
        &command.name,
        location.clone(),
        &position,
        Content::Unknown,
    ))
}

/// `path` and its parents, as far up as just below `top`.
fn on_the_way<'p>(top: &'p Path, path: &'p Path) -> impl Iterator<Item = &'p Path> {
    path.ancestors()
        .take_while(move |step| !top.starts_with(step))
}

fn is_never_entered(name: &str) -> bool {
    name == ".git" || name == "node_modules"
}
