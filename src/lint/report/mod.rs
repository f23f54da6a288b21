//! The ways to write findings down. Each makes a whole report from the same typed findings.

mod sarif;

use std::path::Path;

use owo_colors::{OwoColorize, Style};
pub use sarif::sarif;
use unicode_width::UnicodeWidthStr;

use super::{Finding, Report, Severity};
use crate::files::{normalize, relative, repository_of};
use crate::text::{count, printable};

/// Each finding with its source line, an underline and help; then a summary.
pub fn text(report: &Report, colour: bool) -> String {
    report
        .findings
        .iter()
        .map(|finding| annotated(finding, colour))
        .collect::<String>()
        + &summary(report)
        + "\n"
}

/// In the manner of rustc. `annotate-snippets` takes the column from the excerpt, which is wrong
/// for a line that was cut, and it took a fifth of the time of a run on real files.
fn annotated(finding: &Finding, colour: bool) -> String {
    let Finding {
        rule,
        severity,
        line,
        column,
        excerpt: (source, mark),
        ..
    } = finding;
    let style = |style: Style| if colour { style.bold() } else { Style::new() };
    let (frame, level) = (
        style(Style::new().blue()),
        style(match severity {
            Severity::Error => Style::new().red(),
            Severity::Warning => Style::new().yellow(),
            Severity::Note => Style::new().cyan(),
        }),
    );
    let (margin, bar) = (" ".repeat(line.to_string().len()), "|".style(frame));
    let label = format!("{}[{rule}]", severity.as_str());
    let mut text = format!(
        "{}: {}\n",
        label.style(level),
        printable(&finding.message).style(style(Style::new()))
    );
    text += &format!(
        "{margin}{} {}:{line}:{column}\n",
        "-->".style(frame),
        printable(&finding.path)
    );
    if !source.is_empty() {
        let (indent, underline) = (
            " ".repeat(source[..mark.start].width()),
            "^".repeat(source[mark.clone()].width().max(1)),
        );
        text += &format!(
            "{margin} {bar}\n{} {bar} {source}\n{margin} {bar} {indent}{}\n",
            line.style(frame),
            underline.style(level)
        );
    }
    let fix = if finding.fixable {
        " (`--fix` does this)"
    } else {
        ""
    };
    text + &format!(
        "{margin} {} help: {}{fix}\n\n",
        "=".style(frame),
        printable(&finding.help)
    )
}

pub fn summary(report: &Report) -> String {
    let levels = [Severity::Error, Severity::Warning, Severity::Note]
        .map(|level| (report.count(level), level.as_str()));
    let found: Vec<String> = levels
        .into_iter()
        .filter(|(n, _)| *n > 0)
        .map(|(n, level)| count(n, level))
        .collect();
    let found = if found.is_empty() {
        "no problems".to_owned()
    } else {
        found.join(", ")
    };
    let fixable = match report
        .findings
        .iter()
        .filter(|finding| finding.fixable)
        .count()
    {
        0 => String::new(),
        n => format!("; `--fix` mends {n}"),
    };
    format!("Checked {}: {found}{fixable}.", count(report.files, "file"))
}

pub fn concise(report: &Report) -> String {
    let line = |Finding {
                    rule,
                    severity,
                    path,
                    line,
                    column,
                    message,
                    ..
                }: &Finding| {
        format!(
            "{}:{line}:{column}: {}[{rule}]: {}\n",
            printable(path),
            severity.as_str(),
            printable(message)
        )
    };
    report.findings.iter().map(line).collect()
}

/// Workflow commands for GitHub Actions.
pub fn github(report: &Report, cwd: &Path) -> String {
    let data = |text: &str| {
        printable(
            &text
                .replace('%', "%25")
                .replace('\r', "%0D")
                .replace('\n', "%0A"),
        )
        .into_owned()
    };
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let top = repository(cwd);
    let command = |finding: &Finding| {
        let Finding {
            rule,
            line,
            column,
            end_column,
            message,
            help,
            ..
        } = finding;
        let level = if finding.severity == Severity::Note {
            "notice"
        } else {
            finding.severity.as_str()
        };
        let file = property(&in_repository(finding, cwd, top));
        let text = data(&format!("{}\n{}", printable(message), printable(help)));
        format!(
            "::{level} file={file},line={line},endLine={line},col={column},endColumn={end_column},title={rule}::{text}\n"
        )
    };
    report.findings.iter().map(command).collect()
}

/// Code hosts resolve paths against the repository, wherever the command was run.
fn repository(cwd: &Path) -> &Path {
    repository_of(cwd).unwrap_or(cwd)
}

fn in_repository(finding: &Finding, cwd: &Path, top: &Path) -> String {
    relative(top, &normalize(&cwd.join(&finding.path)))
}
