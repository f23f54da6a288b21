//! Skills against harnesses, with each skill's cost.

use std::cmp::Reverse;

use owo_colors::{OwoColorize, Style};
use unicode_width::UnicodeWidthStr;

use crate::cli::columns::{cell, pad, wrap};
use crate::doctor::{Diagnosis, Loads};
use crate::harness::Harness;
use crate::text::count;

/// With more skills than this, the grid gives totals and only the costliest get a row.
const MOST_ROWS: usize = 40;
const COSTLIEST: usize = 10;
const COSTS_HEADING: &str = "  body listing";

pub fn style_of(loads: Loads) -> Style {
    match loads {
        Loads::Yes => Style::new().green(),
        Loads::No => Style::new().red(),
        Loads::Unknown => Style::new().yellow(),
    }
}

pub fn show(diagnoses: &[Diagnosis], width: usize) -> String {
    let is_summary = diagnoses.len() > MOST_ROWS;
    let mut rows: Vec<&Diagnosis> = diagnoses.iter().collect();
    if is_summary {
        rows.sort_by_key(|diagnosis| Reverse(diagnosis.tokens.listing));
        rows.truncate(COSTLIEST);
    }
    let grid = Grid::fitting(&rows, diagnoses.len(), width);
    let mut text = grid.heading(diagnoses.len());
    if is_summary {
        text += &grid.totals("load", Loads::Yes, diagnoses);
        text += &grid.totals("do not", Loads::No, diagnoses);
        text += &grid.totals("unknown", Loads::Unknown, diagnoses);
        text += &format!("{}\n", format!("The {COSTLIEST} costliest").bold());
    }
    for diagnosis in rows {
        text += &grid.row(diagnosis);
    }
    text + &wrap(&legend(diagnoses), width, "  ")
}

fn legend(diagnoses: &[Diagnosis]) -> String {
    let listing: usize = diagnoses
        .iter()
        .map(|diagnosis| diagnosis.tokens.listing)
        .sum();
    let mut legend =
        format!("  Tokens are estimates: {listing} list them all, and a body is read on use.");
    let mut outcomes = diagnoses.iter().flat_map(|diagnosis| &diagnosis.outcomes);
    if outcomes.any(|outcome| outcome.loads == Loads::Unknown) {
        legend += " ? is unknown.";
    }
    legend
}

struct Grid {
    name_width: usize,
    columns: Vec<Column>,
    bar_width: usize,
    /// What a full bar stands for.
    most_tokens: usize,
}

struct Column {
    /// Which of a diagnosis's outcomes it shows.
    index: usize,
    label: String,
    width: usize,
}

impl Grid {
    fn fitting(rows: &[&Diagnosis], skills: usize, width: usize) -> Self {
        let longest_name = rows
            .iter()
            .map(|row| cell(&row.entry.name).width())
            .max()
            .unwrap_or_default();
        // On a narrow screen the harnesses' names give way before the skills' do.
        let is_narrow = width < 70 + longest_name.min(24);
        let mut columns = Vec::new();
        for (index, harness) in Harness::programs().enumerate() {
            let mut label = harness.name.trim_end_matches("-code").to_owned();
            if is_narrow {
                label.truncate(3);
            }
            let width = label.len().max("yes".len()).max(skills.to_string().len());
            columns.push(Column {
                index,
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
            bar_width: width.saturating_sub(fixed + name_width + 1).clamp(1, 24),
            most_tokens: rows
                .iter()
                .map(|row| row.tokens.listing)
                .fold(1, usize::max),
        }
    }

    fn heading(&self, skills: usize) -> String {
        let mut line = pad(&count(skills, "skill"), self.name_width + 2)
            .bold()
            .to_string();
        for column in &self.columns {
            line += &column.cell(&column.label, Style::new().bold());
        }
        format!("{line}{}\n", COSTS_HEADING.bold())
    }

    fn totals(&self, label: &str, loads: Loads, diagnoses: &[Diagnosis]) -> String {
        let mut line = format!("  {}", pad(label, self.name_width));
        for column in &self.columns {
            let total = diagnoses
                .iter()
                .filter(|it| it.outcomes[column.index].loads == loads)
                .count();
            line += &column.cell(&total.to_string(), style_of(loads));
        }
        line + "\n"
    }

    fn row(&self, diagnosis: &Diagnosis) -> String {
        let mut line = format!("  {}", pad(&cell(&diagnosis.entry.name), self.name_width));
        for column in &self.columns {
            let loads = diagnosis.outcomes[column.index].loads;
            let mark = match loads {
                Loads::Yes => "yes",
                Loads::No => "no",
                Loads::Unknown => "?",
            };
            line += &column.cell(mark, style_of(loads));
        }
        let tokens = diagnosis.tokens;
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
    fn cell(&self, text: &str, style: Style) -> String {
        format!(" {}", pad(text, self.width).style(style))
    }
}
