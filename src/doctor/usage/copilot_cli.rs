//! Copilot CLI's transcripts.

use serde_json::{Value, json};

use super::Recorder;
use super::transcript::{Transcript, UseTarget, files_below, str_of};
use crate::gate::Asker;

pub static RECORDER: Recorder = Recorder {
    harness: "copilot-cli",
    transcripts: |places| {
        files_below(places.at_home(".copilot/session-state"), 2, |path| {
            path.ends_with("/events.jsonl")
        })
    },
    needles: &["\"skill.invoked", "\"session.resume\"", "\"session.start\""],
    read_row,
    goes_by_reads: false,
    keeps_days: None,
    records_commands: true,
    has_switch: |_| true,
    settings: |entries| {
        format!(
            "{:#}",
            json!({"disabledSkills": Vec::from_iter(entries.iter().map(|it| &it.name))})
        )
    },
    settings_file: "~/.copilot/settings.json, where it holds for these names in every project",
};

fn read_row(row: &Value, transcript: &mut Transcript) {
    let data = &row["data"];
    transcript.is_known |= row["type"] == "session.start";
    match str_of(&row["type"]) {
        "session.start" | "session.resume" => transcript.move_to(&data["context"]["cwd"]),
        "skill.invoked" | "skill.invoked_ref" => {
            let by = if data["trigger"] == "user-invoked" {
                Asker::Person
            } else {
                Asker::Model
            };
            transcript.add(
                str_of(&row["id"]),
                by,
                UseTarget::Name(str_of(&data["name"]).to_owned()),
            );
        }
        _ => {}
    }
}
