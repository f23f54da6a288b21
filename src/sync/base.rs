//! The project root or the home folder, and the harnesses' folders under it. Nothing else is written to.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use crate::catalog::{Candidate, Scope, Source, Tier, Workspace, candidate_at};
use crate::harness::{DEFAULT, Harness, Kind};
use crate::util::{resolve, resolve_as_far_as_it_exists, slashed};

/// Every harness but one reads it, so it is no place for what only some of them keep to.
const SHARED_FOLDER: &str = ".agents/skills";

#[derive(Debug)]
pub struct Base {
    /// It searches this base alone.
    pub workspace: Workspace,
    pub scope: Scope,
    pub real: PathBuf,
    path: PathBuf,
    pub folders: Vec<Folder>,
    /// The folders that hold what is synced.
    origins: Vec<Arc<Source>>,
}

/// A folder of skills or commands that some program reads.
#[derive(Debug)]
pub struct Folder {
    /// From the base, with `/`.
    pub path: String,
    pub source: Arc<Source>,
    /// They include those that come to it through a link.
    pub readers: Vec<&'static Harness>,
    pub reality: Reality,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reality {
    /// It is where it seems to be, or does not exist yet.
    Itself,
    /// A link makes it the same as the folder at this index.
    SameAs(usize),
    /// A link or a variable puts it where we do not write.
    Elsewhere,
}

impl Base {
    pub fn new(workspace: &Workspace, path: &Path) -> Self {
        let mut workspace = workspace.under(&DEFAULT).narrowed_to(path);
        workspace.config.no_user = false;
        workspace.config.outputs = None;
        let real = resolve(path);
        let is_home = workspace.is_home(&real);
        let mut origins: Vec<Source> = sources_of(&workspace).collect();
        origins.retain(|source| source.tier == Tier::Standard);
        let mut base = Self {
            workspace,
            scope: if is_home { Scope::User } else { Scope::Project },
            real,
            path: path.to_owned(),
            folders: Vec::new(),
            origins: origins.into_iter().map(Arc::new).collect(),
        };
        for harness in Harness::programs() {
            for source in sources_of(&base.workspace.under(harness)) {
                base.add_folder(source, harness);
            }
        }
        base.follow_links();
        base
    }

    fn add_folder(&mut self, source: Source, reader: &'static Harness) {
        // A folder for all the machine's users is no base's.
        if source.row_path().is_some_and(|path| path.starts_with('/')) {
            return;
        }
        let below = self.below(&source.folder);
        let reality = match below {
            Some(_) => Reality::Itself,
            None => Reality::Elsewhere,
        };
        let path = below.unwrap_or_else(|| slashed(&source.folder));
        match self.folders.iter_mut().find(|known| known.path == path) {
            Some(known) => known.readers.push(reader),
            None => self.folders.push(Folder {
                path,
                source: Arc::new(source),
                readers: vec![reader],
                reality,
            }),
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
            let holds_skills = |folder: &Folder| folder.source.kind == Kind::Skill;
            let same = self.folders.iter().position(|other| {
                let is_usable = holds_skills(other) && other.reality == Reality::Itself;
                is_usable && self.on_disk(&other.path) == real
            });
            self.folders[index].reality = match same {
                Some(other) if holds_skills(&self.folders[index]) => {
                    let readers = self.folders[index].readers.clone();
                    self.folders[other].readers.extend(readers);
                    Reality::SameAs(other)
                }
                _ => Reality::Elsewhere,
            };
        }
    }

    /// `path` from the base, if it is below it.
    pub fn below(&self, path: &Path) -> Option<String> {
        let below = path.strip_prefix(&self.path);
        below
            .or_else(|_| path.strip_prefix(&self.real))
            .map(slashed)
            .ok()
    }

    pub fn holds(&self, path: &Path) -> bool {
        path.starts_with(&self.path) || path.starts_with(&self.real)
    }

    pub fn on_disk(&self, path: &str) -> PathBuf {
        if cfg!(windows) {
            return self.real.join(path.replace('/', "\\"));
        }
        self.real.join(path)
    }

    /// The folder that `path` is in. `None` too if it is not a plain path that leads down.
    pub fn folder_of(&self, path: &str) -> Option<&Folder> {
        if !leads_down(path) {
            return None;
        }
        let mut folders = self.folders.iter();
        folders.find(|folder| is_below(path, &folder.path))
    }

    /// The folder of `kind` that is the harness's own: not the shared one, nor an older spelling.
    pub fn own_folder(&self, harness: &Harness, kind: Kind) -> Option<&Folder> {
        let mut paths = self.scope.paths_among(harness.folders(kind)).into_iter();
        let own = paths.find(|&path| path != SHARED_FOLDER && path.ends_with('s'))?;
        let place = match self.scope {
            Scope::User => self.workspace.home_path(harness, own)?,
            Scope::Project | Scope::Builtin => self.path.join(own),
        };
        let mut folders = self.folders.iter();
        let folder = folders.find(|folder| folder.source.folder == place)?;
        Some(match folder.reality {
            Reality::SameAs(other) => &self.folders[other],
            Reality::Itself | Reality::Elsewhere => folder,
        })
    }

    /// The file at `path` from the base, if it is a skill or a command that we would find.
    pub fn origin_at(&self, path: &str) -> Option<Candidate> {
        let path = self.path.join(path);
        let mut origins = self.origins.iter();
        candidate_at(&path, origins.find(|it| path.starts_with(&it.folder))?)
    }
}

impl Folder {
    pub fn is_shared(&self) -> bool {
        self.source.row_path() == Some(SHARED_FOLDER)
    }

    pub fn is_read_by(&self, harness: &Harness) -> bool {
        self.readers.contains(&harness)
    }

    /// The output that the file at `path`, in this folder, is a part of: a skill's folder, or itself.
    pub fn output_of<'p>(&self, path: &'p str) -> &'p str {
        let start = self.path.len() + 1;
        match path[start..].find('/') {
            Some(length) if self.source.kind == Kind::Skill => &path[..start + length],
            _ => path,
        }
    }
}

fn sources_of(workspace: &Workspace) -> impl Iterator<Item = Source> + use<> {
    let skills = workspace.sources(Kind::Skill).into_iter();
    skills.chain(workspace.sources(Kind::Command))
}

pub fn is_below(path: &str, folder: &str) -> bool {
    path.strip_prefix(folder)
        .is_some_and(|rest| rest.starts_with('/'))
}

/// Whether each part between the slashes is one name to this system.
pub fn leads_down(path: &str) -> bool {
    path.split('/').all(|name| {
        let first = Path::new(name).components().next();
        first == Some(Component::Normal(name.as_ref())) && !name.contains('\0')
    })
}
