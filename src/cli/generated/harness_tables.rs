//! The rows of the harnesses, as the Markdown tables in the docs.

use crate::document::Key;
use crate::harness::{
    Budget, BudgetContext, Clash, Harness, Naming, Precedence, Quirk, Quirks, Reach, SearchPaths,
    Syntax,
};

pub fn habits() -> String {
    let rows = [
        row("version", |harness| harness.version),
        row("source", source),
        row("project skills (↑: in parent folders too)", |harness| {
            in_project(&harness.skill_paths)
        }),
        row("user skills", at_home),
        row("project commands", |harness| {
            in_project(&harness.command_paths)
        }),
        row("folders deep", depth),
        row("named by", naming),
        row("same name twice", clash),
        row("`paths`", |harness| honours(harness, Key::Paths)),
        row("`disable-model-invocation`", |harness| {
            honours(harness, Key::DisableModelInvocation)
        }),
        row("`user-invocable`", |harness| {
            honours(harness, Key::UserInvocable)
        }),
        row("placeholders in commands", placeholders),
        row("listing budget, in characters", budget),
    ];
    heading("Where they look, and what they honour") + &rows.concat()
}

pub fn tolerance() -> String {
    let mut quirks = Quirks::empty();
    for harness in Harness::programs() {
        quirks |= harness.does_not_search
            | harness.skips
            | harness.loses_frontmatter
            | harness.unverified;
    }
    quirks.remove(Quirk::TooDeep);
    let mut table = heading("What they do with a skill when…");
    for quirk in quirks {
        table += &row(quirk.cause(), |harness| verdict(harness, quirk));
    }
    table
}

fn heading(title: &str) -> String {
    let names = row("", |harness| harness.name);
    format!("\n## {title}\n\n{names}{}", row("---", |_| "---"))
}

fn row<T: ToString>(label: &str, cell: impl Fn(&Harness) -> T) -> String {
    let cells: Vec<String> = Harness::programs()
        .map(|harness| cell(harness).to_string())
        .collect();
    format!("| {label} | {} |\n", cells.join(" | "))
}

fn source(harness: &Harness) -> &'static str {
    if harness.unverified.is_empty() {
        "observed"
    } else {
        "its documentation"
    }
}

fn in_project(folders: &SearchPaths) -> String {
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
        "none".to_owned()
    } else {
        shown.join("<br>")
    }
}

fn at_home(harness: &Harness) -> String {
    let mut shown = Vec::new();
    for folder in harness.skill_paths.user {
        let home = if folder.starts_with('.') { "~/" } else { "" };
        shown.push(format!("`{home}{folder}`"));
    }
    shown.join("<br>")
}

fn depth(harness: &Harness) -> String {
    match harness.depth {
        _ if harness.unverified.contains(Quirk::Grouped) => "unknown".to_owned(),
        usize::MAX => "any".to_owned(),
        depth => depth.to_string(),
    }
}

fn naming(harness: &Harness) -> &'static str {
    if matches!(harness.naming, Naming::Folder | Naming::FolderWithAlias) {
        "folder"
    } else {
        "`name`"
    }
}

fn clash(harness: &Harness) -> &'static str {
    match (harness.clash, harness.precedence) {
        (Clash::BothStay, _) => "both stay",
        (Clash::Unpredictable, _) => "unknown",
        (_, Precedence::UserFirst) => "user wins",
        (_, Precedence::ProjectFirst) => "project wins",
    }
}

fn honours(harness: &Harness, key: Key) -> &'static str {
    if harness.honours.contains(key) {
        "honoured"
    } else {
        "ignored"
    }
}

fn placeholders(harness: &Harness) -> &'static str {
    match harness.in_commands.syntax {
        Syntax::Ours => "ours",
        Syntax::FromZero => "`$0` is first; `$ARGUMENTS[N]`",
        Syntax::ClaudeCode => "`$0` is first; `$ARGUMENTS[N]`; names",
        Syntax::GreedyLast => "the highest `$N` takes the rest",
        Syntax::ShellLike => "`$@`, `${1:-x}`, `${@:2}`",
        Syntax::Braces => "`{{args}}`",
        Syntax::Verbatim => "none",
    }
}

fn budget(harness: &Harness) -> String {
    match harness.budget {
        Budget::Unlimited { .. } => "none".to_owned(),
        Budget::Unknown => "unknown".to_owned(),
        Budget::Limited(fill) => fill(
            &BudgetContext {
                places: None,
                window: None,
            },
            &mut [],
        )
        .limit
        .to_string(),
    }
}

fn verdict(harness: &Harness, quirk: Quirk) -> &'static str {
    let mut folders = harness.skill_paths.project.iter();
    let is_out_of_reach = match quirk {
        Quirk::Grouped => harness.depth == 1,
        Quirk::AboveWorkingFolder => folders.all(|folder| folder.reach == Reach::WorkingFolder),
        _ => false,
    };
    if is_out_of_reach || (harness.does_not_search | harness.skips).contains(quirk) {
        "**skips**"
    } else if harness.loses_frontmatter.contains(quirk) {
        "loses its fields"
    } else if harness.unverified.contains(quirk) {
        "unknown"
    } else {
        "loads"
    }
}
