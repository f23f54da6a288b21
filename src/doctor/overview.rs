//! `doctor` with no name: problems first, then the grid, the budgets and the folders.

use owo_colors::OwoColorize;

use super::costs::by_folder;
use super::problems::{self, OutcomeTally};
use super::{Checkup, grid};
use crate::harness::{Budget, ListingSize};
use crate::util::{MAX_NAMED, cell, count, wrap};

pub fn show(checkup: &Checkup, width: usize) -> String {
    let tally = OutcomeTally::of(checkup);
    let mut sections = vec![problems::show(checkup, &tally, width)];
    if checkup.subjects.is_empty() {
        sections.push(wrap(
            "No skill is in a harness's folder; for any other folder, pass `--from PATH`.",
            width,
            "",
        ));
    } else {
        sections.push(grid::show(checkup, &tally.totals, width));
        sections.push(costs(checkup, width));
        sections.push(budgets(checkup, width));
    }
    sections.retain(|section| !section.is_empty());
    sections.join("\n")
}

fn budgets(checkup: &Checkup, width: usize) -> String {
    let model = checkup
        .window
        .map_or("each default model".to_owned(), |tokens| {
            format!("a context of {tokens} tokens")
        });
    let mut text = format!("{}, for {model}\n", "Listing budgets".bold());
    let mut unlimited = Vec::new();
    let mut unknown = Vec::new();
    let usages = checkup.budgets.iter();
    for usage in usages.filter(|usage| checkup.harnesses.contains(&usage.harness)) {
        let name = usage.harness.name;
        match (&usage.size, usage.harness.budget) {
            (Some(ListingSize { used, limit, .. }), _) => {
                let cut = if usage.cut.is_empty() {
                    String::new()
                } else {
                    format!("; {} cut", count(usage.cut.len(), "skill"))
                        .yellow()
                        .to_string()
                };
                text += &format!("  {name:11} {used} of {limit} characters{cut}\n");
            }
            (None, Budget::Unlimited) => unlimited.push(name),
            (None, _) => unknown.push(name),
        }
    }
    for (names, budget) in [(unlimited, "no limit"), (unknown, "unknown")] {
        if !names.is_empty() {
            text += &wrap(&format!("  {}: {budget}", names.join(", ")), width, "    ");
        }
    }
    text
}

fn costs(checkup: &Checkup, width: usize) -> String {
    let mut rows = by_folder(&checkup.subjects, &Vec::from_iter(checkup.shown()));
    rows.retain(|row| row.entries > 0);
    let total: usize = rows.iter().map(|row| row.tokens).sum();
    let mut text = wrap(
        &format!(
            "{} about {total} tokens in every session",
            "Listing all skills costs".bold()
        ),
        width,
        "  ",
    );
    for row in rows.iter().take(MAX_NAMED) {
        let source = row.plugin.map_or_else(
            || checkup.workspace.show(row.folder),
            |name| format!("the plugin {name}"),
        );
        text += &wrap(
            &format!(
                "  {:>6}  {} in {}",
                row.tokens,
                count(row.entries, "skill"),
                cell(&source)
            ),
            width,
            "          ",
        );
    }
    if rows.len() > MAX_NAMED {
        text += &format!(
            "  and {} more; see `--format json`\n",
            rows.len() - MAX_NAMED
        );
    }
    text
}
