//! What is to be synced, and what each named harness loads: both without all that `sync` wrote, edited or not.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

use super::base::Base;
use super::convert::is_marked;
use super::disk::{Earlier, OnDisk};
use super::hold::Shell;
use crate::catalog::{Catalog, Entry, Outputs, ReadOnce, Source, Workspace};
use crate::document::{Document, ReadError};
use crate::harness::{DEFAULT, Harness, Kind};
use crate::util::{MAX_LINKS, absolute, folder_of, resolve};

/// In each list, ours comes first.
pub struct Sources {
    pub workspaces: Vec<Workspace>,
    pub catalogs: Vec<Catalog>,
    /// For each of our entries, unless it cannot be read.
    pub texts: Vec<Option<Text>>,
}

pub struct Text {
    /// A skill's is without its body, which is never rewritten.
    pub document: Result<Document, ReadError>,
    pub shell: Shell,
}

impl Text {
    fn of(entry: &Entry, mut document: Document) -> Self {
        let shell = Shell::in_body_of(&document);
        let checked = document.check_encoding();
        if entry.kind == Kind::Skill {
            document.forget_body();
        }
        Self {
            document: checked.map(|()| document),
            shell,
        }
    }
}

/// By their real paths.
#[derive(Debug)]
struct AllOutputs(HashSet<OsString>);

impl Sources {
    pub fn find(base: &Base, earlier: &Earlier, harnesses: &[&'static Harness]) -> Self {
        let recorded = || {
            let files = earlier.files.iter();
            let present = files.filter(|(_, written)| written.on_disk != OnDisk::Nothing);
            present.map(|(path, _)| base.on_disk(path).into_os_string())
        };
        let sources = Self::without(recorded().collect(), base, harnesses);
        let lost = sources.lost_outputs();
        if lost.is_empty() {
            return sources;
        }
        Self::without(recorded().chain(lost).collect(), base, harnesses)
    }

    /// Converted commands that the record does not name.
    fn lost_outputs(&self) -> Vec<OsString> {
        let mut lost = Vec::new();
        for (entry, text) in self.catalogs[0].entries.iter().zip(&self.texts) {
            if let Some(Text {
                document: Ok(document),
                ..
            }) = text
                && is_marked(document.saved_text())
            {
                lost.push(entry.file.real().into());
            }
        }
        lost
    }

    fn without(outputs: HashSet<OsString>, base: &Base, harnesses: &[&'static Harness]) -> Self {
        let mut ours = base.workspace.clone();
        ours.config.outputs = Some(Arc::new(AllOutputs(outputs)));
        let named = Harness::programs().filter(|harness| harnesses.contains(harness));
        let workspaces: Vec<Workspace> = [&DEFAULT]
            .into_iter()
            .chain(named)
            .map(|it| ours.under(it))
            .collect();
        let reader = ReadOnce::new(&workspaces, &Text::of);
        let catalogs: Vec<Catalog> = workspaces.iter().map(|it| reader.catalog(it)).collect();
        let entries = catalogs[0].entries.iter();
        Self {
            texts: entries.map(|entry| reader.learnt_of(entry)).collect(),
            catalogs,
            workspaces,
        }
    }
}

impl Outputs for AllOutputs {
    fn hides(&self, path: &Path, _: &Source, _: &Harness) -> bool {
        self.0.contains(path.as_os_str())
    }

    /// A person's link to one of ours would lead nowhere without it, so it is no source either.
    fn hides_link(&self, path: &Path, _: &Source, _: &Harness) -> bool {
        let mut path = path.to_owned();
        for _ in 0..MAX_LINKS {
            if self.0.contains(path.as_os_str()) {
                return true;
            }
            let Ok(target) = path.read_link() else { break };
            path = absolute(folder_of(&path), &target);
            if let Some(name) = path.file_name() {
                path = resolve(folder_of(&path)).join(name);
            }
        }
        false
    }
}
