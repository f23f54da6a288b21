//! Where a run stands: its folders, its harness, and what it trusts.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::candidate::Candidate;
use super::ignore_files::IgnoreFiles;
use super::outputs::Outputs;
use super::source::{Scope, Source};
use super::trust::Trust;
use crate::git::{Ignores, repository_of};
use crate::harness::{Harness, Kind};
use crate::util::{Environment, Error, Result, absolute, folder_of, relative, resolve, slashed};

/// What the caller's options and environment say.
#[derive(Debug, Clone, Default)]
pub struct Config {
    pub environment: Environment,
    pub root: Option<PathBuf>,
    pub bases: Vec<PathBuf>,
    pub skills_dirs: Vec<PathBuf>,
    pub commands_dirs: Vec<PathBuf>,
    pub from: Vec<PathBuf>,
    pub no_user: bool,
    pub no_plugins: bool,
    pub trust_all: bool,
    pub trusted_folders: Vec<PathBuf>,
    pub outputs: Option<Arc<dyn Outputs>>,
}

#[derive(Debug, Clone)]
pub struct Workspace {
    pub harness: &'static Harness,
    pub root: PathBuf,
    pub real_root: PathBuf,
    pub trust: Trust,
    /// With every path made absolute.
    pub config: Config,
    pub(super) ignore_files: Arc<IgnoreFiles>,
    real_home: Option<PathBuf>,
    /// The working folder as a path below `root`, or the root if that does not hold it.
    pub(super) start: PathBuf,
}

impl Workspace {
    pub fn new(mut config: Config, harness: &'static Harness) -> Result<Self> {
        let mut trust = Trust::new(config.trust_all, &config.trusted_folders);
        let Config {
            environment: Environment { cwd, home, .. },
            root,
            bases,
            skills_dirs,
            commands_dirs,
            ..
        } = &mut config;
        for folder in root
            .iter_mut()
            .chain(bases)
            .chain(skills_dirs)
            .chain(commands_dirs)
        {
            *folder = absolute(cwd, folder);
            check_is_folder(folder)?;
            trust.add_named(resolve(folder));
        }
        *home = home.as_deref().map(|home| absolute(cwd, home));

        // The working folder comes from the system with its links resolved, and so do its parents.
        let real_root = match root {
            Some(root) => resolve(root),
            None => repository_of(cwd).unwrap_or(cwd).to_owned(),
        };
        trust.add_named(real_root.clone());
        let root = root.clone().unwrap_or_else(|| real_root.clone());
        let start = match cwd.strip_prefix(&real_root) {
            Ok(below) => absolute(&root, below),
            Err(_) => root.clone(),
        };
        let real_home = home.as_deref().map(resolve);
        let from = std::mem::take(&mut config.from);
        let mut workspace = Self {
            harness,
            root,
            real_root,
            trust,
            config,
            ignore_files: Arc::default(),
            real_home,
            start,
        };
        for path in from {
            let path = absolute(workspace.cwd(), &path);
            path.metadata().map_err(Error::io("use", &path))?;
            workspace.add_named(&path);
            workspace.config.from.push(path);
        }
        Ok(workspace)
    }

    /// The same place, as another harness sees it.
    pub fn under(&self, harness: &'static Harness) -> Self {
        Self {
            harness,
            ..self.clone()
        }
    }

    /// As `--base` would make it, but with no more trust than before.
    pub fn narrowed_to(mut self, base: &Path) -> Self {
        self.config.bases = vec![base.to_owned()];
        self.config.skills_dirs.clear();
        self.config.commands_dirs.clear();
        self.config.from.clear();
        self
    }

    /// As `--skills-dir` would make it.
    pub fn narrowed_to_skill(self, folder: &Path) -> Self {
        let mut narrowed = self.narrowed_to(folder);
        narrowed.config.skills_dirs = std::mem::take(&mut narrowed.config.bases);
        narrowed.add_named(folder);
        narrowed
    }

