//! The problems in plugins' manifests and marketplaces, as findings.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::check_file::Checker;
use super::diagnostic::Diagnostics;
use super::finding::Finding;
use super::rule::Rule;
use super::samples::lower;
use super::versions;
use crate::catalog::find::folder_described_by;
use crate::config::Severity;
use crate::error::Result;
use crate::harness::plugin::{CLAUDE_MARKETPLACE, JsonFile, JsonPlace, PluginProblem, ProblemKind};
use crate::util::{Lines, Span, folder_of, native, read_text, stays_in};

/// The files of a Claude Code plugin that must be JSON.
const COMPONENT_FILES: [&str; 2] = ["hooks/hooks.json", ".mcp.json"];

/// Only Anthropic's own repositories may use these.
const RESERVED_NAMES: &str = "agent-skills anthropic-agent-skills anthropic-marketplace anthropic-plugins claude-code-marketplace claude-code-plugins claude-for-financial-services claude-for-legal claude-plugins-official claude-tag-plugins financial-services-plugins first-party-plugins knowledge-work-plugins life-sciences";

/// One finding in a manifest, a marketplace or another of a plugin's JSON files.
pub struct ManifestFault {
    pub rule: Rule,
    pub severity: Severity,
    pub problem: PluginProblem,
    pub help: &'static str,
}

impl ManifestFault {
    pub fn new(rule: Rule, problem: PluginProblem, help: &'static str) -> Self {
        Self {
            rule,
            severity: rule.info().severity,
            problem,
            help,
        }
    }
}

fn from_problem(problem: PluginProblem) -> ManifestFault {
    let (rule, help) = match problem.kind {
        ProblemKind::Invalid => (
            Rule::InvalidManifest,
            "correct it; until then its harness loads none of the plugin",
        ),
        ProblemKind::MissingPath => (
            Rule::MissingPluginPath,
            "correct or remove the path; it starts at the plugin's or marketplace's folder",
        ),
    };
    ManifestFault::new(rule, problem, help)
}

pub fn check(checker: &Checker) -> Result<Vec<Finding>> {
    let Checker {
        subjects, settings, ..
    } = checker;
    let mut faults = Vec::from_iter(subjects.problems.iter().cloned().map(from_problem));
    faults.extend(unreadable_components(checker));
    faults.extend(versions::check(subjects, settings)?);
    if settings.targets_claude_code() {
        faults.extend(
            subjects
                .manifest_paths
                .iter()
                .filter_map(|path| reserved_name(path)),
        );
    }
    faults.sort_by(|a, b| a.problem.file.cmp(&b.problem.file));
    let mut findings = Vec::new();
    for faults in faults.chunk_by(|a, b| a.problem.file == b.problem.file) {
        let path = &faults[0].problem.file;
        // A link could lead to a private file, which a finding would quote.
        let text = if stays_in(folder_described_by(path).unwrap_or(folder_of(path)), path) {
            read_text(path).unwrap_or_default()
        } else {
            String::new()
        };
        let mut found = Diagnostics::new(settings);
        for fault in faults {
            if found.wants(fault.rule) {
                found
                    .add(
                        fault.rule,
                        span_of(&fault.problem.place, &text),
                        &fault.problem.cause,
                        fault.help,
                    )
                    .severity = fault.severity;
            }
        }
        let mut placed = checker.place(found.finish(&[]), &text, path);
        let is_listed_from_outside = |folder: &Path| {
            subjects.plugins.iter().any(|it| {
                path.starts_with(&it.folder)
                    && it.folder.starts_with(folder)
                    && it
                        .listed_in
                        .as_ref()
                        .is_some_and(|file| !file.starts_with(folder))
            })
        };
        if checker
            .sample_folder_above(path)
            .is_some_and(|folder| !is_listed_from_outside(folder))
        {
            lower(&mut placed);
        }
        findings.extend(placed);
    }
    Ok(findings)
}

fn unreadable_components(checker: &Checker) -> Vec<ManifestFault> {
    let subjects = checker.subjects;
    let plugins = subjects.plugins.iter().filter(|it| it.format.merges_parts);
    let folders = BTreeSet::from_iter(plugins.map(|it| &it.folder));
    let files = folders.into_iter().flat_map(|folder| {
        COMPONENT_FILES
            .map(|name| native(folder.join(name)))
            .into_iter()
            .filter(|it| stays_in(folder, it))
    });
    let is_checked = |path: &PathBuf| {
        subjects.starts.iter().any(|start| path.starts_with(start))
            && !checker
                .settings
                .excludes_any(path.ancestors(), &subjects.workspace.root)
    };
    let problems = files
        .filter(|it| it.metadata().is_ok_and(|it| it.len() > 0))
        .filter(is_checked)
        .filter_map(|path| JsonFile::read(&path).err());
    problems
        .map(|problem| {
            ManifestFault::new(
                Rule::InvalidManifest,
                problem,
                "correct it; until then Claude Code uses nothing in it",
            )
        })
        .collect()
}

fn reserved_name(path: &Path) -> Option<ManifestFault> {
    let file = path
        .ends_with(CLAUDE_MARKETPLACE)
        .then(|| JsonFile::read(path).ok())???;
    let name = RESERVED_NAMES
        .split(' ')
        .find(|it| file.value["name"] == *it)?;
    let problem = file.invalid(format!("the name `{name}` is reserved, so Claude Code adds this marketplace only from Anthropic's repositories")).at(name);
    Some(ManifestFault {
        severity: Severity::Warning,
        ..ManifestFault::new(Rule::InvalidManifest, problem, "choose another name")
    })
}

fn span_of(place: &JsonPlace, text: &str) -> Span {
    match place {
        JsonPlace::Whole => 0..0,
        JsonPlace::At { line, column } => {
            let at = text.floor_char_boundary(Lines::new(text).offset(*line, *column).unwrap_or(0));
            at..text.ceil_char_boundary(at + 1)
        }
        JsonPlace::String(string) => {
            let written = serde_json::Value::from(string.as_str()).to_string();
            text.find(&written)
                .map_or(0..0, |at| at..at + written.len())
        }
    }
}
