//! Which folders and files of a plugin hold its entries, by each harness's rules.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::format::PluginFormat;
use super::json_file::{JsonFile, items, members, strings};
use super::manifest::is_agent_plugin;
use super::marketplace::MarketplaceEntry;
use super::types::{Plugin, PluginPart, PluginProblem};
use crate::document::{Format, SKILL_FILE};
use crate::util::{name_of, normalize, resolve, stays_in};

impl PluginFormat {
    /// The plugin in `folder`. One that its harness would drop comes with its usual parts.
    pub fn load(
        &'static self,
        folder: &Path,
        listing: Option<MarketplaceEntry>,
        problems: &mut Vec<PluginProblem>,
    ) -> Plugin {
        self.load_with(self.manifest_in(folder), folder, listing, problems)
    }

    /// As [`Self::load`], with the outcome of reading the manifest.
    pub(super) fn load_with(
        &'static self,
        manifest: Result<Option<JsonFile>, PluginProblem>,
        folder: &Path,
        listing: Option<MarketplaceEntry>,
        problems: &mut Vec<PluginProblem>,
    ) -> Plugin {
        let plugin = Plugin {
            name: listing.map_or_else(|| name_of(folder).into_owned(), |it| it.name.to_owned()),
            folder: folder.to_owned(),
            real_folder: resolve(folder),
            format: self,
            manifest: manifest.as_ref().err().map(|problem| problem.file.clone()),
            parts: Vec::new(),
            dependencies: Vec::new(),
            listed_in: listing.map(|it| it.file.to_owned()),
            version: None,
            listed_version: listing
                .and_then(|it| it.declarations["version"].as_str())
                .map(str::to_owned),
            is_flat: false,
            is_dropped: false,
            is_for_project: false,
            disabled: None,
            awaits_trust: false,
        };
        let mut builder = PluginBuilder {
            plugin,
            manifest: manifest.as_ref().ok().and_then(Option::as_ref),
            listing,
            problems: Vec::new(),
        };
        let outcome = match &manifest {
            Ok(_) => builder
                .read_manifest()
                .and_then(|()| (self.add_parts)(&mut builder)),
            Err(problem) => Err(problem.clone()),
        };
        if let Err(problem) = outcome {
            builder.plugin.is_dropped = true;
            builder.problems.push(problem);
            builder.add_default_skills();
            builder.add_default_commands();
        }
        let name = &builder.plugin.name;
        problems.extend(builder.problems.into_iter().map(|it| it.of_plugin(name)));
        builder.plugin
    }
}

/// A key of a manifest or of a marketplace's entry.
#[derive(Clone, Copy)]
pub struct DeclaredKey<'a> {
    key: &'static str,
    value: &'a Value,
    file: &'a Path,
}

/// A plugin whose parts are being chosen, and what its manifest and marketplace say of it.
pub struct PluginBuilder<'a> {
    pub plugin: Plugin,
    pub manifest: Option<&'a JsonFile>,
    pub listing: Option<MarketplaceEntry<'a>>,
    problems: Vec<PluginProblem>,
}

impl<'a> PluginBuilder<'a> {
    fn read_manifest(&mut self) -> Result<(), PluginProblem> {
        let Some(manifest) = self.manifest else {
            return Ok(());
        };
        self.plugin.manifest = Some(manifest.path.clone());
        let name = manifest.value["name"]
            .as_str()
            .filter(|name| !name.is_empty());
        let name = name.ok_or_else(|| manifest.invalid("it has no `name`"))?;
        (self.plugin.format.check_manifest)(manifest)?;
        self.plugin.name = name.to_owned();
        self.plugin.version = manifest.value["version"].as_str().map(str::to_owned);
        let dependencies = items(&manifest.value["dependencies"]).iter();
        let names = dependencies
            .filter_map(|dependency| dependency.as_str().or(dependency["name"].as_str()));
        self.plugin.dependencies = names.map(str::to_owned).collect();
        self.plugin.is_flat = !self.plugin.is_for_claude_code() && is_agent_plugin(manifest);
        Ok(())
    }

