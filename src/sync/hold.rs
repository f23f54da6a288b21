//! Why an entry is not given to a harness, and what is worth a note when it is.

use crate::catalog::{Candidate, is_manual_by_file};
use crate::document::{Document, Key};
use crate::gate::Patterns;
use crate::harness::{Directives, Harness, Kind};

/// A reason to hold an entry back.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hold {
    /// A clause, in which `it` is the entry.
    pub cause: String,
    pub cure: String,
}

impl Hold {
    pub fn new(cause: impl Into<String>, cure: impl Into<String>) -> Self {
        Self {
            cause: cause.into(),
            cure: cure.into(),
        }
    }

    pub fn lost_restriction(harness: &Harness, key: Key) -> Self {
        let cause = format!("`{}` would be lost", key.spelling());
        if harness.can_honour(key) {
            return Self::new(cause, harness.how_to_restrict(key));
        }
        Self::new(cause, "remove that key, if it can do without")
    }
}

/// What would be lost, or come alive, if `harness` were to load `skill` as it is.
pub fn on_skill(skill: &Candidate, document: &Document, harness: &Harness) -> Option<Hold> {
    for key in harness.lost_restrictions(document, Kind::Skill) {
        if key != Key::DisableModelInvocation || !is_manual_by_file(skill, harness) {
            return Some(Hold::lost_restriction(harness, key));
        }
    }
    on_shell(document, harness.in_skills.directives, Marker::Backtick)
}

/// How a harness tells a directive.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Marker {
    /// As the source does.
    Backtick,
    Brace,
}

pub fn on_shell(document: &Document, directives: Directives, marker: Marker) -> Option<Hold> {
    let body = document.body();
    if !body.contains("!`") && !body.contains("`!") {
        return None;
    }
    let segments = document.segments();
    let has_directive = segments.directives().next().is_some();
    let in_words = "ask the model to run that command instead";
    let has_look_alike = match directives {
        Directives::StayText if has_directive => {
            return Some(Hold::new("its shell directive would not run", in_words));
        }
        Directives::RunUnasked if has_directive => {
            return Some(Hold::new("its shell directive would run unasked", in_words));
        }
        Directives::StayText => false,
        Directives::RunIfAllowed => marker == Marker::Backtick && !segments.examples.is_empty(),
        Directives::RunUnasked => opens_shell_anywhere(body),
    };
    has_look_alike.then(|| {
        let cause = "the text after a `!` and a backtick would be run as a shell command";
        Hold::new(cause, "put a blank between the two")
    })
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
    let is_gated = kind == Kind::Skill && Patterns::parse(&document.header.paths).is_gate();
    if is_gated && !harness.acts_on(document, Key::Paths) {
        ignored.push(Key::Paths);
    }
    let keeps_hooks = kind == Kind::Skill && harness.uses.contains(&Key::Hooks);
    if document.field(Key::Hooks).is_some() && !keeps_hooks {
        ignored.push(Key::Hooks);
    }
    let note = |key: Key| format!("{} does without `{}`", harness.name, key.spelling());
    ignored.into_iter().map(note).collect()
}
