//! Finds a plugin's manifest, and the faults in it for which its harness skips the plugin.

use std::path::Path;

use super::format::{CLAUDE_MANIFEST, PluginFormat, ROOT_MANIFEST};
use super::json_file::JsonFile;
use super::types::PluginProblem;
use crate::util::{folder_of, name_of, resolve, stays_in};

impl PluginFormat {
    /// The manifest that this format goes by, if there is one.
    pub(super) fn manifest_in(&self, folder: &Path) -> Result<Option<JsonFile>, PluginProblem> {
        for &name in self.reads {
            let Some(manifest) = read_manifest(folder, name)? else {
                continue;
            };
            if name != ROOT_MANIFEST || self.manifests.contains(&name) || is_agent_plugin(&manifest)
            {
                return Ok(Some(manifest));
            }
        }
        Ok(None)
    }
}

/// The manifest or marketplace `name` in `folder`, if there is one.
pub fn read_manifest(folder: &Path, name: &str) -> Result<Option<JsonFile>, PluginProblem> {
    let path = folder.join(name);
    // A manifest in a folder such as `.kimi-plugin` is another harness's, and describes the folder
    // above.
    let folder_name = name_of(folder);
    let is_foreign =
        name == ROOT_MANIFEST && folder_name.starts_with('.') && folder_name.ends_with("-plugin");
    if is_foreign || !path.exists() {
        return Ok(None);
    }
    if !stays_in(folder, &path) {
        // A second way into the plugin around this folder is no plugin of its own.
        let outer = resolve(folder_of(folder));
        if [ROOT_MANIFEST, CLAUDE_MANIFEST, name]
            .iter()
            .any(|own| outer.join(own) == resolve(&path))
        {
            return Ok(None);
        }
        return Err(PluginProblem::invalid(
            &path,
            "it is a link that leads out of its folder",
        ));
    }
    let manifest = JsonFile::read(&path);
    // Many other programs have a `plugin.json` too.
    if name == ROOT_MANIFEST && !folder.join("skills").is_dir() {
        let is_ours = |it: &JsonFile| is_agent_plugin(it) || it.value.get("skills").is_some();
        return Ok(manifest.ok().flatten().filter(is_ours));
    }
    manifest
}

pub fn is_agent_plugin(manifest: &JsonFile) -> bool {
    manifest.value["$schema"]
        .as_str()
        .is_some_and(|schema| schema.contains("agent-plugins.org"))
}

pub fn check_agent_plugin(manifest: &JsonFile) -> Result<(), PluginProblem> {
    let name = manifest.value["name"].as_str().unwrap_or_default();
    if is_agent_plugin(manifest) && !is_agent_plugin_name(name) {
        let cause =
            "its `name` is not up to 64 lower-case letters, digits, and single inner `-` or `.`";
        return Err(manifest.invalid(cause).at(name));
    }
    Ok(())
}

pub fn check_version_is_text(manifest: &JsonFile) -> Result<(), PluginProblem> {
    match manifest.value.get("version") {
        Some(version) if !version.is_string() => Err(manifest
            .invalid("its `version` is not a string")
            .at("version")),
        _ => Ok(()),
    }
}

fn is_agent_plugin_name(name: &str) -> bool {
    let is_allowed = |b: u8| b.is_ascii_lowercase() || b.is_ascii_digit() || b == b'-' || b == b'.';
    let has_inner_marks_only =
        name.trim_matches(['-', '.']) == name && !name.contains("--") && !name.contains("..");
    name.len() <= 64 && name.bytes().all(is_allowed) && has_inner_marks_only
}
