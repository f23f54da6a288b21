//! Why an entry is not given to a harness, and what is worth a note when it is.

use crate::catalog::{Candidate, is_manual_by_file};
use crate::document::{Document, Key};
use crate::harness::{Dialect, Directives, Harness, Kind, Quirk, Syntax};
use crate::patterns::Patterns;

/// A reason to hold an entry back.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hold {
    /// A clause, in which `it` is the entry.
    pub cause: String,
    pub cure: String,
    /// Whether the cure leaves the entry doing what it does now.
    pub is_harmless_to_cure: bool,
}

impl Hold {
    pub fn new(cause: impl Into<String>, cure: impl Into<String>) -> Self {
        Self {
            cause: cause.into(),
            cure: cure.into(),
            is_harmless_to_cure: false,
        }
    }

    pub fn dropped_for(quirk: Quirk, kind: Kind) -> Self {
        Self {
            is_harmless_to_cure: true,
            ..Self::new(quirk.cause(), quirk.advice_for(kind))
        }
    }

    pub fn lost_restriction(harness: &Harness, key: Key) -> Self {
        let cause = format!("`{}` would be lost", key.spelling());
        if harness.can_honour(key) {
            return Self {
                is_harmless_to_cure: true,
                ..Self::new(cause, harness.how_to_restrict(key))
            };
        }
        Self::new(cause, "remove that key, if it can do without")
    }
}

/// What would be lost, or come alive, if `harness` were to load `skill` as it is.
pub fn on_skill(
    skill: &Candidate,
    document: &Document,
    shell: Shell,
    harness: &Harness,
) -> Option<Hold> {
    for key in harness.lost_restrictions(document, Kind::Skill) {
        if key != Key::DisableModelInvocation || !is_manual_by_file(skill, harness) {
            return Some(Hold::lost_restriction(harness, key));
        }
    }
    shell.hold(harness.in_skills)
}

/// What in a body is a shell command, or could be taken for one.
#[derive(Clone, Copy, Default)]
pub struct Shell {
    has_directive: bool,
    /// A directive inside code.
    has_example: bool,
    has_look_alike: bool,
}

impl Shell {
    pub fn in_body_of(document: &Document) -> Self {
        let body = document.body().as_bytes();
        let is_by_backtick =
            |at: usize| body[..at].ends_with(b"`") || body[at + 1..].starts_with(b"`");
        if !memchr::memchr_iter(b'!', body).any(is_by_backtick) {
            return Self::default();
        }
        let segments = document.segments();
        Self {
            has_directive: segments.directives().next().is_some(),
            has_example: !segments.examples.is_empty(),
            has_look_alike: opens_shell_anywhere(document.body()),
        }
    }

    pub fn hold(self, dialect: Dialect) -> Option<Hold> {
        let in_words = "ask the model to run that command instead";
        let comes_alive = match dialect.directives {
            Directives::StayText if self.has_directive => {
                return Some(Hold::new("its shell directive would not run", in_words));
            }
            Directives::RunUnasked if self.has_directive => {
                return Some(Hold::new("its shell directive would run unasked", in_words));
            }
            Directives::StayText => false,
            // Where a directive is written in braces, backticks mean nothing.
            Directives::RunIfAllowed => self.has_example && dialect.syntax != Syntax::Braces,
            Directives::RunUnasked => self.has_look_alike,
        };
        comes_alive.then(|| {
            let cause = "the text after a `!` and a backtick would be run as a shell command";
            Hold::new(cause, "put a blank between the two")
        })
    }
}

/// opencode runs whatever stands between `` !` `` and the next backtick, even after `` `vec!` ``.
fn opens_shell_anywhere(body: &str) -> bool {
    body.match_indices("!`").any(|(at, opening)| {
        let closing = body[at + opening.len()..].find('`');
        closing.is_some_and(|length| length > 0)
    })
}

/// One for each key of the entry's that `harness` does without.
pub fn notes_on_keys(document: &Document, kind: Kind, harness: &Harness) -> Vec<String> {
    let advisory = [
        Key::ArgumentHint,
        Key::AllowedTools,
        Key::Model,
        Key::Context,
    ];
    let mut ignored = Vec::from(advisory);
    ignored.retain(|&key| document.field(key).is_some() && !harness.uses.contains(&key));
    let is_gated = kind == Kind::Skill && Patterns::parse(&document.header.paths).is_gate;
    if is_gated && !harness.acts_on(document, Key::Paths) {
        ignored.push(Key::Paths);
    }
    let keeps_hooks = kind == Kind::Skill && harness.uses.contains(&Key::Hooks);
    if document.field(Key::Hooks).is_some() && !keeps_hooks {
        ignored.push(Key::Hooks);
    }
    let note = |key: Key| format!("`{}` has no effect", key.spelling());
    ignored.into_iter().map(note).collect()
}

/// One for each side file that alone keeps the model from invoking `skill`, and that `harness` does not read.
pub fn notes_on_side_files(
    skill: &Candidate,
    document: &Document,
    harness: &Harness,
) -> Vec<String> {
    let mut notes = Vec::new();
    for other in Harness::programs().filter(|&other| other != harness) {
        if let Some(side) = other.manual_file
            && !document.header.manual
            && is_manual_by_file(skill, other)
        {
            notes.push(format!(
                "`{}` has no effect, so the model may invoke it",
                side.path
            ));
        }
    }
    notes
}
