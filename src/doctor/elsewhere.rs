//! Skills that a person may expect here, and that no harness started here has.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::catalog::{Catalog, Selection, Start, Walk, Workspace};
use crate::document::Kind;
use crate::harness::{DEFAULT, HarnessSet};
use crate::util::git::main_checkout;
use crate::util::shell_word;

/// A skill in a package below, or in another checkout.
#[derive(Serialize)]
pub struct Elsewhere {
    pub name: String,
    #[serde(serialize_with = "crate::util::as_text")]
    pub path: PathBuf,
    pub reason: String,
    #[serde(rename = "mend")]
    pub advice: String,
}

/// Those whose names `ours` does not have.
pub fn find(ours: &Catalog, workspace: &Workspace) -> Vec<Elsewhere> {
    let mut found = Vec::new();
    // Outside a repository, the working folder could be the top of a whole disk.
    if workspace.is_narrowed() || !workspace.root.join(".git").exists() {
        return found;
    }
    for package in packages(ours, workspace) {
        let shown = workspace.show(&package);
        let reason = format!("it belongs to {shown}, below the working folder");
        let advice = format!("start there: `cd {}`", shell_word(&shown));
        add_skills(
            &mut found,
            workspace.clone().narrowed_to(&package),
            &reason,
            &advice,
        );
    }
    if let Some(main) = main_checkout(&workspace.real_root) {
        let reason = "it is in the main checkout, and not in this worktree";
        let advice = "commit it there, and merge that here";
        add_skills(
            &mut found,
            workspace.clone().narrowed_to(&main),
            reason,
            advice,
        );
    }
    if !found.is_empty() {
        let names: BTreeSet<&str> = ours.loaded().map(|entry| &*entry.name).collect();
        found.retain(|skill| !names.contains(&*skill.name));
    }
    found
}

fn add_skills(found: &mut Vec<Elsewhere>, there: Workspace, reason: &str, advice: &str) {
    for skill in Catalog::load(&there, Selection::Kind(Kind::Skill)).loaded() {
        found.push(Elsewhere {
            name: skill.name.clone(),
            path: skill.path().to_owned(),
            reason: reason.to_owned(),
            advice: advice.to_owned(),
        });
    }
}

/// The folders below the working folder that have a harness's folder of skills.
fn packages(ours: &Catalog, workspace: &Workspace) -> BTreeSet<PathBuf> {
    let start = workspace.project_bases().next().unwrap_or(&workspace.root);
    let is_searched = |path: &Path| ours.dirs.iter().any(|source| source.folder == path);
    let is_aside = |path: &Path| !path.starts_with(start) && !start.starts_with(path);
    let exclude = |path: &Path, _: &Path| is_aside(path) || is_searched(path);
    let root = Start {
        path: workspace.root.clone(),
        kind: None,
    };
    let found = Walk::new(workspace, HarnessSet::one(&DEFAULT), Kind::BOTH).tree(&[root], &exclude);
    let bases = found
        .files
        .iter()
        .filter_map(|file| file.dir.base.as_deref());
    let below = bases.filter(|base| !start.starts_with(base));
    below.map(Path::to_owned).collect()
}
