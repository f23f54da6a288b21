//! The project root or the home folder, and the harnesses' folders under it. Nothing else is written to.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::catalog::{
    Fingerprint, FoundFile, Priority, RECORD_NAME, Record, Recorded, Scope, SearchDir, Workspace,
};
use crate::config;
use crate::document::{Kind, SKILL_FILE};
use crate::error::{Error, Result};
use crate::harness::{BARE_SKILLS, DEFAULT, Harness, Quirk};
use crate::util::git::Ignores;
use crate::util::{
    clip, folder_of, is_open_to_all, leads_down, normalize, relative, resolve,
    resolve_as_far_as_it_exists, slashed, stays_in, without_dot,
};
use crate::versioned::Versioned;

/// Nearly every harness reads this folder, so a skill with a restriction that some ignore must not
/// go there.
const SHARED_FOLDER: &str = ".agents/skills";

/// The folder that one run of `sync` works under.
#[derive(Debug)]
pub struct Base {
    /// A workspace that searches only this base, and knows none of one person's settings.
    pub workspace: Workspace,
    pub scope: Scope,
    pub real: PathBuf,
    pub ignores: Ignores,
    /// The items of `[sync] exclude`.
    excluded: Vec<String>,
    path: PathBuf,
    pub folders: Vec<OutputDir>,
    /// The folders that contain the sources.
    origins: Vec<Arc<SearchDir>>,
    /// The folders of sources that `[sync] from` names.
    pub source_dirs: Vec<SearchDir>,
    /// The index in `folders` of each harness's own folder.
    own_folders: Vec<(&'static Harness, Kind, usize)>,
}

/// A folder of skills or commands that some program reads.
#[derive(Debug)]
pub struct OutputDir {
    /// The path from the base, written with `/`.
    pub path: String,
    pub dir: Arc<SearchDir>,
    /// The harnesses that read it, directly or through a link.
    pub readers: Vec<&'static Harness>,
    pub link_state: LinkState,
}

/// Whether an [`OutputDir`] really is where its path says.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LinkState {
    /// It is where it seems to be, or does not exist yet.
    NotALink,
    /// A link makes it the same as the folder at this index.
    SameAs(usize),
    /// A link or a variable puts it where we do not write.
    Elsewhere,
}

impl Base {
    pub fn new(workspace: &Workspace, path: &Path) -> Self {
        let ignores = workspace.git_ignores();
        let mut workspace = workspace.under(&DEFAULT).narrowed_to(path);
        let real = resolve(path);
        let is_home = workspace.is_home(&real);
        // A project's outputs are committed, so they must be the same whoever runs `sync`.
        workspace.options.no_settings = true;
        workspace.options.no_user = !is_home;
        if !is_home {
            workspace.environment.variable = |_| None;
        }
        let origins =
            dirs_of(&workspace, &DEFAULT).filter(|(_, priority)| *priority == Priority::Normal);
        let scope = if is_home { Scope::User } else { Scope::Project };
        // `sync` itself says what is wrong with the configuration.
        let options = config::read(&real.join(config::FILE_NAME), "")
            .unwrap_or_default()
            .sync;
        let from = options
            .from
            .iter()
            .filter_map(|folder| source_folder(folder, &real));
        let source_dirs =
            Vec::from_iter(from.map(|folder| SearchDir::of_sources(path, folder, scope)));
        let own = origins.map(|(dir, _)| dir).chain(source_dirs.clone());
        let origins = own.map(Arc::new).collect();
        let mut base = Self {
            workspace,
            scope,
            source_dirs,
            real,
            ignores,
            excluded: options.exclude,
            path: path.to_owned(),
            folders: Vec::new(),
            origins,
            own_folders: Vec::new(),
        };
        for harness in Harness::programs() {
            for (source, _) in dirs_of(&base.workspace, harness) {
                base.add_folder(source, harness);
            }
        }
        if is_home {
            base.follow_owners_links();
        }
        base.follow_links();
        for harness in Harness::programs() {
            for &kind in Kind::BOTH {
                if let Some(place) = base.find_own_folder(harness, kind) {
                    base.own_folders.push((harness, kind, place));
                }
            }
        }
        base
    }

    fn add_folder(&mut self, source: SearchDir, reader: &'static Harness) {
        // A folder for all the machine's users is no base's.
        if source.relative_dir().is_some_and(|path| {
            path == BARE_SKILLS || Path::new(path).has_root() || is_open_to_all(path)
        }) {
            return;
        }
        let below = self.below(&source.folder);
        let link_state = match below {
            Some(_) => LinkState::NotALink,
            None => LinkState::Elsewhere,
        };
        let path = below.unwrap_or_else(|| slashed(&source.folder));
        match self.folders.iter_mut().find(|known| known.path == path) {
            Some(known) => known.readers.push(reader),
            None => self.folders.push(OutputDir {
                path,
                dir: Arc::new(source),
                readers: vec![reader],
                link_state,
            }),
        }
    }

