//! A plan as text and as JSON.

use std::collections::BTreeMap;
use std::slice;

use owo_colors::OwoColorize;
use serde_json::{Value, json};

use super::plan::Plan;
use super::remarks::Conflict;
use super::{SyncMode, SyncRequest};
use crate::catalog::RECORD_NAME;
use crate::document::Kind;
use crate::util::{Level, MAX_NAMED, Remark, cell, count, first_few, wrap};

impl Plan {
    pub fn to_json(&self) -> Value {
        let held = self.held.iter().map(|held| {
            json!({
                "name": held.name,
                "harness": held.harness,
                "reason": format!("{}; {}", held.what.cause, held.what.fix),
                "line": held.what.line,
                "source": held.source,
            })
        });
        let notes = self
            .notes
            .iter()
            .map(|note| format!("{}: in {}, {}", note.name, note.harness, note.what));
        let warnings = self.warnings.iter().map(|warning| {
            [slice::from_ref(&warning.message), &warning.details]
                .concat()
                .join("; ")
        });
        json!({
            "changes": self.changes,
            "held": Vec::from_iter(held),
            "conflicts": self.conflicts,
            "notes": Vec::from_iter(warnings.chain(notes)),
        })
    }

    /// The plan as text, which is empty if nothing is to change.
    pub fn to_text(&self, mode: SyncMode, width: usize) -> String {
        let mut text = String::new();
        let would = if mode == SyncMode::Check {
            "would "
        } else {
            ""
        };
        for change in &self.changes {
            let action = format!("{would}{:6}", change.action.as_ref());
            text += &format!("{} {}\n", action.green(), cell(&change.path));
        }
        if self.changes.is_empty() && self.changes_record {
            text += &format!("{} {RECORD_NAME}\n", format!("{would}update").green());
        }
        for Conflict { path, reason } in &self.conflicts {
            let line = format!(
                "{} {}: {}",
                "conflict".red().bold(),
                cell(path),
                cell(reason)
            );
            text += &wrap(&line, width, "  ");
        }
        for harness in self
            .harnesses
            .iter()
            .filter(|_| !self.changes.is_empty() || !self.conflicts.is_empty())
        {
            let loaded = |kind: Kind| {
                count(
                    self.loads
                        .iter()
                        .filter(|load| load.harness == *harness && load.kind == kind)
                        .count(),
                    kind.as_ref(),
                )
            };
            let verb = if mode == SyncMode::Check {
                "would load"
            } else {
                "loads"
            };
            text += &format!(
                "{} {verb} {} and {}\n",
                harness.bold(),
                loaded(Kind::Skill),
                loaded(Kind::Command)
            );
        }
        text
    }

    /// Whether the run exits 0. With `--check`, that needs a plan that changes nothing.
    pub fn passes(&self, request: &SyncRequest) -> bool {
        let is_behind =
            request.mode == SyncMode::Check && (self.changes_record || !self.changes.is_empty());
        let has_warnings =
            !self.held.is_empty() || self.warnings.iter().any(|it| it.level == Level::Warning);
        self.conflicts.is_empty() && !is_behind && !(request.strict && has_warnings)
    }

    /// What is not synced, and what is different in a harness. All that share a cause share a line.
    pub fn remarks(&self) -> Vec<Remark> {
        let mut remarks = Vec::from_iter(self.warnings.iter().take(MAX_NAMED).cloned());
        let held = grouped(self.held.iter().map(|held| {
            (
                (&held.what.cause, &held.what.fix),
                held.place(),
                held.harness,
            )
        }));
        for (((cause, fix), harnesses), names) in held.iter().take(MAX_NAMED) {
            remarks.push(
                Remark::warning(format!(
                    "{}: not synced to {harnesses}, since {cause}",
                    first_few(names, 3)
                ))
                .with(*fix),
            );
        }
        if held.len().max(self.warnings.len()) > MAX_NAMED
            || held.values().any(|names| names.len() > 3)
        {
            remarks.push(Remark::note("`--format json` lists every warning"));
        }
        // The notes are printed only by a run that changes something.
        if self.changes.is_empty() {
            remarks.extend(
                (self.conflicts.is_empty() && !self.changes_record)
                    .then(|| Remark::hint("nothing to change")),
            );
            return remarks;
        }
        for ((text, harnesses), names) in grouped(
            self.notes
                .iter()
                .map(|note| (&note.what, note.name.clone(), note.harness)),
        ) {
            let named = first_few(names, 3);
            remarks.push(Remark::note(format!("in {harnesses}, {text}: {named}")));
        }
        remarks
    }
}

/// Groups the entries that share a cause in the same harnesses.
fn grouped<Cause: Ord>(
    remarks: impl Iterator<Item = (Cause, String, &'static str)>,
) -> BTreeMap<(Cause, String), Vec<String>> {
    let mut by_entry: BTreeMap<(Cause, String), Vec<&str>> = BTreeMap::new();
    for (cause, name, harness) in remarks {
        by_entry.entry((cause, name)).or_default().push(harness);
    }
    let mut groups: BTreeMap<(Cause, String), Vec<String>> = BTreeMap::new();
    for ((cause, name), harnesses) in by_entry {
        groups
            .entry((cause, harnesses.join(", ")))
            .or_default()
            .push(name);
    }
    groups
}
