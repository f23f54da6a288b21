//! One repository: where it is, its settings and what it tracks.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use bstr::ByteSlice;
use gix_config::file::{Metadata, includes, init};
use gix_config::path::interpolate;
use gix_discover::path::RepositoryKind;
use gix_glob::pattern::Case;

use crate::util::{Environment, children_of, folder_of, read_text, relative, resolve};

/// A checkout. Its index is read when it is first needed.
#[derive(Debug)]
pub struct Repository {
    pub top: PathBuf,
    pub case: Case,
    /// False if git checks a link out as a text file.
    pub has_links: bool,
    /// True if git checks a text file out with CRLF line ends.
    pub adds_carriage_returns: bool,
    /// The ignore files that are no `.gitignore`, the weakest first.
    pub exclude_files: Vec<PathBuf>,
    index_path: PathBuf,
    hash: gix_hash::Kind,
    index: OnceLock<Option<gix_index::State>>,
}

/// Why git has not checked a file out.
#[derive(Debug, Clone, Copy, thiserror::Error)]
pub enum Absence {
    #[error("it is in a submodule that is not checked out; run `git submodule update --init`")]
    Submodule,
    #[error("it is outside the sparse checkout; add it with `git sparse-checkout add`")]
    SparseCheckout,
}

impl Repository {
    pub fn open(top: &Path, environment: &Environment) -> Self {
        let git_dir = git_dir(top);
        let common_dir = common_dir(&git_dir);
        let home = interpolate::Context {
            home_dir: environment.home.as_deref(),
            ..Default::default()
        };
        let config = read_config(&git_dir, &common_dir, home, environment).unwrap_or_default();
        let global_excludes = match config.path("core.excludesFile") {
            Some(path) => path.interpolate(home).ok().map(|path| top.join(path)),
            None => default_excludes(environment),
        };
        let ignores_case = config
            .boolean("core.ignoreCase")
            .is_ok_and(|value| value == Some(true));
        let is_sha256 = config
            .string("extensions.objectFormat")
            .is_some_and(|name| name == "sha256");
        Self {
            top: top.to_owned(),
            has_links: config
                .boolean("core.symlinks")
                .is_ok_and(|value| value != Some(false)),
            adds_carriage_returns: config
                .boolean("core.autocrlf")
                .is_ok_and(|value| value == Some(true)),
            case: if ignores_case {
                Case::Fold
            } else {
                Case::Sensitive
            },
            exclude_files: global_excludes
                .into_iter()
                .chain([common_dir.join("info/exclude")])
                .collect(),
            index_path: git_dir.join("index"),
            hash: if is_sha256 {
                gix_hash::Kind::Sha256
            } else {
                gix_hash::Kind::Sha1
            },
            index: OnceLock::new(),
        }
    }

    /// The index, or `None` if it cannot be read. A new repository has none yet, and gets an empty
    /// one.
    fn index(&self) -> Option<&gix_index::State> {
        let read = || {
            let is_new =
                !self.index_path.exists() && self.index_path.with_file_name("HEAD").is_file();
            if is_new {
                return Some(gix_index::State::new(self.hash));
            }
            let read =
                || gix_index::File::at(&self.index_path, self.hash, false, Default::default());
            Some(self.index_path.is_file().then(read)?.ok()?.into())
        };
        self.index.get_or_init(read).as_ref()
    }

    /// Whether git tracks the file, or any file in the folder. `None` if the index cannot be read.
    pub fn tracks(&self, path: &Path) -> Option<bool> {
        let index = self.index()?;
        let path = relative(&self.top, path);
        let path = path.as_bytes().as_bstr();
        Some(index.entry_by_path(path).is_some() || index.path_is_directory(path))
    }

    /// What git says that the tracked file at `path` is, whatever this disk makes of it.
    pub fn mode_of(&self, path: &Path) -> Option<gix_index::entry::Mode> {
        Some(
            self.index()?
                .entry_by_path(relative(&self.top, path).as_str().into())?
                .mode,
        )
    }

    /// Why the commit has the file at `path`, or may have it, and this checkout does not.
    pub fn absence_of(&self, path: &Path) -> Option<Absence> {
        let index = self.index()?;
        let mut steps = path.ancestors().take_while(|step| *step != self.top);
        steps.find_map(|step| {
            let name = relative(&self.top, step);
            // A sparse index has one entry for a whole folder.
            let entry = index
                .entry_by_path(name.as_str().into())
                .or_else(|| index.entry_by_path(format!("{name}/").as_str().into()))?;
            if entry.mode.is_submodule() && !step.join(".git").exists() {
                return Some(Absence::Submodule);
            }
            let is_skipped = entry.flags.contains(gix_index::entry::Flags::SKIP_WORKTREE);
            is_skipped.then_some(Absence::SparseCheckout)
        })
    }