    /// Moves each folder that is a link, as into a person's dotfiles, to where it leads. In a project
    /// a link may have come with a clone, but at home the owner made it.
    fn follow_owners_links(&mut self) {
        for index in 0..self.folders.len() {
            let seeming = self.on_disk(&self.folders[index].path);
            let real = resolve_as_far_as_it_exists(&seeming);
            let is_broken = seeming
                .ancestors()
                .any(|step| step.is_symlink() && !step.exists());
            let overlaps = |other: &OutputDir| {
                let other = self.on_disk(&other.path);
                other.starts_with(&real) || real.starts_with(&other)
            };
            let is_below_home = self.folders[index].link_state == LinkState::NotALink;
            // Commands are in one harness's syntax, so they must not land in another's folder.
            let shares_commands = |other: &OutputDir| {
                other.dir.kind == Kind::Command
                    && other.path != self.folders[index].path
                    && resolve(&other.dir.folder) == real
            };
            if is_below_home
                && !is_broken
                && !self
                    .folders
                    .iter()
                    .any(|other| overlaps(other) || shares_commands(other))
            {
                self.folders[index].path = relative(&self.real, &real);
            }
        }
    }

    fn follow_links(&mut self) {
        for index in 0..self.folders.len() {
            let seeming = self.on_disk(&self.folders[index].path);
            let real = resolve_as_far_as_it_exists(&seeming);
            if real == seeming {
                continue;
            }
            // A folder of commands is written in one harness's syntax, so it cannot be shared.
            let holds_skills = |folder: &OutputDir| folder.dir.kind == Kind::Skill;
            let same = self.folders.iter().position(|other| {
                let is_usable = holds_skills(other) && other.link_state == LinkState::NotALink;
                is_usable && self.on_disk(&other.path) == real
            });
            self.folders[index].link_state = match same {
                Some(other) if holds_skills(&self.folders[index]) => {
                    let readers = self.folders[index].readers.clone();
                    self.folders[other].readers.extend(readers);
                    LinkState::SameAs(other)
                }
                _ => LinkState::Elsewhere,
            };
        }
    }

    /// `path` from the base, if it is below it.
    pub fn below(&self, path: &Path) -> Option<String> {
        let below = path.strip_prefix(&self.path);
        let below = below.or_else(|_| path.strip_prefix(&self.real));
        below.map(slashed).ok()
    }

    /// Whether `harness` follows no link that `sync` could make here.
    pub fn needs_copies_for(&self, harness: &Harness) -> bool {
        self.scope == Scope::Project && harness.skips.contains(Quirk::LeavesFolder)
    }

    pub fn excludes(&self, harness: &Harness, name: &str) -> bool {
        self.excluded
            .iter()
            .any(|item| is_excluded_by(item, harness, name))
    }

    pub fn contains(&self, path: &Path) -> bool {
        path.starts_with(&self.path) || path.starts_with(&self.real)
    }

    pub fn on_disk(&self, path: &str) -> PathBuf {
        normalize(&self.real.join(path))
    }

    /// The folder that `path` is in. `None` too if it is not a plain path that leads down.
    pub fn folder_of(&self, path: &str) -> Option<&OutputDir> {
        let mut folders = self.folders.iter();
        let folder = folders.find(|folder| is_below(path, &folder.path))?;
        leads_down(&path[folder.path.len() + 1..]).then_some(folder)
    }

    /// The folder of `kind` that is the harness's own: not the shared one, nor an older spelling.
    pub fn own_folder(&self, harness: &Harness, kind: Kind) -> Option<&OutputDir> {
        let (.., place) = self
            .own_folders
            .iter()
            .find(|it| it.0 == harness && it.1 == kind)?;
        Some(&self.folders[*place])
    }

    fn find_own_folder(&self, harness: &Harness, kind: Kind) -> Option<usize> {
        let mut paths = self
            .scope
            .paths_among(harness.search_paths(kind))
            .into_iter();
        let own = paths.find(|path| {
            path.ends_with('s')
                && harness
                    .own_dirs
                    .iter()
                    .any(|dir| Path::new(path).starts_with(dir))
        })?;
        let is_it = |it: &OutputDir| it.dir.relative_dir() == Some(own) && it.is_read_by(harness);
        let place = self.folders.iter().position(is_it)?;
        match self.folders[place].link_state {
            LinkState::SameAs(other) => Some(other),
            LinkState::NotALink | LinkState::Elsewhere => Some(place),
        }
    }

    /// Reads the record, and checks that `sync` could have written everything that it names.
    pub fn record(&self) -> Result<Record> {
        self.check_is_checked_out(RECORD_NAME)?;
        let record = Record::under(&self.real)?;
        if let Some((output, _)) = record
            .outputs
            .iter()
            .find(|(output, recorded)| !is_possible(output, recorded, self))
        {
            let problem = format!("`sync` cannot have written `{}`", clip(output, 200));
            return Err(Record::damaged(&self.on_disk(RECORD_NAME), &problem));
        }
        Ok(record)
    }

