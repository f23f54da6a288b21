//! What one harness's transcripts show, and what in them could not be read.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::Recorder;
use super::transcript::{Transcript, Use};
use crate::harness::Places;
use crate::util::parallel;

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
                _ => evidence.unreadable += usize::from(!is_older),
            }
        }
        evidence
    }

    /// Whether any entry may have a use that we did not see.
    pub fn has_gaps(&self) -> bool {
        self.unreadable > 0 || !self.unparsed.is_empty()
    }
}