    /// Whether anything has been added yet.
    pub fn is_in_use(&self) -> bool {
        self.index()
            .is_some_and(|index| !index.entries().is_empty())
    }

    /// Whether a clone lacks the file: git tracks neither it nor a link or submodule on the way to it.
    pub fn lacks(&self, file: &Path) -> bool {
        let mut folders = file
            .ancestors()
            .skip(1)
            .take_while(|step| *step != self.top);
        let is_tracked_whole = |step: &Path| {
            self.tracks(step) == Some(true) && (step.is_symlink() || step.join(".git").exists())
        };
        self.tracks(file) == Some(false) && !folders.any(is_tracked_whole)
    }
}

/// Reads git's settings. `gix_config::File::from_git_dir` is not used, since it would start `git`.
fn read_config(
    git_dir: &Path,
    common_dir: &Path,
    home: interpolate::Context,
    environment: &Environment,
) -> Option<gix_config::File> {
    use gix_config::Source::{Git, Local, System, User, Worktree};
    let mut files = Vec::new();
    for (source, folder) in [
        (System, git_dir),
        (Git, git_dir),
        (User, git_dir),
        (Local, common_dir),
        (Worktree, git_dir),
    ] {
        if let Some(path) = source.storage_location(&mut { environment.variable })
            && folder.join(&path).is_file()
        {
            files.push(Metadata::from(source).at(folder.join(path)));
        }
    }
    let conditions = includes::conditional::Context {
        git_dir: Some(git_dir),
        branch_name: None,
    };
    let options = init::Options {
        includes: includes::Options::follow(home, conditions),
        ..Default::default()
    };
    gix_config::File::from_paths_metadata(files, options).ok()?
}

fn default_excludes(environment: &Environment) -> Option<PathBuf> {
    let config_home = environment
        .path_in("XDG_CONFIG_HOME")
        .or_else(|| Some(environment.home.as_ref()?.join(".config")))?;
    Some(config_home.join("git/ignore"))
}

fn git_dir(top: &Path) -> PathBuf {
    let dot_git = top.join(".git");
    if !dot_git.is_file() {
        return dot_git;
    }
    gix_discover::path::from_gitdir_file(&dot_git).unwrap_or(dot_git)
}

/// The folder that all the worktrees of a repository share.
fn common_dir(git_dir: &Path) -> PathBuf {
    let common = read_text(&git_dir.join("commondir")).unwrap_or_default();
    git_dir.join(common.trim())
}

/// The nearest folder at or above `folder` that has a `.git`.
pub fn repository_of(folder: &Path) -> Option<&Path> {
    folder
        .ancestors()
        .find(|folder| folder.join(".git").exists())
}

/// Whether `folder` is a second checkout, made by `git worktree add`. A submodule is not.
pub fn is_linked_worktree(folder: &Path) -> bool {
    gix_discover::path::repository_kind(&git_dir(folder)) == Some(RepositoryKind::LinkedWorktree)
}

/// The first checkout of the repository, if `top` is a linked worktree of it.
pub fn main_checkout(top: &Path) -> Option<PathBuf> {
    let common = resolve(&common_dir(&git_dir(top)));
    (is_linked_worktree(top) && common.ends_with(".git")).then(|| folder_of(&common).to_owned())
}

/// `top`, and every other checkout of the same repository.
pub fn worktrees_of(top: &Path) -> Vec<PathBuf> {
    let records = children_of(&common_dir(&git_dir(top)).join("worktrees"));
    let linked = records.filter_map(|record| {
        let dot_git = read_text(&record.path().join("gitdir")).ok()?;
        Some(resolve(folder_of(&record.path().join(dot_git.trim()))))
    });
    linked
        .chain(main_checkout(top))
        .chain([top.to_owned()])
        .collect()
}

/// Whether git keeps another repository in `folder`.
pub fn is_submodule(folder: &Path) -> bool {
    let Some(top) = repository_of(folder) else {
        return false;
    };
    let text = read_text(&top.join(".gitmodules")).unwrap_or_default();
    let modules: gix_config::File = text.parse().unwrap_or_default();
    let path = relative(top, folder);
    modules
        .sections()
        .any(|module| module.value("path").is_some_and(|its| its == path))
}

/// Undoes git's quoting of a path, which prints `café.rb` as `"caf\303\251.rb"`.
pub fn unquote_path(line: &str) -> Cow<'_, str> {
    match gix_quote::ansi_c::undo(line.into()) {
        Ok((path, length)) if length == line.len() && line.contains('\\') => {
            path.to_string().into()
        }
        _ => line.into(),
    }
}
