//! Carries a plan out. Wherever this is killed, the record names all that it has left.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::base::Base;
use super::disk::{folders_between, is_reached_directly};
use super::intent::SyncContext;
use super::output::{OutputContent, OutputFile};
use super::plan::{Plan, SyncChange};
use crate::sync_record::Record;
use crate::util::{Error, Result, TempFile, folder_of, remove_temp_files, resolve};

/// Takes the changes that failed out of `plan`, and returns their errors.
pub fn apply(plan: &mut Plan, old: &Record, context: &SyncContext) -> Result<Vec<Error>> {
    let base = context.base;
    if !plan.changes.is_empty() {
        plan.record_ahead(context).save(&base.real)?;
    } else if plan.record == *old {
        return Ok(Vec::new());
    }
    // A killed run leaves drafts and empty folders, and so does a person who deletes a file.
    let written = context.previous.files.keys().map(|path| base.on_disk(path));
    let folders: BTreeSet<PathBuf> = written.map(|path| folder_of(&path).to_owned()).collect();
    for folder in folders.iter().chain([&base.real]) {
        if resolve(folder) == *folder {
            remove_temp_files(folder);
        }
    }
    for path in context.previous.files.keys() {
        tidy(base, path);
    }
    let mut failures = Vec::new();
    // On a file system that folds case, a removal may make room for another change.
    for step in [remove, write] {
        plan.changes.retain(|change| match step(base, change) {
            Ok(()) => true,
            Err(error) => {
                failures.push(error);
                false
            }
        });
    }
    if failures.is_empty() {
        plan.record.save(&base.real)?;
    }
    Ok(failures)
}

fn remove(base: &Base, change: &SyncChange) -> Result<()> {
    for path in &change.steps.remove {
        let on_disk = base.on_disk(path);
        remove_file_or_link(&on_disk).map_err(Error::io("remove", &on_disk))?;
        tidy(base, path);
    }
    Ok(())
}

fn write(base: &Base, change: &SyncChange) -> Result<()> {
    for file in &change.steps.replace {
        let path = base.on_disk(&file.path);
        put(file, &path, TempFile::commit).map_err(Error::io("write", &path))?;
    }
    for file in &change.steps.create {
        let path = base.on_disk(&file.path);
        put(file, &path, TempFile::commit_as_new).map_err(Error::io("write", &path))?;
    }
    Ok(())
}

fn put(file: &OutputFile, path: &Path, commit: fn(TempFile) -> io::Result<()>) -> io::Result<()> {
    fs::create_dir_all(folder_of(path))?;
    let content: Box<dyn Read> = match &file.content {
        OutputContent::LinkTo(target) => return link(target, path),
        OutputContent::CopyOf(source) => Box::new(File::open(source)?),
        OutputContent::Text(text) => Box::new(text.as_bytes()),
    };
    commit(TempFile::beside(path, content, file.access)?)
}

/// Removes the folders above `path` that are empty, short of the harness's own.
fn tidy(base: &Base, path: &str) {
    let Some(folder) = base.folder_of(path) else {
        return;
    };
    for step in folders_between(folder, path).rev() {
        if is_reached_directly(base, folder, step) {
            // This fails on a link, and on a folder with anything in it.
            let _ = fs::remove_dir(base.on_disk(step));
        }
    }
}

#[cfg(unix)]
fn link(target: &str, path: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, path)
}

#[cfg(windows)]
fn link(target: &str, path: &Path) -> io::Result<()> {
    std::os::windows::fs::symlink_dir(target.replace('/', "\\"), path)
}

fn remove_file_or_link(path: &Path) -> io::Result<()> {
    // To Windows, a link to a folder is a folder.
    if cfg!(windows) && path.is_symlink() {
        return fs::remove_dir(path);
    }
    fs::remove_file(path)
}
