//! Codex. It keeps its plugins and settings in `config.toml`, and has no record of what is installed.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use enumset::enum_set_union;
use serde::Deserialize;
use serde_json::Value;

use super::budget::{
    Budget, BudgetContext, Cut, Listed, ListedSource, ListingSize, fill_each, measure,
    shorten_evenly, with_margin,
};
use super::cursor;
use super::definition::{
    Clash, Commands, Harness, PROGRAM, Plugins, Policy, PolicyFile, WrittenAs,
};
use super::quirk::Quirk::*;
use super::quirk::{BAD_DELIMITERS, BROKEN_YAML, NO_DESCRIPTION};
use super::search_paths::{Move, SearchPaths, up_to_root};
use super::settings::{Effect, Places, SkillSwitch, Switched};
use crate::document::{Node, Scalar, parse_strictly};
use crate::harness::plugin::{
    CLAUDE_MANIFEST, LoadedPlugins, PluginFormat, PluginPart, PluginProblem, ROOT_MANIFEST,
    members, settings_text,
};
use crate::util::{by_system, is_recorded_as, line_of, name_of, read_text, resolve};

pub const HOME: Move = Move::of(".codex/", "CODEX_HOME");
const SYSTEM_SKILLS: &str = by_system(
    "/etc/codex/skills",
    "/etc/codex/skills",
    "$ProgramData/OpenAI/Codex/skills",
);

const MANIFEST: &str = ".codex-plugin/plugin.json";

pub static CODEX: Harness = Harness {
    name: "codex",
    version: "0.177.4",
    own_dirs: &[".codex"],
    skill_paths: SearchPaths::new(
        &[up_to_root(".agents/skills"), up_to_root(".codex/skills")],
        &[".agents/skills", ".codex/skills", SYSTEM_SKILLS],
    ),
    moves: &[HOME],
    clash: Clash::BothStay,
    depth: 6,
    does_not_search: enum_set_union!(InDotFolder),
    skips: enum_set_union!(
        TooDeep,
        WrongCase,
        LinkedFile,
        NotUtf8,
        Utf16,
        ByteOrderMark,
        BAD_DELIMITERS,
        BROKEN_YAML,
        WrappedColon,
        TabIndent,
        SurrogateEscape,
        NameIsCollection,
        LongName,
        NO_DESCRIPTION,
        DescriptionIsCollection,
        ScalarMetadata
    ),
    policy_file: Some(&PolicyFile {
        path: "agents/openai.yaml",
        read: read_policy,
        setting: "policy.allow_implicit_invocation",
        manual: "policy:\n  allow_implicit_invocation: false\n",
    }),
    commands: Commands {
        written_as: WrittenAs::ManualSkill,
        ..Commands::USUAL
    },
    plugins: Plugins {
        format: Some(&FORMAT),
        add_installed,
        ..Plugins::NONE
    },
    skill_switches,
    bundled_skills: Some(".codex/skills/.system"),
    budget: Budget::Limited(fill_listing),
    ..PROGRAM
};

static FORMAT: PluginFormat = PluginFormat {
    manifests: &[MANIFEST],
    reads: &[ROOT_MANIFEST, MANIFEST, CLAUDE_MANIFEST, cursor::MANIFEST],
    marketplaces: &[".agents/plugins/marketplace.json"],
    add_parts: |builder| {
        builder.add_skills_or_default();
        // It has no commands, and makes skills of them when it installs a plugin.
        builder.add_if_folder(".codex-plugin/migrated-command-skills", PluginPart::Skills);
        Ok(())
    },
    ..PluginFormat::USUAL
};

/// Codex reads the file into fixed types, so one wrong type anywhere voids all of it.
fn read_policy(yaml: &str) -> Policy {
    let Some(file) = parse_strictly(yaml).filter(is_well_typed) else {
        return Policy::Invalid;
    };
    let setting = |key| file.get("policy")?.get(key);
    if let Some(Node::List(products)) = setting("products")
        && !products.is_empty()
        && !products
            .iter()
            .any(|it| it.to_string().eq_ignore_ascii_case("codex"))
    {
        return Policy::Hidden;
    }
    match setting("allow_implicit_invocation").and_then(Node::as_str) {
        Some(value) if value.eq_ignore_ascii_case("false") => Policy::Manual,
        _ => Policy::Open,
    }
}

