//! A man page from a subcommand's `--help`.

use clap::Command;
use clap_mangen::Man;

pub fn page(command: &Command, name: &str) -> String {
    let man = Man::new(command.clone())
        .title(name.to_uppercase())
        .date("2026-12-25")
        .manual("skills manual")
        .source(concat!("skills ", env!("CARGO_PKG_VERSION")));
    let mut page = Vec::new();
    man.render_title(&mut page).unwrap();
    man.render_name_section(&mut page).unwrap();
    // The generated synopsis would spell out every global option.
    page.extend(format!(".SH SYNOPSIS\n.B {}\n", usage_of(command)).bytes());
    man.render_description_section(&mut page).unwrap();
    man.render_options_section(&mut page).unwrap();

    let mut page = String::from_utf8(page).unwrap();
    if command.has_subcommands() {
        page += ".SH SUBCOMMANDS\n";
    }
    for subcommand in command.get_subcommands() {
        let about = subcommand.get_about().unwrap().to_string();
        if name == "skills" {
            page += &item(&format!("skills-{}(1)", subcommand.get_name()), &about);
        } else {
            page += &item(&usage_of(subcommand), &about);
            page += &own_options(subcommand);
        }
    }
    page += ".SH EXAMPLES\n";
    let examples = command.get_after_help().expect("every --help has examples");
    for line in examples.to_string().lines().skip(1) {
        let (example, meaning) = line.trim().split_once("  ").unwrap();
        page += &item(example, meaning);
    }
    tidy(&(page + include_str!("../manual.roff")))
}

fn usage_of(command: &Command) -> String {
    command
        .clone()
        .render_usage()
        .to_string()
        .replace("Usage: ", "")
}

fn own_options(command: &Command) -> String {
    let mut items = String::new();
    for option in command.get_arguments() {
        if option.get_long().is_some() && !option.is_global_set() && option.get_id() != "help" {
            items += &item(
                &format!("  {option}"),
                &option.get_help().unwrap().to_string(),
            );
        }
    }
    items
}

fn item(term: &str, text: &str) -> String {
    let term = term
        .replace('\\', r"\e")
        .replace('-', r"\-")
        .replace('"', r"\(dq");
    format!(".TP\n.B {term}\n{}\n", text.trim())
}

/// Takes out what `mandoc -T lint` objects to in clap_mangen's output.
fn tidy(page: &str) -> String {
    let is_break = |line: &str| line == ".br" || line == ".sp";
    let mut lines: Vec<&str> = Vec::new();
    for line in page.lines().map(str::trim_end) {
        let mut line = if line.is_empty() { ".sp" } else { line };
        let is_definition = line.starts_with(".ie ") || line.starts_with(".el ");
        if is_definition && lines.contains(&line) {
            continue;
        }
        // Of a run of breaks the widest stays, and none before a heading.
        if is_break(line) || line.starts_with(".SH") {
            while let Some(last) = lines.pop_if(|last| is_break(last)) {
                if line == ".br" {
                    line = last;
                }
            }
        }
        lines.push(line);
    }
    lines.join("\n") + "\n"
}
