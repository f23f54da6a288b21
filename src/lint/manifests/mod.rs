//! The problems in plugins' manifests and marketplaces, as findings.

mod changes;
mod sink;
mod versions;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use self::sink::JsonDiagnostics;
use super::check_file::Checker;
use super::finding::Finding;
use super::rule::Rule;

use crate::config::Severity;
use crate::error::Result;
use crate::harness::plugin::{CLAUDE_MARKETPLACE, JsonFile, PluginProblem, ProblemKind};
use crate::util::{native, stays_in};

/// The files of a Claude Code plugin that must be JSON.
const COMPONENT_FILES: [&str; 2] = ["hooks/hooks.json", ".mcp.json"];

/// Only Anthropic's own repositories may use these.
const RESERVED_NAMES: &str = "agent-skills anthropic-agent-skills anthropic-marketplace anthropic-plugins claude-code-marketplace claude-code-plugins claude-for-financial-services claude-for-legal claude-plugins-official claude-tag-plugins financial-services-plugins first-party-plugins knowledge-work-plugins life-sciences";

pub fn check(checker: &Checker) -> Result<Vec<Finding>> {
    let Checker {
        scope, settings, ..
    } = checker;
    let mut found = JsonDiagnostics {
        settings,
        by_file: BTreeMap::new(),
    };
    for problem in &scope.problems {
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
        found.add(rule, problem, help);
    }
    unreadable_components(checker, &mut found);
    versions::check(scope, &mut found)?;
    if settings.targets_claude_code() {
        for problem in scope
            .manifest_paths
            .iter()
            .filter_map(|path| reserved_name(path))
        {
            found
                .add(Rule::InvalidManifest, &problem, "choose another name")
                .severity = Severity::Warning;
        }
    }
    let mut findings = Vec::new();
    for (path, (text, diagnostics)) in found.by_file {
        findings.extend(checker.report(diagnostics.finish(&[]), &text, &path, None));
    }
    Ok(findings)
}

fn unreadable_components(checker: &Checker, found: &mut JsonDiagnostics) {
    let scope = checker.scope;
    let plugins = scope.plugins.iter().filter(|it| it.is_for_claude_code());
    let folders = BTreeSet::from_iter(plugins.map(|it| &it.folder));
    let files = folders.into_iter().flat_map(|folder| {
        COMPONENT_FILES
            .map(|name| native(folder.join(name)))
            .into_iter()
            .filter(|it| stays_in(folder, it))
    });
    let is_checked = |path: &PathBuf| {
        scope.starts.iter().any(|start| path.starts_with(start))
            && !checker
                .settings
                .excludes_any(path.ancestors(), &scope.workspace.root)
    };
    let problems = files
        .filter(|it| it.metadata().is_ok_and(|it| it.len() > 0))
        .filter(is_checked)
        .filter_map(|path| JsonFile::read(&path).err());
    for problem in problems {
        let help = "correct it; until then Claude Code uses nothing in it";
        found.add(Rule::InvalidManifest, &problem, help);
    }
}

fn reserved_name(path: &Path) -> Option<PluginProblem> {
    if !path.ends_with(CLAUDE_MARKETPLACE) {
        return None;
    }
    let Ok(Some(file)) = JsonFile::read(path) else {
        return None;
    };
    let name = RESERVED_NAMES
        .split(' ')
        .find(|name| file.value["name"] == *name)?;
    let cause = format!(
        "the name `{name}` is reserved, so Claude Code adds this marketplace only from Anthropic's repositories"
    );
    Some(file.invalid(cause).at(name))
}
