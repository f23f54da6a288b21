//! Copilot CLI. It keeps marketplaces in `settings.json`, and copies of plugins in `config.json`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use enumset::enum_set_union;
use serde_json::Value;

use super::budget::{
    Budget, BudgetContext, Cut, Listed, ListedSource, ListingSize, from_first_misfit, measure,
    with_margin,
};
use super::definition::{CommandFiles, Commands, Harness, PROGRAM, Plugins, Prefix, WrittenAs};
use super::dialect::{Dialect, Syntax, Tail};
use super::parser::{FrontmatterParser, ParsedHeader, Role, exact_field, parse_exactly};
use super::quirk::Quirk::*;
use super::quirk::{BAD_DELIMITERS, DESCRIPTION_NOT_TEXT, INVALID_YAML, NAME_NOT_TEXT, Quirks};
use super::search_paths::{Move, SearchPaths, up_to_root};
use super::settings::{Places, SkillSwitch, Switched};
use crate::document::{Document, Header, Key, Kind, Node};
use crate::harness::plugin::{
    CLAUDE_MANIFEST, JsonFile, LoadedPlugins, Marketplace, Plugin, PluginFormat, PluginProblem,
    ROOT_MANIFEST, items, members, strings,
};
use crate::util::{prefix_within, xml};

pub const HOME: Move = Move::of(".copilot/", "COPILOT_HOME");
const MAX_DESCRIPTION: usize = 1024;
/// How many lines of a body stand in for a missing description.
const OPENING_LINES: usize = 3;
const MANIFESTS: [&str; 2] = [".plugin/plugin.json", ".github/plugin/plugin.json"];

const DIALECT: Dialect = Dialect {
    syntax: Syntax::FromZero,
    tail: Tail::After("\n\nARGUMENTS: "),
    ..Dialect::EVERYWHERE
};

pub static COPILOT_CLI: Harness = Harness {
    name: "copilot-cli",
    version: "1.0.102",
    own_dirs: &[".copilot", ".github/skills"],
    skill_paths: SearchPaths::new(
        &[
            up_to_root(".github/skills"),
            up_to_root(".agents/skills"),
            up_to_root(".claude/skills"),
        ],
        &[".copilot/skills", ".agents/skills", "$COPILOT_SKILLS_DIRS"],
    ),
    command_paths: SearchPaths::new(&[up_to_root(".claude/commands")], &[]),
    moves: &[Move {
        hides: &[".agents/skills"],
        ..HOME
    }],
    stops_at_top: true,
    respell_name: |name, _| name.replace(' ', "-"),
    check_name: Some(check_name),
    does_not_search: enum_set_union!(InDotFolder, InsideSkill),
    skips: enum_set_union!(
        WrongCase,
        Utf16,
        BAD_DELIMITERS,
        INVALID_YAML,
        SurrogateEscape,
        NAME_NOT_TEXT,
        LongName,
        OddName,
        BlankName,
        NullDescription,
        DESCRIPTION_NOT_TEXT,
        LongDescription,
        HintNotText,
        SwitchNotBoolean,
        ToolsNotText
    ),
    parser: &FrontmatterParser {
        parse,
        needs_body: |document| exact_field(document, Key::Description).is_none(),
        frame_body,
    },
    honours: enum_set_union!(Key::DisableModelInvocation, Key::UserInvocable),
    uses: enum_set_union!(Key::ArgumentHint, Key::AllowedTools),
    commands: Commands {
        separator: None,
        named_by_key: true,
        after_skills: true,
        advertised: true,
        files: CommandFiles::AsSkills,
        written_as: WrittenAs::ManualSkill,
        ..Commands::USUAL
    },
    plugins: Plugins {
        format: Some(&FORMAT),
        add_installed,
        prefix: Prefix::OnClash,
        ..Plugins::NONE
    },
    skill_switches,
    added_folders,
    in_commands: DIALECT,
    in_skills: DIALECT,
    budget: Budget::Limited(fill_listing),
    ..PROGRAM
};

static FORMAT: PluginFormat = PluginFormat {
    manifests: &[MANIFESTS[0], MANIFESTS[1], ROOT_MANIFEST],
    reads: &[MANIFESTS[0], ROOT_MANIFEST, MANIFESTS[1], CLAUDE_MANIFEST],
    marketplaces: &[
        ".plugin/marketplace.json",
        ".github/plugin/marketplace.json",
    ],
    add_parts: |builder| {
        // It goes by the marketplace's name for a plugin.
        if let Some(listing) = builder.listing {
            builder.plugin.name = listing.name.to_owned();
        }
        (PluginFormat::USUAL.add_parts)(builder)
    },
    ..PluginFormat::USUAL
};

