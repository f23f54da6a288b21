//! `validate --explain`: Markdown for a pipe, and plain, fitted text for a person.

use std::io::{self, IsTerminal};

use owo_colors::OwoColorize;

use super::columns::{fit, terminal_width, wrap};
use super::console::Console;
use crate::error::{Result, Status};
use crate::lint::Rule;
use crate::text::collapse;

pub fn explain(id: Option<&str>, console: &Console) -> Result<Status> {
    let rule = id.map(Rule::named).transpose()?;
    match (rule, io::stdout().is_terminal()) {
        (Some(rule), true) => console.print_styled(&render(&rule.explain(), terminal_width()))?,
        (None, true) => console.print_styled(&table(terminal_width()))?,
        (Some(rule), false) => console.print(&rule.explain())?,
        (None, false) => console.print(&Rule::table(str::to_owned))?,
    };
    Ok(Status::Done)
}

fn table(width: usize) -> String {
    let rules = Rule::all();
    let longest = rules
        .iter()
        .map(|rule| rule.id().len())
        .max()
        .unwrap_or_default();
    let mut text = String::new();
    for rule in rules {
        let level = rule.info().severity.as_str();
        let room = width.saturating_sub(longest + " warning ".len());
        let summary = fit(&rule.summary().replace('`', ""), room);
        text += &format!("{:longest$} {level:7} {summary}\n", rule.id().bold());
    }
    text
}

/// Knows only the Markdown that the rules' pages use.
fn render(page: &str, width: usize) -> String {
    let mut text = String::new();
    let mut paragraph = String::new();
    let mut open_fence = None;
    for line in page.lines().chain([""]) {
        let fence = &line[..line.len() - line.trim_start_matches('`').len()];
        if let Some(opening) = open_fence {
            if line == opening {
                open_fence = None;
            } else {
                text += format!("    {line}").trim_end();
                text.push('\n');
            }
            continue;
        }
        if line.is_empty() || line.starts_with("- ") {
            text += &flowed(&std::mem::take(&mut paragraph), width);
        }
        if line.is_empty() {
            text.push('\n');
        } else if let Some(heading) = line.strip_prefix("## ") {
            text += &format!("{}\n", heading.bold());
        } else if fence.len() >= 3 {
            open_fence = Some(fence);
        } else {
            paragraph.extend([line, " "]);
        }
    }
    format!("{}\n", text.trim_end())
}

fn flowed(paragraph: &str, width: usize) -> String {
    if paragraph.is_empty() {
        return String::new();
    }
    let mut styled = String::new();
    let paragraph = collapse(paragraph);
    let mut rest = &*paragraph;
    while let Some((before, after)) = rest.split_once('`') {
        let ticks = if after.starts_with('`') { "``" } else { "`" };
        let Some((code, after)) = after[ticks.len() - 1..].split_once(ticks) else {
            break;
        };
        styled += &format!("{before}{}", code.trim().cyan());
        rest = after;
    }
    let indent = if paragraph.starts_with("- ") {
        "  "
    } else {
        ""
    };
    wrap(&(styled + rest), width, indent)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_page_loses_its_markup_and_fits() {
        for rule in Rule::all() {
            let page = render(&rule.explain(), 80);
            let page = anstream::adapter::strip_str(&page).to_string();
            assert!(
                page.starts_with(rule.id()) && page.contains("Good, in "),
                "{page}"
            );
            for line in page.lines().filter(|line| !line.starts_with("    ")) {
                assert!(
                    line.chars().count() <= 80 && !line.contains("```"),
                    "{line}"
                );
            }
        }
    }
}
