//! Carries out a plan. If this is killed at any point, the record still names every file that it
//! left.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::mem;
use std::path::Path;

use super::base::{Base, LinkState, OutputDir, is_below};
use super::diff::Steps;
use super::disk::{
    OnDisk, PreviousOutputs, Written, contains_only, folders_between, is_reached_directly, look,
};
use super::intent::SyncContext;
use super::output::{ChangeKind, OutputContent, OutputFile};
use super::plan::{Plan, SyncChange};
use super::remarks::Conflict;
use crate::catalog::{Fingerprint, Record};
use crate::document::Kind;
use crate::error::{Error, Result};
use crate::util::{TempFile, children_of, folder_of, remove_file_or_link, remove_temp_files};

/// Makes the changes. One that cannot be made is taken out of `plan`, and becomes a failure or a
/// conflict.
pub fn apply(plan: &mut Plan, context: &SyncContext) -> Result<()> {
    let base = context.base;

    let ahead = plan.record_ahead(context);
    if !plan.changes.is_empty() {
        ahead.save(&base.real)?;
    }
    remove_leftovers(context);
    let mut changes = mem::take(&mut plan.changes);
    // On a disk that ignores letter case, a removal may make room for another change.
    changes.sort_by_key(|change| change.action != ChangeKind::Remove);
    let mut failed = Vec::new();
    for change in changes {
        match make(&change, context) {
            Ok(()) => {
                plan.changes.push(change);
                continue;
            }
            Err(Error::InTheWay { path, reason }) => plan.conflicts.push(Conflict { path, reason }),
            Err(error) => plan.failures.push(error),
        }
        failed.push(change.path);
    }
    plan.changes.sort_by(|a, b| a.path.cmp(&b.path));
    if !failed.is_empty() {
        record_what_is_there(plan, &failed, &ahead, context);
    }
    plan.record.save(&base.real)
}

/// Removes the temporary files and empty folders that a killed run, or a person's deletion, left.
fn remove_leftovers(context: &SyncContext) {
    let base = context.base;
    let folders = base
        .folders
        .iter()
        .filter(|it| it.link_state == LinkState::NotALink);
    folders.for_each(|it| remove_temp_files(&base.on_disk(&it.path)));
    remove_temp_files(&base.real);
    for (path, _) in context
        .previous
        .files
        .iter()
        .filter(|(_, it)| it.on_disk == OnDisk::Nothing)
    {
        tidy(base, path);
    }
}

fn record_what_is_there(plan: &mut Plan, failed: &[String], ahead: &Record, context: &SyncContext) {
    let mut now = PreviousOutputs::of(context.base, ahead);
    now.files
        .retain(|path, written| match context.previous.files.get(path) {
            _ if written.is_intact() => true,
            Some(before) => {
                written.recorded = before.recorded.clone();
                true
            }
            None => false,
        });
    let after = SyncContext {
        previous: &now,
        spared: None,
        ..*context
    };
    for output in failed {
        plan.record
            .outputs
            .retain(|path, _| path != output && !is_below(path, output));
        plan.keep(output, |_| true, &after);
        plan.loads.retain(|it| it.output.as_ref() != Some(output));
    }
}

/// Makes one change. Every new file is on disk before an old one goes, so a full disk leaves the
/// old output working.
fn make(change: &SyncChange, context: &SyncContext) -> Result<()> {
    let base = context.base;
    let Steps {
        remove,
        replace,
        create,
    } = &change.steps;
    let Some(folder) = base.folder_of(&change.path) else {
        return Ok(());
    };
    let stage_all = |files: &[OutputFile]| -> Result<Vec<TempFile>> {
        files.iter().map(|file| stage(file, folder, base)).collect()
    };
    let (replacements, additions) = (stage_all(replace)?, stage_all(create)?);
    for path in remove.iter().chain(replace.iter().map(|it| &it.path)) {
        if let Some(Written {
            on_disk: before @ OnDisk::Has(like, _),
            ..
        }) = context.previous.files.get(path)
            && look(base, folder, path, like) != *before
        {
            return Err(Error::InTheWay {
                path: path.clone(),
                reason: "it was changed while `sync` ran, and is left as it is".to_owned(),
            });
        }
    }
    for path in remove {
        let on_disk = base.on_disk(path);
        remove_file_or_link(&on_disk).map_err(Error::io("remove", &on_disk))?;
        tidy(base, path);
    }
    for (file, staged) in replace.iter().zip(replacements) {
        staged
            .commit()
            .map_err(Error::io("write", base.on_disk(&file.path)))?;
    }
    for (file, staged) in create.iter().zip(additions) {
        let path = base.on_disk(&file.path);
        fs::create_dir_all(folder_of(&path))
            .and_then(|()| staged.commit_as_new())
            .map_err(Error::io("write", &path))?;
    }
    Ok(())
}

fn stage(file: &OutputFile, folder: &OutputDir, base: &Base) -> Result<TempFile> {
    let path = base.on_disk(&file.path);
    let folder = base.on_disk(&folder.path);
    fs::create_dir_all(&folder).map_err(Error::io("make", &folder))?;
    let mut content: Box<dyn Read> = match &file.content {
        OutputContent::LinkTo(target) => return stage_link(file, &path, target),
        OutputContent::CopyOf(source) => {
            Box::new(File::open(source).map_err(Error::io("read", source))?)
        }
        OutputContent::Text(text) => Box::new(text.as_bytes()),
    };
    let staged = TempFile::written(&folder, &path, file.access, |out| {
        io::copy(&mut content, out).map(drop)
    })
    .map_err(Error::io("write", &path))?
    .closed();
    if let OutputContent::CopyOf(source) = &file.content
        && Fingerprint::of_copy(staged.path()).is_ok_and(|it| it != file.fingerprint)
    {
        return Err(Error::bad_file(
            source,
            "it was changed while `sync` copied it",
            "run `skills sync` again",
        ));
    }
    Ok(staged)
}

fn stage_link(file: &OutputFile, path: &Path, target: &str) -> Result<TempFile> {
    TempFile::link(path, target).map_err(|error| {
        let is_disk_at_fault = matches!(
            error.kind(),
            ErrorKind::StorageFull | ErrorKind::ReadOnlyFilesystem
        );
        if is_disk_at_fault || tempfile::tempfile_in(folder_of(path)).is_err() {
            return Error::io("write", path)(error);
        }
        let reason = format!(
            "a link cannot be made here ({error}); set `copy = true` under `[sync]` in .skills.toml"
        );
        Error::InTheWay {
            path: file.path.clone(),
            reason,
        }
    })
}

/// Removes the folders above `path` that are empty, short of the harness's own.
fn tidy(base: &Base, path: &str) {
    let Some(folder) = base.folder_of(path) else {
        return;
    };
    for step in folders_between(folder, path).rev() {
        let on_disk = base.on_disk(step);
        if !is_reached_directly(base, folder, step) || on_disk.is_symlink() {
            continue;
        }
        if folder.dir.kind == Kind::Skill && contains_only(&on_disk, |_| false) {
            for litter in children_of(&on_disk).map(|it| it.path()) {
                let _ = fs::remove_file(&litter).or_else(|_| fs::remove_dir_all(&litter));
            }
        }
        // This fails on a folder with anything in it.
        let _ = fs::remove_dir(on_disk);
    }
}
