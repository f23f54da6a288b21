//! A plugin's version. Claude Code gives its users an update only when that changes.

use std::collections::HashSet;
use std::path::Path;

use serde_json::Value;

use super::changes::Changes;
use super::sink::JsonDiagnostics;
use crate::lint::scope::LintScope;

use crate::error::Result;
use crate::harness::plugin::{Plugin, PluginPart, PluginProblem, items};
use crate::lint::Rule;
use crate::util::relative;

/// At a repository's root, a plugin ships these besides its entries. The rest is the project's own.
const COMPONENTS: [&str; 5] = ["agents", "hooks", "scripts", ".mcp.json", ".lsp.json"];

pub fn check(scope: &LintScope, found: &mut JsonDiagnostics) -> Result<()> {
    let root = &scope.workspace.root;
    let revision = found.settings.since.as_deref();
    let changes = revision.map(|it| Changes::since(it, root)).transpose()?;
    let mut seen = HashSet::new();
    for plugin in scope.plugins.iter().filter(|it| !it.is_dropped) {
        if let Some(problem) = mismatch(plugin) {
            let help = "take `version` out of this entry; the manifest's is the one that counts";
            found.add(Rule::VersionMismatch, &problem, help);
        }
        if let Some(changes) = &changes
            && plugin.is_for_claude_code()
            && let Some(problem) = not_bumped(plugin, changes, root)
            && seen.insert((&plugin.folder, &plugin.name))
        {
            found.add(Rule::VersionNotBumped, &problem, "raise `version`");
        }
    }
    Ok(())
}

fn mismatch(plugin: &Plugin) -> Option<PluginProblem> {
    let (own, listed) = (plugin.version.as_ref()?, plugin.listed_version.as_ref()?);
    let name = &plugin.name;
    let cause =
        format!("this gives `{name}` the version {listed}, and its own manifest gives {own}");
    let problem = PluginProblem::invalid(plugin.listed_in.as_ref()?, cause).at(&plugin.name);
    (own != listed).then_some(problem)
}

fn not_bumped(plugin: &Plugin, changes: &Changes, root: &Path) -> Option<PluginProblem> {
    let (version, file) = plugin
        .version
        .as_ref()
        .zip(plugin.manifest.as_ref())
        .or(plugin
            .listed_version
            .as_ref()
            .zip(plugin.listed_in.as_ref()))?;
    let mut inside = changes
        .files
        .range(plugin.folder.clone()..)
        .take_while(|it| it.starts_with(&plugin.folder));
    let changed = inside.find(|path| plugin.folder != root || is_component(plugin, path))?;
    let old: Value = serde_json::from_str(&changes.old_text(file)?).ok()?;
    let entry = items(&old["plugins"])
        .iter()
        .find(|it| it["name"] == *plugin.name)
        .unwrap_or(&old);
    let cause = format!(
        "`{}` has changed ({}), and its version is still {version}, so its users get no update",
        plugin.name,
        relative(&plugin.folder, changed)
    );
    let place = if plugin.version.is_some() {
        version
    } else {
        &plugin.name
    };
    (entry["version"] == **version).then(|| PluginProblem::invalid(file, cause).at(place))
}

fn is_component(plugin: &Plugin, path: &Path) -> bool {
    let is_in_part = |part: &PluginPart| match part {
        PluginPart::Skills(own)
        | PluginPart::Skill(own)
        | PluginPart::Commands(own, _)
        | PluginPart::Command { file: own, .. } => path.starts_with(own),
        PluginPart::Inline { .. } => false,
    };
    plugin.parts.iter().any(is_in_part)
        || COMPONENTS
            .iter()
            .any(|name| path.starts_with(plugin.folder.join(name)))
}
