//! Writes the committed files that come from the code, and fails when one is stale.

use std::path::Path;

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use super::completions;
use crate::document::Key;
use crate::harness::{
    Budget, Clash, Evidence, Folders, Harness, Naming, Overflow, Precedence, Quirk, Reach, Syntax,
    Verdict,
};
use crate::lint::Rule;

const REWRITE: &str = "REGENERATE=1 cargo test generated";

fn keep_fresh(name: &str, fresh: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(name);
    if std::env::var_os("REGENERATE").is_some() {
        std::fs::write(&path, fresh).unwrap();
    }
    assert!(
        std::fs::read_to_string(&path).is_ok_and(|kept| kept == fresh),
        "{name} is stale; run `{REWRITE}`"
    );
}

#[test]
fn completion_scripts() {
    for (shell, name) in [
        (Shell::Bash, "skills.bash"),
        (Shell::Zsh, "_skills"),
        (Shell::Fish, "skills.fish"),
    ] {
        keep_fresh(&format!("completions/{name}"), &completions::script(shell));
    }
}

#[test]
fn man_pages() {
    let mut cli = super::args::command().disable_help_subcommand(true);
    cli.build();
    keep_fresh("man/skills.1", &man_page(&cli, "skills"));
    for job in cli.get_subcommands() {
        let name = format!("skills-{}", job.get_name());
        keep_fresh(&format!("man/{name}.1"), &man_page(job, &name));
    }
}

fn man_page(command: &Command, name: &str) -> String {
    let man = Man::new(command.clone())
        .title(name.to_uppercase())
        .date("2026-12-25")
        .manual("skills manual");
    let man = man.source(concat!("skills ", env!("CARGO_PKG_VERSION")));
    let mut page = Vec::new();
    for section in [
        Man::render_title,
        Man::render_name_section,
        |_: &Man, page: &mut dyn std::io::Write| writeln!(page, ".SH SYNOPSIS"),
        Man::render_description_section,
        Man::render_options_section,
    ] {
        section(&man, &mut page).unwrap();
    }
    // The generated synopsis would spell out every global option.
    let usage = command
        .clone()
        .render_usage()
        .to_string()
        .replace("Usage: ", "");
    let mut page = String::from_utf8(page)
        .unwrap()
        .replace(".SH SYNOPSIS", &format!(".SH SYNOPSIS\n.B {usage}"));
    let item = |term: &str, text: &str| {
        format!(
            ".TP\n.B {}\n{}\n",
            term.replace('\\', r"\e")
                .replace('-', r"\-")
                .replace('"', r"\(dq"),
            text.trim()
        )
    };
    if command.has_subcommands() {
        page += ".SH SUBCOMMANDS\n";
        for job in command.get_subcommands() {
            let usage = job.clone().render_usage().to_string();
            let term = if name == "skills" {
                format!("skills-{}(1)", job.get_name())
            } else {
                usage.replace("Usage: ", "")
            };
            page += &item(&term, &job.get_about().unwrap().to_string());
            let own = job.get_arguments().filter(|option| {
                name != "skills" && option.get_long().is_some() && !option.is_global_set()
            });
            page.extend(
                own.filter(|option| option.get_id() != "help")
                    .map(|o| item(&format!("  {o}"), &o.get_help().unwrap().to_string())),
            );
        }
    }
    page += ".SH EXAMPLES\n";
    let examples = command
        .get_after_help()
        .expect("every --help has examples")
        .to_string();
    page.extend(
        examples
            .lines()
            .skip(1)
            .map(|line| line.trim().split_once("  ").unwrap())
            .map(|(term, text)| item(term, text)),
    );
    tidy(&(page + include_str!("manual.roff")))
}

/// Takes out what `mandoc -T lint` objects to in clap_mangen's output.
fn tidy(page: &str) -> String {
    let mut lines: Vec<&str> = Vec::new();
    for line in page.lines().map(str::trim_end) {
        let line = if line.is_empty() { ".sp" } else { line };
        let is_break = |line: &str| line == ".br" || line == ".sp";
        let is_repeat =
            (line.starts_with(".ie ") || line.starts_with(".el ")) && lines.contains(&line);
        if is_break(line) || line.starts_with(".SH") {
            let mut line = line;
            while let Some(last) = lines.pop_if(|last| is_break(last)) {
                line = if line == ".br" { last } else { line };
            }
            lines.push(line);
        } else if !is_repeat {
            lines.push(line);
        }
    }
    lines.join("\n") + "\n"
}

#[test]
fn rule_reference() {
    let pages: Vec<String> = Rule::all().iter().map(|rule| rule.explain()).collect();
    let table = Rule::table(|id| format!("[{id}](#{id})"));
    let head = format!(
        "<!-- Generated from src/lint by `{REWRITE}`. -->\n# Lint rules\n\n`skills validate --explain RULE` prints any of these pages."
    );
    keep_fresh(
        "docs/rules.md",
        &format!("{head}\n\n{table}\n{}", pages.join("\n")),
    );
}

#[test]
fn harness_tables() {
    let (name, mark) = (
        "docs/harnesses.md",
        format!("<!-- The rest is generated from src/harness/rows.rs by `{REWRITE}`. -->\n"),
    );
    let page = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(name)).unwrap();
    keep_fresh(
        name,
        &format!(
            "{}{mark}{}{}",
            page.split_once(&mark).unwrap().0,
            habits(),
            tolerance()
        ),
    );
}

