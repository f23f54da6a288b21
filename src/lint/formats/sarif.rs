//! SARIF 2.1.0, for code scanning.

use std::collections::HashMap;
use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::line_hash::line_hashes;
use super::repository::RepositoryPaths;
use crate::lint::Rule;
use crate::lint::finding::Finding;
use crate::lint::report::LintReport;
use crate::util::sha256;

const NOT_IN_URI: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'.')
    .remove(b'-')
    .remove(b'_')
    .remove(b'~');

/// A whole SARIF document.
#[derive(Serialize)]
pub struct Log<'a> {
    #[serde(rename = "$schema")]
    schema: &'static str,
    version: &'static str,
    runs: [Run<'a>; 1],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Run<'a> {
    tool: Value,
    column_kind: &'static str,
    results: Results<'a>,
}

/// Each is made as it is written, since it takes many times the memory of its finding.
struct Results<'a> {
    findings: &'a [Finding],
    repository: RepositoryPaths<'a>,
}

pub fn sarif<'a>(report: &'a LintReport, cwd: &'a Path) -> Log<'a> {
    let rules: Value = Rule::all().into_iter().map(descriptor).collect();
    let driver = json!({"name": "skills", "version": env!("CARGO_PKG_VERSION"), "rules": rules});
    Log {
        schema: "https://json.schemastore.org/sarif-2.1.0.json",
        version: "2.1.0",
        runs: [Run {
            tool: json!({"driver": driver}),
            column_kind: "unicodeCodePoints",
            results: Results {
                findings: &report.findings,
                repository: RepositoryPaths::around(cwd),
            },
        }],
    }
}

impl Serialize for Results<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let rules = Rule::all();
        let mut results = out.serialize_seq(Some(self.findings.len()))?;
        for (path, findings) in self.repository.by_file(self.findings) {
            let mut seen: HashMap<(Rule, &str), usize> = HashMap::new();
            let hashes = line_hashes(&self.repository.text_of(&path));
            for finding in findings {
                let occurrence = seen.entry((finding.rule, &finding.subject)).or_default();
                *occurrence += 1;
                let mut result = result(finding, &path, *occurrence, &rules);
                if let Some(hash) = hashes.get(finding.line - 1) {
                    result["partialFingerprints"]["primaryLocationLineHash"] = hash.as_str().into();
                }
                results.serialize_element(&result)?;
            }
        }
        results.end()
    }
}

fn descriptor(rule: Rule) -> Value {
    json!({
        "id": rule,
        "shortDescription": {"text": rule.summary()},
        "fullDescription": {"text": rule.description()},
        "help": {"text": rule.info().page, "markdown": rule.info().page},
        "defaultConfiguration": {"level": rule.info().severity},
    })
}

/// `occurrence` tells apart the findings in one file that are otherwise alike.
fn result(finding: &Finding, path: &str, occurrence: usize, rules: &[Rule]) -> Value {
    let hash = sha256(format!("{}\0{path}\0{}", finding.rule, finding.subject));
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
        "partialFingerprints": {"subject/v1": format!("{}:{occurrence}", &hash[..16])},
        "locations": [{"physicalLocation": {
            "artifactLocation": {"uri": utf8_percent_encode(path, NOT_IN_URI).to_string()},
            "region": {
                "startLine": finding.line,
                "startColumn": finding.column,
                "endLine": finding.line,
                "endColumn": finding.end_column,
            },
        }}],
    })
}
