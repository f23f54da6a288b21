//! `doctor` with no name: problems first, then the grid, the budgets and the folders.

use std::collections::BTreeSet;

use owo_colors::OwoColorize;

use super::{grid, problems};
use crate::catalog::Workspace;
use crate::cli::columns::{cell, wrap};
use crate::cli::globals::OTHER_FOLDERS;
use crate::doctor::{Characters, Cut, Diagnosis, Doctor, Usage};
use crate::harness::Budget;
use crate::text::{MOST_NAMED, count, first_few};

pub fn show(
    doctor: &Doctor,
    diagnoses: &[Diagnosis],
    workspace: &Workspace,
    width: usize,
) -> String {
    let mut sections = vec![problems::show(
        doctor.catalog(),
        diagnoses,
        workspace,
        width,
    )];
    if diagnoses.is_empty() {
        let advice = format!("No skill is in a harness's folder; {OTHER_FOLDERS}.");
        sections.push(wrap(&advice, width, ""));
    } else {
        sections.push(grid::show(diagnoses, width));
        sections.push(budgets(doctor, width));
    }
    sections.push(plugins(doctor, width));
    sections.push(folders(doctor, workspace, width));
    sections.retain(|section| !section.is_empty());
    sections.join("\n")
}

fn budgets(doctor: &Doctor, width: usize) -> String {
    let mut text = format!("{}\n", "Listing budgets".bold());
    let mut unlimited = Vec::new();
    let mut unknown = Vec::new();
    for usage in doctor.budgets() {
        let name = usage.harness.name;
        match (usage.characters, usage.harness.budget) {
            (Some(Characters { used, limit }), _) => {
                let line = format!("  {name:11} {used} of {limit} characters{}", cuts(&usage));
                text += &wrap(&line, width, "    ");
            }
            (None, Budget::Unlimited) => unlimited.push(name),
            (None, _) => unknown.push(name),
        }
    }
    let rest = format!(
        "  {}: no limit; {}: unknown",
        unlimited.join(", "),
        unknown.join(", ")
    );
    text + &wrap(&rest, width, "    ")
}

fn cuts(usage: &Usage) -> String {
    let mut text = String::new();
    for (how, label) in [
        (Cut::Shortened, "shortened:"),
        (Cut::NameOnly, "by name alone:"),
        (Cut::LeftOut, "left out:"),
    ] {
        let skills = usage.cut.iter().filter(|(_, cut)| *cut == how);
        let names = first_few(skills.map(|(skill, _)| &skill.name), 3);
        if !names.is_empty() {
            text += &format!("; {} {}", label.yellow(), cell(&names));
        }
    }
    text
}

fn plugins(doctor: &Doctor, width: usize) -> String {
    let mut on = BTreeSet::new();
    let mut off = BTreeSet::new();
    for plugin in doctor
        .catalog()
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
            text += &wrap(
                &format!("{} {}", label.bold(), first_few(names, MOST_NAMED)),
                width,
                "  ",
            );
        }
    }
    text
}

fn folders(doctor: &Doctor, workspace: &Workspace, width: usize) -> String {
    let (present, absent): (Vec<_>, Vec<_>) = doctor
        .folders()
        .into_iter()
        .partition(|folder| folder.exists);
    let mut line = format!("{} ", "Searched".bold());
    if !present.is_empty() {
        let shown = present
            .iter()
            .map(|folder| cell(&workspace.show(&folder.path)));
        line += &format!("{}, and ", first_few(shown, MOST_NAMED));
    }
    line += &format!("{} that do not exist", count(absent.len(), "folder"));
    wrap(&line, width, "  ")
}
