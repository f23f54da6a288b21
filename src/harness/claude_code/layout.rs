//! Which manifests Claude Code accepts, and which of a plugin's folders it loads.

use std::path::Path;

use serde_json::Value;

use super::schema;
use crate::harness::plugin::{
    CLAUDE_MANIFEST, CLAUDE_MARKETPLACE, JsonFile, MarketplaceEntry, PluginBuilder, PluginFamily,
    PluginFormat, PluginProblem, SourceRule, check_version_is_text, items, members,
};
use crate::util::is_unprintable;

/// The keys by which a marketplace's entry says what a plugin contains.
const COMPONENTS: [&str; 4] = ["skills", "commands", "agents", "hooks"];

pub static FORMAT: PluginFormat = PluginFormat {
    manifests: &[CLAUDE_MANIFEST],
    reads: &[CLAUDE_MANIFEST],
    marketplaces: &[CLAUDE_MARKETPLACE],
    check_manifest,
    check_marketplace,
    sources: SourceRule::BareNeedsRoot,
    has_root_skill: true,
    family: PluginFamily::ClaudeCode,
    add_parts,
    ..PluginFormat::USUAL
};

/// `skills` adds to the default folder, and the manifest's `commands` replaces it.
fn add_parts(builder: &mut PluginBuilder) -> Result<(), PluginProblem> {
    if let Some(listing) = builder.listing {
        check_listing(listing, builder.manifest)?;
    }
    let listed_skills = builder.in_listing("skills");
    let is_at_root = builder.listing.is_some_and(|listing| listing.is_at_root);
    if is_at_root {
        builder.add_skills(listed_skills);
    }
    // An entry at the marketplace's root that lists skills gets those alone.
    if builder.plugin.parts.is_empty() {
        builder.add_default_skills();
        builder.add_skills(builder.in_manifest("skills"));
        if !is_at_root {
            builder.add_skills(listed_skills);
        }
    }
    let own_commands = builder.in_manifest("commands");
    let listed_commands = builder.in_listing("commands");
    let entry_is_manifest = builder.manifest.is_none() && listed_commands.is_some();
    if own_commands.is_none() && !entry_is_manifest {
        builder.add_default_commands();
    }
    builder.add_commands(own_commands);
    builder.add_commands(listed_commands);
    Ok(())
}

fn check_manifest(manifest: &JsonFile) -> Result<(), PluginProblem> {
    let name = manifest.value["name"].as_str().unwrap_or_default();
    if name.contains(|c: char| c.is_whitespace() || is_unprintable(c) || r":@/\".contains(c)) {
        return Err(manifest
            .invalid(r"its `name` contains a space, `:`, `@`, `/` or `\`")
            .at(name));
    }
    check_version_is_text(manifest)?;
    check_paths(&manifest.value, &manifest.path)?;
    schema::unmet(&schema::COMPONENTS, &manifest.value)
        .map_or(Ok(()), |(cause, key)| Err(manifest.invalid(cause).at(key)))
}

fn check_marketplace(file: &JsonFile) -> Result<(), PluginProblem> {
    if let Some((cause, key)) = schema::unmet(&schema::MARKETPLACE, &file.value) {
        return Err(file.invalid(cause).at(key));
    }
    if file.value["owner"]["name"]
        .as_str()
        .is_none_or(str::is_empty)
    {
        return Err(file.invalid("it has no `owner` with a `name`"));
    }
    Ok(())
}

fn check_listing(
    listing: MarketplaceEntry,
    manifest: Option<&JsonFile>,
) -> Result<(), PluginProblem> {
    let entry = listing.declarations;
    let has_components = COMPONENTS.iter().any(|key| entry.get(key).is_some());
    if manifest.is_some() && entry["strict"] == false && has_components {
        let cause = "with `strict: false`, an entry may not list components of a plugin that has its own manifest";
        return Err(PluginProblem::invalid(listing.file, cause).at(listing.name));
    }
    check_paths(entry, listing.file)?;
    let unmet =
        schema::unmet(&schema::ENTRY, entry).or_else(|| schema::unmet(&schema::COMPONENTS, entry));
    unmet.map_or(Ok(()), |(cause, _)| {
        Err(PluginProblem::invalid(
            listing.file,
            format!("in the entry `{}`, {cause}", listing.name),
        )
        .at(listing.name))
    })
}

/// Checks the paths in `declarations`, which is a manifest or a marketplace's entry in `file`.
fn check_paths(declarations: &Value, file: &Path) -> Result<(), PluginProblem> {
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
                return Err(PluginProblem::invalid(
                    file,
                    format!("`{key}` is not a path or a list of paths"),
                )
                .at(key));
            };
            if !path.starts_with("./") && (key, path) != ("skills", ".") {
                return Err(PluginProblem::invalid(
                    file,
                    format!("a path in `{key}` does not start with `./`"),
                )
                .at(path));
            }
        }
    }
    Ok(())
}

fn check_command_map(commands: &Value, file: &Path) -> Result<(), PluginProblem> {
    for (name, command) in members(commands) {
        if command["source"].is_string() == command["content"].is_string() {
            let cause = "a command needs either `source` or `content`";
            return Err(PluginProblem::invalid(file, cause).at(name));
        }
    }
    Ok(())
}