    /// Lets the entries in `path`, an absolute PATH from the command line, be read.
    pub fn add_named(&mut self, path: &Path) {
        let real = resolve(path);
        if path.is_dir() {
            self.trust.add_named(real);
            return;
        }
        // A hook names every changed file, so naming one in the project vouches for no link.
        if !path.starts_with(&self.root) {
            self.trust.add_named(resolve(folder_of(path)));
        }
        if real == self.under_real_root(path) {
            self.trust.add_named(real);
        }
    }

    pub fn cwd(&self) -> &Path {
        &self.config.environment.cwd
    }

    pub fn is_above_cwd(&self, base: &Path) -> bool {
        !self.is_narrowed() && base != self.start
    }

    /// The working folder and its parents, as far up as the project root.
    pub fn project_bases(&self) -> impl Iterator<Item = &Path> {
        self.start
            .ancestors()
            .take_while(|base| base.starts_with(&self.root))
    }

    pub fn git_ignores(&self) -> Ignores {
        Ignores::new(&self.config.environment)
    }

    /// `path` in brief, for a person: from the working folder if it is in the project, else from `~`.
    pub fn show(&self, path: &Path) -> String {
        if path.starts_with(&self.root) && !self.is_home(&self.real_root) {
            return relative(self.cwd(), &self.under_real_root(path));
        }
        if let Some(home) = &self.config.environment.home
            && let Ok(below) = path.strip_prefix(home)
        {
            return format!("~/{}", slashed(below));
        }
        slashed(path)
    }

    /// `path` with the links in the root's own path resolved, as the working folder's are.
    pub fn under_real_root(&self, path: &Path) -> PathBuf {
        match path.strip_prefix(&self.root) {
            Ok(below) => self.real_root.iter().chain(below).collect(),
            Err(_) => path.to_owned(),
        }
    }

    pub fn has_builtins(&self) -> bool {
        self.harness.commands.builtins && !self.is_narrowed()
    }

    /// Whether the caller named the only places to search.
    pub fn is_narrowed(&self) -> bool {
        let Config {
            bases,
            skills_dirs,
            commands_dirs,
            from,
            ..
        } = &self.config;
        [bases, skills_dirs, commands_dirs, from]
            .iter()
            .any(|paths| !paths.is_empty())
    }

    /// The working folder, or the root if that does not hold it.
    pub fn real_start(&self) -> &Path {
        if self.cwd().starts_with(&self.real_root) {
            self.cwd()
        } else {
            &self.real_root
        }
    }

    pub fn is_home(&self, real: &Path) -> bool {
        self.real_home.as_deref() == Some(real)
    }

    /// The folder that a harness's `source` counts from. `None` for any other source.
    pub fn base_of<'a>(&'a self, source: &'a Source) -> Option<&'a Path> {
        source.row_path()?;
        match source.scope {
            Scope::User => self.config.environment.home.as_deref(),
            Scope::Project | Scope::Builtin => source.base.as_deref(),
        }
    }

    /// `sync` writes only in the harnesses' folders.
    pub(super) fn outputs_in(&self, source: &Source) -> Option<&dyn Outputs> {
        source.row_path()?;
        self.config.outputs.as_deref()
    }

    /// Whether `file` is one of `sync`'s outputs, and so no entry of its own.
    pub fn hides(&self, file: &Candidate) -> bool {
        let outputs = self.outputs_in(&file.source);
        outputs.is_some_and(|outputs| outputs.hides(file.real(), &file.source, self.harness))
    }

    pub fn named_folders(&self, kind: Kind) -> &[PathBuf] {
        match kind {
            Kind::Skill => &self.config.skills_dirs,
            Kind::Command => &self.config.commands_dirs,
        }
    }
}

fn check_is_folder(path: &Path) -> Result<()> {
    let metadata = path.metadata().map_err(Error::io("use the folder", path))?;
    if !metadata.is_dir() {
        let problem = format!("{} is not a folder", path.display());
        return Err(Error::usage(problem, "name the folder that holds it"));
    }
    Ok(())
}
