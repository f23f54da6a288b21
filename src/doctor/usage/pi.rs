//! pi's transcripts. Its model loads a skill by reading the file, and a command leaves no trace.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::Recorder;
use super::transcript::{Transcript, UseTarget, files_below, str_of, text_of_content};
use crate::catalog::Entry;
use crate::document::Kind;
use crate::gate::Asker;
use crate::harness::Places;
use crate::harness::plugin::{JsonFile, items};
use crate::util::path_text;

pub static RECORDER: Recorder = Recorder {
    harness: "pi",
    transcripts,
    needles: &["SKILL.md", "\"user\"", "\"complete\":false"],
    read_row,
    goes_by_reads: true,
    keeps_days: None,
    records_commands: false,
    has_switch: |entry| entry.kind == Kind::Skill,
    settings,
    settings_file: "both .pi/settings.json and ~/.pi/agent/settings.json",
};

/// Each of the two files takes the paths of its own skills, and ignores the others.
fn settings(entries: &[&Entry]) -> String {
    let paths = entries
        .iter()
        .map(|it| format!("-{}", path_text(it.path())));
    format!("{:#}", json!({"skills": Vec::from_iter(paths)}))
}

fn transcripts(places: &Places) -> Vec<PathBuf> {
    let mut folders = vec![
        places.at_home(".pi/agent/sessions"),
        places.environment.path_in("PI_CODING_AGENT_SESSION_DIR"),
    ];
    for file in places
        .at_home(".pi/agent/settings.json")
        .into_iter()
        .chain([places.cwd.join(".pi/settings.json")])
    {
        if let Ok(Some(settings)) = JsonFile::read(&file) {
            folders.push(
                settings.value["sessionDir"]
                    .as_str()
                    .map(|it| places.environment.path_from(places.cwd, it)),
            );
        }
    }
    folders
        .into_iter()
        .flat_map(|folder| files_below(folder, 2, |path| path.ends_with(".jsonl")))
        .collect()
}

fn read_row(row: &Value, transcript: &mut Transcript) {
    let message = &row["message"];
    match (str_of(&row["type"]), str_of(&message["role"])) {
        ("session", _) => {
            transcript.is_known = true;
            transcript.move_to(&row["cwd"]);
        }
        ("message", "user") => {
            // An id has only eight digits.
            transcript.start_turn(format!("{} {}", row["id"], row["timestamp"]));
            let name = text_of_content(&message["content"])
                .strip_prefix("<skill name=\"")
                .and_then(|it| it.split_once('"'));
            if let Some((name, _)) = name {
                transcript.add_in_turn(Asker::Person, UseTarget::Name(name.to_owned()));
            }
        }
        ("message", "toolResult") => {
            transcript.end_call(str_of(&message["toolCallId"]), message["isError"] == false);
            // A call that `codemode` makes has no row of its own.
            let nested = &message["nestedCalls"];
            for call in items(&nested["calls"]) {
                start_call(call, transcript);
                transcript.end_call(str_of(&call["id"]), call["status"] == "ok");
            }
            if nested["complete"] == false {
                transcript.unparsed.insert("codemode".to_owned());
            }
        }
        ("message", _) => {
            let calls = items(&message["content"])
                .iter()
                .filter(|it| it["type"] == "toolCall");
            calls.for_each(|call| start_call(call, transcript));
        }
        _ => {}
    }
}

fn start_call(call: &Value, transcript: &mut Transcript) {
    let arguments = &call["arguments"];
    let files = match str_of(&call["name"]) {
        "read" => {
            let path = str_of(&arguments["path"]).trim_start_matches('@');
            vec![transcript.environment.path_from(&transcript.folder, path)]
        }
        "bash" | "powershell" => transcript.files_read_by(str_of(&arguments["command"]), ""),
        "" | "codemode" | "edit" | "write" | "grep" | "find" | "ls" => return,
        other => return transcript.add_unparsed(other, arguments),
    };
    transcript.start_call(str_of(&call["id"]), files);
}
