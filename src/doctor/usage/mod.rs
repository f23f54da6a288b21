//! `usage`: how often each entry was really used, going by the transcripts that harnesses keep.
//! Nothing here keeps or prints the text of a conversation.

mod claude_code;
mod codex;
mod copilot_cli;
mod gemini;
mod pi;
mod report;
mod tally;
mod transcript;

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use serde_json::Value;

use self::tally::UseTally;
use self::transcript::{Transcript, Use};
use crate::catalog::{Comparison, Entry, Walk, Workspace};
use crate::error::{Error, Result};
use crate::harness::{Harness, Places};
use crate::util::{MAX_NAMED, Remark, first_few, parallel};

pub use self::tally::UsageRow;

/// The harnesses whose transcripts we can read.
static RECORDERS: [&Recorder; 5] = [
    &claude_code::RECORDER,
    &codex::RECORDER,
    &gemini::RECORDER,
    &pi::RECORDER,
    &copilot_cli::RECORDER,
];

/// How one harness records its sessions, and how it is told to stop listing an entry.
pub struct Recorder {
    harness: &'static str,
    transcripts: fn(&Places) -> Vec<PathBuf>,
    /// A row with none of these in it does not matter, and is not parsed.
    needles: &'static [&'static str],
    read_row: fn(&Value, &mut Transcript),
    /// The model has no tool for skills, so only a read of `SKILL.md` shows a use.
    goes_by_reads: bool,
    records_commands: bool,
    has_switch: fn(&Entry) -> bool,
    settings: fn(&[&Entry]) -> String,
    settings_file: &'static str,
}

/// What `usage` is asked for.
pub struct UsageRequest {
    /// Empty for all.
    pub harnesses: Vec<&'static Harness>,
    pub days: Option<u32>,
    pub only_unused: bool,
    /// Add the names that were used, and match no entry here.
    pub all: bool,
}

/// The counts, most used first, and what they rest on.
pub struct Usage {
    pub rows: Vec<UsageRow>,
    coverage: Vec<TranscriptCount>,
    pub remarks: Vec<Remark>,
}

/// How many transcripts one harness has.
struct TranscriptCount {
    recorder: &'static Recorder,
    readable: usize,
    unreadable: usize,
    oldest: Option<SystemTime>,
}

pub fn recorder_names() -> impl Iterator<Item = &'static str> {
    RECORDERS.iter().map(|it| it.harness)
}

pub fn count_uses(workspace: &Workspace, request: &UsageRequest) -> Result<Usage> {
    if let Some(other) = request
        .harnesses
        .iter()
        .find(|it| recorder_names().all(|name| name != it.name))
    {
        return Err(Error::usage(
            format!("the transcripts of {} cannot be read", other.name),
            format!(
                "`usage` knows those of {}",
                first_few(recorder_names(), MAX_NAMED)
            ),
        ));
    }
    let is_asked = |it: &&Harness| request.harnesses.is_empty() || request.harnesses.contains(it);
    let harnesses: Vec<&Harness> = recorder_names()
        .filter_map(Harness::named)
        .filter(is_asked)
        .collect();
    let comparison = Comparison::load(&Walk::for_comparison(workspace, &harnesses));
    let since = request
        .days
        .and_then(|days| SystemTime::now().checked_sub(Duration::from_hours(u64::from(days) * 24)));
    let mut tally = UseTally::new(workspace, since);
    let mut coverage = Vec::new();
    for recorder in RECORDERS {
        let Some(catalog) = comparison
            .theirs
            .iter()
            .find(|it| it.harness.name == recorder.harness)
        else {
            continue;
        };
        let (uses, transcripts) = read_all(recorder, &workspace.places(catalog.harness));
        tally.add(catalog, &uses, &transcripts);
        coverage.push(transcripts);
    }
    let mut rows = tally.into_rows();
    rows.retain(|row| {
        if request.only_unused {
            row.is_unused()
        } else {
            request.all || row.kind.is_some()
        }
    });
    let mut usage = Usage {
        rows,
        coverage,
        remarks: Vec::new(),
    };
    usage.remarks = usage.notes(workspace, request);
    Ok(usage)
}

fn read_all(recorder: &'static Recorder, places: &Places) -> (Vec<Use>, TranscriptCount) {
    let mut files = (recorder.transcripts)(places);
    files.sort();
    files.dedup();
    let mut count = TranscriptCount {
        recorder,
        readable: 0,
        unreadable: 0,
        oldest: None,
    };
    let mut uses = Vec::new();
    for transcript in parallel::map_heavy(files, |path| {
        Transcript::read(&path, recorder, places.environment).ok()
    }) {
        match transcript {
            Some(it) if it.is_known => {
                count.readable += 1;
                count.oldest = count.oldest.into_iter().chain(it.oldest).min();
                uses.extend(it.uses);
            }
            // A session that has only just begun has an empty file.
            Some(it) if it.rows_parsed == 0 => {}
            _ => count.unreadable += 1,
        }
    }
    (uses, count)
}

impl Usage {
    pub fn has_transcripts(&self) -> bool {
        self.coverage.iter().any(|it| it.readable > 0)
    }

    /// The settings that take these rows out of the first harness's listing, and where they go.
    pub fn settings(&self) -> (String, Vec<Remark>) {
        let Some(TranscriptCount { recorder, .. }) = self.coverage.first() else {
            return Default::default();
        };
        let listed = self
            .rows
            .iter()
            .filter_map(|row| row.entry.as_ref())
            .filter(|it| it.is_for_model());
        let (mut switched, others): (Vec<&Entry>, Vec<_>) =
            listed.partition(|it| (recorder.has_switch)(it));
        switched.sort_by_key(|it| (it.scope, &it.name));
        let mut remarks = vec![Remark::note(format!(
            "merge this into {}",
            recorder.settings_file
        ))];
        if !others.is_empty() {
            let names = first_few(others.iter().map(|it| &it.name), MAX_NAMED);
            remarks.push(
                Remark::note(format!(
                    "{} has no setting for one entry of a plugin, so these stay: {names}",
                    recorder.harness
                ))
                .with("switch the whole plugin off, if you use none of it"),
            );
        }
        ((recorder.settings)(&switched), remarks)
    }
}
