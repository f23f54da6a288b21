//! The person's view of the catalog: every entry, with its status and the reason for it.

use serde::Serialize;

use crate::catalog::{Entry, State};
use crate::expand::Refusal;
use crate::gate::Gate;
use crate::harness::Kind;
use crate::search;
use crate::util::{clip, collapse, parallel};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, strum::AsRefStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    Skipped,
    Disabled,
    Shadowed,
    Refused,
    Manual,
    Gated,
    Ready,
}

pub struct Row<'a> {
    pub entry: &'a Entry,
    pub status: Status,
    /// `None` if it is ready.
    pub reason: Option<String>,
    pub model_invocable: bool,
    /// How well it fits, if it was searched for.
    pub score: Option<f64>,
}

pub struct Filter<'a> {
    /// Text that the name or description must hold, in any case.
    pub word: Option<&'a str>,
    /// Keep skipped and shadowed entries.
    pub all: bool,
}

pub fn rows<'a>(gate: &'a Gate, filter: &Filter) -> Vec<Row<'a>> {
    let mut entries: Vec<&Entry> = gate.catalog.entries.iter().collect();
    if !filter.all {
        entries.retain(|entry| entry.is_loaded());
    }
    if let Some(word) = filter.word {
        let word = collapse(word).to_lowercase();
        entries.retain(|entry| mentions(entry, &word));
    }
    parallel::map(entries, |entry| Row::of(entry, gate))
}

/// The rows that best fit `request`, best first.
pub fn best_rows<'a>(gate: &'a Gate, request: &str, limit: usize) -> Vec<Row<'a>> {
    let mut hits = search::rank(gate.catalog.loaded(), request);
    hits.truncate(limit);
    parallel::map(hits, |hit| Row {
        score: Some(hit.score),
        ..Row::of(hit.entry, gate)
    })
}

/// What to show a person. A command with no description goes by its first line of text.
pub fn summary(entry: &Entry) -> String {
    if let Some(description) = &entry.header.description {
        return description.to_string();
    }
    if entry.kind == Kind::Skill || entry.is_skipped() {
        return String::new();
    }
    let Ok(document) = entry.open() else {
        return String::new();
    };
    let lines = document.body().lines();
    let mut texts = lines.map(|line| line.trim_start_matches(['#', ' ']));
    let first =
        texts.find(|text| text.contains(char::is_alphanumeric) && !text.starts_with("<!--"));
    clip(first.unwrap_or_default(), 1000).into_owned()
}

fn mentions(entry: &Entry, lower_case_word: &str) -> bool {
    let texts = [entry.name.as_str(), entry.description().unwrap_or_default()];
    texts
        .iter()
        .any(|text| collapse(text).to_lowercase().contains(lower_case_word))
}

impl<'a> Row<'a> {
    pub fn of(entry: &'a Entry, gate: &Gate) -> Self {
        let (status, reason) = match obstacle(entry, gate) {
            Some((status, reason)) => (status, Some(reason)),
            None => (Status::Ready, None),
        };
        Self {
            entry,
            status,
            reason,
            model_invocable: gate.is_for_model(entry),
            score: None,
        }
    }
}

/// The status and its reason, unless the entry is ready.
fn obstacle(entry: &Entry, gate: &Gate) -> Option<(Status, String)> {
    match &entry.state {
        State::Skipped(reason) => return Some((Status::Skipped, reason.to_string())),
        State::Shadowed { by, .. } => {
            return Some((Status::Shadowed, format!("shadowed by {}", by.display())));
        }
        State::Disabled(reason) => return Some((Status::Disabled, reason.to_string())),
        State::Loaded => {}
    }
    if let Some(refusal) = Refusal::of_listed(entry) {
        Some((Status::Refused, refusal.to_string()))
    } else if entry.kind == Kind::Skill && entry.header.manual {
        Some((Status::Manual, "only a person may invoke it".to_owned()))
    } else if gate.withholds(entry) {
        Some((
            Status::Gated,
            format!("waits for {}", entry.header.paths.join(", ")),
        ))
    } else {
        None
    }
}
