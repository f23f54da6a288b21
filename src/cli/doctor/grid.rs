//! Skills against harnesses, with each skill's cost.

use std::cmp::Reverse;

use owo_colors::{OwoColorize, Style};
use unicode_width::UnicodeWidthStr;

use super::screen::Screen;
use crate::doctor::{Diagnosis, Loads, Outcome};
use crate::harness::Harness;
use crate::util::{cell, count, pad, wrap};

/// With more skills than this, the grid gives totals and only the costliest get a row.
const MAX_ROWS: usize = 40;
const COSTLIEST: usize = 10;
const QUALIFIED: &str = "yes*";
const COSTS_HEADING: &str = "  body listing";

pub fn style_of(loads: Loads) -> Style {
    match loads {
        Loads::Yes => Style::new().green(),
        Loads::No => Style::new().red(),
        Loads::Unknown => Style::new().yellow(),
    }
}

pub fn show(screen: &Screen) -> String {
    let diagnoses = &screen.report.diagnoses;
    let is_summary = diagnoses.len() > MAX_ROWS;
    let mut rows: Vec<&Diagnosis> = diagnoses.iter().collect();
    if is_summary {
        rows.sort_by_key(|diagnosis| Reverse(diagnosis.chart.tokens.listing));
        rows.truncate(COSTLIEST);
    }
    let grid = Grid::fitting(&rows, screen);
    let mut text = grid.heading(diagnoses.len());
    if is_summary {
        text += &grid.totals("load", Loads::Yes, diagnoses);
        text += &grid.totals("do not", Loads::No, diagnoses);
        text += &grid.totals("unknown", Loads::Unknown, diagnoses);
        text += &format!("{}\n", format!("The {COSTLIEST} costliest").bold());
    }
    for diagnosis in &rows {
        text += &grid.row(diagnosis);
    }
    text + &wrap(&legend(screen, &rows), screen.width, "  ")
}

fn legend(screen: &Screen, rows: &[&Diagnosis]) -> String {
    let diagnoses = screen.report.diagnoses.iter();
    let listing: usize = diagnoses.map(|it| it.chart.tokens.listing).sum();
    let mut legend =
        format!("  Tokens are estimates: {listing} list them all, and a body is read on use.");
    let outcomes = rows
        .iter()
        .flat_map(|row| row.outcomes_in(&screen.harnesses));
    let marks: Vec<&str> = outcomes.map(|(_, outcome)| mark(outcome)).collect();
    if marks.contains(&QUALIFIED) {
        legend += " * has a catch, which `skills doctor NAME` tells.";
    }
    if marks.contains(&"?") {
        legend += " ? is unknown.";
    }
    legend
}

fn mark(outcome: &Outcome) -> &'static str {
    match outcome.loads {
        Loads::Yes if outcome.reason.is_some() => QUALIFIED,
        Loads::Yes => "yes",
        Loads::No => "no",
        Loads::Unknown => "?",
    }
}

struct Grid {
    name_width: usize,
    columns: Vec<Column>,
    /// On a narrow screen the harnesses' names take turns on two lines, so that none is cut.
    is_staggered: bool,
    bar_width: usize,
    /// What a full bar stands for.
    most_tokens: usize,
}

struct Column {
    /// Its harness's, among [`Harness::programs`].
    place: usize,
    label: &'static str,
    width: usize,
}

impl Grid {
    fn fitting(rows: &[&Diagnosis], screen: &Screen) -> Self {
        let skills = screen.report.diagnoses.len();
        let width = screen.width;
        let longest_name = rows
            .iter()
            .map(|row| cell(&row.entry.name).width())
            .max()
            .unwrap_or_default();

        let is_staggered = screen.harnesses.len() > 1 && width < 82 + longest_name.min(24);
        let mut columns = Vec::new();
        for (place, harness) in Harness::programs().enumerate() {
            if !screen.harnesses.contains(&harness) {
                continue;
            }
            let is_last = screen.harnesses.last() == Some(&harness);
            let label = match screen.harnesses.len() {
                1 => harness.name,
                _ => harness.name.trim_end_matches("-code"),
            };
            let for_label = if is_staggered && !is_last {
                0
            } else {
                label.len()
            };
            let width = for_label.max(QUALIFIED.len()).max(skills.to_string().len());
            columns.push(Column {
                place,
                label,
                width,
            });
        }
        let fixed = columns.iter().map(|column| column.width + 1).sum::<usize>()
            + "  ".len()
            + COSTS_HEADING.len();
        let name_width = longest_name
            .min(width.saturating_sub(fixed + 9))
            .clamp(10, 40);
        Self {
            name_width,
            columns,
            is_staggered,
            bar_width: width.saturating_sub(fixed + name_width + 1).clamp(1, 24),
            most_tokens: rows
                .iter()
                .map(|row| row.chart.tokens.listing)
                .fold(1, usize::max),
        }
    }

    fn heading(&self, skills: usize) -> String {
        let mut upper = String::new();
        let mut lower = pad(&count(skills, "skill"), self.name_width + 2);
        let mut start = self.name_width + 3;
        for (index, column) in self.columns.iter().enumerate() {
            let is_upper = self.is_staggered && index % 2 == 0;
            let line = if is_upper { &mut upper } else { &mut lower };
            *line = format!("{line:start$}{}", column.label);
            start += column.width + 1;
        }
        let lower = format!("{lower:0$}{COSTS_HEADING}", start - 1);
        let lines = [upper, lower].into_iter().filter(|line| !line.is_empty());
        lines.map(|line| format!("{}\n", line.bold())).collect()
    }

    fn totals(&self, label: &str, loads: Loads, diagnoses: &[Diagnosis]) -> String {
        let mut line = format!("  {}", pad(label, self.name_width));
        for column in &self.columns {
            let outcomes = diagnoses.iter().filter_map(|it| column.outcome(it));
            let total = outcomes.filter(|it| it.loads == loads).count();
            line += &column.cell(&total.to_string(), style_of(loads));
        }
        line + "\n"
    }

    fn row(&self, diagnosis: &Diagnosis) -> String {
        let mut line = format!("  {}", pad(&cell(&diagnosis.entry.name), self.name_width));
        for column in &self.columns {
            if let Some(outcome) = column.outcome(diagnosis) {
                line += &column.cell(mark(outcome), style_of(outcome.loads));
            }
        }
        let tokens = diagnosis.chart.tokens;
        let bar = "▇".repeat((tokens.listing * self.bar_width).div_ceil(self.most_tokens));
        format!(
            "{line}{:>6}{:>8} {}\n",
            tokens.body,
            tokens.listing,
            bar.blue()
        )
    }
}

impl Column {
    fn outcome<'d>(&self, diagnosis: &'d Diagnosis) -> Option<&'d Outcome> {
        diagnosis.outcome_at(self.place)
    }

    fn cell(&self, text: &str, style: Style) -> String {
        format!(" {}", pad(text, self.width).style(style))
    }
}
