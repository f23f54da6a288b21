//! What only an entry's whole text can tell. The file is read once, for all the harnesses.

use serde::Serialize;

use crate::catalog::{Entry, Workspace};
use crate::document::{Document, Extent, Key};
use crate::harness::{Harness, Kind, Quirk};
use crate::prompt::{listing_tokens, tokens};
use crate::sync::{self, Hold};

pub struct Chart {
    pub tokens: Tokens,
    /// Only for the harnesses that have one.
    concerns: Vec<Concern>,
}

/// Estimates.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Tokens {
    /// Spent in every conversation.
    pub listing: usize,
    /// Spent when it is loaded.
    pub body: usize,
}

pub struct Concern {
    harness: &'static Harness,
    pub lost_restrictions: Vec<Key>,
    /// What would keep `sync` from giving it to the harness.
    pub obstacle: Option<Hold>,
}

impl Chart {
    pub fn of_unreadable(entry: &Entry) -> Self {
        let is_listed = entry.kind == Kind::Skill;
        Self {
            tokens: Tokens {
                listing: if is_listed { listing_tokens(entry) } else { 0 },
                body: 0,
            },
            concerns: Vec::new(),
        }
    }

    pub fn of(entry: &Entry, document: &Document, workspace: &Workspace) -> Self {
        let mut chart = Self::of_unreadable(entry);
        chart.tokens.body = tokens(document.body().len());
        let prospect = sync::Prospect::new(entry, document, workspace);
        for harness in Harness::programs() {
            let folders = harness.folders(entry.kind);
            let is_in_its_folder = entry
                .file
                .source
                .row_path()
                .is_some_and(|it| folders.lists(it));
            let is_at_top = entry.file.position.depth <= usize::from(entry.kind == Kind::Skill);
            let may_need_sync = entry.file.plugin().is_none() && !(is_in_its_folder && is_at_top);
            let concern = Concern {
                harness,
                lost_restrictions: harness.lost_restrictions(document, entry.kind),
                obstacle: may_need_sync.then(|| prospect.obstacle(harness)).flatten(),
            };
            if concern.obstacle.is_some() || !concern.lost_restrictions.is_empty() {
                chart.concerns.push(concern);
            }
        }
        chart.concerns.shrink_to_fit();
        chart
    }

    pub fn concern_in(&self, harness: &Harness) -> Option<&Concern> {
        self.concerns.iter().find(|it| it.harness == harness)
    }
}

/// Every fault in a skill's text that bites in one of `harnesses`, or will once that reads its folder.
pub fn faults(entry: &Entry, harnesses: &[&Harness], workspace: &Workspace) -> Vec<Quirk> {
    let Ok(document) = entry.file.read(&workspace.trust, Extent::Whole) else {
        return Vec::new();
    };
    let mut faults = Vec::new();
    for harness in harnesses.iter().filter(|_| entry.kind == Kind::Skill) {
        let mut quirks = harness.content_quirks(&document, entry.kind);
        quirks
            .retain(|quirk| harness.drops.contains(quirk) || harness.loses_header.contains(quirk));
        faults.extend(quirks);
    }
    faults
}
