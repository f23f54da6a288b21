//! Which outputs no longer follow their source. The catalog hides an output by its hash alone, so
//! `list`, `doctor` and `validate` ask here whether there is something to say.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::base::Base;
use super::convert::SourceCommand;
use crate::catalog::{
    Fingerprint, RECORD_NAME, Recorded, Scope, SearchDir, Workspace, converted_hash,
};
use crate::document::{Document, Kind, is_skill_file};
use crate::error::Result;
use crate::harness::Harness;
use crate::util::{Remark, count, first_few, name_of, parallel, read_text};

/// An output that the next `sync` would change.
#[derive(Debug, Clone)]
pub struct Outdated {
    /// The output's path, with its links resolved.
    pub path: PathBuf,
    /// The source's path from the base.
    pub source: String,
    pub is_source_gone: bool,
    pub scope: Scope,
}

impl Outdated {
    pub fn advice(&self) -> String {
        let user = if self.scope == Scope::User {
            " --user"
        } else {
            ""
        };
        if !self.is_source_gone {
            return format!("run `skills sync{user}`");
        }
        format!("`skills sync{user}` will delete it; to keep it, take it out of {RECORD_NAME}")
    }
}

/// The outdated outputs under the base at `path`, in order.
pub fn outdated(workspace: &Workspace, path: &Path) -> Result<Vec<Outdated>> {
    if path.join(RECORD_NAME).symlink_metadata().is_err() {
        return Ok(Vec::new());
    }
    let base = Base::new(workspace, path);
    let mut record = base.record()?;
    base.disown_kept_copies(&mut record);
    let looked = parallel::map(Vec::from_iter(&record.outputs), |(output, recorded)| {
        let path = base.on_disk(output);
        base.check_is_checked_out(&recorded.source).ok()?;
        // Two outputs could otherwise stand for each other's source.
        let is_source_gone = !base.on_disk(&recorded.source).is_file()
            || record.outputs.contains_key(&recorded.source);
        let is_current = !is_source_gone && is_current(output, recorded, &base) == Some(true);
        (!is_current && path.symlink_metadata().is_ok()).then(|| Outdated {
            path,
            source: recorded.source.clone(),
            is_source_gone,
            scope: base.scope,
        })
    });
    Ok(looked.into_iter().flatten().collect())
}

fn is_current(output: &str, recorded: &Recorded, base: &Base) -> Option<bool> {
    let source = base.on_disk(&recorded.source);
    match &recorded.content {
        Fingerprint::Link(target) => Some(
            *target == base.link_target(output, &recorded.source)
                && base.origin_at(&recorded.source).is_some(),
        ),
        copy @ Fingerprint::Copy(_) => Some(
            (Fingerprint::of_copy(&source).ok()? == *copy || copy.is_exact_hash_of(&source))
                && !base.has_other_line_ends(output, &source)
                && (!is_skill_file(&name_of(&source))
                    || base.origin_at(&recorded.source).is_some()),
        ),
        Fingerprint::Converted(hash) => {
            let file = base
                .origin_at(&recorded.source)
                .filter(|it| it.kind() == Kind::Command)?;
            let document = Document::read_whole(&source, file.format()).ok()?;
            let harnesses = Vec::from_iter(
                Harness::programs().filter(|it| recorded.harnesses.contains(it.name)),
            );
            let converted = SourceCommand::new(&file, &document, base)
                .convert(&harnesses, base.folder_of(output)?)
                .ok()?;
            let file = converted.files.iter().find(|it| it.path == output)?;
            let wanted = converted_hash(&file.text);
            let written = base.on_disk(output);
            let is_same_in_substance =
                || read_text(&written).is_ok_and(|it| converted_hash(&it) == wanted);
            Some(
                wanted == *hash
                    || (recorded.content.is_exact_hash_of(&written) && is_same_in_substance()),
            )
        }
    }
}

/// A warning for each sort of outdated output under the bases of `dirs`.
pub fn outdated_warnings(workspace: &Workspace, dirs: &[Arc<SearchDir>]) -> Vec<Remark> {
    let bases: BTreeSet<&OsStr> = dirs
        .iter()
        .filter_map(|dir| Some(dir.base.as_ref()?.as_os_str()))
        .collect();
    let mut by_advice: BTreeMap<(bool, String), Vec<String>> = BTreeMap::new();
    let mut remarks = Vec::new();
    for base in bases {
        match outdated(workspace, Path::new(base)) {
            Err(error) => remarks.push(Remark {
                details: error.help(),
                ..Remark::warning(error.to_string())
            }),
            Ok(outputs) => {
                for output in outputs {
                    let paths = by_advice.entry((output.is_source_gone, output.advice()));
                    paths.or_default().push(workspace.show(&output.path));
                }
            }
        }
    }
    for ((is_source_gone, advice), paths) in by_advice {
        let state = if is_source_gone {
            "whose source is gone"
        } else {
            "out of date"
        };
        remarks.push(
            Remark::warning(format!(
                "{} of `sync` {state}: {}",
                count(paths.len(), "output"),
                first_few(paths, 3)
            ))
            .with(advice),
        );
    }
    remarks
}