fn table(title: &str, rows: impl IntoIterator<Item = (String, Vec<String>)>) -> String {
    let names: Vec<&str> = Harness::programs().map(|harness| harness.name).collect();
    let rows: String = rows
        .into_iter()
        .map(|(label, cells)| format!("| {label} | {} |\n", cells.join(" | ")))
        .collect();
    format!(
        "\n## {title}\n\n| | {} |\n| --- |{}\n{rows}",
        names.join(" | "),
        " --- |".repeat(names.len())
    )
}

fn habits() -> String {
    fn in_project(folders: &Folders) -> String {
        let mut shown = Vec::new();
        for folder in folders.project {
            let upwards = if folder.reach == Reach::WorkingFolder {
                ""
            } else {
                " ↑"
            };
            shown.push(format!("`{}`{upwards}", folder.path));
        }
        if shown.is_empty() {
            "none".into()
        } else {
            shown.join("<br>")
        }
    }
    fn honours(harness: &Harness, key: Key) -> String {
        if harness.honours.contains(&key) {
            "honoured"
        } else {
            "ignored"
        }
        .into()
    }
    let row = |label: &str, cell: fn(&Harness) -> String| {
        (label.to_owned(), Harness::programs().map(cell).collect())
    };
    table(
        "Where they look, and what they honour",
        [
            row("version", |h| h.version.into()),
            row("source", |h| {
                if h.evidence == Evidence::Observed {
                    "observed"
                } else {
                    "its documentation"
                }
                .into()
            }),
            row("project skills (↑: in parent folders too)", |h| {
                in_project(&h.skill_folders)
            }),
            row("user skills", |h| {
                let shown = |folder: &&str| {
                    format!(
                        "`{}{folder}`",
                        if folder.starts_with('.') { "~/" } else { "" }
                    )
                };
                h.skill_folders
                    .user
                    .iter()
                    .map(shown)
                    .collect::<Vec<_>>()
                    .join("<br>")
            }),
            row("project commands", |h| in_project(&h.command_folders)),
            row("folders deep", |h| match h.depth {
                _ if h.unverified.contains(&Quirk::Grouped) => "unknown".into(),
                usize::MAX => "any".into(),
                depth => depth.to_string(),
            }),
            row("named by", |h| {
                if h.naming == Naming::Folder {
                    "folder"
                } else {
                    "`name`"
                }
                .into()
            }),
            row("same name twice", |h| {
                match (h.clash, h.precedence) {
                    (Clash::BothStay, _) => "both stay",
                    (Clash::Unpredictable, _) => "unknown",
                    (_, Precedence::UserFirst) => "user wins",
                    (_, Precedence::ProjectFirst) => "project wins",
                }
                .into()
            }),
            row("`paths`", |h| honours(h, Key::Paths)),
            row("`disable-model-invocation`", |h| {
                honours(h, Key::DisableModelInvocation)
            }),
            row("placeholders in commands", |h| {
                match h.in_commands.syntax {
                    Syntax::Ours => "ours",
                    Syntax::FromZero => "`$0` is first; `$ARGUMENTS[N]`",
                    Syntax::GreedyLast => "the highest `$N` takes the rest",
                    Syntax::ShellLike => "`$@`, `${1:-x}`, `${@:2}`",
                    Syntax::Braces => "`{{args}}`",
                    Syntax::Verbatim => "none",
                }
                .into()
            }),
            row("listing budget, in characters", |h| match h.budget {
                Budget::Unlimited => "none".into(),
                Budget::Unknown => "unknown".into(),
                Budget::Characters {
                    total,
                    overflow: Overflow::NamesOnly,
                    ..
                } => {
                    format!("{total}, then names only")
                }
                Budget::Characters {
                    total,
                    overflow: Overflow::Shortens,
                    ..
                } => {
                    format!("{total}, then shortened")
                }
            }),
        ],
    )
}

fn tolerance() -> String {
    let mut quirks: Vec<Quirk> = Harness::programs()
        .flat_map(|h| [h.passes_over, h.drops, h.loses_header, h.unverified].concat())
        .collect();
    quirks.sort();
    quirks.dedup();
    let verdicts = |quirk: Quirk| {
        Harness::programs().map(move |harness| match harness.judge(&[quirk]) {
            _ if quirk == Quirk::Grouped && harness.depth == 1 => "**drops**",
            _ if quirk == Quirk::AboveWorkingFolder
                && harness
                    .skill_folders
                    .project
                    .iter()
                    .all(|f| f.reach == Reach::WorkingFolder) =>
            {
                "**drops**"
            }
            Verdict::Loads => "loads",
            Verdict::LosesHeader(_) => "loses its fields",
            Verdict::Drops(_) => "**drops**",
            Verdict::Unknown(_) => "unknown",
        })
    };
    let shown = quirks.into_iter().filter(|&quirk| quirk != Quirk::TooDeep);
    table(
        "What they do with a skill when…",
        shown.map(|quirk| {
            (
                quirk.cause().to_owned(),
                verdicts(quirk).map(str::to_owned).collect(),
            )
        }),
    )
}
