//! What a survey found, with each file counted once.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::candidate::Candidate;
use super::location::repeats;
use super::manifests::{Described, Manifests};
use super::source::Origin;

pub struct Surveyed {
    pub files: Vec<SurveyedFile>,
    /// The manifests and marketplaces that the walk came to.
    pub manifest_paths: BTreeSet<PathBuf>,
    /// What they declare, and the problems in them.
    pub manifests: Described,
}

pub struct SurveyedFile {
    pub file: Candidate,
    /// The other paths that lead to it.
    pub repeats: Vec<Candidate>,
}

impl Surveyed {
    pub(super) fn new(
        candidates: Vec<Candidate>,
        manifest_paths: BTreeSet<PathBuf>,
        manifests: &Manifests,
    ) -> Self {
        Self {
            files: merge_repeats(candidates),
            manifests: manifests.at(&manifest_paths),
            manifest_paths,
        }
    }
}

/// One file counts once: as an entry rather than as loose Markdown, and under its own path rather
/// than a link's.
fn merge_repeats(candidates: Vec<Candidate>) -> Vec<SurveyedFile> {
    let mut groups = repeats(&candidates, Candidate::identity);
    for group in &mut groups {
        group.sort_by_key(|&index| {
            let file = &candidates[index];
            let is_unplaced = file.source.origin == Origin::Collection;
            (
                file.class.is_tentative() || file.misplacement.is_some(),
                file.location.is_linked,
                is_unplaced,
                file.path(),
            )
        });
    }
    let mut candidates: Vec<Option<Candidate>> = candidates.into_iter().map(Some).collect();
    let mut files = Vec::with_capacity(candidates.len());
    for group in groups {
        let mut ways = group
            .into_iter()
            .filter_map(|index| candidates[index].take());
        if let Some(file) = ways.next() {
            files.push(SurveyedFile {
                file,
                repeats: ways.collect(),
            });
        }
    }
    files.extend(candidates.into_iter().flatten().map(|file| SurveyedFile {
        file,
        repeats: Vec::new(),
    }));
    files
}
