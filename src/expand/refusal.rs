//! Typing a name never runs a shell command, and never loses a restriction that the author wrote.

use std::fmt;

use super::request::ExpandRequest;
use super::shell::{ShellMode, ShellPolicy};
use crate::catalog::Entry;
use crate::document::{Document, Header, Key, Kind};
use crate::error::{Error, Result};
use crate::expand::placeholder::{FolderVariables, ShellCommand};
use crate::util::{MAX_NAMED, first_few, line_of};

/// Why `expand` with no options refuses an entry. `expand`, `list` and `validate` all go by this.
pub struct Refusal {
    /// The keys that narrow what the model may do, which a bare message cannot enforce.
    pub keys: Vec<Key>,
    has_shell_command: bool,
}

impl Refusal {
    pub fn of(header: &Header, kind: Kind, has_shell_command: bool) -> Option<Self> {
        let mut keys = Vec::new();
        if kind == Kind::Command && !header.allowed_tools.is_empty() {
            keys.push(Key::AllowedTools);
        }
        if !header.disallowed_tools.is_empty() {
            keys.push(Key::DisallowedTools);
        }
        if keys.is_empty() && !has_shell_command {
            return None;
        }
        Some(Self {
            keys,
            has_shell_command,
        })
    }

    /// The refusal as far as a listing can tell. That reads the bodies of commands, but not those
    /// of skills.
    pub fn of_listed(entry: &Entry) -> Option<Self> {
        let shell = entry.facts.shell();
        let has_shell_command =
            entry.kind == Kind::Command && shell.command.or(shell.example).is_some();
        Self::of(&entry.header, entry.kind, has_shell_command)
    }

    /// What the entry has that makes `expand` refuse it.
    pub fn cause(&self) -> String {
        match self.keys.first().map(|key| key.spelling()) {
            None => "inline shell".to_owned(),
            Some(key) if self.has_shell_command => format!("`{key}` and inline shell"),
            Some(key) => format!("`{key}`"),
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let options = match (self.keys.is_empty(), self.has_shell_command) {
            (true, _) => "--shell",
            (false, true) => "--accept-tools and --shell",
            (false, false) => "--accept-tools",
        };
        write!(f, "has {}: needs {options}", self.cause())
    }
}

/// Refuses with everything that stands in the way at once, so that one retry is enough.
pub(super) fn check(
    entry: &Entry,
    document: &Document,
    shell_commands: &[ShellCommand],
    variables: &FolderVariables,
    request: &ExpandRequest,
) -> Result<()> {
    let mode = request.shell.mode;
    let mut reasons = Vec::new();
    if !entry.is_user_invocable() && !entry.header.model_only {
        reasons.push("this harness cannot run a name that contains a space".to_owned());
    } else if entry.header.model_only {
        let line = line_of_key(document, Key::UserInvocable);
        reasons.push(format!(
            "line {line}: `user-invocable: false` reserves it for the model; no option overrides that"
        ));
    } else if let Some(refusal) = Refusal::of(&entry.header, entry.kind, !shell_commands.is_empty())
    {
        if !request.accept_tools && !mode.runs() {
            reasons.extend(refusal.keys.iter().map(|&key| unenforced(document, key)));
        }
        if refusal.has_shell_command && mode == ShellMode::Refuse {
            reasons.push(inline_shell(shell_commands));
        }
        if mode != ShellMode::Keep {
            reasons.extend(obstacles_to_running(
                entry,
                shell_commands,
                variables,
                request,
            ));
        }
    }
    if reasons.is_empty() {
        return Ok(());
    }
    Err(Error::Refused {
        path: entry.path().to_owned(),
        reasons,
    })
}

fn line_of_key(document: &Document, key: Key) -> usize {
    document
        .field(key)
        .map_or(1, |field| line_of(&document.text, field.key_span.start))
}

fn unenforced(document: &Document, key: Key) -> String {
    let line = line_of_key(document, key);
    let key = key.spelling();
    format!(
        "line {line}: it sets `{key}`, which plain text cannot apply; add --accept-tools to print it anyway"
    )
}

fn inline_shell(shell_commands: &[ShellCommand]) -> String {
    let mut lines: Vec<usize> = shell_commands
        .iter()
        .map(|shell_command| shell_command.line)
        .collect();
    lines.dedup();
    let label = if lines.len() == 1 { "line" } else { "lines" };
    let lines = first_few(lines, MAX_NAMED);
    let can_run = shell_commands
        .iter()
        .any(|shell_command| !shell_command.is_example);
    let or_run = if can_run {
        ", or --shell run to run it"
    } else {
        ""
    };
    format!(
        "{label} {lines}: it has an inline shell command; add --shell keep to leave it as text{or_run}"
    )
}

fn obstacles_to_running(
    entry: &Entry,
    shell_commands: &[ShellCommand],
    variables: &FolderVariables,
    request: &ExpandRequest,
) -> Vec<String> {
    let live: Vec<&ShellCommand> = shell_commands
        .iter()
        .filter(|shell_command| !shell_command.is_example)
        .collect();
    let mut reasons = Vec::new();
    if live.is_empty() {
        return reasons;
    }
    if !entry.file.is_trusted || entry.path_on_disk().is_none() {
        reasons.push(
            "to run this file's commands, trust it with --trust or SKILLS_TRUSTED".to_owned(),
        );
    }
    if request.shell.mode == ShellMode::Try {
        return reasons;
    }
    let policy = ShellPolicy::new(&entry.header, &request.shell.allow, variables);
    let mut gaps = live
        .iter()
        .filter_map(|shell_command| Some((shell_command.line, policy.gap(&shell_command.script)?)));
    for (line, gap) in gaps.by_ref().take(MAX_NAMED) {
        reasons.push(format!("line {line}: {gap}"));
    }
    match gaps.count() {
        0 => {}
        more => reasons.push(format!(
            "and {more} more; `skills validate --notes` names them"
        )),
    }
    reasons
}
