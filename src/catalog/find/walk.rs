//! The one walk: it follows links, ends cycles, bounds depth and spreads work over threads.
//!
//! It goes level by level, unlike `walkdir`, so that each level can be done in parallel and a
//! skill's folder need not be listed at all.

use std::mem;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::classify::{Class, DirContext, is_never_entered};
use super::entered::Entered;
use super::file::{Content, FindError, FoundFile, MAX_DEPTH, clean_name};
use super::in_tree::TreeContext;
use super::listing::{DirItem, DirListing};
use super::location::Location;
use super::misplacement::Misplacement;
use super::near_miss;
use super::search_dir::{Scope, SearchDir};
use super::workspace::Workspace;
use crate::catalog::{BaseRecord, Fingerprint};
use crate::document::{Kind, SKILL_FILE};
use crate::harness::plugin::{LoadedPlugins, Plugin, PluginProblem};
use crate::harness::{DEFAULT, Harness, HarnessSet, Places, Quirk};
use crate::util::git::{IgnoreRules, Ignores};
use crate::util::parallel::{self, append};
use crate::util::{PerFolder, folds_case};

/// The files whose patterns make a harness skip a skill for [`Quirk::Ignored`].
const IGNORE_FILES: [&str; 3] = [".gitignore", ".ignore", ".fdignore"];

/// What to look for, and for whom.
pub struct Walk<'a> {
    pub workspace: &'a Workspace,
    pub harnesses: HarnessSet,
    pub kinds: &'static [Kind],
    pub(super) mode: WalkMode<'a>,
    pub(super) ignores: Ignores,
    records: PerFolder<Option<Arc<BaseRecord>>>,
}

/// What a walk is for.
pub(super) enum WalkMode<'a> {
    /// Every entry, as its harness finds it.
    Entries,
    /// Only the commands of this name, as far as the first folder that has one.
    OneCommand(&'a str),
    /// The skills inside other skills too, even those that no harness finds.
    Comparison,
    /// As `Comparison`, while `sync` plans.
    Sync {
        /// The files that `sync` wrote, which are hidden from every harness.
        outputs: Arc<BaseRecord>,
        /// The folders of `[sync] from`. Other walks learn these from the record.
        source_dirs: Vec<SearchDir>,
    },
}

/// A folder that the walk has come to.
pub(super) struct Folder<'a> {
    pub location: Location,
    pub context: DirContext,
    /// The harnesses whose own walks come here.
    searchers: HarnessSet,
    ignore_files: Option<Box<IgnoreRules>>,
    /// `None` unless a whole tree is walked.
    pub tree: Option<Box<TreeContext<'a>>>,
}

/// What the walk has found so far, and the folders that it has yet to visit.
#[derive(Default)]
pub(super) struct Finds<'a> {
    pub files: Vec<FoundFile>,
    /// Each with the harnesses that load it.
    pub plugins: Vec<(HarnessSet, Arc<Plugin>)>,
    pub problems: Vec<(HarnessSet, PluginProblem)>,
    pub manifests: Vec<PathBuf>,
    pub folders: Vec<Folder<'a>>,
    linked_folders: Vec<Folder<'a>>,
}

impl<'a> Walk<'a> {
    pub fn new(workspace: &'a Workspace, harnesses: HarnessSet, kinds: &'static [Kind]) -> Self {
        Self {
            workspace,
            harnesses,
            kinds,
            mode: WalkMode::Entries,
            ignores: workspace.git_ignores(),
            records: PerFolder::default(),
        }
    }

    /// This does not read the record of `sync`, so the caller must check that the command is no output.
    pub fn for_command(workspace: &'a Workspace, name: &'a str) -> Self {
        let harnesses = HarnessSet::one(workspace.harness);
        Self {
            mode: WalkMode::OneCommand(name),
            ..Self::new(workspace, harnesses, &[Kind::Command])
        }
    }

