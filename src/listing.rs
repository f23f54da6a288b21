//! The person's view of the catalog: every entry, with its status and the reason for it.

use serde::Serialize;

use crate::catalog::{Catalog, Entry, Standing, Workspace};
use crate::gate::{Gate, Play};
use crate::harness::Kind;
use crate::text::collapse;
use crate::{expand, parallel};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Skipped,
    Shadowed,
    Refused,
    Manual,
    Gated,
    Ready,
}

impl Status {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Skipped => "skipped",
            Self::Shadowed => "shadowed",
            Self::Refused => "refused",
            Self::Manual => "manual",
            Self::Gated => "gated",
            Self::Ready => "ready",
        }
    }
}

pub struct Row<'a> {
    pub entry: &'a Entry,
    pub status: Status,
    /// `None` if it is ready.
    pub reason: Option<String>,
    pub model_invocable: bool,
}

pub struct Filter<'a> {
    /// Text that the name or description must hold, in any case.
    pub word: Option<&'a str>,
    /// Keep skipped and shadowed entries.
    pub all: bool,
}

pub fn rows<'a>(
    workspace: &Workspace,
    catalog: &'a Catalog,
    play: &'a Play,
    filter: &Filter,
) -> Vec<Row<'a>> {
    let gate = Gate::new(workspace, catalog, play);
    let word = filter.word.map(|word| collapse(word).to_lowercase());
    let is_wanted = |entry: &&Entry| {
        let texts = [entry.name.as_str(), entry.description().unwrap_or_default()];
        let holds = |word: &String| {
            texts
                .iter()
                .any(|text| collapse(text).to_lowercase().contains(word))
        };
        (filter.all || entry.is_loaded()) && word.as_ref().is_none_or(holds)
    };
    parallel::map(
        catalog.entries.iter().filter(is_wanted).collect(),
        |entry| {
            let (status, reason) = obstacle(entry, &gate)
                .map_or((Status::Ready, None), |(status, why)| (status, Some(why)));
            Row {
                entry,
                status,
                reason,
                model_invocable: gate.is_for_model(entry),
            }
        },
    )
}

fn obstacle(entry: &Entry, gate: &Gate) -> Option<(Status, String)> {
    match &entry.standing {
        Standing::Skipped(why) => return Some((Status::Skipped, why.to_string())),
        Standing::Shadowed { by, .. } => {
            return Some((Status::Shadowed, format!("shadowed by {}", by.display())));
        }
        Standing::Loaded => {}
    }
    if let Some(why) = expand::refusal_in_brief(entry) {
        Some((Status::Refused, why))
    } else if entry.kind == Kind::Skill && entry.header.manual {
        Some((Status::Manual, "only a person may invoke it".to_owned()))
    } else {
        gate.withholds(entry).then(|| {
            (
                Status::Gated,
                format!("waits for {}", entry.header.paths.join(", ")),
            )
        })
    }
}
