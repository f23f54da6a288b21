//! The counts as text and as JSON, and the notes on how far they can be trusted.

use owo_colors::OwoColorize;
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::tally::UsageRow;
use super::{TranscriptCount, Usage, UsageRequest};
use crate::catalog::{Entry, Workspace};
use crate::harness::Harness;
use crate::sync::has_own_folder;
use crate::util::{MAX_NAMED, Remark, cell, count, first_few, pad};

impl Usage {
    pub fn to_json(&self) -> Value {
        let harnesses = self.coverage.iter().map(|it| {
            let oldest = it
                .oldest
                .map(|time| humantime::format_rfc3339_seconds(time).to_string());
            (
                it.recorder.harness,
                json!({"transcripts": it.readable, "unreadable": it.unreadable, "oldest": oldest}),
            )
        });
        json!({"harnesses": Value::from_iter(harnesses), "entries": self.rows})
    }

    pub fn to_tsv(&self) -> String {
        self.rows
            .iter()
            .map(|row| fields(row).join("\t") + "\n")
            .collect()
    }

    pub fn to_table(&self, width: usize) -> String {
        let longest = self.rows.iter().map(|row| cell(&row.name).width()).max();
        let Some(name_width) = longest.map(|it| it.min(width.saturating_sub(48)).max(4)) else {
            return String::new();
        };
        let line = |[name, kind, by_model, by_person, last_used, tokens]: [String; 6]| {
            let day = last_used.split('T').next().unwrap_or_default();
            format!(
                "{}  {kind:7}  {by_model:>6}  {by_person:>6}  {day:10}  {tokens:>6}",
                pad(&name, name_width)
            )
        };
        let heading =
            line(["name", "kind", "model", "person", "last used", "tokens"].map(str::to_owned));
        self.rows
            .iter()
            .fold(format!("{}\n", heading.bold()), |table, row| {
                table + line(fields(row)).trim_end() + "\n"
            })
    }

    pub(super) fn notes(&self, workspace: &Workspace, request: &UsageRequest) -> Vec<Remark> {
        let mut notes = Vec::new();
        for TranscriptCount {
            recorder,
            readable,
            unreadable,
            oldest,
        } in &self.coverage
        {
            let harness = recorder.harness;
            if *readable > 0 {
                let since = oldest.map(|time| {
                    format!(
                        ", since {:.10}",
                        humantime::format_rfc3339_seconds(time).to_string()
                    )
                });
                let how = if recorder.goes_by_reads {
                    "; a read of a SKILL.md counts as a use by the model"
                } else {
                    ""
                };
                notes.push(Remark::note(format!(
                    "{harness}: read {}{}{how}",
                    count(*readable, "transcript"),
                    since.unwrap_or_default()
                )));
            }
            if *unreadable > 0 {
                notes.push(Remark::warning(format!(
                    "{harness}: {} could not be read, so some uses may be missing",
                    count(*unreadable, "transcript")
                )));
            }
        }
        let is_checked = |harness: &Harness| {
            self.coverage
                .iter()
                .any(|it| it.recorder.harness == harness.name && it.readable > 0)
        };
        let is_relevant = |harness: &'static Harness| {
            self.coverage
                .iter()
                .any(|it| it.recorder.harness == harness.name)
                || (request.harnesses.is_empty() && has_own_folder(harness, workspace))
        };
        let unchecked = first_few(
            Harness::programs()
                .filter(|it| is_relevant(it) && !is_checked(it))
                .map(|it| it.name),
            MAX_NAMED,
        );
        if !unchecked.is_empty() {
            notes.push(Remark::note(format!(
                "not counted, since there is no transcript that can be read: {unchecked}"
            )));
        }
        if request.only_unused && self.has_transcripts() {
            let listed = self
                .rows
                .iter()
                .filter(|row| row.entry.as_ref().is_some_and(Entry::is_for_model));
            let tokens: usize = listed.filter_map(|row| row.tokens).sum();
            notes.push(Remark::note(format!(
                "{} unused; listing them costs about {tokens} tokens in every session",
                self.rows.len()
            )));
        }
        notes
    }
}

fn fields(row: &UsageRow) -> [String; 6] {
    let number = |it: Option<usize>| it.map(|it| it.to_string()).unwrap_or_default();
    [
        cell(&row.name),
        row.kind
            .map(|it| it.as_ref().to_owned())
            .unwrap_or_default(),
        row.by_model.to_string(),
        number(row.by_person),
        row.last_used.clone().unwrap_or_default(),
        number(row.tokens),
    ]
}
