//! Which folders and files of a plugin hold its entries, by each harness's rules.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::json_file::{JsonFile, items, members, strings};
use super::manifest;
use super::marketplace::Listing;
use super::plugin::{Part, Plugin, Problem};
use crate::document::Format;
use crate::harness::Vendor;
use crate::util::{name_of, normalize, resolve, stays_in};

/// The keys by which a marketplace's entry says what a plugin holds.
const COMPONENTS: [&str; 4] = ["skills", "commands", "agents", "hooks"];

/// The plugin in `folder`, as `vendor` reads it. One that it would drop comes with its usual parts.
pub fn load(
    folder: &Path,
    vendor: Vendor,
    listing: Option<Listing>,
    problems: &mut Vec<Problem>,
) -> Plugin {
    load_with(
        manifest::find(folder, vendor),
        folder,
        vendor,
        listing,
        problems,
    )
}

/// As [`load`], with the outcome of reading the manifest.
pub fn load_with(
    manifest: Result<Option<JsonFile>, Problem>,
    folder: &Path,
    vendor: Vendor,
    listing: Option<Listing>,
    problems: &mut Vec<Problem>,
) -> Plugin {
    let mut layout = Layout {
        plugin: Plugin {
            name: listing.map_or_else(|| name_of(folder).into_owned(), |it| it.name.to_owned()),
            folder: folder.to_owned(),
            real_folder: resolve(folder),
            vendor,
            manifest: None,
            parts: Vec::new(),
            dependencies: Vec::new(),
            is_listed: listing.is_some(),
            is_flat: false,
            is_dropped: false,
            is_for_project: false,
            disabled: None,
        },
        problems: Vec::new(),
    };
    if let Err(problem) = &manifest {
        layout.plugin.manifest = Some(problem.file.clone());
    }
    if let Err(problem) = manifest.and_then(|manifest| layout.add_parts(manifest.as_ref(), listing))
    {
        layout.plugin.is_dropped = true;
        layout.problems.push(problem);
        layout.add_default_skills();
        layout.add_default_commands();
    }
    let Layout {
        plugin,
        problems: own,
    } = layout;
    problems.extend(
        own.into_iter()
            .map(|problem| problem.of_plugin(&plugin.name)),
    );
    plugin
}

/// A key of a manifest or of a marketplace's entry.
#[derive(Clone, Copy)]
struct Declared<'a> {
    key: &'static str,
    value: &'a Value,
    file: &'a Path,
}

impl<'a> Declared<'a> {
    fn in_manifest(manifest: Option<&'a JsonFile>, key: &'static str) -> Option<Self> {
        let manifest = manifest?;
        Some(Self {
            key,
            value: manifest.value.get(key)?,
            file: &manifest.path,
        })
    }

    fn in_listing(listing: Option<Listing<'a>>, key: &'static str) -> Option<Self> {
        let listing = listing?;
        Some(Self {
            key,
            value: listing.declarations.get(key)?,
            file: listing.file,
        })
    }
}

struct Layout {
    plugin: Plugin,
    problems: Vec<Problem>,
}

impl Layout {
    fn add_parts(
        &mut self,
        manifest: Option<&JsonFile>,
        listing: Option<Listing>,
    ) -> Result<(), Problem> {
        let vendor = self.plugin.vendor;
        if let Some(manifest) = manifest {
            self.plugin.manifest = Some(manifest.path.clone());
            let name = manifest::check(manifest, vendor)?;
            // Copilot CLI goes by the marketplace's name for it.
            if vendor != Vendor::Copilot || listing.is_none() {
                self.plugin.name = name.to_owned();
            }
            let dependencies = items(&manifest.value["dependencies"]).iter();
            let names = dependencies.filter_map(|it| it.as_str().or(it["name"].as_str()));
            self.plugin.dependencies = names.map(str::to_owned).collect();
            self.plugin.is_flat = vendor != Vendor::Claude && manifest::is_agent_plugin(manifest);
        }
        match vendor {
            Vendor::Claude => self.add_as_claude_does(manifest, listing)?,
            _ if self.plugin.is_flat => self.add_default_skills(),
            Vendor::Gemini => {
                self.add_default_skills();
                self.add_default_commands();
            }
            Vendor::Codex | Vendor::Copilot | Vendor::Cursor => {
                self.add_replacing_defaults(manifest)
            }
        }
        Ok(())
    }