    /// Finds all that is needed to compare our own view with those of `harnesses`.
    pub fn for_comparison(workspace: &'a Workspace, harnesses: &[&Harness]) -> Self {
        let all = harnesses.iter().copied().chain([&DEFAULT]).collect();
        Self {
            mode: WalkMode::Comparison,
            ..Self::new(workspace, all, Kind::BOTH)
        }
    }

    /// A comparison as it would be without `outputs`, and with the skills in `source_dirs`.
    pub fn for_sync(
        workspace: &'a Workspace,
        harnesses: &[&Harness],
        outputs: BaseRecord,
        source_dirs: Vec<SearchDir>,
    ) -> Self {
        let outputs = Arc::new(outputs);
        Self {
            mode: WalkMode::Sync {
                outputs,
                source_dirs,
            },
            ..Self::for_comparison(workspace, harnesses)
        }
    }

    pub(super) fn wanted_command(&self) -> Option<&str> {
        match self.mode {
            WalkMode::OneCommand(name) => Some(name),
            _ => None,
        }
    }

    fn enters_skills(&self) -> bool {
        matches!(self.mode, WalkMode::Comparison | WalkMode::Sync { .. })
    }

    fn hides_all_outputs(&self) -> bool {
        matches!(self.mode, WalkMode::Sync { .. })
    }

