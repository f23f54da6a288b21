//! The first step: which files `validate` checks. The catalog's walk says what each one is.

use std::collections::{BTreeSet, HashSet};
use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::settings::LintSettings;
use crate::catalog::{FoundFile, Start, TreeFinds, Walk, Workspace};
use crate::document::Kind;
use crate::error::{Error, Result};
use crate::harness::plugin::{Plugin, PluginProblem};
use crate::util::git::Ignores;
use crate::util::{
    PerFolder, absolute, children_of, folder_of, folds_case, in_case_on_disk, name_of, nfc,
    normalize, resolve, with_wildcards_expanded,
};

/// The PATHs, and what the caller said that they hold.
#[derive(Default)]
pub struct LintPaths {
    pub paths: Vec<PathBuf>,
    pub kind: Option<Kind>,
}

/// All that one run checks, but for the files themselves.
pub struct LintScope {
    /// What is wrong with the manifests and marketplaces.
    pub problems: Vec<PluginProblem>,
    pub has_manifests: bool,
    pub plugins: Vec<Arc<Plugin>>,
    pub manifest_paths: BTreeSet<PathBuf>,
    /// The caller's workspace, with the PATHs added to what may be read.
    pub workspace: Workspace,
    /// The real folders that fixes must stay inside.
    pub trees: Vec<PathBuf>,
    pub only_files: bool,
    /// Findings in test data and archives keep their level.
    pub keeps_samples: bool,
    /// Where the search began.
    pub starts: Vec<PathBuf>,
    pub ignores: Ignores,
    /// What is in the folders around a skill. Thousands of skills ask about the same few.
    names: PerFolder<Names>,
    folds_case: bool,
}

pub type Names = Arc<HashSet<OsString>>;

impl LintScope {
    pub fn names_in(&self, folder: &Path) -> Names {
        self.names.get_or(folder, || {
            Arc::new(children_of(folder).map(|it| it.file_name()).collect())
        })
    }

    /// Whether `path` exists as it is spelt, or is behind a folder that we may not look into.
    pub fn may_exist(&self, path: &Path) -> bool {
        // The listing of its folder, or of the one above that, often has the answer.
        for step in path.ancestors().take(2) {
            let listing = self.workspace.listings.kept(folder_of(step));
            let Some((name, children)) = step.file_name().zip(listing) else {
                continue;
            };
            match children.iter().find(|(own, _)| own == name) {
                Some((_, file_type)) if !file_type.is_symlink() && step == path => return true,
                None if name.is_ascii() => return false,
                _ => break,
            }
        }
        match path.metadata() {
            Ok(_) => self.is_spelt_as_on_disk(path),
            Err(error) => error.kind() == ErrorKind::PermissionDenied,
        }
    }

    /// Whether `path` has the letter case that it has on disk. A disk that ignores case opens paths
    /// that Linux would not.
    fn is_spelt_as_on_disk(&self, path: &Path) -> bool {
        if !self.folds_case {
            return true;
        }
        let path = normalize(path);
        let mut steps = path.ancestors().take_while(|step| {
            !self
                .starts
                .iter()
                .chain([&self.workspace.root])
                .any(|start| start.starts_with(step))
        });
        steps.all(|step| {
            let names = self.names_in(folder_of(step));
            names.is_empty()
                || step.file_name().is_none_or(|name| {
                    names.contains(name)
                        || names
                            .iter()
                            .any(|it| nfc(&it.to_string_lossy()) == nfc(&name_of(step)))
                })
        })
    }
}

pub fn find(
    workspace: &Workspace,
    settings: &LintSettings,
    paths: &LintPaths,
) -> Result<(LintScope, Vec<FoundFile>)> {
    let exclude = |path: &Path, top: &Path| settings.excludes(path, top);
    let named = named_starts(workspace, paths)?;
    let only_files = !named.is_empty() && named.iter().all(|start| !start.path.is_dir());
    let mut widened = workspace.clone();
    widened.listings = Arc::default();
    for start in &named {
        widened.add_named(&start.path);
    }

    let mut starts = named;
    for base in &workspace.options.bases {
        starts.extend(Start::harness_folders_in(base));
    }
    let is_whole_project = starts.is_empty() && !workspace.is_narrowed();
    let mut trees: Vec<PathBuf> = starts
        .iter()
        .filter_map(|start| tree_of(&start.path, workspace))
        .collect();
    if is_whole_project {
        trees.push(workspace.real_root.clone());
        starts.push(Start {
            path: workspace.root.clone(),
            kind: settings.kind,
        });
        // The working folder may lie in one that git ignores, and its own skills still count.
        for base in workspace
            .project_bases()
            .filter(|base| *base != workspace.root)
        {
            starts.extend(Start::harness_folders_in(base));
        }
    }
    trees.sort();
    trees.dedup();

    let harnesses = settings.harnesses_and_ours();
    let TreeFinds {
        mut files,
        manifests,
        manifest_paths,
    } = Walk::new(&widened, harnesses, Kind::BOTH).tree(&starts, &exclude);
    if paths.kind == Some(Kind::Skill) && workspace.options.commands_dirs.is_empty() {
        files.retain(|file| file.kind() == Kind::Skill);
    }
    let scope = LintScope {
        has_manifests: !manifests.plugins.is_empty() || !manifests.problems.is_empty(),
        problems: manifests.problems,
        plugins: manifests.plugins,
        manifest_paths,
        workspace: widened,
        trees,
        only_files,
        keeps_samples: settings.keeps_samples,
        starts: starts.into_iter().map(|start| start.path).collect(),
        ignores: workspace.git_ignores(),
        names: PerFolder::default(),
        folds_case: folds_case(&workspace.root),
    };
    Ok((scope, files))
}

/// The PATHs, and those of `--from`, `--skills-dir` and `--commands-dir`.
fn named_starts(workspace: &Workspace, paths: &LintPaths) -> Result<Vec<Start>> {
    let mut starts = Vec::new();
    let folds_case = folds_case(&workspace.root);
    for path in with_wildcards_expanded(&paths.paths) {
        let mut path = absolute(workspace.cwd(), &path);
        // What a file is depends on the names in its path, which a person may type in any letter case.
        if folds_case
            && let Ok(below) = in_case_on_disk(&path).strip_prefix(in_case_on_disk(&workspace.root))
        {
            path = absolute(&workspace.root, below);
        }
        path.symlink_metadata().map_err(Error::io("check", &path))?;
        starts.push(Start {
            path,
            kind: paths.kind,
        });
    }
    for path in &workspace.options.from {
        starts.push(Start {
            path: path.clone(),
            kind: None,
        });
    }
    for &kind in Kind::BOTH {
        for folder in workspace.named_folders(kind) {
            starts.push(Start {
                path: folder.clone(),
                kind: Some(kind),
            });
        }
    }
    if starts.is_empty() && paths.kind.is_some() && !workspace.is_narrowed() {
        starts.push(Start {
            path: workspace.cwd().to_owned(),
            kind: paths.kind,
        });
    }
    Ok(starts)
}

/// The real folder that naming `path` lets a fix write to. A link out of the project widens nothing.
fn tree_of(path: &Path, workspace: &Workspace) -> Option<PathBuf> {
    let is_folder = path.is_dir();
    if !path.starts_with(&workspace.root) {
        return Some(resolve(if is_folder { path } else { folder_of(path) }));
    }
    if !is_folder {
        return Some(workspace.real_root.clone());
    }
    let real = resolve(path);
    real.starts_with(&workspace.real_root).then_some(real)
}
