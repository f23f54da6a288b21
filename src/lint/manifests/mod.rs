//! The problems in plugins' manifests and marketplaces, as findings.

mod changes;
mod sink;
mod versions;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use self::sink::JsonDiagnostics;
use super::check_file::Checker;
use super::diagnostic::quote;
use super::finding::Finding;
use super::rule::Rule;

use crate::config::Severity;
use crate::error::Result;
use crate::harness::plugin::{
    CLAUDE_MANIFEST, CLAUDE_MARKETPLACE, JsonFile, PluginProblem, ProblemKind, items, members,
};
use crate::util::{commands_in, native, normalize, stays_in};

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
    check_components(checker, &mut found);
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
        let is_sample = || scope.is_sample_manifest(&path);
        findings.extend(checker.report(diagnostics.finish(&[]), &text, &path, &is_sample));
    }
    Ok(findings)
}

/// Checks the other JSON files of Claude Code's plugins, and the hooks in them.
fn check_components(checker: &Checker, found: &mut JsonDiagnostics) {
    let scope = checker.scope;
    let plugins = scope.plugins.iter().filter(|it| it.is_for_claude_code());
    for folder in BTreeSet::from_iter(plugins.map(|it| &it.folder)) {
        for name in COMPONENT_FILES.into_iter().chain([CLAUDE_MANIFEST]) {
            let path = native(folder.join(name));
            let has_text = path.metadata().is_ok_and(|it| it.len() > 0) && stays_in(folder, &path);
            let is_in_scope = scope.starts.iter().any(|start| path.starts_with(start));
            if !has_text
                || !is_in_scope
                || checker
                    .settings
                    .excludes_any(path.ancestors(), &scope.workspace.root)
            {
                continue;
            }
            match JsonFile::read(&path) {
                Ok(Some(file)) => check_hook_scripts(&file, folder, checker, found),
                // What is wrong with a manifest has been reported.
                Err(problem) if name != CLAUDE_MANIFEST => {
                    let help = "correct it; until then Claude Code uses nothing in it";
                    found.add(Rule::InvalidManifest, &problem, help);
                }
                _ => {}
            }
        }
    }
}

fn check_hook_scripts(
    file: &JsonFile,
    plugin: &Path,
    checker: &Checker,
    found: &mut JsonDiagnostics,
) {
    let groups = members(&file.value["hooks"]).flat_map(|(_, groups)| items(groups));
    let hooks = groups.flat_map(|group| items(&group["hooks"]));
    for command in hooks.filter_map(|hook| hook["command"].as_str()) {
        for words in commands_in(command)
            .iter()
            .filter(|_| !command.contains("chmod"))
        {
            let Some(script) = words[0].strip_prefix("${CLAUDE_PLUGIN_ROOT}/") else {
                continue;
            };
            let path = normalize(&plugin.join(script));
            if path.is_file() && checker.scope.ignores.run_bit_in_git(&path) == Some(false) {
                let quoted = quote(script);
                let cause = format!("this hook runs {quoted} by its path, and that has no run bit");
                let help = "run `chmod +x` and `git add --chmod=+x` on that file";
                found.add(
                    Rule::ScriptNotExecutable,
                    &file.invalid(cause).at(command),
                    help,
                );
            }
        }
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
