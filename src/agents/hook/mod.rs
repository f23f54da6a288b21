//! `hook`: the `paths:` gate inside other people's harnesses. It runs after every tool call, so it
//! does as little as it can before it knows that there is something to say.

mod event;
mod setup;
mod state;
mod touched;

use std::path::{Path, PathBuf};

use serde_json::Value;

use self::event::{Activity, Caller};
use self::state::HookState;
use self::touched::touched_files;
use crate::catalog::{Entry, Selection, Workspace};
use crate::document::Kind;
use crate::error::{Delivery, Error, Result};
use crate::gate::{Activation, Gate};
use crate::harness::claude_code;
use crate::prompt::conversation::Conversation;
use crate::util::{cell, clip, path_text, printable};

pub use self::event::HookEvent;
pub use self::setup::{HookSetup, setup_names};

/// Every harness cuts or files away a text that is much longer.
const MAX_TEXT: usize = 9000;
const MAX_DESCRIPTION: usize = 1024;
const OPENING: &str = "These skills apply to the files that you are working on. Read the file of each one that fits your task, and follow it.";

/// Where a run of `hook` works.
pub struct HookContext<'a> {
    pub workspace: &'a Workspace,
    pub state_home: &'a Path,
    pub conversation: Option<&'a Conversation>,
}

/// Passes the answer to `event` to `deliver`, if there is one.
pub fn answer(
    event: &HookEvent,
    context: &HookContext,
    deliver: impl FnOnce(&Value) -> Result<Delivery>,
) -> Result<()> {
    let workspace = context.workspace;
    let state = HookState::new(context.state_home, &event.session);
    if matches!(event.activity, Activity::Compaction) {
        return state.forget();
    }
    let paths = touched_files(&event.activity, &workspace.environment);
    if paths.is_empty() {
        return Ok(());
    }
    let gate = Gate::open(
        workspace,
        Selection::Kind(Kind::Skill),
        &Activation::default(),
    )
    .leak();
    let mut activated = gate.matched_by(workspace, paths.iter());
    let skills: Vec<&Entry> = activated.iter().map(|it| it.skill).collect();
    if let Some(conversation) = context.conversation {
        conversation.record(&mut activated)?;
    }
    if state.unannounced(&skills)?.is_empty() {
        return Ok(());
    }

    let _lock = state.lock()?;
    let by_caller = announced_by_caller(event, &paths, workspace);
    let mut text = OPENING.to_owned();
    let mut announced = Vec::new();
    for skill in state.unannounced(&skills)? {
        let lines = if by_caller.iter().any(|real| real == skill.file.real()) {
            String::new()
        } else {
            describe(skill)
        };
        // What does not fit is announced at the next touch.
        if text.len() + lines.len() <= MAX_TEXT || text == OPENING {
            text += &lines;
            announced.push(skill);
        }
    }
    let update = state.stage(&announced)?;
    if text != OPENING && deliver(&event.answer_with(&text))? == Delivery::ReaderLeft {
        return Ok(());
    }
    update.commit().map_err(Error::io("write", state.path()))
}

/// Claude Code has a gate of its own, but not for shell commands.
fn announced_by_caller(event: &HookEvent, paths: &[String], workspace: &Workspace) -> Vec<PathBuf> {
    let is_shell = matches!(event.activity, Activity::Shell { .. });
    if event.caller != Caller::ClaudeCode || is_shell {
        return Vec::new();
    }
    let workspace = workspace.under(&claude_code::CLAUDE_CODE);
    let gate = Gate::open(
        &workspace,
        Selection::Kind(Kind::Skill),
        &Activation::default(),
    );
    gate.matched_by(&workspace, paths.iter())
        .iter()
        .map(|it| it.skill.file.real().to_owned())
        .collect()
}

/// The announcement of `skill`, in plain lines since Gemini CLI would escape any markup.
fn describe(skill: &Entry) -> String {
    let line = |text: &str| cell(&clip(text, MAX_DESCRIPTION));
    let when = skill
        .header
        .when_to_use
        .as_deref()
        .map(|when| format!("\nWhen to use it: {}", line(when)));
    format!(
        "\n\nSkill: {}\nDescription: {}{}\nFile: {}",
        line(&skill.name),
        line(skill.description().unwrap_or_default()),
        when.unwrap_or_default(),
        printable(&path_text(skill.path()))
    )
}
