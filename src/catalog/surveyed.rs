//! What a survey found, with each file counted once.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::candidate::Candidate;
use super::location::repeats;
use super::source::Origin;
use crate::plugins::{self, folder_described_by, shipped_in};

pub struct Surveyed {
    pub files: Vec<SurveyedFile>,
    /// The manifests and marketplaces that the walk came to.
    pub manifest_paths: BTreeSet<PathBuf>,
    /// What they declare, and the problems in them.
    pub manifests: plugins::Found,
}

pub struct SurveyedFile {
    pub file: Candidate,
    /// The other paths that lead to it.
    pub repeats: Vec<Candidate>,
}

impl Surveyed {
    pub(super) fn new(candidates: Vec<Candidate>, manifest_paths: BTreeSet<PathBuf>) -> Self {
        Self {
            files: merge_repeats(candidates),
            manifests: read_manifests(&manifest_paths),
            manifest_paths,
        }
    }
}

/// What the manifests at `paths` declare. A problem in any other file is left out, as that file was.
fn read_manifests(paths: &BTreeSet<PathBuf>) -> plugins::Found {
    let folders: BTreeSet<&Path> = paths
        .iter()
        .filter_map(|path| folder_described_by(path))
        .collect();
    let mut all = plugins::Found::default();
    let mut seen = BTreeSet::new();
    for found in crate::parallel::map(Vec::from_iter(folders), shipped_in) {
        all.plugins.extend(found.plugins);
        for problem in found.problems {
            if paths.contains(&problem.file)
                && seen.insert((
                    problem.file.clone(),
                    problem.cause.clone(),
                    problem.place.clone(),
                ))
            {
                all.problems.push(problem);
            }
        }
    }
    all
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
