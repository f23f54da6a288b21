//! What a harness sends to a hook. One harness may run another's settings, so only the event says who calls.

use serde_json::value::RawValue;
use std::collections::HashMap;
use std::path::PathBuf;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::error::{Error, Result};

/// The shapes of event that need different treatment.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Caller {
    ClaudeCode,
    CopilotCli,
    /// VS Code, or Copilot CLI when it runs Claude Code's settings. Their events look the same.
    EitherCopilot,
    /// Codex, Gemini CLI, and our own extensions for pi and opencode.
    Other,
}

/// One event that `hook` acts on.
pub struct HookEvent {
    pub(super) caller: Caller,
    name: String,
    /// The session's id. A sub-agent has one of its own.
    pub(super) session: String,
    pub(super) tool: String,
    pub cwd: Option<PathBuf>,
    pub(super) activity: Activity,
}

/// What an event tells of.
pub enum Activity {
    File(String),
    Patch(String),
    Shell {
        script: String,
        folder: Option<String>,
    },
    Prompt(String),
    /// The model has lost what it was told.
    Compaction,
}

/// A JSON object whose values are parsed only if they are asked for. Events contain whole files.
#[derive(Default, Deserialize)]
struct LazyObject<'a>(#[serde(borrow)] HashMap<String, &'a RawValue>);

impl<'a> LazyObject<'a> {
    fn has(&self, key: &str) -> bool {
        self.0.get(key).is_some_and(|it| it.get() != "null")
    }

    /// The value of the first of `keys` that has one of this type.
    fn get<T: Deserialize<'a>>(&self, keys: &[&str]) -> Option<T> {
        keys.iter()
            .find_map(|key| serde_json::from_str(self.0.get(*key)?.get()).ok())
    }

    fn text(&self, keys: &[&str]) -> Option<String> {
        self.get(keys)
    }
}

impl HookEvent {
    /// Parses an event. Returns `None` for one that needs no answer.
    pub fn parse(json: &str) -> Result<Option<Self>> {
        let fields: LazyObject = serde_json::from_str(json).map_err(|error| {
            let line = error.line();
            let column = error.column();
            let problem = format!("the event is not a JSON object (line {line}, column {column})");
            Error::usage(problem, "")
        })?;
        let name = fields
            .text(&["hook_event_name"])
            .unwrap_or_else(|| implied_name(&fields).to_owned());
        let Some(activity) = activity(&name, &fields) else {
            return Ok(None);
        };
        let Some(session) = fields.text(&["session_id", "sessionId"]) else {
            return Err(Error::usage("the event has no session id", ""));
        };
        let own_id = fields.text(&["agent_id"]).filter(|agent| *agent != session);
        let agent = own_id.unwrap_or_default();
        Ok(Some(Self {
            caller: caller(&name, &fields),
            session: format!("{session}\0{agent}"),
            tool: fields.text(&["tool_name"]).unwrap_or_default(),
            cwd: fields.get(&["cwd"]),
            name,
            activity,
        }))
    }

    /// The answer that gives the model `text`. Codex ignores an answer that has both shapes.
    pub(super) fn answer_with(&self, text: &str) -> Value {
        let specific = json!({"hookEventName": self.name, "additionalContext": text});
        match self.caller {
            Caller::CopilotCli => json!({"additionalContext": text}),
            Caller::EitherCopilot => {
                json!({"additionalContext": text, "hookSpecificOutput": specific})
            }
            Caller::ClaudeCode | Caller::Other => json!({"hookSpecificOutput": specific}),
        }
    }
}

/// The name of one of Copilot CLI's events, which do not state theirs.
fn implied_name(fields: &LazyObject) -> &'static str {
    let names = [
        ("toolResult", "PostToolUse"),
        ("prompt", "UserPromptSubmit"),
        ("trigger", "PreCompact"),
    ];
    names
        .into_iter()
        .find(|(key, _)| fields.has("sessionId") && fields.has(key))
        .map_or("", |(_, name)| name)
}

fn caller(name: &str, fields: &LazyObject) -> Caller {
    if matches!(name, "AfterTool" | "BeforeAgent" | "PreCompress") {
        Caller::Other
    } else if !fields.has("hook_event_name") {
        Caller::CopilotCli
    } else if fields.has("timestamp") {
        Caller::EitherCopilot
    } else if fields.has("turn_id") || fields.has("extension") {
        Caller::Other
    } else {
        Caller::ClaudeCode
    }
}

fn activity(name: &str, fields: &LazyObject) -> Option<Activity> {
    let is =
        |key: &str, wanted: &[&str]| fields.text(&[key]).is_some_and(|it| wanted.contains(&&*it));
    match name {
        // Gemini CLI's sub-agents use their parent's id, so the parent may not have seen what was announced.
        "AfterTool" if is("tool_name", &["invoke_agent"]) => Some(Activity::Compaction),
        "AfterTool"
            if fields
                .get::<LazyObject>(&["tool_response"])
                .is_some_and(|it| it.has("error")) =>
        {
            None
        }
        "PostToolUse" | "AfterTool" => tool_call(fields),
        "UserPromptSubmit" | "BeforeAgent" => fields.text(&["prompt"]).map(Activity::Prompt),
        "PreCompact" | "PostCompact" => Some(Activity::Compaction),
        "SessionStart" if is("source", &["compact", "clear"]) => Some(Activity::Compaction),
        // Gemini CLI sends `auto` before every request, whether it compacts or not.
        "PreCompress" if is("trigger", &["manual"]) => Some(Activity::Compaction),
        _ => None,
    }
}

fn tool_call(fields: &LazyObject) -> Option<Activity> {
    let keys = ["tool_input", "toolArgs"];
    let as_text = fields.text(&keys);
    let input: LazyObject = fields
        .get(&keys)
        .or_else(|| serde_json::from_str(as_text.as_ref()?).ok())
        .unwrap_or_default();
    if let Some(path) = input.text(&["file_path", "filePath", "notebook_path", "path"]) {
        return Some(Activity::File(path));
    }
    let folder = input.text(&["dir_path", "workdir"]);
    let script = input.text(&["command", "patchText"]).or(as_text)?;
    Some(if script.trim_start().starts_with("*** Begin Patch") {
        Activity::Patch(script)
    } else {
        Activity::Shell { script, folder }
    })
}
