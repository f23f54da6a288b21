//! OpenClaw. It works in one workspace, wherever it is started, and the project root stands for that.

use enumset::enum_set_union;
use serde_json::Value;

use super::budget::{
    Budget, BudgetContext, Cut, Listed, ListingSize, from_first_misfit, measure, shorten_evenly,
};
use super::definition::{Clash, Commands, Harness, PROGRAM};
use super::parser::{FrontmatterParser, ParsedHeader, Role, exact_field, parse_exactly};
use super::quirk::Quirk::{
    Colon, LeadingIndicator, LeavesFolder, LinkedFile, OtherUnquoted, TooDeep, TooLarge, WrongCase,
};
use super::quirk::{BAD_DELIMITERS, INVALID_YAML, NESTED, NO_DESCRIPTION};
use super::search_paths::{BARE_SKILLS, Move, SearchPaths, in_root};
use super::settings::{Places, SkillSwitch};
use crate::document::{Document, Header, Key, Keys, Node, YamlError};
use crate::util::{Environment, by_system, path_text, read_text, resolve, slashed};

const SETTINGS: &str = ".openclaw/openclaw.json";
const MAX_BYTES: u64 = 256_000;

pub static OPENCLAW: Harness = Harness {
    name: "openclaw",
    version: "2026.9.6",
    own_dirs: &[".openclaw"],
    skill_paths: SearchPaths::new(
        &[in_root(BARE_SKILLS), in_root(".agents/skills")],
        &[".agents/skills", ".openclaw/skills"],
    ),
    moves: &[
        Move {
            hides: &[".agents/skills"],
            ..Move::of(".openclaw/", "OPENCLAW_STATE_DIR")
        },
        Move {
            adds: ".openclaw",
            ..Move::of(".openclaw/", "OPENCLAW_HOME")
        },
    ],
    clash: Clash::LastInFolderWins,
    depth: 6,
    does_not_search: NESTED,
    skips: enum_set_union!(
        TooDeep,
        WrongCase,
        LinkedFile,
        LeavesFolder,
        TooLarge,
        BAD_DELIMITERS,
        INVALID_YAML,
        NO_DESCRIPTION
    ),
    parser: &FrontmatterParser {
        parse,
        ..FrontmatterParser::EXACT
    },
    honours: enum_set_union!(Key::DisableModelInvocation, Key::UserInvocable),
    commands: Commands::NONE,
    skill_switches,
    budget: Budget::Limited(fill_listing),
    caveat,
    ..PROGRAM
};

/// It takes `yes` for true, and repairs a description, but no other value.
fn parse(document: &Document, role: Role) -> ParsedHeader {
    let mut parsed = parse_exactly(document, role);
    parsed.obeyed |= (Key::DisableModelInvocation | Key::UserInvocable)
        .iter()
        .filter(|&key| exact_field(document, key).is_some())
        .collect::<Keys>();
    let is_in_description = |fault: &YamlError| matches!(fault, YamlError::Unquoted {field} if document.fields[*field].key == "description");
    if document.faults.iter().all(is_in_description) {
        parsed.quirks -= Colon | LeadingIndicator | OtherUnquoted;
    }
    if document.size > MAX_BYTES {
        parsed.quirks |= TooLarge;
    }
    parsed
}

fn settings(places: &Places) -> Value {
    places
        .at_home(SETTINGS)
        .and_then(|path| json5::from_str(&read_text(&path).ok()?).ok())
        .unwrap_or_default()
}

fn caveat(places: &Places) -> Option<String> {
    let environment = places.environment;
    let configured = settings(places)["agents"]["defaults"]["workspace"]
        .as_str()
        .map(|it| environment.path_from(places.cwd, it));
    let workspace = configured
        .or_else(|| environment.path_in("OPENCLAW_WORKSPACE_DIR"))
        .or_else(|| places.at_home(".openclaw/workspace"))?;
    (resolve(&workspace) != places.root).then(|| format!("the workspace of openclaw is {}, so it reads this project's skills only once `agents.defaults.workspace` names the project", path_text(&workspace)))
}

