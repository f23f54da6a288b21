//! Workflow commands for GitHub Actions.

use std::path::Path;

use super::repository::RepositoryPaths;
use crate::lint::Severity;
use crate::lint::finding::Finding;
use crate::lint::report::LintReport;
use crate::util::printable;

pub fn github(report: &LintReport, cwd: &Path) -> String {
    let mut commands = String::new();
    for (path, findings) in RepositoryPaths::around(cwd).by_file(&report.findings) {
        commands.extend(findings.iter().map(|finding| command(finding, &path)));
    }
    commands
}

fn command(finding: &Finding, path: &str) -> String {
    let Finding {
        rule,
        line,
        column,
        end_column,
        message,
        help,
        ..
    } = finding;
    let level = match finding.severity {
        Severity::Note => "notice",
        _ => finding.severity.as_ref(),
    };
    let file = escape_property(path);
    let place =
        format!("file={file},line={line},endLine={line},col={column},endColumn={end_column}");
    // GitHub annotates ten of each level. The rest show only in the log, as their message alone.
    let message = format!("{path}:{line}:{column}: {message}");
    let text = escape_data(&format!("{}\n{}", printable(&message), printable(help)));
    format!("::{level} {place},title={rule}::{text}\n")
}

fn escape_data(text: &str) -> String {
    let escaped = text
        .replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A");
    printable(&escaped).into_owned()
}

fn escape_property(text: &str) -> String {
    escape_data(text).replace(':', "%3A").replace(',', "%2C")
}
