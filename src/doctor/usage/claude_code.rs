//! Claude Code's transcripts.

use serde_json::{Value, json};

use super::Recorder;
use super::transcript::{Transcript, UseTarget, files_below, str_of, text_of_content, typed_name};
use crate::gate::Asker;

pub static RECORDER: Recorder = Recorder {
    harness: "claude-code",
    transcripts: |places| {
        files_below(places.at_home(".claude/projects"), 6, |path| {
            // The agents of a workflow are two folders deeper than other sub-agents, beside a journal.
            let is_of_agent = path.contains("/subagents/") && !path.ends_with("/journal.jsonl");
            path.ends_with(".jsonl") && (path.matches('/').count() == 1 || is_of_agent)
        })
    },
    needles: &[
        "\"commandName\"",
        "command-message>",
        "\"content\":\"/",
        "\"text\":\"/",
    ],
    read_row,
    goes_by_reads: false,
    keeps_days: Some(30),
    records_commands: true,
    has_switch: |entry| entry.file.plugin().is_none(),
    settings: |entries| {
        let overrides: Value = entries
            .iter()
            .map(|it| (&*it.name, "user-invocable-only"))
            .collect();
        format!("{:#}", json!({"skillOverrides": overrides}))
    },
    settings_file: ".claude/settings.local.json, or for all your projects ~/.claude/settings.json",
};

fn read_row(row: &Value, transcript: &mut Transcript) {
    transcript.is_known |= row["type"].is_string() && row["sessionId"].is_string();
    if row["type"] != "user" {
        return;
    }
    transcript.move_to(&row["cwd"]);
    if let Some((by, target)) = use_in(row) {
        transcript.add(str_of(&row["uuid"]), by, target);
    }
}

fn use_in(row: &Value) -> Option<(Asker, UseTarget)> {
    let result = &row["toolUseResult"];
    if let Some(name) = result["commandName"].as_str() {
        return (result["success"] == true).then(|| {
            (
                Asker::Model,
                UseTarget::Name(name.trim_start_matches('/').to_owned()),
            )
        });
    }
    let text = text_of_content(&row["message"]["content"]);
    if !text.starts_with("<command-message>") {
        let name = typed_name(text).filter(|_| row.get("promptSource").is_none())?;
        return Some((Asker::Person, UseTarget::TypedFork(name.to_owned())));
    }
    let (name, _) = text
        .split_once("<command-name>")?
        .1
        .split_once("</command-name>")?;
    match name.strip_prefix('/') {
        Some(name) => {
            // A prompt of an MCP server, such as ours, is typed as `/mcp__SERVER__NAME`.
            let prompt = name
                .strip_prefix("mcp__")
                .and_then(|it| it.split_once("__"));
            let name = prompt.map_or(name, |(_, name)| name);
            Some((Asker::Person, UseTarget::Name(name.to_owned())))
        }
        // A sub-agent's `skills:` loaded it.
        None => (row["isMeta"] == true).then(|| (Asker::Model, UseTarget::Name(name.to_owned()))),
    }
}
