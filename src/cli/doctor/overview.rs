//! `doctor` with no name: problems first, then the grid with each skill's cost, then the budgets.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use owo_colors::{OwoColorize, Style};
use unicode_width::UnicodeWidthStr;

use crate::catalog::Workspace;
use crate::cli::OTHER_FOLDERS;
use crate::cli::table::{cell, pad, wrap};
use crate::doctor::{Case, Cut, Doctor, Usage};
use crate::harness::{Budget, Harness};
use crate::text::{count, first_few};

/// With more skills than this, the grid gives totals and only the costliest get a row.
const MOST_ROWS: usize = 40;
const COSTLIEST: usize = 10;
const MOST_PROBLEMS: usize = 8;

pub fn show(doctor: &Doctor, cases: &[Case], workspace: &Workspace, width: usize) -> String {
    let costs = match cases {
        [] => wrap(
            &format!("No skill is in a harness's folder; {OTHER_FOLDERS}."),
            width,
            "",
        ),
        _ => grid(cases, width) + "\n" + &budgets(doctor, width),
    };
    let sections = [
        problems(doctor, cases, workspace, width),
        costs,
        folders(doctor, workspace, width),
    ];
    sections
        .into_iter()
        .filter(|section| !section.is_empty())
        .collect::<Vec<_>>()
        .join("\n")
}

pub fn mark(loads: Option<bool>) -> (&'static str, Style) {
    match loads {
        Some(true) => ("yes", Style::new().green()),
        Some(false) => ("no", Style::new().red()),
        None => ("unknown", Style::new().yellow()),
    }
}

fn problems(doctor: &Doctor, cases: &[Case], workspace: &Workspace, width: usize) -> String {
    // A problem is a heading and a mend; all the files that share it stand on one line.
    let mut ours: BTreeMap<(String, &str), Vec<String>> = BTreeMap::new();
    for (entry, why) in doctor.catalog.skipped() {
        ours.entry((format!("skipped, since {why}"), why.mend()))
            .or_default()
            .push(workspace.show(entry.path()));
    }
    for entry in doctor.catalog.hidden_by_others() {
        let key = (
            "shadowed by another of the same name".to_owned(),
            "rename or remove one of the two",
        );
        ours.entry(key)
            .or_default()
            .push(workspace.show(entry.path()));
    }
    let mut theirs: BTreeMap<(String, &str), Vec<String>> = BTreeMap::new();
    for case in cases {
        let mut causes: BTreeMap<_, Vec<&str>> = BTreeMap::new();
        for (harness, outcome) in Harness::programs().zip(&case.outcomes) {
            if let (Some(loads), Some(reason), Some(mend)) =
                (outcome.loads, &outcome.reason, &outcome.mend)
            {
                causes
                    .entry((loads, reason, mend))
                    .or_default()
                    .push(harness.name);
            }
        }
        for ((loads, reason, mend), harnesses) in causes {
            let (harnesses, heading) = (
                harnesses.join(", "),
                if loads { "loaded by" } else { "not loaded by" },
            );
            let heading = format!(
                "{heading} {harnesses}{} {reason}",
                if loads { "" } else { ", since" }
            );
            theirs
                .entry((heading, mend))
                .or_default()
                .push(case.entry.name.clone());
        }
    }
    let mut all: Vec<_> = theirs.into_iter().collect();
    all.sort_by_key(|(_, who)| Reverse(who.len()));
    all.splice(0..0, ours);
    if all.is_empty() {
        return String::new();
    }
    let mut text = format!("{}\n", "Problems".bold());
    for ((heading, mend), who) in all.iter().take(MOST_PROBLEMS) {
        text += &wrap(
            &format!("  {}: {}", cell(&first_few(who, 3)).bold(), cell(heading)),
            width,
            "    ",
        );
        text += &wrap(
            &format!("    {} {}", "mend:".cyan(), cell(mend)),
            width,
            "    ",
        );
    }
    if all.len() > MOST_PROBLEMS {
        text += &format!(
            "  and {} more; see `skills doctor NAME` or `--format json`\n",
            all.len() - MOST_PROBLEMS
        );
    }
    text
}