fn check_name(name: &str, _: &Path, _: Role) -> Quirks {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-_.:".contains(c);
    let is_plain =
        name.starts_with(|c: char| c.is_ascii_alphanumeric()) && name.chars().all(is_allowed);
    if is_plain && name.len() <= 64 {
        Quirks::empty()
    } else {
        OddName.into()
    }
}

/// It checks a command as it does a skill, and each value must have its type.
fn parse(document: &Document, role: Role) -> ParsedHeader {
    let mut parsed = parse_exactly(
        document,
        Role {
            kind: Kind::Skill,
            ..role
        },
    );
    parsed.quirks |= type_quirks(document, &parsed.header);
    if role.kind == Kind::Command {
        parsed.quirks.remove(NoFrontmatter);
    }
    if parsed.header.description.is_none() {
        let has_key = exact_field(document, Key::Description).is_some();
        let description = if has_key {
            String::new()
        } else {
            opening_of(document.body())
        };
        Arc::make_mut(&mut parsed.header).description = Some(description.into());
    }
    parsed
}

fn type_quirks(document: &Document, header: &Header) -> Quirks {
    let field = |key| exact_field(document, key);
    let is_text = |value: &Node| value.as_text().is_some();
    let mut quirks = Quirks::empty();
    if field(Key::ArgumentHint)
        .is_some_and(|hint| !is_text(&hint.value) && hint.value != Node::Null)
    {
        quirks |= HintNotText;
    }
    if [Key::DisableModelInvocation, Key::UserInvocable]
        .into_iter()
        .filter_map(field)
        .any(|it| !it.is_boolean())
    {
        quirks |= SwitchNotBoolean;
    }
    if field(Key::AllowedTools).is_some_and(|tools| !tools.items().iter().all(is_text)) {
        quirks |= ToolsNotText;
    }
    if field(Key::Name).is_some() && header.name.is_none() {
        quirks |= BlankName;
    }
    let description = header.description.as_deref().unwrap_or_default();
    if description.len() > MAX_DESCRIPTION && description.encode_utf16().count() > MAX_DESCRIPTION {
        quirks |= LongDescription;
    }
    quirks
}

fn opening_of(body: &str) -> String {
    let lines = body.lines().map(str::trim);
    let prose = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
    let opening = Vec::from_iter(prose.take(OPENING_LINES)).join(" ");
    prefix_within(&opening, MAX_DESCRIPTION, char::len_utf16).to_owned()
}

fn frame_body(document: &mut Document) {
    let front = document.frontmatter.as_ref().filter(|front| front.closed);
    let body = document.text[front.map_or(0, |front| front.end)..].trim_start_matches('\n');
    document.set_exact_body(document.text.len() - body.len());
}

fn add_installed(places: &Places, found: &mut LoadedPlugins) {
    let mut read = |name| {
        found
            .or_note(JsonFile::read_with_comments(&places.at_home(name)?))
            .flatten()
    };
    let settings = read(".copilot/settings.json");
    let config = read(".copilot/config.json");
    if let Some(settings) = &settings {
        add_from_folder_marketplaces(settings, found);
    }
    if let Some(config) = &config {
        for record in items(&config.value["installedPlugins"]) {
            add_copy(record, config, settings.as_ref(), found);
        }
    }
}

/// A marketplace that is a folder on this machine is read in place.
fn add_from_folder_marketplaces(settings: &JsonFile, found: &mut LoadedPlugins) {
    for (marketplace_name, _) in members(&settings.value["extraKnownMarketplaces"]) {
        let Some(folder) = marketplace_folder(settings, marketplace_name) else {
            continue;
        };
        let marketplace = Marketplace::find(folder, &FORMAT);
        for (id, switch) in members(&settings.value["enabledPlugins"]) {
            let Some(name) = id.strip_suffix(&format!("@{marketplace_name}")) else {
                continue;
            };
            let mut problems = Vec::new();
            let plugin = match marketplace
                .as_ref()
                .map_err(Clone::clone)
                .and_then(|it| load_listed(it, name, &mut problems))
            {
                Ok(plugin) => plugin,
                Err(problem) => {
                    problems.push(problem);
                    None
                }
            };
            let off_in = (switch != true).then_some(&*settings.path);
            add(plugin, problems, off_in, found);
        }
    }
}

fn marketplace_folder<'a>(settings: &'a JsonFile, name: &str) -> Option<&'a Path> {
    let source = &settings.value["extraKnownMarketplaces"][name]["source"];
    let path = Path::new(source["path"].as_str()?);
    (source["source"] == "directory" && path.is_absolute()).then_some(path)
}

