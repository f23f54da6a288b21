//! `doctor` with no name: problems first, then the grid, the budgets and the folders.

use std::collections::BTreeSet;

use owo_colors::OwoColorize;

use super::screen::Screen;
use super::{grid, problems};
use crate::cli::globals::OTHER_FOLDERS;
use crate::doctor::{Characters, Cut, Usage};
use crate::harness::Budget;
use crate::util::{MAX_NAMED, cell, count, first_few, wrap};

pub fn show(screen: &Screen) -> String {
    let mut sections = vec![problems::show(screen)];
    if screen.report.diagnoses.is_empty() {
        let advice = format!("No skill is in a harness's folder; {OTHER_FOLDERS}.");
        sections.push(wrap(&advice, screen.width, ""));
    } else {
        sections.push(grid::show(screen));
        sections.push(budgets(screen));
    }
    sections.push(plugins(screen));
    sections.push(folders(screen));
    sections.retain(|section| !section.is_empty());
    sections.join("\n")
}

fn budgets(screen: &Screen) -> String {
    let mut text = format!("{}\n", "Listing budgets".bold());
    let mut unlimited = Vec::new();
    let mut unknown = Vec::new();
    let usages = screen.report.budgets.iter();
    for usage in usages.filter(|usage| screen.harnesses.contains(&usage.harness)) {
        let name = usage.harness.name;
        match (usage.characters, usage.harness.budget) {
            (Some(Characters { used, limit }), _) => {
                let line = format!("  {name:11} {used} of {limit} characters{}", cuts(usage));
                text += &wrap(&line, screen.width, "    ");
            }
            (None, Budget::Unlimited) => unlimited.push(name),
            (None, _) => unknown.push(name),
        }
    }
    for (names, budget) in [(unlimited, "no limit"), (unknown, "unknown")] {
        if !names.is_empty() {
            text += &wrap(
                &format!("  {}: {budget}", names.join(", ")),
                screen.width,
                "    ",
            );
        }
    }
    text
}

fn cuts(usage: &Usage) -> String {
    let mut text = String::new();
    for (how, label) in [
        (Cut::Shortened, "shortened:"),
        (Cut::NameOnly, "by name alone:"),
        (Cut::LeftOut, "left out:"),
    ] {
        let skills = usage.cut().filter(|(_, cut)| *cut == how);
        let names = first_few(skills.map(|(name, _)| name), 3);
        if !names.is_empty() {
            text += &format!("; {} {}", label.yellow(), cell(&names));
        }
    }
    text
}

fn plugins(screen: &Screen) -> String {
    let mut on = BTreeSet::new();
    let mut off = BTreeSet::new();
    for plugin in screen.report.ours().filter_map(|entry| entry.file.plugin()) {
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
            text += &wrap(&line, screen.width, "  ");
        }
    }
    text
}

fn folders(screen: &Screen) -> String {
    let is_read = |name: &&str| screen.harnesses.len() > 1 || screen.harnesses[0].name == *name;
    let folders = screen.report.folders.iter();
    let folders = folders.filter(|folder| folder.read_by.iter().any(is_read));
    let (present, absent): (Vec<_>, Vec<_>) = folders.partition(|folder| folder.exists);
    let mut line = format!("{} ", "Searched".bold());
    if !present.is_empty() {
        let shown = present
            .iter()
            .map(|it| cell(&screen.workspace.show(&it.path)));
        line += &format!("{}, and ", first_few(shown, MAX_NAMED));
    }
    line += &format!("{} that do not exist", count(absent.len(), "folder"));
    wrap(&line, screen.width, "  ")
}
