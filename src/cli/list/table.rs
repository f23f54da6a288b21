//! The rows as a table that fits the terminal.

use owo_colors::{OwoColorize, Style};
use unicode_width::UnicodeWidthStr;

use crate::catalog::{Scope, Workspace};
use crate::cli::columns::{cell, fit, pad, wrap};
use crate::listing::{Row, Status};

/// On a narrower screen, argument hints are left out.
const WIDTH_FOR_HINTS: usize = 100;
/// The indent, and the gaps between the four columns.
const GAPS: usize = 8;

/// Each scope has a heading, and within it each plugin, whose entries then go by their bare names.
pub fn table(rows: &[Row], workspace: &Workspace, width: usize) -> String {
    let columns = Columns::fitting(rows, width);
    if rows.iter().any(is_ranked) {
        let lines = rows
            .iter()
            .map(|row| format!("{}\n", columns.line(row).trim_end()));
        return lines.collect();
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
            table += columns.line(row).trim_end();
            table.push('\n');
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

/// Such rows keep their order, so they have no headings.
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
        return format!("{}\n", scope.as_str().bold().underline());
    };
    let detail = format!("{} plugin", scope.as_str());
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

/// The width of each.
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
            let name = cell(name_in(row)).width().min(screen * 2 / 5);
            let with_hint = columns.label(row).width().min(screen / 4);
            columns.name = columns.name.max(name).max(with_hint);
            columns.kind = columns.kind.max(row.entry.kind.as_str().len());
            columns.status = columns.status.max(row.status.as_str().len());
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

    fn line(&self, row: &Row) -> String {
        let entry = row.entry;
        let label = pad(&self.label(row), self.name);
        let (name, hint) = label.split_at(label.floor_char_boundary(cell(name_in(row)).len()));
        let kind = pad(entry.kind.as_str(), self.kind);
        let status = pad(row.status.as_str(), self.status);
        let room = self
            .screen
            .saturating_sub(self.name + self.kind + self.status + GAPS);
        let description = fit(
            &cell(entry.header.description.as_deref().unwrap_or_default()),
            room,
        );
        format!(
            "  {}{}  {}  {}  {description}",
            name.bold(),
            hint.dimmed(),
            kind.dimmed(),
            status.style(style_of(row.status))
        )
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
