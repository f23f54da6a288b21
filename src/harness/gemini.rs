//! Gemini CLI. A plugin is an extension, and being in its `extensions` folder is enough to be installed.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::json;

use enumset::enum_set_union;

use super::budget::Budget;
use super::definition::{CommandFiles, Commands, Harness, PROGRAM, Plugins, Prefix};
use super::dialect::{Dialect, Syntax, Tail};
use super::examine::syntax_quirks;
use super::parser::{FrontmatterParser, ParsedHeader, Role, exact_field, parse_exactly};
use super::quirk::Quirk::{self, *};
use super::quirk::{BAD_DELIMITERS, NESTED};
use super::search_paths::{Move, SearchPaths, in_working_folder};
use super::settings::{Places, SkillSwitch, Switched};
use crate::document::{Document, Format, Header, Key, Kind};
use crate::harness::plugin::{
    JsonFile, LoadedPlugins, PluginFormat, PluginProblem, check_version_is_text, members, strings,
};
use crate::util::{Encoding, children_of, is_recorded_as, resolve, shell_word};

const MANIFEST: &str = "gemini-extension.json";

pub static GEMINI: Harness = Harness {
    name: "gemini",
    version: "0.72.0",
    own_dirs: &[".gemini"],
    skill_paths: SearchPaths::new(
        &[
            in_working_folder(".agents/skills"),
            in_working_folder(".gemini/skills"),
        ],
        &[".agents/skills", ".gemini/skills"],
    ),
    command_paths: SearchPaths::new(
        &[in_working_folder(".gemini/commands")],
        &[".gemini/commands"],
    ),
    moves: &[Move::of("", "GEMINI_CLI_HOME")],
    depth: 1,
    respell_name,
    does_not_search: NESTED,
    skips: enum_set_union!(
        TooDeep,
        WrongCase,
        BAD_DELIMITERS,
        NoName,
        NoDescription,
        Quirk::NewerToml
    ),
    parser: &FrontmatterParser {
        parse,
        ..FrontmatterParser::EXACT
    },
    commands: Commands {
        format: Format::Toml,
        files: CommandFiles::ExactSuffix,
        ..Commands::USUAL
    },
    plugins: Plugins {
        format: Some(&FORMAT),
        add_installed,
        prefix: Prefix::Never,
        ..Plugins::NONE
    },
    skill_switches,
    distrust,
    how_to_switch_off: Some(how_to_switch_off),
    budget: Budget::Unlimited { bundled: 920 },
    in_commands: Dialect {
        syntax: Syntax::Braces,
        tail: Tail::TypedLine,
        ..Dialect::DEFAULT
    },
    ..PROGRAM
};

static FORMAT: PluginFormat = PluginFormat {
    manifests: &[MANIFEST],
    reads: &[MANIFEST],
    check_manifest,
    commands: Format::Toml,
    add_parts: |builder| {
        builder.add_default_skills();
        builder.add_default_commands();
        Ok(())
    },
    ..PluginFormat::USUAL
};

fn respell_name(name: String, role: Role) -> String {
    match role.kind {
        Kind::Skill => name.replace([':', '\\', '/', '<', '>', '*', '?', '"', '|'], "-"),
        // It counts UTF-16 units.
        Kind::Command => name
            .encode_utf16()
            .map(|unit| {
                u8::try_from(unit)
                    .ok()
                    .filter(|byte| byte.is_ascii_alphanumeric() || b"_.-:".contains(byte))
                    .map_or('_', char::from)
            })
            .collect(),
    }
}

/// If YAML does not give both as text, it looks for `name:` and `description:` line by line.
fn parse(document: &Document, role: Role) -> ParsedHeader {
    let mut parsed = parse_exactly(document, role);
    if document.format == Format::Toml && is_newer_toml(document) {
        parsed.quirks |= Quirk::NewerToml;
    }
    let has_text =
        |key| exact_field(document, key).is_some_and(|field| field.value.as_text().is_some());
    let is_read_as_yaml =
        document.faults.is_empty() && has_text(Key::Name) && has_text(Key::Description);
    if is_read_as_yaml || role.kind == Kind::Command || document.frontmatter.is_none() {
        return parsed;
    }
    let name = scan_lines(document, "name:");
    parsed.quirks = syntax_quirks(document, role.kind);
    if name.is_none() {
        parsed.quirks |= NoName;
    }
    if scan_lines(document, "description:").is_none() {
        parsed.quirks |= NoDescription;
    }
    parsed.header = Arc::new(Header {
        name: name.map(Into::into),
        ..Header::clone(&document.header)
    });
    parsed
}

/// What follows the last `key` at any indent and in any letter case.
fn scan_lines<'a>(document: &'a Document, key: &str) -> Option<&'a str> {
    document.yaml().lines().rev().find_map(|line| {
        let (start, value) = line.trim().split_at_checked(key.len())?;
        start
            .eq_ignore_ascii_case(key)
            .then(|| value.trim().trim_matches(['"', '\'']))
    })
}