fn load_listed(
    marketplace: &Marketplace,
    name: &str,
    problems: &mut Vec<PluginProblem>,
) -> Result<Option<Plugin>, PluginProblem> {
    let listing = marketplace.listing_named(name)?;
    let Some(folder) = marketplace.folder_of(&listing)? else {
        return Ok(None);
    };
    Ok(Some(FORMAT.load(&folder, Some(listing), problems)))
}

fn add_copy(
    record: &Value,
    config: &JsonFile,
    settings: Option<&JsonFile>,
    found: &mut LoadedPlugins,
) {
    let name = record["name"].as_str().unwrap_or_default();
    let id = format!(
        "{name}@{}",
        record["marketplace"].as_str().unwrap_or_default()
    );
    let in_settings =
        settings.and_then(|file| Some((file, file.value["enabledPlugins"].get(&id)?)));
    let (deciding, switch) = in_settings.unwrap_or((config, &record["enabled"]));
    let off_in = (switch == false).then_some(&*deciding.path);

    let folder = Path::new(record["cache_path"].as_str().unwrap_or_default());
    if name.is_empty() || !folder.is_absolute() || !folder.is_dir() {
        let cause = format!("the `cache_path` of `{name}` is not a folder");
        add(
            None,
            vec![PluginProblem::missing_path(&config.path, cause)],
            off_in,
            found,
        );
        return;
    }
    let mut problems = Vec::new();
    let mut plugin = FORMAT.load(folder, None, &mut problems);
    plugin.name = name.to_owned();
    add(Some(plugin), problems, off_in, found);
}

fn add(
    plugin: Option<Plugin>,
    problems: Vec<PluginProblem>,
    off_in: Option<&Path>,
    found: &mut LoadedPlugins,
) {
    if let Some(plugin) = plugin {
        found.add(plugin, problems, off_in);
    } else if off_in.is_none() {
        found.problems.extend(problems);
    }
}

fn user_settings(places: &Places) -> Option<JsonFile> {
    JsonFile::read_with_comments(&places.at_home(".copilot/settings.json")?).ok()?
}

fn skill_switches(places: &Places) -> Vec<SkillSwitch> {
    let off_in = |file| SkillSwitch::off_in(&file, "/disabledSkills", Switched::Name);
    user_settings(places).map(off_in).unwrap_or_default()
}

/// `copilot skill add DIR` writes this setting.
fn added_folders(places: &Places) -> Vec<PathBuf> {
    let settings = user_settings(places).map(|it| it.value).unwrap_or_default();
    strings(&settings["skillDirectories"])
        .map(|folder| places.environment.path_from(places.cwd, folder))
        .collect()
}

/// From the first skill that does not fit, the rest share one line of names.
fn fill_listing(context: &BudgetContext, skills: &mut [Listed]) -> ListingSize {
    const OWN_SKILLS: usize = 769;
    const LINE_OF_NAMES: usize = 5000;
    let limit = context.number_in("SKILL_CHAR_BUDGET").unwrap_or(15_000);
    let cost = |skill: &Listed| {
        let markup = if skill.source == ListedSource::Home {
            91
        } else {
            94
        };
        markup + skill.name.len() + xml::escape(skill.description).chars().count()
    };
    let name = |skill: &Listed| skill.name.len() + ", ".len();
    let used = OWN_SKILLS + measure(skills, name, |it| cost(it) - name(it));
    if used > limit {
        // The three folders under one base count as one.
        skills.sort_by_cached_key(|skill| {
            let folder = if skill.source == ListedSource::Project {
                u32::MAX - skill.dir.iter().count() as u32
            } else {
                skill.dir_order
            };
            (
                skill.kind == Kind::Command,
                skill.source,
                folder,
                skill.name,
            )
        });
        let own = skills.iter().filter(|it| it.kind == Kind::Skill);
        let skills_cost: usize = own.map(Listed::characters).sum();
        let room = if skills_cost > limit {
            limit
        } else {
            limit.saturating_sub(OWN_SKILLS).max(skills_cost)
        };
        let rest = from_first_misfit(skills, room, |it| it.characters());
        rest.iter_mut().for_each(|it| it.cut = Some(Cut::NameOnly));
        from_first_misfit(rest, LINE_OF_NAMES, name)
            .iter_mut()
            .for_each(|it| it.cut = Some(Cut::LeftOut));
    }
    ListingSize {
        used,
        limit,
        bundled: OWN_SKILLS,
        note: None,
        how_to_raise: Some(format!("set SKILL_CHAR_BUDGET to {}", with_margin(used))),
    }
}