    pub fn in_manifest(&self, key: &'static str) -> Option<DeclaredKey<'a>> {
        let manifest = self.manifest?;
        Some(DeclaredKey {
            key,
            value: manifest.value.get(key)?,
            file: &manifest.path,
        })
    }

    pub fn in_listing(&self, key: &'static str) -> Option<DeclaredKey<'a>> {
        let listing = self.listing?;
        Some(DeclaredKey {
            key,
            value: listing.declarations.get(key)?,
            file: listing.file,
        })
    }

    pub fn add_skills_or_default(&mut self) {
        match self.in_manifest("skills") {
            Some(skills) if !self.plugin.is_flat => self.add_skills(Some(skills)),
            _ => self.add_default_skills(),
        }
    }

    /// The Agent Plugins format has no commands.
    pub fn add_commands_or_default(&mut self) {
        match self.in_manifest("commands") {
            _ if self.plugin.is_flat => {}
            Some(commands) => self.add_commands(Some(commands)),
            None => self.add_default_commands(),
        }
    }

    pub fn add_default_skills(&mut self) {
        let folder = &self.plugin.folder;
        if !self.plugin.format.has_root_skill {
            self.add_if_folder("skills", PluginPart::Skills);
        } else if folder.join("skills").is_dir() {
            self.add(skill_or_skills(folder.join("skills")));
        } else if folder.join(SKILL_FILE).exists() {
            self.add(PluginPart::Skill(folder.clone()));
        }
    }

    pub fn add_default_commands(&mut self) {
        let format = self.plugin.format.commands;
        self.add_if_folder("commands", |folder| PluginPart::Commands(folder, format));
    }

    pub fn add_skills(&mut self, declared: Option<DeclaredKey>) {
        let Some(declared) = declared else { return };
        for written in strings(declared.value) {
            match self.locate(declared, written) {
                Some(path) if path.is_dir() => self.add(skill_or_skills(path)),
                Some(_) => self.lose(declared, written, "is a file, where a folder is needed"),
                None => {}
            }
        }
    }

    pub fn add_commands(&mut self, declared: Option<DeclaredKey>) {
        let Some(declared) = declared else { return };
        for written in strings(declared.value) {
            let Some(path) = self.locate(declared, written) else {
                continue;
            };
            if path.is_dir() {
                self.add(PluginPart::Commands(path, Format::Markdown));
            } else {
                let stem = path.file_stem().unwrap_or_default().to_string_lossy();
                let name = stem.into_owned();
                self.add(PluginPart::Command { name, file: path });
            }
        }
        for (name, command) in members(declared.value) {
            let name = name.clone();
            if let Some(content) = command["content"].as_str() {
                let text = as_markdown(command, content);
                self.add(PluginPart::Inline {
                    name,
                    file: declared.file.to_owned(),
                    text,
                });
            } else if let Some(written) = command["source"].as_str()
                && let Some(file) = self.locate(declared, written)
            {
                self.add(PluginPart::Command { name, file });
            }
        }
    }

    /// The path that is `written`, unless it does not exist or leads out of the plugin.
    fn locate(&mut self, declared: DeclaredKey, written: &str) -> Option<PathBuf> {
        let path = normalize(&self.plugin.folder.join(written));
        let is_inside = path.starts_with(&self.plugin.folder);
        if is_inside && !path.exists() {
            self.lose(declared, written, "does not exist");
            return None;
        }
        if !is_inside || !stays_in(&self.plugin.folder, &path) {
            self.lose(declared, written, "leads out of the plugin");
            return None;
        }
        Some(path)
    }

    fn lose(&mut self, declared: DeclaredKey, written: &str, why: &str) {
        let cause = format!("the `{}` path `{written}` {why}", declared.key);
        self.problems
            .push(PluginProblem::missing_path(declared.file, cause).at(written));
    }

    pub fn add_if_folder(&mut self, name: &str, part: impl FnOnce(PathBuf) -> PluginPart) {
        let folder = self.plugin.folder.join(name);
        if folder.is_dir() {
            self.add(part(folder));
        }
    }

    fn add(&mut self, part: PluginPart) {
        self.plugin.parts.push(part);
    }
}

fn skill_or_skills(folder: PathBuf) -> PluginPart {
    if folder.join(SKILL_FILE).exists() {
        PluginPart::Skill(folder)
    } else {
        PluginPart::Skills(folder)
    }
}

/// An inline command as a file would hold it. JSON is YAML, so the values go in as they are.
fn as_markdown(command: &Value, content: &str) -> String {
    let keys = [
        ("description", "description"),
        ("argumentHint", "argument-hint"),
        ("model", "model"),
        ("allowedTools", "allowed-tools"),
    ];
    let mut header = String::new();
    for (in_json, in_header) in keys {
        if let Some(value) = command.get(in_json) {
            header += &format!("{in_header}: {value}\n");
        }
    }
    // Content with a header of its own keeps that, and with it any restriction.
    match content.strip_prefix("---\n") {
        Some(rest) => format!("---\n{header}{rest}"),
        None => format!("---\n{header}---\n{content}"),
    }
}
