//! Why an entry is not given to a harness, and what is worth a note when it is.

use std::path::Path;

use crate::catalog::Entry;
use crate::document::{Document, InlineShell, Key, Keys, Kind};
use crate::harness::{Dialect, Harness, Policy, ShellCommands, Syntax};
use crate::util::line_of;

/// A reason not to sync an entry to a harness.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct NotSynced {
    /// The cause, as a clause in which `it` is the entry.
    pub cause: String,
    pub fix: String,
    /// The line of the source that it is about, if it is about one.
    pub line: Option<usize>,
    /// What it is about, if no line is known yet.
    pub about: Option<SourcePart>,
    /// Whether the fix leaves the entry doing what it does now.
    pub is_harmless_to_fix: bool,
    /// The harness must not find it in any folder, since a restriction would be lost or text would be run.
    pub is_unsafe: bool,
    /// The other file that the harness loads under the same name, if that is the cause.
    pub namesake: Option<Box<Path>>,
}

/// A place in a source.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum SourcePart {
    Key(Key),
    InBody(String),
}

impl SourcePart {
    pub fn line_in(&self, document: &Document) -> Option<usize> {
        let at = match self {
            Self::Key(key) => document.field(*key)?.key_span.start,
            Self::InBody(text) => document.body_span().start + document.body().find(text)?,
        };
        Some(line_of(&document.text, at))
    }
}

impl NotSynced {
    pub fn new(cause: impl Into<String>, fix: impl Into<String>) -> Self {
        Self {
            cause: cause.into(),
            fix: fix.into(),
            line: None,
            about: None,
            is_harmless_to_fix: false,
            is_unsafe: false,
            namesake: None,
        }
    }

    pub fn harmless(cause: impl Into<String>, fix: impl Into<String>) -> Self {
        Self {
            is_harmless_to_fix: true,
            ..Self::new(cause, fix)
        }
    }

    pub fn name_taken(by: &Path) -> Self {
        Self {
            namesake: Some(by.into()),
            ..Self::new(
                "another file has its name",
                "rename or remove one of the two",
            )
        }
    }

    /// The same reason, which also keeps the entry out of every folder that the harness reads.
    pub fn unsafe_there(self) -> Self {
        Self {
            is_unsafe: true,
            ..self
        }
    }

    pub fn lost_restriction(harness: &Harness, key: Key) -> Self {
        let cause = format!("`{key}` would be lost");
        let usual = if harness.can_honour(key) {
            Self::harmless(cause, harness.how_to_restrict(key))
        } else {
            Self::new(cause, "remove that key, if it can do without")
        };
        usual.about_key(key).unsafe_there()
    }

    pub fn about(self, text: &str) -> Self {
        Self {
            about: Some(SourcePart::InBody(text.to_owned())),
            ..self
        }
    }

    pub fn about_key(self, key: Key) -> Self {
        Self {
            about: Some(SourcePart::Key(key)),
            ..self
        }
    }

    pub fn at(self, line: Option<usize>) -> Self {
        Self { line, ..self }
    }
}

/// What the author forbade, and the harness of `entry` would allow. A policy file counts as the key
/// that it stands for.
pub fn lost_restrictions(entry: &Entry) -> Keys {
    let mut keys = entry.ignored_keys() - Key::Paths;
    if entry.facts.policy == Policy::Manual && entry.is_for_model() {
        keys |= Key::DisableModelInvocation;
    }
    keys
}

/// Fails if a harness with this `dialect` would lose an inline shell command, or run what is none.
pub fn check_inline_shell(shell: InlineShell, dialect: Dialect) -> Result<(), NotSynced> {
    let in_words = "ask the model to run that command instead";
    let by_accident = (
        "the text after a `!` and a backtick would be run as a shell command",
        "put a space between the two",
    );
    let ((cause, fix), line) = match dialect.shell_commands {
        ShellCommands::StayText => (
            ("its inline shell command would not run", in_words),
            shell.command,
        ),
        ShellCommands::RunUnasked if shell.command.is_some() => (
            ("its inline shell command would run unasked", in_words),
            shell.command,
        ),
        ShellCommands::RunUnasked => (by_accident, shell.look_alike),
        // Where such a command is written in braces, backticks mean nothing.
        ShellCommands::RunIfAllowed => (
            by_accident,
            shell.example.filter(|_| dialect.syntax != Syntax::Braces),
        ),
    };
    if line.is_none() {
        return Ok(());
    }
    Err(NotSynced::new(cause, fix).at(line).unsafe_there())
}

/// A note for each of an entry's `keys` that `harness` does without.
pub fn notes_on_keys(keys: Keys, kind: Kind, harness: &Harness) -> Vec<String> {
    let advisory =
        Key::ArgumentHint | Key::AllowedTools | Key::Model | Key::Context | Key::Hooks | Key::Agent;
    let mut ignored = (keys & advisory) - harness.uses;
    // A converted command has only the keys that we can write.
    if kind == Kind::Command {
        ignored |= keys & (Key::Hooks | Key::Agent);
    }
    ignored
        .iter()
        .map(|key| format!("`{key}` has no effect"))
        .collect()
}

/// A note, if `body` has one of Claude Code's variables that neither `syntax` nor `sync` has `filled`.
pub fn unfilled_variable(body: &str, syntax: Syntax, filled: &[&str]) -> Option<String> {
    let names = body
        .match_indices("${CLAUDE_")
        .filter_map(|(at, _)| body[at + 2..].split_once('}'))
        .map(|(name, _)| name);
    let mut names = names.filter(|name| {
        name.bytes()
            .all(|byte| byte.is_ascii_uppercase() || byte == b'_')
            && !filled.contains(name)
    });
    names
        .next()
        .filter(|_| syntax != Syntax::ClaudeCode)
        .map(|name| format!("`${{{name}}}` is not filled in"))
}
