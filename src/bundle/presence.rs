//! Whether an entry has files beside it that its body may refer to.

use std::fs;
use std::path::Path;

use walkdir::WalkDir;

use crate::catalog::{Entry, MAX_DEPTH, command_stem};
use crate::document::{Format, Kind};
use crate::util::{children_of, name_of, strip_suffix_ignoring_case};

pub fn has_bundled_files(entry: &Entry) -> bool {
    if entry.file.is_inline() {
        return false;
    }
    children_of(entry.folder()).any(|sibling| is_bundled(&sibling, entry))
}

fn is_bundled(sibling: &fs::DirEntry, entry: &Entry) -> bool {
    let name = sibling.file_name();
    let name = name.to_string_lossy();
    if name.starts_with('.') {
        return false;
    }
    if entry.kind == Kind::Skill {
        return name != name_of(entry.path());
    }
    let is_regular = sibling
        .file_type()
        .is_ok_and(|file_type| file_type.is_file());
    if !is_regular && sibling.path().is_dir() {
        return !holds_a_command(&sibling.path(), entry.file.format());
    }
    let suffixes = [".md", ".markdown", entry.file.format().suffix()];
    suffixes
        .iter()
        .all(|suffix| strip_suffix_ignoring_case(&name, suffix).is_none())
}

fn holds_a_command(folder: &Path, format: Format) -> bool {
    let below = WalkDir::new(folder).min_depth(1).max_depth(MAX_DEPTH);
    let visible = below
        .into_iter()
        .filter_entry(|inner| !name_of(inner.path()).starts_with('.'));
    visible
        .flatten()
        .any(|inner| command_stem(&name_of(inner.path()), format).is_some())
}
