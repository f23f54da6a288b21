//! The ways to write findings down. Each makes a whole report from the same typed findings.

mod sarif;

use std::path::Path;

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
pub use sarif::sarif;

use super::{Finding, Report, Severity};
use crate::files::{normalize, relative};
use crate::parallel;
use crate::text::{count, printable};

/// Each finding with its source line, an underline and help; then a summary.
pub fn text(report: &Report, colour: bool) -> String {
    let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
    let excerpts =
        parallel::map(report.findings.iter().collect(), |finding| annotated(finding, &renderer) + "\n\n");
    excerpts.concat() + &summary(report) + "\n"
}

fn annotated(finding: &Finding, renderer: &Renderer) -> String {
    let Finding { line, column, excerpt: (source, mark), .. } = finding;
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let path = printable(&finding.path);
    let help =
        format!("{}{}", printable(&finding.help), if finding.fixable { " (`--fix` does this)" } else { "" });
    // The excerpt may be cut from a long line, so the column is ours to give, not the renderer's.
    let origin = Origin::path(path).line(*line).char_column(*column);
    let mut group = level.primary_title(printable(&finding.message)).id(finding.rule.id()).element(origin);
    if !source.is_empty() {
        group = group.element(
            Snippet::source(source).line_start(*line).annotation(AnnotationKind::Primary.span(mark.clone())),
        );
    }
    renderer.render(&[group.element(Level::HELP.message(help))])
}

pub fn summary(report: &Report) -> String {
    let levels = [Severity::Error, Severity::Warning, Severity::Note]
        .map(|level| (report.count(level), level.as_str()));
    let found: Vec<String> =
        levels.into_iter().filter(|(n, _)| *n > 0).map(|(n, level)| count(n, level)).collect();
    let found = if found.is_empty() { "no problems".to_owned() } else { found.join(", ") };
    let fixable = match report.findings.iter().filter(|finding| finding.fixable).count() {
        0 => String::new(),
        n => format!("; `--fix` mends {n}"),
    };
    format!("Checked {}: {found}{fixable}.", count(report.files, "file"))
}

pub fn concise(report: &Report) -> String {
    let line = |Finding { rule, severity, path, line, column, message, .. }: &Finding| {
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
        printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned()
    };
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let top = repository(cwd);
    let command = |finding: &Finding| {
        let Finding { rule, line, column, end_column, message, help, .. } = finding;
        let level = if finding.severity == Severity::Note { "notice" } else { finding.severity.as_str() };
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
    cwd.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(cwd)
}

fn in_repository(finding: &Finding, cwd: &Path, top: &Path) -> String {
    relative(top, &normalize(&cwd.join(&finding.path)))
}