    /// Visits the folders in `all`, and those below them. The result is the same for any number of threads.
    pub(super) fn run<'t>(&self, all: &mut Finds<'t>) {
        let mut entered = Entered::default();
        while !all.folders.is_empty() {
            let level = mem::take(&mut all.folders);
            all.merge(parallel::fold(level, |finds, folder| {
                self.visit_without_listing(folder, finds)
            }));
            let mut to_list = mem::take(&mut all.folders);
            to_list.retain(|folder| entered.insert(&folder.location, &folder.context));
            all.merge(parallel::fold(to_list, |finds, folder| {
                self.visit(folder, finds)
            }));
            // Links wait until no real folder is left, so that a file is found under its own path if it has one.
            if all.folders.is_empty() {
                all.folders = mem::take(&mut all.linked_folders);
                all.folders.sort_by_cached_key(|folder| {
                    (folder.context.depth, folder.location.path.clone())
                });
            }
        }
    }

    /// Takes `folder` as one skill if that needs no listing, and otherwise queues it to be listed.
    fn visit_without_listing<'t>(&self, mut folder: Folder<'t>, finds: &mut Finds<'t>) {
        if folder.tree.is_none()
            && folder.context.depth == 1
            && let Some(dir) = folder.context.harness_skills_dir()
        {
            let is_for_project = dir.scope == Scope::Project;
            self.probe_for_plugin(&mut folder, is_for_project, finds);
            if !self.kinds.contains(&Kind::Skill) {
                return;
            }
        }
        match self.lone_skill(&folder) {
            Some(skill) => self.add(skill, folder.searchers, &mut finds.files),
            None => finds.folders.push(folder),
        }
    }

    fn probe_for_plugin(&self, folder: &mut Folder, is_for_project: bool, finds: &mut Finds) {
        for owner in Harness::programs() {
            let Some(add) = owner.plugins.add_among_skills else {
                continue;
            };
            let known = finds.plugins.len();
            let path = &folder.location.path;
            finds.add_plugins(folder.searchers.loading_plugins_of(owner), |loaded| {
                add(path, is_for_project, &self.places(owner), loaded);
                for plugin in loaded
                    .plugins
                    .iter_mut()
                    .filter(|_| self.workspace.options.no_settings)
                {
                    plugin.disabled = None;
                    plugin.awaits_trust = false;
                }
            });
            folder.context.host_plugin = finds.plugins.get(known).map(|(_, plugin)| plugin.clone());
        }
    }

    /// The folder's `SKILL.md`, if it has one and nobody looks any further.
    fn lone_skill(&self, folder: &Folder) -> Option<FoundFile> {
        let context = &folder.context;
        let stops_here = |it: &Harness| {
            it.does_not_search.contains(Quirk::InsideSkill) && !it.skips.contains(Quirk::Ignored)
        };
        let is_among_skills =
            context.dir.as_ref()?.kind == Kind::Skill && (1..=MAX_DEPTH).contains(&context.depth);
        if folder.tree.is_some()
            || self.enters_skills()
            || !is_among_skills
            || !folder.searchers.iter().all(stops_here)
        {
            return None;
        }
        // On a disk that ignores letter case, `SKILL.md` would also open `skill.md`.
        let dir = context.dir.as_ref()?;
        if *dir.folds_case.get_or_init(|| folds_case(&dir.folder)) {
            return None;
        }
        let file = folder.location.join(SKILL_FILE);
        let own = file.real().symlink_metadata().ok();
        let metadata = own.filter(|it| it.is_file())?;
        Some(FoundFile::new(
            file,
            Class::Skill,
            context,
            Content::File {
                size: Some(metadata.len()),
            },
        ))
    }

    fn visit<'t>(&self, mut folder: Folder<'t>, finds: &mut Finds<'t>) {
        let listing = match self.list(&folder) {
            Ok(listing) => listing,
            Err(error) => {
                return self.add(
                    FoundFile::unusable(folder.location, &folder.context, error),
                    folder.searchers,
                    &mut finds.files,
                );
            }
        };
        if listing.entries.is_empty()
            && let Some(unfilled) = near_miss::of_empty_folder(&folder.location, &folder.context)
        {
            self.add(unfilled, folder.searchers, &mut finds.files);
        }
        let path = &folder.location.path;
        if let Some(tree) = &mut folder.tree
            && !tree.read_listing(path, &mut folder.context, &listing, &self.ignores)
        {
            return;
        }
        if folder
            .searchers
            .iter()
            .any(|it| it.skips.contains(Quirk::Ignored))
        {
            for name in IGNORE_FILES.into_iter().filter(|name| listing.has(name)) {
                let rules = folder.ignore_files.get_or_insert_default();
                rules.add_file(&folder.location.path, name);
            }
        }
        let inside = folder.context.skill_owners(listing.skill_file.as_deref());
        for item in listing
            .entries
            .iter()
            .filter(|it| self.may_lead_to_wanted(it))
        {
            let mut searchers = folder.searchers;
            if item.is_output {
                searchers = searchers.without(HarnessSet::one(&DEFAULT));
            }
            if item.content.is_some() {
                self.visit_file(&folder, &listing, item, searchers, finds);
            } else if let Some(below) = self.sub_folder(&folder, item, inside, searchers) {
                let queue = if item.is_link() {
                    &mut finds.linked_folders
                } else {
                    &mut finds.folders
                };
                queue.push(below);
            }
        }
    }

    fn list(&self, folder: &Folder) -> Result<DirListing, FindError> {
        if folder.context.depth > MAX_DEPTH {
            return Err(FindError::TooDeep);
        }
        let is_output = |link: &Path| {
            let record = folder
                .context
                .dir
                .as_ref()
                .and_then(|dir| self.record_of(dir));
            record.is_some_and(|record| record.has_link(link))
        };
        let shows_outputs = !self.hides_all_outputs()
            && folder.tree.is_none()
            && folder.searchers.iter().any(|it| *it != DEFAULT);
        let listings = &self.workspace.listings;
        let real = folder.location.real();
        let children = listings
            .of(real)
            .map_err(|error| FindError::Unreadable(error.to_string()))?;
        let listing = DirListing::new(&folder.location, &children, is_output, shows_outputs);
        // `validate` goes on to look at each skill's bundled files.
        if folder.tree.is_some()
            && (listing.skill_file.is_some() || !folder.context.in_skill.is_empty())
        {
            listings.keep(real, &children);
        }
        Ok(listing)
    }

    /// The sub-folder `item`, unless the walk stays out of it.
    fn sub_folder<'t>(
        &self,
        parent: &Folder<'t>,
        item: &DirItem,
        inside: HarnessSet,
        searchers: HarnessSet,
    ) -> Option<Folder<'t>> {
        let name = item.name();
        let mut folder = Folder::new(
            item.location_in(&parent.location),
            parent.context.enter(&name, inside),
            searchers,
        );
        if item.is_link() {
            folder.context.quirks |= Quirk::LinkedFolder;
            let is_in_project = folder
                .context
                .harness_skills_dir()
                .is_some_and(|dir| dir.scope == Scope::Project);
            let top = parent.location.real().ancestors().nth(parent.context.depth);
            if is_in_project && !top.is_some_and(|top| folder.location.real().starts_with(top)) {
                folder.context.quirks |= Quirk::LeavesFolder;
            }
        }
        if let Some(rules) = &parent.ignore_files {
            folder.ignore_files = Some(Box::new(rules.below(&folder.location.path)));
        }
        if let Some(tree) = &parent.tree {
            let inside = tree.enter(&folder.location.path, &mut folder.context)?;
            folder.tree = Some(Box::new(inside));
            return Some(folder);
        }
        let context = &folder.context;
        folder.searchers = searchers.filter(|it| context.not_searched_by(it).is_none());
        let is_in_skill = self.enters_skills()
            && context.harness_skills_dir().is_some()
            && context.in_skill.contains(&DEFAULT)
            && !is_never_entered(&name);
        (is_in_skill || !folder.searchers.is_empty()).then_some(folder)
    }

    fn visit_file(
        &self,
        folder: &Folder,
        listing: &DirListing,
        item: &DirItem,
        searchers: HarnessSet,
        finds: &mut Finds,
    ) {
        let found = match &folder.tree {
            Some(tree) => tree
                .file(
                    &folder.location,
                    &folder.context,
                    listing,
                    item,
                    &mut finds.manifests,
                )
                .map(|file| (file, searchers)),
            None => self.installed_file(folder, listing, item, searchers),
        };
        let Some((mut file, seen_by)) = found else {
            return;
        };
        if item.is_link() {
            file.context.quirks |= Quirk::LinkedFile;
        }
        if folder
            .ignore_files
            .as_ref()
            .is_some_and(|rules| rules.ignores_file(file.path()))
        {
            file.context.quirks |= Quirk::Ignored;
        }
        self.add(file, seen_by, &mut finds.files);
    }

    /// The file `item`, and those of `searchers` that take it for an entry.
    fn installed_file(
        &self,
        folder: &Folder,
        listing: &DirListing,
        item: &DirItem,
        searchers: HarnessSet,
    ) -> Option<(FoundFile, HarnessSet)> {
        let context = &folder.context;
        let name = item.name();
        let takes = |harness: &Harness| match listing.class_of(item, &name, context, harness) {
            Some(Class::LooseSkill) => context
                .dir
                .as_ref()
                .is_some_and(|dir| dir.takes_loose_at(context.depth, harness)),
            class => class.is_some(),
        };
        let takers = searchers.filter(takes);
        let first_taker = takers.iter().next().unwrap_or(&DEFAULT);
        let file = listing.file(item, &folder.location, context, first_taker)?;
        if file.misplacement.is_some() {
            return Some((file, searchers));
        }
        let is_inner_skill = self.enters_skills()
            && file.class == Class::Skill
            && context.in_skill.contains(&DEFAULT);
        (is_inner_skill || !takers.is_empty()).then_some((file, takers))
    }

    /// Whether `item` can be a part of the name that is looked for.
    fn may_lead_to_wanted(&self, item: &DirItem) -> bool {
        self.wanted_command().is_none_or(|wanted| {
            let name = item.name();
            wanted.contains(&*clean_name(name.split('.').next().unwrap_or_default()))
        })
    }

    /// Adds `file` to `files` if it is looked for, with what follows from where it is.
    pub(super) fn add(&self, mut file: FoundFile, seen_by: HarnessSet, files: &mut Vec<FoundFile>) {
        let is_wanted = self
            .wanted_command()
            .is_none_or(|wanted| seen_by.iter().any(|it| file.name_by_path(it) == wanted));
        if !is_wanted || !self.kinds.contains(&file.kind()) {
            return;
        }
        if let Some(record) = self.record_of(&file.dir)
            && let Some(recorded) = record.at(file.real())
        {
            match &recorded.content {
                Fingerprint::Link(_) if file.misplacement == Some(Misplacement::LinkAsText) => {
                    return;
                }
                // A file that someone put in the place of our link is theirs.
                Fingerprint::Link(_) => {}
                _ if self.hides_all_outputs() => return,
                _ => file.recorded = Some(Box::new(recorded.clone())),
            }
        }
        file.seen_by = seen_by;
        let trust = &self.workspace.trust;
        file.is_trusted = trust.trusts(&file);
        let is_to_be_read = matches!(file.content, Content::File { .. })
            && matches!(file.misplacement, None | Some(Misplacement::FolderName));
        if is_to_be_read && (!trust.may_read(&file) || self.is_smuggled(&file)) {
            file.content = FindError::UntrustedLink.into();
        }
        files.push(file);
    }

    /// Whether a link that came with the project makes a command of a private file.
    fn is_smuggled(&self, file: &FoundFile) -> bool {
        if file.location.is_real() || file.is_trusted || file.kind() != Kind::Command {
            return false;
        }
        let has_left =
            file.plugin().is_some() && !file.real().starts_with(&self.workspace.real_root);
        self.workspace
            .is_behind_cloned_link(file.path(), &self.ignores)
            && (has_left || self.ignores.ignores(file.real()))
    }

    fn record_of<'d>(&self, dir: &'d SearchDir) -> Option<&'d BaseRecord> {
        let base = dir
            .base
            .as_deref()
            .filter(|_| self.wanted_command().is_none() && !self.workspace.options.no_record)?;
        let read = || match &self.mode {
            WalkMode::Sync { outputs, .. } => Some(outputs.clone()),
            _ => self
                .records
                .get_or(base, || BaseRecord::read(base).map(Arc::new)),
        };
        dir.record.get_or_init(read).as_deref()
    }

    pub(super) fn places(&self, owner: &'static Harness) -> Places<'_> {
        // We run nothing from a project unasked, so our own view needs no harness's trust.
        Places {
            checks_trust: self.harnesses.contains(owner),
            ..self.workspace.places(owner)
        }
    }
}

impl Folder<'_> {
    pub fn new(location: Location, context: DirContext, searchers: HarnessSet) -> Self {
        Self {
            location,
            context,
            searchers,
            ignore_files: None,
            tree: None,
        }
    }
}

impl Finds<'_> {
    /// Adds the plugins that `load` finds, for `readers` to load.
    pub fn add_plugins(&mut self, readers: HarnessSet, load: impl FnOnce(&mut LoadedPlugins)) {
        let mut loaded = LoadedPlugins::default();
        load(&mut loaded);
        self.plugins
            .extend(loaded.plugins.into_iter().map(|it| (readers, Arc::new(it))));
        self.problems
            .extend(loaded.problems.into_iter().map(|it| (readers, it)));
    }

    fn merge(&mut self, parts: Vec<Self>) {
        for part in parts {
            append(&mut self.files, part.files);
            append(&mut self.folders, part.folders);
            self.linked_folders.extend(part.linked_folders);
            self.plugins.extend(part.plugins);
            self.problems.extend(part.problems);
            self.manifests.extend(part.manifests);
        }
    }
}