fn check_manifest(manifest: &JsonFile) -> Result<(), PluginProblem> {
    if manifest.value.get("version").is_none() {
        return Err(manifest.invalid("it has no `version`"));
    }
    check_version_is_text(manifest)
}

fn add_installed(places: &Places, found: &mut LoadedPlugins) {
    let Some(extensions) = places.at_home(".gemini/extensions") else {
        return;
    };
    let mut folders: Vec<PathBuf> = children_of(&extensions)
        .map(|entry| entry.path())
        .filter(|path| path.is_dir())
        .collect();
    folders.sort();
    let enablement = found
        .or_note(JsonFile::read(
            &extensions.join("extension-enablement.json"),
        ))
        .flatten();
    for folder in folders {
        let folder = linked_folder(&folder).unwrap_or(folder);
        let mut problems = Vec::new();
        let plugin = FORMAT.load(&folder, None, &mut problems);
        if plugin.manifest.is_none() {
            continue;
        }
        let deciding = enablement
            .as_ref()
            .filter(|file| is_off(file, &plugin.name, places.cwd));
        found.add(plugin, problems, deciding.map(|file| &*file.path));
    }
}

/// Where a linked extension really is.
fn linked_folder(folder: &Path) -> Option<PathBuf> {
    let record = JsonFile::read(&folder.join(".gemini-extension-install.json")).ok()??;
    let source = Path::new(record.value["source"].as_str()?);
    (record.value["type"] == "link" && source.is_absolute()).then(|| source.to_owned())
}

/// Whether the extension `name` is off in `cwd`. The last rule that matches decides, and `/a/*`
/// covers `/a` and all below it.
fn is_off(enablement: &JsonFile, name: &str, cwd: &Path) -> bool {
    let mut is_off = false;
    for rule in strings(&enablement.value[name]["overrides"]) {
        let pattern = rule.trim_start_matches('!');
        let folder = resolve(Path::new(pattern.trim_end_matches('*')));
        let applies = if pattern.ends_with('*') {
            cwd.starts_with(&folder)
        } else {
            cwd == folder
        };
        if applies {
            is_off = rule.starts_with('!');
        }
    }
    is_off
}

/// Reads `skills.disabled`, from both the user's settings and the project's.
fn skill_switches(places: &Places) -> Vec<SkillSwitch> {
    let files = places.settings(".gemini/settings.json", ".gemini/settings.json");
    files
        .iter()
        .flat_map(|file| SkillSwitch::off_in(file, "/skills/disabled", Switched::NameInAnyCase))
        .collect()
}

/// The rule for the nearest folder counts. With none, Gemini CLI asks the person when it starts.
fn distrust(places: &Places) -> Option<PathBuf> {
    let file =
        JsonFile::read_with_comments(&places.at_home(".gemini/trustedFolders.json")?).ok()??;
    let rule_for = |folder: &Path| {
        Some(
            members(&file.value)
                .find(|(path, _)| is_recorded_as(folder, path))?
                .1,
        )
    };
    let is_distrusted = places.cwd.ancestors().find_map(rule_for)? == "DO_NOT_TRUST";
    is_distrusted.then_some(file.path)
}

fn how_to_switch_off(names: &[&str], is_users: bool) -> String {
    let scope = if is_users { "user" } else { "workspace" };
    if let [name] = names {
        let word = shell_word(name);
        return format!("run `gemini skills disable {word} --scope {scope}`");
    }
    let home = if is_users { "~/" } else { "" };
    format!(
        "add `\"skills\": {}` to {home}.gemini/settings.json",
        json!({"disabled": names})
    )
}

/// Whether it needs more than TOML 0.5, which is what its parser reads.
fn is_newer_toml(document: &Document) -> bool {
    let text = document.saved_text();
    let is_newer = |table: toml::Spanned<toml::de::DeTable>| {
        table.get_ref().values().any(|it| is_newer_value(it, text))
    };
    document.encoding != Encoding::Utf8 || toml::de::DeTable::parse(text).is_ok_and(is_newer)
}

fn is_newer_value(value: &toml::Spanned<toml::de::DeValue>, text: &str) -> bool {
    let written = &text[value.span()];
    match value.get_ref() {
        toml::de::DeValue::String(_) if written.starts_with('"') => {
            let escapes = written.replace(r"\\", "").replace("\\\"", "_");
            escapes.contains(r"\e")
                || escapes.contains(r"\x")
                || (escapes.len() > 6 && escapes.ends_with("\"\"\"\""))
        }
        toml::de::DeValue::String(_) => written.len() > 6 && written.ends_with("''''"),
        toml::de::DeValue::Array(items) => items.iter().any(|item| {
            is_newer_value(item, text) || item.get_ref().type_str() != items[0].get_ref().type_str()
        }),
        toml::de::DeValue::Table(table) => table.values().any(|it| is_newer_value(it, text)),
        _ => false,
    }
}