    /// `skills` adds to the default folder, and the manifest's `commands` replaces it.
    fn add_as_claude_does(
        &mut self,
        manifest: Option<&JsonFile>,
        listing: Option<Listing>,
    ) -> Result<(), Problem> {
        if let Some(listing) = listing {
            check_listing(listing, manifest)?;
        }
        let listed_skills = Declared::in_listing(listing, "skills");
        let is_at_root = listing.is_some_and(|listing| listing.is_at_root);
        if is_at_root {
            self.add_skills(listed_skills);
        }
        // An entry at the marketplace's root that lists skills gets those alone.
        if self.plugin.parts.is_empty() {
            self.add_default_skills();
            self.add_skills(Declared::in_manifest(manifest, "skills"));
            if !is_at_root {
                self.add_skills(listed_skills);
            }
        }

        let own_commands = Declared::in_manifest(manifest, "commands");
        let listed_commands = Declared::in_listing(listing, "commands");
        let entry_is_manifest = manifest.is_none() && listed_commands.is_some();
        if own_commands.is_none() && !entry_is_manifest {
            self.add_default_commands();
        }
        self.add_commands(own_commands);
        self.add_commands(listed_commands);
        Ok(())
    }

    fn add_replacing_defaults(&mut self, manifest: Option<&JsonFile>) {
        match Declared::in_manifest(manifest, "skills") {
            Some(skills) => self.add_skills(Some(skills)),
            None => self.add_default_skills(),
        }
        if self.plugin.vendor == Vendor::Codex {
            // It has no commands, and makes skills of them when it installs a plugin.
            self.add_if_folder(".codex-plugin/migrated-command-skills", Part::Skills);
            return;
        }
        match Declared::in_manifest(manifest, "commands") {
            Some(commands) => self.add_commands(Some(commands)),
            None => self.add_default_commands(),
        }
    }

    fn add_default_skills(&mut self) {
        let folder = &self.plugin.folder;
        let may_be_one_skill = matches!(self.plugin.vendor, Vendor::Claude | Vendor::Cursor);
        if !may_be_one_skill {
            self.add_if_folder("skills", Part::Skills);
        } else if folder.join("skills").is_dir() {
            self.add(skill_or_skills(folder.join("skills")));
        } else if folder.join("SKILL.md").exists() {
            self.add(Part::Skill(folder.clone()));
        }
    }

    fn add_default_commands(&mut self) {
        let format = if self.plugin.vendor == Vendor::Gemini {
            Format::Toml
        } else {
            Format::Markdown
        };
        self.add_if_folder("commands", |folder| Part::Commands(folder, format));
    }

    fn add_skills(&mut self, declared: Option<Declared>) {
        let Some(declared) = declared else { return };
        for written in strings(declared.value) {
            match self.locate(declared, written) {
                Some(path) if path.is_dir() => self.add(skill_or_skills(path)),
                Some(_) => self.lose(declared, written, "is a file, where a folder is needed"),
                None => {}
            }
        }
    }

    fn add_commands(&mut self, declared: Option<Declared>) {
        let Some(declared) = declared else { return };
        for written in strings(declared.value) {
            let Some(path) = self.locate(declared, written) else {
                continue;
            };
            if path.is_dir() {
                self.add(Part::Commands(path, Format::Markdown));
            } else {
                let name = path
                    .file_stem()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .into_owned();
                self.add(Part::Command { name, file: path });
            }
        }
        for (name, command) in members(declared.value) {
            let name = name.clone();
            if let Some(content) = command["content"].as_str() {
                let text = as_markdown(command, content);
                self.add(Part::Inline {
                    name,
                    file: declared.file.to_owned(),
                    text,
                });
            } else if let Some(written) = command["source"].as_str()
                && let Some(file) = self.locate(declared, written)
            {
                self.add(Part::Command { name, file });
            }
        }
    }

    /// The path that is `written`, unless it does not exist or leads out of the plugin.
    fn locate(&mut self, declared: Declared, written: &str) -> Option<PathBuf> {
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

    fn lose(&mut self, declared: Declared, written: &str, why: &str) {
        let cause = format!("the `{}` path `{written}` {why}", declared.key);
        self.problems
            .push(Problem::missing_path(declared.file, cause).at(written));
    }

    fn add_if_folder(&mut self, name: &str, part: impl FnOnce(PathBuf) -> Part) {
        let folder = self.plugin.folder.join(name);
        if folder.is_dir() {
            self.add(part(folder));
        }
    }

    fn add(&mut self, part: Part) {
        self.plugin.parts.push(part);
    }
}

fn check_listing(listing: Listing, manifest: Option<&JsonFile>) -> Result<(), Problem> {
    let entry = listing.declarations;
    let has_components = COMPONENTS.iter().any(|key| entry.get(key).is_some());
    if manifest.is_some() && entry["strict"] == false && has_components {
        let cause = "with `strict: false`, an entry may not list components of a plugin that has its own manifest";
        return Err(Problem::invalid(listing.file, cause).at(listing.name));
    }
    manifest::check_claude_paths(entry, listing.file)
}

fn skill_or_skills(folder: PathBuf) -> Part {
    if folder.join("SKILL.md").exists() {
        Part::Skill(folder)
    } else {
        Part::Skills(folder)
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
