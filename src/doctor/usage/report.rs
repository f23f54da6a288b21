//! The counts as text and as JSON, and the notes on how far they can be trusted.

use owo_colors::OwoColorize;
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::evidence::Evidence;
use super::tally::UsageRow;
use super::transcript::timestamp;
use super::{Usage, UsageRequest};
use crate::catalog::Entry;
use crate::util::{MAX_NAMED, Remark, cell, clip, count, first_few, pad};

impl Usage {
    pub fn to_json(&self) -> Value {
        let harnesses = self.evidence.iter().map(|evidence| {
    let Evidence { readable, unreadable, oldest, .. } = evidence;
    let counts = json!({"transcripts": readable, "unreadable": unreadable, "oldest": oldest.map(timestamp)});
    (evidence.recorder.harness, counts)
});
        let since = self.unused_since.map(timestamp);
        json!({"harnesses": Value::from_iter(harnesses), "entries": self.rows, "unused_since": since})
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

    pub(super) fn add_summary(&mut self, request: &UsageRequest) {
        let without = self.evidence.iter().filter(|it| it.readable == 0);
        let without = first_few(without.map(|it| it.recorder.harness), MAX_NAMED);
        if !without.is_empty() {
            let note =
                format!("not counted, since there is no transcript that can be read: {without}");
            self.remarks.push(Remark::note(note));
        }
        let Some(since) = self.unused_since.filter(|_| request.only_unused) else {
            return;
        };
        let listed = self
            .rows
            .iter()
            .filter(|row| row.entry.as_ref().is_some_and(Entry::is_for_model));
        let tokens: usize = listed.filter_map(|row| row.tokens).sum();
        let (unused, since) = (self.rows.len(), timestamp(since));
        self.remarks.push(Remark::note(format!("{unused} with no use since {since:.10}; listing them costs about {tokens} tokens in every session")));
    }
}

impl Evidence {
    /// What was read, and what was not.
    pub fn remarks(&self, has_session_here: bool) -> Vec<Remark> {
        let harness = self.recorder.harness;
        let mut remarks = Vec::new();
        if self.readable > 0 {
            let since = self
                .oldest
                .map(|time| format!(", since {:.10}", timestamp(time)));
            let read = count(self.readable, "transcript");
            let mut note = Remark::note(format!(
                "{harness}: read {read}{}",
                since.unwrap_or_default()
            ));
            if let Some(days) = self.recorder.keeps_days {
                note = note.with(format!(
                    "by default it deletes them after {days} days, so older uses are not counted"
                ));
            }
            if self.recorder.goes_by_reads {
                note = note.with("a read of a SKILL.md counts as a use by the model");
            }
            if !has_session_here {
                note =
                    note.with("no session ran in this project, so they say nothing of its entries");
            }
            remarks.push(note);
        }
        let mut unread = Vec::from_iter(
            self.unparsed
                .iter()
                .map(|tool| format!("calls of `{}`", clip(tool, 40))),
        );
        unread.extend((self.unreadable > 0).then(|| count(self.unreadable, "transcript")));
        if !unread.is_empty() {
            let unread = first_few(unread, MAX_NAMED);
            remarks.push(Remark::warning(format!(
                "{harness}: {unread} could not be read, so nothing that may be used there is called unused")));
        }
        remarks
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
