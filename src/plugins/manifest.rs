//! Finds a plugin's manifest, and the faults in it for which its harness drops the plugin.

use std::path::Path;

use serde_json::Value;

use super::json_file::{JsonFile, items, members};
use super::plugin::Problem;
use crate::harness::Vendor;
use crate::util::{is_unprintable, name_of, stays_in};

pub const CLAUDE: &str = ".claude-plugin/plugin.json";
const CODEX: &str = ".codex-plugin/plugin.json";
const CURSOR: &str = ".cursor-plugin/plugin.json";
const COPILOT: &str = ".plugin/plugin.json";
const GITHUB: &str = ".github/plugin/plugin.json";
const GEMINI: &str = "gemini-extension.json";
/// The vendor-neutral Agent Plugins format, which Copilot CLI reads with or without its `$schema`.
const AT_ROOT: &str = "plugin.json";

/// Each manifest, and the harness that it is written for.
pub const ALL: [(&str, Vendor); 7] = [
    (CLAUDE, Vendor::Claude),
    (CODEX, Vendor::Codex),
    (COPILOT, Vendor::Copilot),
    (GITHUB, Vendor::Copilot),
    (CURSOR, Vendor::Cursor),
    (GEMINI, Vendor::Gemini),
    (AT_ROOT, Vendor::Copilot),
];

/// A folder with none of these in it has no manifest and no marketplace.
pub const MARKERS: [&str; 8] = [
    ".claude-plugin",
    ".codex-plugin",
    ".cursor-plugin",
    ".plugin",
    ".github",
    ".agents",
    GEMINI,
    AT_ROOT,
];

pub fn has_manifest(folder: &Path) -> bool {
    ALL.iter()
        .any(|(name, _)| !matches!(read(folder, name), Ok(None)))
}

/// The manifest that `vendor` goes by, if there is one.
pub fn find(folder: &Path, vendor: Vendor) -> Result<Option<JsonFile>, Problem> {
    let names: &[&str] = match vendor {
        Vendor::Claude => &[CLAUDE],
        Vendor::Codex => &[AT_ROOT, CODEX, CLAUDE, CURSOR],
        Vendor::Copilot => &[COPILOT, AT_ROOT, GITHUB, CLAUDE],
        Vendor::Gemini => &[GEMINI],
        Vendor::Cursor => &[CURSOR, AT_ROOT],
    };
    for &name in names {
        let Some(manifest) = read(folder, name)? else {
            continue;
        };
        if name != AT_ROOT || vendor == Vendor::Copilot || is_agent_plugin(&manifest) {
            return Ok(Some(manifest));
        }
    }
    Ok(None)
}

/// The manifest or marketplace `name` in `folder`, if there is one.
pub fn read(folder: &Path, name: &str) -> Result<Option<JsonFile>, Problem> {
    let path = folder.join(name);
    // That in `.kimi-plugin`, say, is some other harness's manifest for the folder above.
    let folder_name = name_of(folder);
    let is_foreign =
        name == AT_ROOT && folder_name.starts_with('.') && folder_name.ends_with("-plugin");
    if is_foreign || !path.exists() {
        return Ok(None);
    }
    if !stays_in(folder, &path) {
        return Err(Problem::invalid(
            &path,
            "it is a link that leads out of its folder",
        ));
    }
    let manifest = JsonFile::read(&path);
    // Many other programs have a `plugin.json` too.
    if name == AT_ROOT && !folder.join("skills").is_dir() {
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

/// The plugin's name, unless the manifest has a fault for which `vendor` drops it.
pub fn check(manifest: &JsonFile, vendor: Vendor) -> Result<&str, Problem> {
    let value = &manifest.value;
    let name = match value["name"].as_str() {
        Some(name) if !name.is_empty() => name,
        _ => return Err(manifest.invalid("it has no `name`")),
    };
    let is_barred = |c: char| c.is_whitespace() || is_unprintable(c) || r":@/\".contains(c);
    if vendor == Vendor::Claude && name.contains(is_barred) {
        return Err(manifest
            .invalid(r"its `name` holds a blank, `:`, `@`, `/` or `\`")
            .at(name));
    }
    if is_agent_plugin(manifest) && vendor != Vendor::Claude && !is_agent_plugin_name(name) {
        let cause =
            "its `name` is not up to 64 lower-case letters, digits, and single inner `-` or `.`";
        return Err(manifest.invalid(cause).at(name));
    }
    match (vendor, value.get("version")) {
        (Vendor::Gemini, None) => return Err(manifest.invalid("it has no `version`")),
        (Vendor::Claude | Vendor::Gemini, Some(version)) if !version.is_string() => {
            return Err(manifest
                .invalid("its `version` is not a string")
                .at("version"));
        }
        _ => {}
    }
    if vendor == Vendor::Claude {
        check_claude_paths(value, &manifest.path)?;
    }
    Ok(name)
}

fn is_agent_plugin_name(name: &str) -> bool {
    let is_allowed = |b: u8| b.is_ascii_lowercase() || b.is_ascii_digit() || b == b'-' || b == b'.';
    let has_inner_marks_only =
        name.trim_matches(['-', '.']) == name && !name.contains("--") && !name.contains("..");
    name.len() <= 64 && name.bytes().all(is_allowed) && has_inner_marks_only
}

/// `declarations` is a manifest, or a marketplace's entry, in `file`.
pub fn check_claude_paths(declarations: &Value, file: &Path) -> Result<(), Problem> {
    for key in ["skills", "commands", "agents"] {
        let paths = match declarations.get(key) {
            None => continue,
            Some(commands @ Value::Object(_)) if key == "commands" => {
                check_command_map(commands, file)?;
                continue;
            }
            Some(Value::Null) => std::slice::from_ref(&Value::Null),
            Some(paths) => items(paths),
        };
        for path in paths {
            let Some(path) = path.as_str() else {
                return Err(Problem::invalid(
                    file,
                    format!("`{key}` is not a path or a list of paths"),
                )
                .at(key));
            };
            if !path.starts_with("./") && (key, path) != ("skills", ".") {
                return Err(Problem::invalid(
                    file,
                    format!("a path in `{key}` does not start with `./`"),
                )
                .at(path));
            }
        }
    }
    Ok(())
}

fn check_command_map(commands: &Value, file: &Path) -> Result<(), Problem> {
    for (name, command) in members(commands) {
        if command["source"].is_string() == command["content"].is_string() {
            let cause = "a command needs either `source` or `content`";
            return Err(Problem::invalid(file, cause).at(name));
        }
    }
    Ok(())
}
