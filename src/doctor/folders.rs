//! Every folder that we or any harness look in.

use std::path::PathBuf;

use serde::Serialize;

use crate::catalog::{Catalog, Scope};
use crate::document::Kind;

/// A folder, and the harnesses that search it.
#[derive(Serialize)]
pub struct SearchedFolder {
    #[serde(serialize_with = "crate::util::as_text")]
    pub path: PathBuf,
    pub kind: Kind,
    pub scope: Scope,
    pub exists: bool,
    pub read_by: Vec<&'static str>,
}

pub fn add(folders: &mut Vec<SearchedFolder>, catalog: &Catalog) {
    let reader = catalog.harness.name;
    let mut dirs = Vec::from_iter(&catalog.dirs);
    dirs.sort_by_key(|dir| dir.kind == Kind::Command);
    for source in dirs {
        let is_same = |it: &&mut SearchedFolder| it.path == source.folder && it.kind == source.kind;
        match folders.iter_mut().find(is_same) {
            Some(known) if known.read_by.contains(&reader) => {}
            Some(known) => known.read_by.push(reader),
            None => folders.push(SearchedFolder {
                path: source.folder.clone(),
                kind: source.kind,
                scope: source.scope,
                exists: source.folder.is_dir(),
                read_by: vec![reader],
            }),
        }
    }
}
