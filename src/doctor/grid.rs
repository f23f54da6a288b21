//! Skills against harnesses, with each skill's cost.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use comfy_table::{CellAlignment, Table, presets};
use owo_colors::{OwoColorize, Style};

use super::outcome::{Loads, Outcome};
use super::{Checkup, Tokens};
use crate::util::{cell, count, fit, parallel, wrap};

/// With more skills than this, the grid gives totals and only the costliest get a row.
const MAX_ROWS: usize = 40;
const COSTLIEST: usize = 10;
const QUALIFIED: &str = "yes*";
const MIN_NAME: usize = 10;

pub fn style_of(loads: Loads) -> Style {
    match loads {
        Loads::Yes => Style::new().green(),
        Loads::No => Style::new().red(),
        Loads::Unknown => Style::new().yellow(),
    }
}

/// `totals` has, for each harness that is shown, how many skills have each answer.
pub fn show(
    checkup: &Checkup,
    totals: &foldhash::HashMap<(&str, Loads), usize>,
    width: usize,
) -> String {
    let mut rows = parallel::map(Vec::from_iter(&checkup.subjects), |it| (it, Tokens::of(it)));
    let is_summary = rows.len() > MAX_ROWS;
    if is_summary {
        rows.sort_by_key(|(_, tokens)| Reverse(tokens.listing));
        rows.truncate(COSTLIEST);
    }
    let catalogs = Vec::from_iter(checkup.shown());
    let mut text = String::new();
    let mut legend = "  `body` and `listing` are in tokens.".to_owned();
    let mut marks = BTreeSet::new();
    // On a narrow screen the harnesses take several tables, so that no name is cut.
    let needed: usize = catalogs
        .iter()
        .map(|it| it.harness.name.len().max(4) + 1)
        .sum();
    let tables = needed.div_ceil(width.saturating_sub(MIN_NAME + 16).max(1));
    for catalogs in catalogs.chunks(catalogs.len().div_ceil(tables).max(1)) {
        let labels = catalogs.iter().map(|it| it.harness.name);
        let name_width = width
            .saturating_sub(labels.clone().map(|it| it.len().max(4) + 1).sum::<usize>() + 16)
            .max(MIN_NAME);
        let mut table = Table::new();
        let title = count(checkup.subjects.len(), "skill");
        table.load_style(presets::NOTHING).add_row(
            [&*title]
                .into_iter()
                .chain(labels)
                .chain(["body", "listing"])
                .map(|it| it.bold().to_string()),
        );
        for (label, loads) in [
            ("load", Loads::Yes),
            ("do not", Loads::No),
            ("unknown", Loads::Unknown),
        ]
        .into_iter()
        .filter(|_| is_summary)
        {
            let cells = catalogs.iter().map(|it| {
                totals
                    .get(&(it.harness.name, loads))
                    .unwrap_or(&0)
                    .style(style_of(loads))
                    .to_string()
            });
            table.add_row([format!("  {label}")].into_iter().chain(cells));
        }
        if is_summary {
            table.add_row(["Costliest".bold().to_string()]);
        }
        for (subject, tokens) in &rows {
            let mut cells = vec![format!("  {}", fit(&cell(&subject.name), name_width))];
            for outcome in catalogs.iter().map(|it| checkup.outcome(subject, it)) {
                marks.insert(mark(&outcome));
                cells.push(mark(&outcome).style(style_of(outcome.loads)).to_string());
            }
            cells.extend([tokens.body, tokens.listing].map(|it| it.to_string()));
            table.add_row(cells);
        }
        for column in table.column_iter_mut() {
            column.set_padding((0, 1));
            if column.index > catalogs.len() {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        text += &(table.trim_fmt() + "\n");
    }
    if marks.contains(QUALIFIED) {
        legend += " * has a limitation, which `skills doctor NAME` explains.";
    }
    if marks.contains("?") {
        legend += " ? is unknown.";
    }
    text + &wrap(&legend, width, "  ")
}

fn mark(outcome: &Outcome) -> &'static str {
    match outcome.loads {
        Loads::Yes if outcome.reason.is_some() => QUALIFIED,
        Loads::Yes => "yes",
        Loads::No => "no",
        Loads::Unknown => "?",
    }
}