    /// Drops from `record` each copy whose `SKILL.md` a person has taken out of it. The whole folder
    /// is theirs from then on.
    pub fn disown_kept_copies(&self, record: &mut Record) {
        let is_kept = |path: &&String| {
            let Some(output) = self.folder_of(path).map(|it| it.output_of(path)) else {
                return false;
            };
            let skill_file = format!("{output}/{SKILL_FILE}");
            output != *path
                && !record.outputs.contains_key(&skill_file)
                && self.on_disk(&skill_file).exists()
        };
        for path in Vec::from_iter(record.outputs.keys().filter(is_kept).cloned()) {
            record.outputs.remove(&path);
        }
    }

    /// Fails if `path` is missing only because git has not checked it out.
    pub fn check_is_checked_out(&self, path: &str) -> Result<()> {
        let path = self.on_disk(path);
        match self.ignores.absence_of(&path) {
            Some(absence) => Err(Error::io("read", path)(io::Error::other(absence))),
            None => Ok(()),
        }
    }

    /// Whether a copy differs from its `source` in line ends, and git is not the cause. The record's
    /// hashes cannot tell, since they are the same for every checkout.
    pub fn has_other_line_ends(&self, copy: &str, source: &Path) -> bool {
        let copy = self.on_disk(copy);
        let size = |path: &Path| path.metadata().map(|it| it.len()).ok();
        let hash = |path: &Path| Fingerprint::of_copy(path).ok();
        size(&copy) != size(source)
            && hash(&copy) == hash(source)
            && !self.ignores.converts_line_ends(&copy)
    }

    /// Where a link at `path` points for the skill whose file is `source`.
    pub fn link_target(&self, path: &str, source: &str) -> String {
        relative(
            folder_of(&self.on_disk(path)),
            folder_of(&self.on_disk(source)),
        )
    }

    /// The file at `path` from the base, if it is a skill or a command that we would find.
    pub fn origin_at(&self, path: &str) -> Option<FoundFile> {
        let path = self.path.join(path);
        let dir = self
            .origins
            .iter()
            .find(|it| path.starts_with(&it.folder))?;
        path.is_file()
            .then(|| FoundFile::planned(dir, &relative(&dir.folder, &path)))
    }
}

impl OutputDir {
    pub fn is_shared(&self) -> bool {
        self.dir.relative_dir() == Some(SHARED_FOLDER)
    }

    pub fn is_read_by(&self, harness: &Harness) -> bool {
        self.readers.contains(&harness)
    }

    /// The output that the file at `path`, in this folder, is a part of: a skill's folder, or itself.
    pub fn output_of<'p>(&self, path: &'p str) -> &'p str {
        let start = self.path.len() + 1;
        match path[start..].find('/') {
            Some(length) if self.dir.kind == Kind::Skill => &path[..start + length],
            _ => path,
        }
    }
}

fn dirs_of(
    workspace: &Workspace,
    harness: &Harness,
) -> impl Iterator<Item = (SearchDir, Priority)> + use<> {
    let skills = workspace.search_dirs(harness, Kind::Skill).into_iter();
    skills.chain(workspace.search_dirs(harness, Kind::Command))
}

/// An item of `[sync] from` as a plain path from `base`, if it is a folder inside that.
pub fn source_folder<'a>(written: &'a str, base: &Path) -> Option<&'a str> {
    let folder = without_dot(written).trim_end_matches('/');
    let path = base.join(folder);
    (leads_down(folder) && path.is_dir() && stays_in(base, &path)).then_some(folder)
}

pub fn is_below(path: &str, folder: &str) -> bool {
    path.strip_prefix(folder)
        .is_some_and(|rest| rest.starts_with('/'))
}

fn is_possible(path: &str, recorded: &Recorded, base: &Base) -> bool {
    let Some(folder) = base.folder_of(path) else {
        // A variable or a link that is gone now may have moved one of the user's folders there.
        return base.scope == Scope::User && leads_down(path.trim_start_matches("../"));
    };
    let output = folder.output_of(path);
    let fits = |content: &Fingerprint| match (content, folder.dir.kind) {
        (Fingerprint::Link(_), Kind::Skill) => path == output,
        (_, Kind::Skill) => path != output,
        (_, Kind::Command) => matches!(content, Fingerprint::Converted(_)),
    };
    let source = &recorded.source;
    let is_own_source = source == output || is_below(source, output);
    leads_down(source)
        && !is_own_source
        && fits(&recorded.content)
        && recorded.replaces.as_ref().is_none_or(fits)
}

/// Whether `item` of `[sync] exclude`, which is `NAME` or `HARNESS/NAME`, means this entry.
pub fn is_excluded_by(item: &str, harness: &Harness, name: &str) -> bool {
    let for_one = item.split_once('/');
    item == name
        || for_one.is_some_and(|(one, rest)| Harness::named(one) == Some(harness) && rest == name)
}
