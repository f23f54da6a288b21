//! Codex's transcripts. Its model loads a skill by reading the file with the shell.

use percent_encoding::percent_decode_str;
use serde_json::Value;

use super::Recorder;
use super::transcript::{Transcript, UseTarget, files_below, str_of, text_of_content};
use crate::catalog::Entry;
use crate::gate::Asker;
use crate::harness::plugin::items;
use crate::util::{name_of, slashed};

pub static RECORDER: Recorder = Recorder {
    harness: "codex",
    transcripts: |places| {
        let is_rollout = |path: &str| {
            name_of(path.as_ref()).starts_with("rollout-")
                && (path.ends_with(".jsonl") || path.ends_with(".jsonl.zst"))
        };
        [".codex/sessions", ".codex/archived_sessions"]
            .into_iter()
            .flat_map(|folder| files_below(places.at_home(folder), 4, is_rollout))
            .collect()
    },
    needles: &[
        "SKILL.md",
        "<skill>",
        "\"task_started\"",
        "\"turn_context\"",
        "\"session_meta\"",
    ],
    read_row,
    goes_by_reads: true,
    records_commands: true,
    has_switch: |_| true,
    settings,
    settings_file: "~/.codex/config.toml",
};

fn read_row(row: &Value, transcript: &mut Transcript) {
    let payload = &row["payload"];
    let call = str_of(&payload["call_id"]);
    match (str_of(&row["type"]), str_of(&payload["type"])) {
        ("session_meta", _) => {
            transcript.is_known = true;
            transcript.move_to(&payload["cwd"]);
        }
        ("turn_context", _) => transcript.move_to(&payload["cwd"]),
        ("event_msg", "task_started") => {
            transcript.start_turn(str_of(&payload["turn_id"]).to_owned())
        }
        ("event_msg", "item_completed") if payload["item"]["type"] == "CommandExecution" => {
            let item = &payload["item"];
            let script = items(&item["command"]).last().map_or("", str_of);
            let folder = percent_decode_str(str_of(&item["cwd"]).trim_start_matches("file://"))
                .decode_utf8_lossy();
            let has_drive = folder.as_bytes().get(2) == Some(&b':');
            transcript.start_call(
                "",
                transcript.files_read_by(
                    script,
                    &folder[usize::from(has_drive && folder.starts_with('/'))..],
                ),
            );
            transcript.end_call("", item["exit_code"] == 0);
        }
        ("response_item", "message") if payload["role"] == "user" => {
            let name = text_of_content(&payload["content"])
                .strip_prefix("<skill>\n<name>")
                .and_then(|it| it.split_once("</name>"));
            if let Some((name, _)) = name {
                transcript.add_in_turn(Asker::Person, UseTarget::Name(name.to_owned()));
            }
        }
        // Older versions record a call and its output apart.
        ("response_item", "function_call") if payload["name"] == "exec_command" => {
            let arguments: Value =
                serde_json::from_str(str_of(&payload["arguments"])).unwrap_or_default();
            transcript.start_call(
                call,
                transcript.files_read_by(str_of(&arguments["cmd"]), str_of(&arguments["workdir"])),
            );
        }
        ("response_item", "function_call_output") => {
            let mut heading = str_of(&payload["output"])
                .lines()
                .take_while(|line| *line != "Output:");
            transcript.end_call(
                call,
                heading.any(|line| line == "Process exited with code 0"),
            );
        }
        _ => {}
    }
}

/// A plugin's path changes with its version, so its skills go by name.
fn settings(entries: &[&Entry]) -> String {
    let tables = entries.iter().map(|entry| {
        let (key, value) = match entry.file.plugin() {
            Some(_) => ("name", entry.name.clone()),
            None => ("path", slashed(entry.path())),
        };
        format!(
            "[[skills.config]]\n{key} = {}\nenabled = false\n",
            toml::Value::String(value)
        )
    });
    Vec::from_iter(tables).join("\n")
}
