//! `doctor` with no name: problems first, then the grid, the budgets and the folders.

use std::collections::BTreeSet;

use owo_colors::OwoColorize;

use super::problems::{self, OutcomeTally};
use super::{Checkup, grid};
use crate::catalog::{BudgetUse, Characters, Cut};
use crate::harness::Budget;
use crate::util::{MAX_NAMED, cell, count, first_few, wrap};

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
        sections.push(budgets(checkup, width));
    }
    sections.push(plugins(checkup, width));
    sections.push(folders(checkup, width));
    sections.retain(|section| !section.is_empty());
    sections.join("\n")
}

fn budgets(checkup: &Checkup, width: usize) -> String {
    let mut text = format!("{}\n", "Listing budgets".bold());
    let mut unlimited = Vec::new();
    let mut unknown = Vec::new();
    let usages = checkup.budgets.iter();
    for usage in usages.filter(|usage| checkup.harnesses.contains(&usage.harness)) {
        let name = usage.harness.name;
        match (usage.characters, usage.harness.budget) {
            (Some(Characters { used, limit }), _) => {
                let line = format!("  {name:11} {used} of {limit} characters{}", cuts(usage));
                text += &wrap(&line, width, "    ");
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

fn cuts(usage: &BudgetUse) -> String {
    let mut text = String::new();
    for (how, label) in [
        (Cut::Shortened, "shortened:"),
        (Cut::NameOnly, "by name alone:"),
        (Cut::LeftOut, "left out:"),
    ] {
        let skills = usage.cut.iter().filter(|(_, cut)| *cut == how);
        let names = first_few(skills.map(|(name, _)| name), 3);
        if !names.is_empty() {
            text += &format!("; {} {}", label.yellow(), cell(&names));
        }
    }
    text
}

fn plugins(checkup: &Checkup, width: usize) -> String {
    let mut on = BTreeSet::new();
    let mut off = BTreeSet::new();
    for plugin in checkup
        .comparison
        .ours
        .entries
        .iter()
        .filter_map(|entry| entry.file.plugin())
    {
        let names = if plugin.disabled.is_some() {
            &mut off
        } else {
            &mut on
        };
        names.insert(cell(&plugin.name));
    }
    let mut text = String::new();
    for (label, names) in [("Plugins", on), ("Plugins switched off", off)] {
        if !names.is_empty() {
            let line = format!("{} {}", label.bold(), first_few(names, MAX_NAMED));
            text += &wrap(&line, width, "  ");
        }
    }
    text
}

fn folders(checkup: &Checkup, width: usize) -> String {
    let is_read = |name: &&str| checkup.harnesses.len() > 1 || checkup.harnesses[0].name == *name;
    let folders = checkup.folders().into_iter();
    let folders = folders.filter(|folder| folder.read_by.iter().any(is_read));
    let (present, absent): (Vec<_>, Vec<_>) = folders.partition(|folder| folder.exists);
    let mut line = format!("{} ", "Searched".bold());
    if !present.is_empty() {
        let shown = present
            .iter()
            .map(|it| cell(&checkup.workspace.show(&it.path)));
        line += &format!("{}, and ", first_few(shown, MAX_NAMED));
    }
    line += &format!("{} that do not exist", count(absent.len(), "folder"));
    wrap(&line, width, "  ")
}