fn is_well_typed(file: &Node) -> bool {
    let has_text_under = |map: &Node, keys: &str| {
        keys.split(' ')
            .filter_map(|key| map.get(key))
            .all(|it| !it.is_collection())
    };
    let is_map = |node: &Node| matches!(node, Node::Map(_) | Node::Null);
    let is_tool = |tool: &Node| {
        matches!(tool, Node::Map(_))
            && has_text_under(tool, "type value description transport command url")
    };
    let is_product =
        |name: &Node| ["chatgpt", "codex", "atlas"].contains(&&*name.to_string().to_lowercase());
    let is_list_of = |node: &Node, is_item: &dyn Fn(&Node) -> bool| match node {
        Node::List(items) => items.iter().all(is_item),
        other => *other == Node::Null,
    };
    let [interface, dependencies, policy] =
        ["interface", "dependencies", "policy"].map(|key| file.get(key).unwrap_or(&Node::Null));
    [file, interface, dependencies, policy]
        .into_iter()
        .all(is_map)
        && file.repeated_key().is_none()
        && has_text_under(
            interface,
            "display_name short_description icon_small icon_large brand_color default_prompt",
        )
        && dependencies
            .get("tools")
            .is_none_or(|tools| is_list_of(tools, &is_tool))
        && policy
            .get("products")
            .is_none_or(|products| is_list_of(products, &is_product))
        && policy
            .get("allow_implicit_invocation")
            .is_none_or(|it| matches!(it, Node::Scalar(Scalar::Boolean, _) | Node::Null))
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct CodexConfig {
    plugins: BTreeMap<String, SwitchTable>,
    skills: SkillsTable,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct SkillsTable {
    config: Vec<SwitchTable>,
}

#[derive(Deserialize)]
struct SwitchTable {
    enabled: Option<bool>,
    name: Option<String>,
    path: Option<PathBuf>,
}

fn read_config(path: &Path) -> Result<CodexConfig, PluginProblem> {
    let text = settings_text(path)?.unwrap_or_default();
    toml::from_str(&text).map_err(|error| {
        let line = line_of(&text, error.span().map_or(0, |span| span.start));
        PluginProblem::invalid(
            path,
            format!("line {line} is invalid: {}", error.message().trim()),
        )
    })
}

fn add_installed(places: &Places, found: &mut LoadedPlugins) {
    let Some(path) = places.at_home(".codex/config.toml") else {
        return;
    };
    let Some(config) = found.or_note(read_config(&path)) else {
        return;
    };
    for (id, switch) in config.plugins {
        let Some((name, marketplace)) = id.rsplit_once('@') else {
            continue;
        };
        if !is_one_component(name) || !is_one_component(marketplace) {
            continue;
        }
        let cache = path.with_file_name("plugins").join("cache");
        let versions = cache.join(marketplace).join(name);
        let Some(folder) = version_in_use(&versions) else {
            continue;
        };
        let mut problems = Vec::new();
        let mut plugin = FORMAT.load(&folder, None, &mut problems);
        if plugin.manifest.is_none() {
            problems.push(
                PluginProblem::invalid(&folder, "the plugin has no manifest").of_plugin(name),
            );
            plugin.is_dropped = true;
        }
        let off_in = (switch.enabled == Some(false)).then_some(&*path);
        found.add(plugin, problems, off_in);
    }
}

fn is_one_component(name: &str) -> bool {
    Path::new(name)
        .file_name()
        .is_some_and(|component| component == name)
}

/// `local`, or else the highest.
fn version_in_use(versions: &Path) -> Option<PathBuf> {
    let folders = fs::read_dir(versions)
        .ok()?
        .flatten()
        .map(|entry| entry.path());
    folders
        .filter(|folder| folder.is_dir())
        .max_by_key(|folder| version_order(&name_of(folder)))
}

fn version_order(version: &str) -> impl Ord + use<> {
    (
        version == "local",
        semver::Version::parse(version).ok(),
        version.to_owned(),
    )
}

/// Only the user's own configuration counts.
fn skill_switches(places: &Places) -> Vec<SkillSwitch> {
    let Some(file) = places.at_home(".codex/config.toml") else {
        return Vec::new();
    };
    let mut switches = Vec::new();
    for switch in read_config(&file).unwrap_or_default().skills.config {
        let skill = match (switch.enabled, switch.path, switch.name) {
            (Some(false), Some(path), _) => {
                Switched::File(resolve(&file.with_file_name("").join(path)))
            }
            (Some(false), None, Some(name)) => Switched::Name(name),
            _ => continue,
        };
        switches.push(SkillSwitch {
            skill,
            effect: Effect::Off,
            file: file.clone(),
        });
    }
    switches
}

/// The user's configuration, and after it that of the project, if they have trusted that.
fn configurations(places: &Places) -> Vec<Value> {
    let read = |path: &Path| toml::from_str::<Value>(&read_text(path).ok()?).ok();
    let at_home = places.at_home(".codex/config.toml");
    let user = at_home.and_then(|it| read(&it)).unwrap_or_default();
    let is_trusted = members(&user["projects"]).any(|(path, project)| {
        is_recorded_as(places.root, path) && project["trust_level"] == "trusted"
    });
    let project = is_trusted
        .then(|| read(&places.root.join(".codex/config.toml")))
        .flatten();
    [user].into_iter().chain(project).collect()
}

/// It counts tokens of four bytes. By default it sends no descriptions.
fn fill_listing(context: &BudgetContext, skills: &mut [Listed]) -> ListingSize {
    const MAX_TOKENS: usize = 10_000;
    let files = context.places.map(configurations).unwrap_or_default();
    let setting = |pointer: &str| files.iter().rev().find_map(|file| file.pointer(pointer));
    let number = |pointer: &str| Some(setting(pointer)?.as_u64()? as usize);
    let is_off = |pointer: &str| setting(pointer).is_some_and(|it| it == false);
    let configured = context.window.or(number("/model_context_window"));
    let window = configured.unwrap_or(272_000);
    let limit =
        4 * number("/skills/max_context_tokens").map_or(window / 50, |it| it.min(MAX_TOKENS));
    let has_descriptions = is_off("/features/omit_skill_descriptions");
    let own = if is_off("/skills/bundled/enabled") {
        0
    } else if has_descriptions {
        4 * 432
    } else {
        4 * 50
    };
    let line = |skill: &Listed| {
        let length = skill.path.as_os_str().len();
        let below = length.saturating_sub(skill.dir.as_os_str().len());
        ("- : (file: r1)\n".len() + skill.name.len() + below).next_multiple_of(4)
    };
    let description = |skill: &Listed| {
        if has_descriptions {
            skill.description.len().min(1024) + 1
        } else {
            0
        }
    };
    let used = own + measure(skills, line, description);
    if used > limit {
        skills.sort_by_key(|skill| (skill.source != ListedSource::Project, skill.name));
        let room = fill_each(skills, limit.saturating_sub(own), Cut::LeftOut, line);
        shorten_evenly(skills, room, usize::MAX, description);
    }
    let tokens = with_margin(used) / 4;
    let how_to_raise = (tokens <= MAX_TOKENS).then(|| {
        format!("set `max_context_tokens = {tokens}` under `[skills]` in ~/.codex/config.toml")
    });
    let note = "codex tells its model only the name of each skill. To send descriptions too, add `omit_skill_descriptions = false` under `[features]` in ~/.codex/config.toml.";
    ListingSize {
        used,
        limit,
        bundled: own,
        note: (!has_descriptions && !skills.is_empty()).then_some(note),
        how_to_raise,
    }
}
