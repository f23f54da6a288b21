//! The setting of a run: its folders, its harness, and what it trusts.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::trust::Trust;
use crate::document::{Kind, SKILL_FILE};
use crate::error::{Error, Result};
use crate::harness::plugin::read_manifest;
use crate::harness::{Harness, Places};
use crate::util::git::{Ignores, repository_of};
use crate::util::{
    Environment, Listings, absolute, folder_of, path_text, relative, resolve, slashed,
};

/// What the caller's options say.
#[derive(Debug, Clone, Default)]
pub struct SearchOptions {
    pub root: Option<PathBuf>,
    pub bases: Vec<PathBuf>,
    pub skills_dirs: Vec<PathBuf>,
    pub commands_dirs: Vec<PathBuf>,
    pub from: Vec<PathBuf>,
    pub no_user: bool,
    pub no_plugins: bool,
    pub trust_all: bool,
    pub trusted_folders: Vec<PathBuf>,
    /// Ignore the settings that switch off a skill or a plugin.
    pub no_settings: bool,
    /// Do not read the record of `sync`, so that what it wrote counts as plain files.
    pub no_record: bool,
}

/// The project, the user, and the harness whose view is taken.
#[derive(Debug, Clone)]
pub struct Workspace {
    pub environment: Environment,
    pub harness: &'static Harness,
    pub root: PathBuf,
    pub real_root: PathBuf,
    pub trust: Trust,
    /// The folders of skills that a walk of a whole tree has listed.
    pub listings: Arc<Listings>,
    /// With every path made absolute.
    pub options: SearchOptions,
    real_home: Option<PathBuf>,
    /// The working folder as a path below `root`, or the root if that does not hold it.
    pub(super) start: PathBuf,
}

impl Workspace {
    pub fn new(
        mut options: SearchOptions,
        mut environment: Environment,
        harness: &'static Harness,
    ) -> Result<Self> {
        let mut trust = Trust::new(options.trust_all, &options.trusted_folders);
        let Environment { cwd, home, .. } = &mut environment;
        let SearchOptions {
            root,
            bases,
            skills_dirs,
            commands_dirs,
            ..
        } = &mut options;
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
        let from = std::mem::take(&mut options.from);
        let mut workspace = Self {
            harness,
            root,
            real_root,
            trust,
            listings: Arc::default(),
            options,
            environment,
            real_home,
            start,
        };
        for path in from {
            let path = absolute(workspace.cwd(), &path);
            path.metadata().map_err(Error::io("use", &path))?;
            workspace.add_named(&path);
            workspace.options.from.push(path);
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

    /// This workspace as `--base` would narrow it, but with no more trust than before.
    pub fn narrowed_to(mut self, base: &Path) -> Self {
        self.options.bases = vec![base.to_owned()];
        self.options.skills_dirs.clear();
        self.options.commands_dirs.clear();
        self.options.from.clear();
        self
    }

    /// This workspace as `--skills-dir` would narrow it.
    pub fn narrowed_to_skill(self, folder: &Path) -> Self {
        let mut narrowed = self.narrowed_to(folder);
        narrowed.options.skills_dirs = std::mem::take(&mut narrowed.options.bases);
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
        // A pre-commit hook names every changed file, so naming a file in the project must not
        // trust its link.
        if !path.starts_with(&self.root) {
            self.trust.add_named(resolve(folder_of(path)));
        }
        if real == self.under_real_root(path) {
            self.trust.add_named(real);
        }
    }

    pub fn cwd(&self) -> &Path {
        &self.environment.cwd
    }

    /// The working folder and its parents, as far up as the project root.
    pub fn project_bases(&self) -> impl Iterator<Item = &Path> {
        self.start
            .ancestors()
            .take_while(|base| base.starts_with(&self.root))
    }

    pub fn git_ignores(&self) -> Ignores {
        Ignores::new(&self.environment)
    }

    /// `path` in brief, for a person: from the working folder if it is in the project, else from `~`.
    pub fn show(&self, path: &Path) -> String {
        if path.starts_with(&self.root) && !self.is_home(&self.real_root) {
            return relative(self.cwd(), &self.under_real_root(path));
        }
        if let Some(home) = &self.environment.home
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

    /// Whether the caller named the only places to search.
    pub fn is_narrowed(&self) -> bool {
        let SearchOptions {
            bases,
            skills_dirs,
            commands_dirs,
            from,
            ..
        } = &self.options;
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

    pub fn places(&self, harness: &'static Harness) -> Places<'_> {
        Places {
            harness,
            environment: &self.environment,
            cwd: self.real_start(),
            root: &self.real_root,
            has_user: !self.options.no_user,
            checks_trust: false,
        }
    }

    /// The path to the project's root, if it seems to ship entries outside the harnesses' folders.
    pub fn root_that_ships(&self) -> Option<String> {
        let root = &self.real_root;
        let mut manifests = Harness::plugin_formats().flat_map(|format| format.manifests);
        let has_usual_name = [SKILL_FILE, "skills", "plugins", ".claude-plugin"]
            .iter()
            .any(|name| root.join(name).exists());
        let seems_to_ship =
            has_usual_name || manifests.any(|name| !matches!(read_manifest(root, name), Ok(None)));
        (seems_to_ship && !self.is_narrowed()).then(|| relative(self.cwd(), root))
    }

    /// Whether a link that came with the project lies on the way to `path`. A link is the person's own
    /// only if the project's repository is known not to have it.
    pub fn is_behind_cloned_link(&self, path: &Path, ignores: &Ignores) -> bool {
        let path = self.under_real_root(path);
        let steps = path
            .ancestors()
            .take_while(|step| step.starts_with(&self.real_root));
        steps.filter(|step| step.is_symlink()).any(|link| {
            let folder = resolve(folder_of(link));
            let repository = ignores
                .inside(&folder)
                .repository
                .filter(|it| it.top == self.real_root);
            let tracked = repository.and_then(|it| it.tracks(&folder.join(link.file_name()?)));
            folder.starts_with(&self.real_root) && tracked != Some(false)
        })
    }

    pub fn named_folders(&self, kind: Kind) -> &[PathBuf] {
        match kind {
            Kind::Skill => &self.options.skills_dirs,
            Kind::Command => &self.options.commands_dirs,
        }
    }
}

fn check_is_folder(path: &Path) -> Result<()> {
    let metadata = path.metadata().map_err(Error::io("use the folder", path))?;
    if !metadata.is_dir() {
        let problem = format!("{} is not a folder", path_text(path));
        return Err(Error::usage(problem, "name the folder that contains it"));
    }
    Ok(())
}