fn grid(cases: &[Case], width: usize) -> String {
    let is_summary = cases.len() > MOST_ROWS;
    let mut rows: Vec<&Case> = cases.iter().collect();
    if is_summary {
        rows.sort_by_key(|case| Reverse(case.tokens.listing));
        rows.truncate(COSTLIEST);
    }
    let longest = rows
        .iter()
        .map(|case| cell(&case.entry.name).width())
        .max()
        .unwrap_or_default();
    // On a narrow screen the harnesses' names give way before the skills' do.
    let letters = if width >= 70 + longest.min(24) {
        usize::MAX
    } else {
        3
    };
    let label = |harness: &Harness| {
        harness
            .name
            .trim_end_matches("-code")
            .chars()
            .take(letters)
            .collect()
    };
    let labels: Vec<String> = Harness::programs().map(label).collect();
    let digits = if is_summary {
        cases.len().to_string().len()
    } else {
        0
    };
    let columns: Vec<usize> = labels
        .iter()
        .map(|label| label.len().max(3).max(digits))
        .collect();
    let fixed = columns.iter().map(|column| column + 1).sum::<usize>()
        + "  ".len()
        + " body listing ".len();
    let for_name = longest.min(width.saturating_sub(fixed + 9)).clamp(10, 40);
    let for_bar = width.saturating_sub(fixed + for_name + 1).clamp(1, 24);
    let across = |cell: &dyn Fn(usize) -> (String, Style)| {
        let styled = |(index, &column)| {
            let (text, style) = cell(index);
            format!(" {}", pad(&text, column).style(style))
        };
        columns.iter().enumerate().map(styled).collect::<String>()
    };

    let heads = across(&|index| (labels[index].clone(), Style::new().bold()));
    let mut text = format!(
        "{}{heads}{}\n",
        pad(&count(cases.len(), "skill"), for_name + 2).bold(),
        "  body listing".bold()
    );
    if is_summary {
        for (label, loads) in [
            ("load", Some(true)),
            ("do not", Some(false)),
            ("unknown", None),
        ] {
            let total = |index: usize| {
                cases
                    .iter()
                    .filter(|case| case.outcomes[index].loads == loads)
                    .count()
            };
            text += &format!(
                "  {}{}\n",
                pad(label, for_name),
                across(&|index| (total(index).to_string(), mark(loads).1))
            );
        }
        text += &format!("{}\n", format!("The {COSTLIEST} costliest").bold());
    }
    let most = rows
        .iter()
        .map(|case| case.tokens.listing)
        .max()
        .unwrap_or_default()
        .max(1);
    for Case {
        entry,
        tokens,
        outcomes,
    } in rows
    {
        let marks = across(&|index| match mark(outcomes[index].loads) {
            ("unknown", style) => ("?".to_owned(), style),
            (word, style) => (word.to_owned(), style),
        });
        let bar = "▇".repeat((tokens.listing * for_bar).div_ceil(most));
        text += &format!(
            "  {}{marks}{:>6}{:>8} {}\n",
            pad(&cell(&entry.name), for_name),
            tokens.body,
            tokens.listing,
            bar.blue()
        );
    }
    let listing: usize = cases.iter().map(|case| case.tokens.listing).sum();
    let legend = if cases
        .iter()
        .flat_map(|case| &case.outcomes)
        .any(|outcome| outcome.loads.is_none())
    {
        " ? is unknown."
    } else {
        ""
    };
    text + &wrap(
        &format!(
            "  Tokens are estimates: {listing} list them all, and a body is read on use.{legend}"
        ),
        width,
        "  ",
    )
}

fn budgets(doctor: &Doctor, width: usize) -> String {
    let mut text = format!("{}\n", "Listing budgets".bold());
    for Usage {
        harness,
        characters,
        cut,
    } in doctor.budgets()
    {
        let Some((used, limit)) = characters else {
            continue;
        };
        let fates = [
            (Cut::Shortened, "shortened"),
            (Cut::NameOnly, "by name alone"),
            (Cut::LeftOut, "left out"),
        ];
        let victims = fates.into_iter().filter_map(|(how, fate)| {
            let names: Vec<&str> = cut
                .iter()
                .filter(|(_, cut)| *cut == how)
                .map(|(skill, _)| skill.name.as_str())
                .collect();
            (!names.is_empty()).then(|| {
                format!(
                    "; {} {}",
                    format!("{fate}:").yellow(),
                    cell(&first_few(names, 3))
                )
            })
        });
        text += &wrap(
            &format!(
                "  {:11} {used} of {limit} characters{}",
                harness.name,
                victims.collect::<String>()
            ),
            width,
            "    ",
        );
    }
    let names = |has: fn(&Budget) -> bool| {
        Harness::programs()
            .filter(|h| has(&h.budget))
            .map(|h| h.name)
            .collect::<Vec<_>>()
            .join(", ")
    };
    let (unlimited, unknown) = (
        names(|budget| matches!(budget, Budget::Unlimited)),
        names(|budget| matches!(budget, Budget::Unknown)),
    );
    text + &wrap(
        &format!("  {unlimited}: no limit; {unknown}: unknown"),
        width,
        "    ",
    )
}

fn folders(doctor: &Doctor, workspace: &Workspace, width: usize) -> String {
    let (present, absent): (Vec<_>, Vec<_>) = doctor
        .folders()
        .into_iter()
        .partition(|folder| folder.exists);
    let present = first_few(
        present
            .iter()
            .map(|folder| cell(&workspace.show(&folder.path))),
        12,
    );
    let and = if present.is_empty() { "" } else { ", and " };
    wrap(
        &format!(
            "{} {present}{and}{} that do not exist",
            "Searched".bold(),
            count(absent.len(), "folder")
        ),
        width,
        "  ",
    )
}
