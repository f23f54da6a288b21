//! What each harness named with `--target` makes of a file. It is asked as `list --harness` would ask.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::catalog::{
    Candidate, Catalog, Selection, Sighting, SurveyedFile, View, Workspace, is_manual_by_file,
    verdict_on,
};
use crate::document::Document;
use crate::harness::{DEFAULT, Harness, Kind, Verdict, formats_in};

pub struct TargetFact {
    pub harness: &'static Harness,
    pub reception: Reception,
    pub is_manual_by_file: bool,
}

pub enum Reception {
    Judged(Verdict),
    /// It is in this folder of another harness.
    Unread(&'static str),
}

/// One target's catalog of each base that holds a subject.
pub struct TargetCatalogs {
    workspace: Workspace,
    by_base: HashMap<PathBuf, Catalog>,
}

impl TargetCatalogs {
    pub fn new(workspace: Workspace, subjects: &[SurveyedFile]) -> Self {
        let mut by_base = HashMap::new();
        for subject in subjects {
            if let Some(base) = workspace.base_of(&subject.file.source)
                && !by_base.contains_key(base)
            {
                let narrowed = workspace.clone().narrowed_to(base);
                by_base.insert(
                    base.to_owned(),
                    Catalog::discover(&narrowed, Selection::All),
                );
            }
        }
        Self { workspace, by_base }
    }

    pub fn target(&self) -> Target<'_> {
        let views = self
            .by_base
            .iter()
            .map(|(base, catalog)| (&**base, View::new(catalog)));
        Target {
            workspace: &self.workspace,
            views: views.collect(),
        }
    }
}

pub struct Target<'a> {
    workspace: &'a Workspace,
    views: HashMap<&'a Path, View<'a>>,
}

impl Target<'_> {
    /// `None` if the file is no concern of this harness's.
    pub fn fact_about(&self, file: &Candidate, document: &Document) -> Option<TargetFact> {
        let harness = self.workspace.harness;
        Some(TargetFact {
            harness,
            reception: self.reception(file, document)?,
            is_manual_by_file: is_manual_by_file(file, harness),
        })
    }

    fn reception(&self, file: &Candidate, document: &Document) -> Option<Reception> {
        let Some(base) = self.workspace.base_of(&file.source) else {
            let mut folders = self.workspace.harness.folders(file.kind()).in_project();
            if !folders.any(|folder| formats_in(folder).contains(&file.format())) {
                return None;
            }
            return Some(Reception::Judged(verdict_on(
                &file.as_if_installed(),
                document,
                self.workspace,
            )));
        };
        match self.views.get(base)?.sighting(
            file,
            &file.bare_name(document, &DEFAULT),
            self.workspace,
        ) {
            // The copy is checked in its turn.
            Sighting::Copy(_) => None,
            Sighting::Synced(_) if file.kind() == Kind::Command => None,
            Sighting::Found(entry) | Sighting::Synced(entry) => {
                Some(Reception::Judged(entry.verdict))
            }
            Sighting::PassedOver(quirk) => Some(Reception::Judged(Verdict::Drops(quirk))),
            Sighting::OutOfReach(_) | Sighting::Unread => {
                file.source.row_path().map(Reception::Unread)
            }
        }
    }
}
