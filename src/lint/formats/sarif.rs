//! SARIF 2.1.0, for code scanning.

use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::repository::Repository;
use crate::lint::finding::Finding;
use crate::lint::report::Report;
use crate::lint::rule::Rule;

const NOT_IN_URI: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'.')
    .remove(b'-')
    .remove(b'_')
    .remove(b'~');

pub fn sarif(report: &Report, cwd: &Path) -> Value {
    let repository = Repository::around(cwd);
    let rules = Rule::all();
    let results = report
        .findings
        .iter()
        .map(|finding| result(finding, &repository.path_of(finding), &rules));
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {
                "name": "skills",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": rules.iter().map(|&rule| descriptor(rule)).collect::<Value>(),
            }},
            "columnKind": "unicodeCodePoints",
            "results": results.collect::<Value>(),
        }],
    })
}

fn descriptor(rule: Rule) -> Value {
    json!({
        "id": rule,
        "shortDescription": {"text": rule.summary()},
        "help": {"text": rule.info().page, "markdown": rule.info().page},
        "defaultConfiguration": {"level": rule.info().severity},
    })
}

fn result(finding: &Finding, path: &str, rules: &[Rule]) -> Value {
    // In a message, braces mark placeholders and brackets mark links.
    let text = format!("{}; {}", finding.message, finding.help);
    let text = text
        .replace('{', "{{")
        .replace('}', "}}")
        .replace('[', "\\[")
        .replace(']', "\\]");
    json!({
        "ruleId": finding.rule,
        "ruleIndex": rules.iter().position(|&rule| rule == finding.rule),
        "level": finding.severity,
        "message": {"text": text},
        "locations": [{"physicalLocation": {
            "artifactLocation": {"uri": utf8_percent_encode(path, NOT_IN_URI).to_string()},
            "region": {"startLine": finding.line, "startColumn": finding.column, "endColumn": finding.end_column},
        }}],
    })
}
