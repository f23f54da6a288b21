//! The formats that people read.

use std::io::{self, Write};

use owo_colors::{OwoColorize, Style};
use unicode_width::UnicodeWidthStr;

use crate::lint::Severity;
use crate::lint::finding::{Excerpt, Finding};
use crate::lint::report::{BaselineCounts, LintReport, Statistic};
use crate::util::{count, first_few, parallel, printable};

/// With this many findings, a person is better served by the options that sum them up.
const LONG_RUN: usize = 20;

/// Whether findings are printed in colour.
#[derive(Clone, Copy)]
pub enum Palette {
    Plain,
    Colour,
}

impl Palette {
    fn bold(self, style: Style) -> Style {
        match self {
            Self::Plain => Style::new(),
            Self::Colour => style.bold(),
        }
    }

    fn of(self, severity: Severity) -> Style {
        self.bold(match severity {
            Severity::Error => Style::new().red(),
            Severity::Warning => Style::new().yellow(),
            Severity::Note => Style::new().cyan(),
        })
    }
}

/// Each finding with its source line, an underline and help; then a summary.
pub fn write_text(out: &mut impl Write, report: &LintReport, palette: Palette) -> io::Result<()> {
    for finding in &report.findings {
        out.write_all(annotated(finding, palette).as_bytes())?;
    }
    writeln!(out, "{}", summary(report))?;
    if report.findings.len() >= LONG_RUN {
        let statistics = report.statistics();
        let commonest = statistics
            .iter()
            .take(3)
            .map(|statistic| format!("{} ({})", statistic.rule, statistic.count));
        writeln!(out, "Commonest: {}.", first_few(commonest, 3))?;
        writeln!(
            out,
            "`--statistics` counts each rule. `--write-baseline FILE` accepts these for now,"
        )?;
        writeln!(out, "and `--baseline FILE` then reports only new ones.")?;
    }
    Ok(())
}

/// A line for each rule; then a summary.
pub fn statistics(report: &LintReport, palette: Palette) -> String {
    let mut text = String::new();
    for Statistic {
        rule,
        severity,
        count,
    } in report.statistics()
    {
        let level = format!("{:7}", severity.as_ref());
        text += &format!(
            "{count:>6}  {}  {rule}\n",
            level.style(palette.of(severity))
        );
    }
    text + &summary(report) + "\n"
}

/// One finding, laid out as rustc does. `annotate-snippets` is not used: it takes the column from
/// the excerpt, which is wrong for a line that was cut, and it took a fifth of the time of a run.
fn annotated(finding: &Finding, palette: Palette) -> String {
    let Finding {
        rule,
        severity,
        line,
        column,
        ..
    } = finding;
    let frame = palette.bold(Style::new().blue());
    let level = palette.of(*severity);
    let margin = " ".repeat(line.to_string().len());

    let label = format!("{}[{rule}]", severity.as_ref());
    let message = printable(&finding.message);
    let mut text = format!(
        "{}: {}\n",
        label.style(level),
        message.style(palette.bold(Style::new()))
    );
    text += &format!(
        "{margin}{} {}:{line}:{column}\n",
        "-->".style(frame),
        printable(&finding.path)
    );

    let Excerpt {
        text: source,
        underline,
    } = &finding.excerpt;
    if !source.is_empty() {
        let bar = "|".style(frame);
        let indent = " ".repeat(source[..underline.start].width());
        let carets = "^".repeat(source[underline.clone()].width().max(1));
        text += &format!("{margin} {bar}\n");
        text += &format!("{} {bar} {source}\n", line.style(frame));
        text += &format!("{margin} {bar} {indent}{}\n", carets.style(level));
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

pub fn summary(report: &LintReport) -> String {
    let mut counts = Vec::new();
    for severity in [Severity::Error, Severity::Warning, Severity::Note] {
        match report.count(severity) {
            0 => {}
            n => counts.push(count(n, severity.as_ref())),
        }
    }
    let found = if counts.is_empty() {
        let which = if report.known.is_some() { "new " } else { "" };
        format!("no {which}problems")
    } else {
        counts.join(", ")
    };
    let fixable = match report
        .findings
        .iter()
        .filter(|finding| finding.fixable)
        .count()
    {
        0 => String::new(),
        n => format!("; {n} can be fixed with `--fix`"),
    };
    let known = match report.known {
        None => String::new(),
        Some(BaselineCounts { still, gone: 0 }) => format!("; {still} known"),
        Some(BaselineCounts { still, gone }) => format!("; {still} known, {gone} now gone"),
    };
    let lowered = match report.lowered {
        0 => String::new(),
        n => format!("; {n} in samples, such as test data and templates, lowered to notes"),
    };
    let files = count(report.files, "file");
    format!("Checked {files}: {found}{fixable}{known}{lowered}.")
}

pub fn concise(report: &LintReport) -> String {
    let findings = report.findings.iter().collect();
    parallel::map(findings, |finding| format!("{finding}\n")).concat()
}
