//! The rows as a table that fits the terminal.

use owo_colors::{OwoColorize, Style};
use unicode_width::UnicodeWidthStr;

use super::{Row, Status, summary};
use crate::catalog::{Scope, Workspace};
use crate::util::{cell, fit, pad, wrap};

/// On a narrower screen, argument hints are left out.
const WIDTH_FOR_HINTS: usize = 100;
/// The indent, and the gaps between the four columns.
const GAPS: usize = 8;

/// Each scope has a heading, and within it each plugin, whose entries then go by their bare names.
pub fn table(rows: &[Row], workspace: &Workspace, width: usize) -> String {
    let columns = Columns::fitting(rows, width);
    if rows.iter().any(is_ranked) {
        return rows.iter().map(|row| columns.lines(row)).collect();
    }
    let mut rows: Vec<&Row> = rows.iter().collect();
    rows.sort_by_key(|row| group_of(row));
    let mut table = String::new();
    for group in rows.chunk_by(|a, b| group_of(a) == group_of(b)) {
        if !table.is_empty() {
            table.push('\n');
        }
        table += &heading(group, width);
        let mut last_reason = None;
        for row in group {
            table += &columns.lines(row);
            // All the entries of a plugin are off for one reason.
            let is_repeat = row.status == Status::Disabled && row.reason.as_ref() == last_reason;
            if !row.entry.is_loaded() && !is_repeat {
                let reason = format!("    {}", cell(&why_left_out(row, workspace)));
                table += &wrap(&reason, width, "    ");
                last_reason = row.reason.as_ref();
            }
        }
    }
    table
}

/// Whether the row is a search result. Those keep their order, so they have no headings.
fn is_ranked(row: &Row) -> bool {
    row.score.is_some()
}

fn name_in<'a>(row: &Row<'a>) -> &'a str {
    if is_ranked(row) {
        &row.entry.name
    } else {
        row.entry.bare_name()
    }
}

fn group_of<'a>(row: &Row<'a>) -> (Scope, Option<&'a str>) {
    (
        row.entry.scope,
        row.entry.file.plugin().map(|plugin| plugin.name.as_str()),
    )
}

fn heading(group: &[&Row], width: usize) -> String {
    let (scope, plugin) = group_of(group[0]);
    let Some(plugin) = plugin else {
        return format!("{}\n", scope.as_ref().bold().underline());
    };
    let detail = format!("{} plugin", scope.as_ref());
    let name = fit(&cell(plugin), width.saturating_sub(detail.len() + 2));
    format!(
        "{} {}\n",
        format!("{name}:").bold().underline(),
        detail.dimmed()
    )
}

pub fn why_left_out(row: &Row, workspace: &Workspace) -> String {
    let reason = row.reason.as_deref().unwrap_or_default();
    format!("{}: {reason}", workspace.show(row.entry.path()))
}

/// The width of the screen, and of each column.
struct Columns {
    screen: usize,
    name: usize,
    kind: usize,
    status: usize,
}

impl Columns {
    fn fitting(rows: &[Row], screen: usize) -> Self {
        let mut columns = Self {
            screen,
            name: 0,
            kind: 0,
            status: 0,
        };
        for row in rows {
            // One long name must not take the room of every description.
            let name = cell(name_in(row)).width();
            let name = if name <= screen * 2 / 5 { name } else { 0 };
            let with_hint = columns.label(row).width().min(screen / 4);
            columns.name = columns.name.max(name).max(with_hint);
            columns.kind = columns.kind.max(row.entry.kind.as_ref().len());
            columns.status = columns.status.max(label_of(&row.status).len());
        }
        columns
    }

    fn label(&self, row: &Row) -> String {
        match &row.entry.header.argument_hint {
            Some(hint) if self.screen >= WIDTH_FOR_HINTS => {
                cell(&format!("{} {hint}", name_in(row)))
            }
            _ => cell(name_in(row)),
        }
    }

    /// A name is there to be typed, so a long one pushes the other columns aside rather than be cut.
    fn lines(&self, row: &Row) -> String {
        let entry = row.entry;
        let name = cell(name_in(row));
        let room = self.screen.saturating_sub(self.kind + self.status + GAPS);
        let name_width = self.name.max(name.width().min(room + 2));
        let label = if name.width() < name_width {
            self.label(row)
        } else {
            name.clone()
        };
        let label = pad(&label, name_width);
        let (name, hint) = label.split_at(label.floor_char_boundary(name.len()));
        let kind = pad(entry.kind.as_ref(), self.kind);
        let summary = fit(&cell(&summary(entry)), room.saturating_sub(name_width));
        let status = match summary.as_str() {
            "" => label_of(&row.status).to_owned(),
            _ => pad(label_of(&row.status), self.status + 2),
        };
        let mut lines = format!(
            "  {}{}  {}  {}{summary}\n",
            name.bold(),
            hint.dimmed(),
            kind.dimmed(),
            status.style(style_of(row.status))
        );
        if let (Status::Refused, Some(reason)) = (row.status, &row.reason) {
            let reason = format!("    {}", cell(reason).dimmed());
            lines += &wrap(&reason, self.screen, "    ");
        }
        lines
    }
}

/// The word for a status in the table. For a refused entry, the next line names the option.
fn label_of(status: &Status) -> &str {
    match status {
        Status::Refused => "needs option",
        other => other.as_ref(),
    }
}

fn style_of(status: Status) -> Style {
    match status {
        Status::Ready => Style::new().green(),
        Status::Skipped => Style::new().red(),
        Status::Disabled => Style::new().dimmed(),
        Status::Refused | Status::Shadowed => Style::new().yellow(),
        Status::Manual | Status::Gated => Style::new().cyan(),
    }
}
