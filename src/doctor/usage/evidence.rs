//! What one harness's transcripts show, and what in them could not be read.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use aho_corasick::AhoCorasick;

use super::Recorder;
use super::transcript::{Transcript, Use};
use crate::harness::Places;
use crate::util::{parallel, read_bytes};

/// All that was learnt from one harness's transcripts.
pub struct Evidence {
    pub recorder: &'static Recorder,
    pub uses: Vec<Use>,
    /// The folders in which its sessions ran.
    pub folders: BTreeSet<PathBuf>,
    pub readable: usize,
    /// The files and folders that may have sessions in the period, and cannot be read.
    pub unreadable: usize,
    /// The tools that were given a `SKILL.md` in the period, and whose calls we do not parse.
    pub unparsed: BTreeSet<String>,
    /// Those of the unreadable files that are text in a shape that we do not know.
    pub unknown_shapes: Vec<PathBuf>,
    pub oldest: Option<SystemTime>,
}

impl Evidence {
    /// The period starts at `since`.
    pub fn gather(recorder: &'static Recorder, places: &Places, since: Option<SystemTime>) -> Self {
        let mut evidence = Self {
            recorder,
            uses: Vec::new(),
            folders: BTreeSet::new(),
            readable: 0,
            unreadable: 0,
            unparsed: BTreeSet::new(),
            unknown_shapes: Vec::new(),
            oldest: None,
        };
        let files = BTreeSet::from_iter((recorder.transcripts)(places));
        let is_older = |path: &Path| {
            path.is_file()
                && path
                    .metadata()
                    .and_then(|it| it.modified())
                    .is_ok_and(|time| Some(time) < since)
        };
        let read = |path: PathBuf| {
            (
                Transcript::read(&path, recorder, places.environment),
                is_older(&path),
            )
        };
        for (transcript, is_older) in parallel::map_heavy(Vec::from_iter(files), read) {
            match transcript {
                Ok(transcript) if transcript.is_known => {
                    evidence.readable += 1;
                    evidence.oldest = evidence.oldest.into_iter().chain(transcript.oldest).min();
                    evidence.uses.extend(transcript.uses);
                    evidence.folders.extend(transcript.folders);
                    evidence
                        .unparsed
                        .extend(transcript.unparsed.into_iter().filter(|_| !is_older));
                }
                // A session that has only just begun has an empty file.
                Ok(transcript) if transcript.rows_parsed == 0 => {}
                _ if is_older => {}
                other => {
                    evidence.unreadable += 1;
                    evidence.unknown_shapes.extend(other.map(|it| it.path));
                }
            }
        }
        evidence
    }

    /// For each of `names`, whether it may have a use that we did not see.
    pub fn may_have_missed(&self, names: &[&str]) -> Vec<bool> {
        let has_gaps = self.unreadable > self.unknown_shapes.len() || !self.unparsed.is_empty();
        let mut missed = vec![has_gaps; names.len()];
        // In any shape of transcript, a use has the entry's name.
        let finder = LazyCell::new(|| AhoCorasick::new(names));
        for path in &self.unknown_shapes {
            let (Ok(finder), Ok(bytes)) = (&*finder, read_bytes(path)) else {
                return vec![true; names.len()];
            };
            for found in finder.find_overlapping_iter(&bytes) {
                missed[found.pattern()] = true;
            }
        }
        missed
    }
}
