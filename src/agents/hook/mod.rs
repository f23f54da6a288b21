//! `hook`: the `paths:` gate inside other people's harnesses. It runs after every tool call, so it
//! does as little as it can before it knows that there is something to say.

mod event;

mod state;
mod touched;

use std::path::{Path, PathBuf};

use serde_json::Value;

use self::event::{Activity, Caller};
use self::state::HookState;
use self::touched::touched_files;
use crate::catalog::{Entry, Workspace, apply_switches};
use crate::error::{Delivery, Error, Result};
use crate::gate::Gate;
use crate::harness::SkillSwitch;
use crate::harness::claude_code::CLAUDE_CODE;
use crate::prompt::conversation::Conversation;
use crate::util::git::{is_linked_worktree, repository_of};
use crate::util::{cell, clip, path_text, printable, resolve};

pub use self::event::HookEvent;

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
    let workspace = &in_sessions_project(context.workspace, event)?;
    let state = HookState::new(context.state_home, &event.session);
    if matches!(event.activity, Activity::Compaction) {
        return state.forget();
    }
    let paths = touched_files(&event.activity, &workspace.environment);
    if paths.is_empty() {
        return Ok(());
    }
    let gate = Gate::of_skills(workspace).leak();
    let mut activated = gate.matched_by(workspace, paths.iter());
    if event.caller == Caller::ClaudeCode && !activated.is_empty() {
        let switches = CLAUDE_CODE.switches(&workspace.places(&CLAUDE_CODE));
        activated.retain(|it| !is_switched_off(it.skill, &switches));
    }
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

/// Claude Code has a gate of its own, so a person who switches a skill off there wants none of it.
/// In the other harnesses, that is a way to leave the skill to the hook.
fn is_switched_off(skill: &Entry, switches: &[SkillSwitch]) -> bool {
    let mut theirs = skill.clone();
    theirs.name = skill.file.name_by_path(&CLAUDE_CODE);
    apply_switches(&mut theirs, switches);
    !theirs.is_loaded() || !theirs.is_for_model()
}

/// The skills that Claude Code announces by itself, as it does after a few of its tools.
fn announced_by_caller(event: &HookEvent, paths: &[String], workspace: &Workspace) -> Vec<PathBuf> {
    let has_own_gate = matches!(event.activity, Activity::Prompt(_))
        || ["Read", "Write", "Edit"].contains(&&*event.tool);
    if event.caller != Caller::ClaudeCode || !has_own_gate {
        return Vec::new();
    }
    let workspace = workspace.under(&CLAUDE_CODE);
    let gate = Gate::of_skills(&workspace);
    gate.matched_by(&workspace, paths.iter())
        .iter()
        .map(|it| it.skill.file.real().to_owned())
        .collect()
}

/// Claude Code's working folder follows `cd`, even into a submodule or out of the project, and its
/// skills stay those of the project in which it started.
fn in_sessions_project(workspace: &Workspace, event: &HookEvent) -> Result<Workspace> {
    let mut options = workspace.options.clone();
    let has_moved = event.caller == Caller::ClaudeCode
        && options.root.is_none()
        && !is_linked_worktree(&workspace.root);
    let start = workspace.environment.path_in("CLAUDE_PROJECT_DIR");
    let Some(start) = start
        .filter(|it| has_moved && it.is_dir())
        .map(|it| resolve(&it))
    else {
        return Ok(workspace.clone());
    };
    options.root = Some(repository_of(&start).unwrap_or(&start).to_owned());
    Workspace::new(options, workspace.environment.clone(), workspace.harness)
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
