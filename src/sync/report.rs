//! A plan as text and as JSON.

use owo_colors::OwoColorize;
use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::SyncMode;
use super::plan::Plan;
use super::remarks::Conflict;
use crate::util::{MAX_NAMED, Remark, cell, count, first_few, wrap};

impl Plan {
    pub fn to_json(&self) -> Value {
        let held = self.held.iter().map(|it| {
            json!({
                "name": it.name,
                "harness": it.harness,
                "reason": format!("{}; {}", it.why.cause, it.why.fix),
                "source": it.source,
            })
        });
        let notes = self
            .notes
            .iter()
            .map(|it| format!("{}: in {}, {}", it.name, it.harness, it.text));
        json!({
            "changes": self.changes,
            "held": Vec::from_iter(held),
            "conflicts": self.conflicts,
            "notes": Vec::from_iter(notes),
        })
    }

    /// Empty if all is in step.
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
        for Conflict { path, reason } in &self.conflicts {
            let line = format!(
                "{} {}: {}",
                "conflict".red().bold(),
                cell(path),
                cell(reason)
            );
            text += &wrap(&line, width, "  ");
        }
        if mode == SyncMode::Apply && !text.is_empty() {
            for tally in &self.tallies {
                let skills = count(tally.skills, "skill");
                let commands = count(tally.commands, "command");
                text += &format!("{} loads {skills} and {commands}\n", tally.harness.bold());
            }
        }
        text
    }

    /// What is not synced, and what is different in a harness. All that share a cause share a line.
    pub fn remarks(&self) -> Vec<Remark> {
        let mut remarks = Vec::new();
        let held = grouped(
            self.held
                .iter()
                .map(|it| ((&it.why.cause, &it.why.fix), it.name.clone(), it.harness)),
        );
        for (((cause, fix), harnesses), names) in held.iter().take(MAX_NAMED) {
            remarks.push(
                Remark::warning(format!(
                    "not synced to {harnesses}: {}, since {cause}",
                    first_few(names, 3)
                ))
                .with(*fix),
            );
        }
        if held.len() > MAX_NAMED || held.values().any(|names| names.len() > 3) {
            remarks.push(Remark::note("`--format json` lists all that is not synced"));
        }
        // The rest is news only when something has changed.
        if self.changes.is_empty() {
            remarks.extend(
                self.conflicts
                    .is_empty()
                    .then(|| Remark::hint("nothing to change")),
            );
            return remarks;
        }
        for ((text, harnesses), names) in grouped(
            self.notes
                .iter()
                .map(|it| (&it.text, it.name.clone(), it.harness)),
        ) {
            remarks.push(Remark::note(format!(
                "in {harnesses}, {text}: {}",
                first_few(names, 3)
            )));
        }
        remarks
    }
}

/// From each cause, entry and harness, to the entries that share a cause in the same harnesses.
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
