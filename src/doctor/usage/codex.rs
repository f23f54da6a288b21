//! Codex's transcripts. Its model loads a skill by reading the file with the shell.

use percent_encoding::percent_decode_str;
use serde_json::Value;

use super::Recorder;
use super::transcript::{Transcript, UseTarget, files_below, str_of, text_of_content};
use crate::catalog::Entry;
use crate::document::SKILL_FILE;
use crate::gate::Asker;
use crate::harness::plugin::items;
use crate::util::{name_of, slashed};

/// The line with which each of its tools says that a call succeeded.
const SUCCESSES: [&str; 3] = [
    "Process exited with code 0",
    "Exit code: 0",
    "Script completed",
];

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
    keeps_days: None,
    records_commands: true,
    has_switch: |_| true,
    settings,
    settings_file: "~/.codex/config.toml, which holds in every project",
};

fn read_row(row: &Value, transcript: &mut Transcript) {
    let payload = &row["payload"];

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
            // This row says exactly what a script of `exec` ran.
            transcript.forget_calls();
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
        ("response_item", "function_call" | "custom_tool_call" | "local_shell_call") => {
            start_call(payload, transcript)
        }
        ("response_item", "function_call_output" | "custom_tool_call_output") => {
            let output = text_of_content(&payload["output"]);
            let mut heading = output.lines().take_while(|line| *line != "Output:");
            let has_succeeded = heading.any(|line| SUCCESSES.contains(&line));
            transcript.end_call(str_of(&payload["call_id"]), has_succeeded);
        }
        _ => {}
    }
}

fn start_call(payload: &Value, transcript: &mut Transcript) {
    let arguments: Value = serde_json::from_str(str_of(&payload["arguments"])).unwrap_or_default();
    let tool = payload["name"].as_str().unwrap_or(str_of(&payload["type"]));
    let script = match tool {
        "exec_command" => str_of(&arguments["cmd"]).to_owned(),
        "shell_command" => str_of(&arguments["command"]).to_owned(),
        "apply_patch" | "update_plan" | "spawn_agent" => return,
        "exec" if let Some(scripts) = strings_with_skill(str_of(&payload["input"])) => scripts,
        _ => return transcript.add_unparsed(tool, payload),
    };
    let files = transcript.files_read_by(&script, str_of(&arguments["workdir"]));
    transcript.start_call(str_of(&payload["call_id"]), files);
}

/// The strings in the JavaScript `code` that name a `SKILL.md`, one on each line. Returns `None` if
/// it is also named outside a plain string.
fn strings_with_skill(code: &str) -> Option<String> {
    let mut scripts = String::new();
    let mut rest = code;
    while let Some(start) = rest.find('"') {
        let mut values = serde_json::Deserializer::from_str(&rest[start..]).into_iter::<String>();
        let string = values.next()?.ok()?;
        if string.contains(SKILL_FILE) {
            scripts.extend([&string, "\n"]);
        }
        rest = &rest[start + values.byte_offset()..];
    }
    (scripts.matches(SKILL_FILE).count() == code.matches(SKILL_FILE).count()).then_some(scripts)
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
