//! Gemini CLI's transcripts. It writes a row again, whole, each time that it changes.

use serde_json::{Value, json};

use super::Recorder;
use super::transcript::{Transcript, UseTarget, files_below, str_of, text_of_content, typed_name};
use crate::document::Kind;
use crate::gate::Asker;
use crate::harness::plugin::items;
use crate::util::read_text;

pub static RECORDER: Recorder = Recorder {
    harness: "gemini",
    transcripts: |places| {
        files_below(places.at_home(".gemini/tmp"), 4, |path| {
            path.split('/').nth(1) == Some("chats")
                && (path.ends_with(".jsonl")
                    || (path.contains("/session-") && path.ends_with(".json")))
        })
    },
    needles: &["\"activate_skill\"", "\"displayContent\""],
    read_row,
    goes_by_reads: false,
    keeps_days: Some(30),
    records_commands: true,
    has_switch: |entry| entry.kind == Kind::Skill,
    settings: |entries| {
        format!(
            "{:#}",
            json!({"skills": {"disabled": Vec::from_iter(entries.iter().map(|it| &it.name))}})
        )
    },
    settings_file: ".gemini/settings.json, or for all your projects ~/.gemini/settings.json",
};

fn read_row(row: &Value, transcript: &mut Transcript) {
    if !transcript.is_known && row["sessionId"].is_string() && row["projectHash"].is_string() {
        transcript.is_known = true;
        let chats = transcript.path.ancestors().find(|it| it.ends_with("chats"));
        let root = chats.and_then(|it| read_text(&it.with_file_name(".project_root")).ok());
        transcript.move_to(&root.unwrap_or_default().trim().into());
    }
    let typed =
        typed_name(text_of_content(&row["displayContent"])).filter(|_| row["type"] == "user");
    if let Some(name) = typed {
        transcript.add(
            str_of(&row["id"]),
            Asker::Person,
            UseTarget::Command(name.to_owned()),
        );
    }
    for call in items(&row["toolCalls"])
        .iter()
        .filter(|call| call["name"] == "activate_skill" && call["status"] == "success")
    {
        let id = str_of(&call["id"]);
        let by = if id.starts_with("activate_skill-") {
            Asker::Person
        } else {
            Asker::Model
        };
        transcript.note_time(&call["timestamp"]);
        transcript.add(
            id,
            by,
            UseTarget::Name(str_of(&call["args"]["name"]).to_owned()),
        );
    }
}
