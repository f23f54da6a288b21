//! `doctor` with no name: one line of verdict, a row for each harness, and the worst problems.

use comfy_table::{CellAlignment, Table, presets};
use owo_colors::OwoColorize;

use super::Checkup;
use super::costs::{SessionCost, rounded};
use super::problems::{self, Problem};
use super::reach::{self, Reach, Tally};
use crate::catalog::Catalog;
use crate::document::Kind;
use crate::util::{cell, count, shell_word, wrap};

const MAX_PROBLEMS: usize = 5;

pub fn show(checkup: &Checkup, width: usize) -> String {
    let names = reach::of_every_name(checkup);
    let problems = problems::find(checkup, &names);
    let rows = Vec::from_iter(checkup.shown().enumerate().map(|(column, _)| {
        [Kind::Skill, Kind::Command].map(|kind| Tally::of(&names, kind, column))
    }));
    let mut sections = vec![
        wrap(&verdict(checkup, &rows, problems.len()), width, ""),
        table(checkup, &rows),
    ];
    let worst = problems::worst(&problems, MAX_PROBLEMS);
    let numbers = worst.iter().zip(1..);
    sections.push(numbers.map(|(it, n)| numbered(it, n, width)).collect());

    let sizes = checkup
        .shown()
        .filter_map(|it| checkup.budget_of(it.harness)?.size.as_ref());
    let mut notes = Vec::from_iter(sizes.filter_map(|size| size.note.map(str::to_owned)));
    let hidden = problems.len() - worst.len();
    if hidden > 0 {
        let verb = if hidden == 1 { "is" } else { "are" };
        notes.push(format!("{} {verb} not shown. `skills list --all --harness NAME` gives the reason for each file.", count(hidden, "more problem")));
    }
    if !names.iter().any(Reach::is_the_projects)
        && let Some(root) = checkup.workspace.root_that_ships()
    {
        notes.push(format!(
            "To check what this repository ships, pass `--from {}`.",
            shell_word(&root)
        ));
    }
    if !problems.is_empty() {
        notes.push("`skills doctor NAME` explains one skill or command.".to_owned());
    }
    sections.push(notes.iter().map(|it| wrap(&cell(it), width, "")).collect());
    sections.retain(|section| !section.is_empty());
    sections.join("\n")
}

fn verdict(checkup: &Checkup, rows: &[[Tally; 2]], problems: usize) -> String {
    let [skills, commands] = rows.first().map_or([0, 0], |row| row.map(|it| it.total));
    let entries = format!(
        "{} and {}",
        count(skills, "skill"),
        count(commands, "command")
    );
    let all_load = rows
        .iter()
        .flatten()
        .all(|tally| tally.loaded == tally.total);
    if problems > 0 {
        return format!(
            "This project has {entries}, and {}.",
            count(problems, "problem")
        );
    }
    if !all_load || skills + commands == 0 {
        return format!("This project has {entries}, and no known problem.");
    }
    let harnesses = match &checkup.harnesses[..] {
        [only] => only.name.to_owned(),
        all if checkup.in_use.is_known && all == checkup.in_use.harnesses => {
            format!("the {} harnesses that you use", all.len())
        }
        all => format!("all {} harnesses", all.len()),
    };
    format!("This project's {entries} load in {harnesses}.")
}

fn table(checkup: &Checkup, rows: &[[Tally; 2]]) -> String {
    let heading = [
        "harness",
        "skills",
        "commands",
        "tokens per session",
        "with all other skills",
    ];
    let mut table = Table::new();
    table
        .load_style(presets::NOTHING)
        .add_row(heading.map(|title| title.bold().to_string()));
    for (catalog, tallies) in checkup.shown().zip(rows) {
        let [skills, commands] = tallies.map(loaded_cell);
        let [own, all] = cost_cells(checkup, catalog);
        table.add_row([catalog.harness.name.to_owned(), skills, commands, own, all]);
    }
    for column in table.column_iter_mut() {
        column.set_padding((2, 0));
        if column.index > 0 {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt() + "\n"
}

fn loaded_cell(tally: Tally) -> String {
    let Tally {
        total,
        loaded,
        unknown,
    } = tally;
    match unknown {
        0 if loaded == total => total.to_string(),
        0 => format!("{loaded} of {total}").yellow().to_string(),
        _ if unknown == total => "unknown".to_owned(),
        _ => format!("{loaded} of {total}, {unknown} unknown"),
    }
}

/// What the project's entries cost in every session, and what the whole listing does.
fn cost_cells(checkup: &Checkup, catalog: &Catalog) -> [String; 2] {
    let Some(budget) = checkup.budget_of(catalog.harness) else {
        return Default::default();
    };
    let Some(cost) = SessionCost::of(catalog, budget) else {
        return ["unknown", "unknown"].map(str::to_owned);
    };
    let mut all = rounded(cost.all, 10);
    if !budget.cut.is_empty() {
        all = format!("{all}, over limit").yellow().to_string();
    } else if !checkup.added_folders(catalog.harness).is_empty() {
        all += " or more";
    }
    [rounded(cost.project, 10), all]
}

fn numbered(problem: &Problem, number: usize, width: usize) -> String {
    let mut text = wrap(&format!("{number}. {}", cell(&problem.text)), width, "   ");
    for fix in &problem.fixes {
        text += &wrap(&format!("   {} {}", "fix:".cyan(), cell(fix)), width, "   ");
    }
    text
}
