//! `usage`: how often each entry was really used, going by the transcripts that harnesses keep.
//! Nothing here keeps or prints the text of a conversation.

mod claude_code;
mod codex;
mod copilot_cli;
mod evidence;
mod gemini;
mod pi;
mod report;
mod switch_off;
mod tally;
mod transcript;

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use serde_json::Value;

use self::evidence::Evidence;
use self::tally::UseTally;
use self::transcript::Transcript;
use crate::catalog::{Comparison, Entry, Walk, Workspace};
use crate::error::{Error, Result};
use crate::harness::{Harness, Places};
use crate::sync::has_own_folder;
use crate::util::{MAX_NAMED, Remark, first_few};

pub use self::switch_off::settings_to_switch_off;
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
    /// After how many days it deletes a transcript, unless a person has set that.
    keeps_days: Option<u32>,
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
    evidence: Vec<Evidence>,
    /// An entry is unused if it has no use since then.
    unused_since: Option<SystemTime>,
    pub remarks: Vec<Remark>,
}

pub fn recorder_names() -> impl Iterator<Item = &'static str> {
    RECORDERS.iter().map(|it| it.harness)
}

/// How `harness` records its sessions, or `None` if we cannot read its transcripts.
pub fn recorder_of(harness: &Harness) -> Option<&'static Recorder> {
    RECORDERS.into_iter().find(|it| it.harness == harness.name)
}

pub fn count_uses(workspace: &Workspace, request: &UsageRequest) -> Result<Usage> {
    if let Some(other) = request
        .harnesses
        .iter()
        .find(|it| recorder_of(it).is_none())
    {
        let problem = format!("the transcripts of {} cannot be read", other.name);
        let help = format!(
            "`usage` knows those of {}",
            first_few(recorder_names(), MAX_NAMED)
        );
        return Err(Error::usage(problem, help));
    }
    // A harness whose transcripts we cannot read still casts doubt on the entries that it loads.
    let is_asked = |harness: &&'static Harness| match &request.harnesses[..] {
        [] => recorder_of(harness).is_some() || has_own_folder(harness, workspace),
        named => named.contains(harness),
    };
    let harnesses = Vec::from_iter(Harness::programs().filter(is_asked));
    let comparison = Comparison::load(&Walk::for_comparison(workspace, &harnesses));
    let period = request
        .days
        .map(|days| Duration::from_hours(u64::from(days) * 24));
    let since = period.and_then(|period| SystemTime::now().checked_sub(period));
    let mut tally = UseTally::new(workspace, since, &comparison.theirs);
    let mut all = Vec::new();
    let mut remarks = Vec::new();
    for catalog in &comparison.theirs {
        let harness = catalog.harness;
        let Some(recorder) = recorder_of(harness) else {
            tally.doubt_all(catalog);
            let note = format!(
                "{harness}: its transcripts cannot be read, so nothing that it loads is called unused"
            );
            remarks.push(
                Remark::note(note)
                    .with("to go by the other harnesses alone, name them with `--harness`"),
            );
            continue;
        };
        let evidence = Evidence::gather(recorder, &workspace.places(harness), since);
        let has_session_here = tally.has_session_here(&evidence);
        tally.add(catalog, &evidence, has_session_here);
        remarks.extend(evidence.remarks(has_session_here));
        all.push(evidence);
    }
    let mut rows = tally.into_rows();
    rows.retain(|row| {
        if request.only_unused {
            row.is_unused()
        } else {
            request.all || row.kind.is_some()
        }
    });
    // Before the oldest transcript of a harness that deletes them, there may have been uses.
    let deleting = all.iter().filter(|it| it.recorder.keeps_days.is_some());
    let oldest = all.iter().filter_map(|it| it.oldest).min();
    let latest = deleting.map(|it| it.oldest).chain([oldest, since]).max();
    let unused_since = latest.flatten();
    let mut usage = Usage {
        rows,
        evidence: all,
        unused_since,
        remarks,
    };
    usage.add_summary(request);
    Ok(usage)
}

impl Usage {
    pub fn has_transcripts(&self) -> bool {
        self.evidence.iter().any(|it| it.readable > 0)
    }
}
