//! Which harnesses a person uses, so that no message speaks of the others.

use std::path::Path;

use walkdir::WalkDir;

use super::harnesses_named;
use crate::catalog::{Record, Workspace};
use crate::config;
use crate::error::Result;
use crate::harness::Harness;
use crate::util::{Remark, folder_of};

/// The harnesses to speak of.
pub struct InUse {
    pub harnesses: Vec<&'static Harness>,
    /// False if nothing shows which are in use. `harnesses` then has all of them.
    pub is_known: bool,
    /// Why `.skills.toml` could not be asked.
    pub warning: Option<Remark>,
}

impl InUse {
    /// The harnesses that are `named`; else those of `[sync] to`; else those that `sync` has written
    /// for or that have a folder of their own.
    pub fn find(workspace: &Workspace, named: &[&'static Harness]) -> Self {
        let (configured, warning) = match configured(workspace) {
            Ok(configured) => (configured, None),
            Err(error) => (Vec::new(), Some(Remark::warning(error.to_string()))),
        };
        let named = named.iter().copied().filter(|it| it.is_external).collect();
        // Whoever reads the record for its own sake says what is wrong with it.
        let record = Record::under(&workspace.real_root).unwrap_or_else(|_| Record::empty());
        let synced = record.harnesses();
        let is_present = |harness: &&'static Harness| {
            synced.contains(harness) || has_own_folder(harness, workspace)
        };
        let present = Harness::programs().filter(is_present).collect();
        let known = [named, configured, present]
            .into_iter()
            .find(|it| !it.is_empty());
        Self {
            is_known: known.is_some(),
            harnesses: known.unwrap_or_else(|| Harness::programs().collect()),
            warning,
        }
    }
}

fn configured(workspace: &Workspace) -> Result<Vec<&'static Harness>> {
    let path = workspace.root.join(config::FILE_NAME);
    let names = config::read(&path, "correct that file")?.sync.to;
    if names.is_empty() {
        return Ok(Vec::new());
    }
    harnesses_named(&names, &path)
}

pub fn has_own_folder(harness: &'static Harness, workspace: &Workspace) -> bool {
    harness.own_dirs.iter().any(|dir| {
        let in_project = workspace.project_bases().map(|base| base.join(dir));
        let at_home = workspace.places(harness).at_home(&format!("{dir}/"));
        in_project
            .chain(at_home)
            .any(|path| path.is_dir() && !has_only_links_to_skills(&path))
    })
}

/// An installer of skills may make such a folder for every agent that it knows of.
fn has_only_links_to_skills(folder: &Path) -> bool {
    let found = WalkDir::new(folder).min_depth(1).into_iter().flatten();
    let mut files = found.filter(|it| !it.file_type().is_dir()).peekable();
    files.peek().is_some()
        && files.all(|file| file.path_is_symlink() && folder_of(file.path()).ends_with("skills"))
}