fn skill_switches(places: &Places) -> Vec<SkillSwitch> {
    let settings = settings(places);
    let environment = places.environment.clone();
    let shown = slashed(&places.at_home(SETTINGS).unwrap_or_default());
    let off = format!("it is switched off in {shown}");
    let rule = move |name: &str, header: &Header| {
        let own = header
            .metadata
            .as_ref()
            .and_then(|metadata| metadata.get("openclaw").or(metadata.get("clawdbot")));
        let entry = &settings["skills"]["entries"][own
            .and_then(|it| it.get("skillKey")?.as_str())
            .unwrap_or(name)];
        let allowed = settings["agents"]["defaults"]["skills"].as_array();
        if entry["enabled"] == false
            || allowed.is_some_and(|names| names.iter().all(|it| it != name))
        {
            return Some(off.clone());
        }
        unmet_need(own?, entry, &environment)
    };
    vec![SkillSwitch::off_where(rule)]
}

/// What the skill needs and this machine lacks. `own` is its metadata for OpenClaw, and `entry` is
/// the person's settings for it.
fn unmet_need(own: &Node, entry: &Value, environment: &Environment) -> Option<String> {
    let list = |node: Option<&Node>| match node {
        Some(Node::List(items)) => items.iter().map(Node::to_string).collect(),
        _ => Vec::new(),
    };
    let systems: Vec<String> = list(own.get("os"));
    if !systems.is_empty()
        && !systems
            .iter()
            .any(|it| it == by_system("linux", "darwin", "win32"))
    {
        return Some(format!("it is only for {}", systems.join(", ")));
    }
    let requires = own
        .get("requires")
        .filter(|_| own.get("always").and_then(Node::as_str) != Some("true"))?;
    let any_of = list(requires.get("anyBins"));
    let lacks_all = any_of.iter().all(|it| !environment.has_program(it));
    let mut programs = list(requires.get("bins"))
        .into_iter()
        .chain(any_of.into_iter().filter(|_| lacks_all));
    if let Some(program) = programs.find(|it| !environment.has_program(it)) {
        return Some(format!(
            "it needs the program `{program}`, which is not on PATH"
        ));
    }
    let is_given = |name: &String| {
        environment.has(name)
            || entry["env"].get(name).is_some()
            || (entry.get("apiKey").is_some()
                && own.get("primaryEnv").and_then(Node::as_str) == Some(name))
    };
    list(requires.get("env"))
        .into_iter()
        .find(|it| !is_given(it))
        .map(|name| format!("it needs the variable {name}, which is not set"))
}

/// Over the budget, all descriptions are cut to one length, and then the last names are left out.
fn fill_listing(context: &BudgetContext, skills: &mut [Listed]) -> ListingSize {
    const OWN_SKILLS: usize = 6500;
    const MAX_SKILLS: usize = 150;
    const LONGEST_SHORTENED: usize = 220;
    let settings = context.places.map(settings).unwrap_or_default();
    let limit = settings["skills"]["limits"]["maxSkillsPromptChars"]
        .as_u64()
        .map_or(18_000, |it| it as usize);
    let line = |skill: &Listed| 97 + skill.name.chars().count() + skill.path.as_os_str().len();
    let description = |skill: &Listed| skill.description.chars().count();
    let used = OWN_SKILLS + measure(skills, line, description);
    if used > limit {
        skills.sort_by_key(|it| it.name);
        let room = limit.saturating_sub(OWN_SKILLS);
        from_first_misfit(skills, room, line)
            .iter_mut()
            .for_each(|it| it.cut = Some(Cut::LeftOut));
        let left = room.saturating_sub(skills.iter().map(line).sum());
        shorten_evenly(skills, left, LONGEST_SHORTENED, description);
    }
    skills
        .iter_mut()
        .skip(MAX_SKILLS)
        .for_each(|it| it.cut = Some(Cut::LeftOut));
    let how_to_raise = (skills.len() <= MAX_SKILLS)
        .then(|| format!("set `skills.limits.maxSkillsPromptChars` to {used} in ~/{SETTINGS}"));
    ListingSize {
        used,
        limit,
        bundled: OWN_SKILLS,
        note: None,
        how_to_raise,
    }
}
