//! Qwen Code. If the YAML is invalid it reads each line as `key: text`, so few faults cost a skill.

use std::path::Path;

use enumset::enum_set_union;

use super::definition::{Commands, Gates, Harness, PROGRAM};
use super::parser::{FrontmatterParser, ParsedHeader, Role, exact_field, parse_exactly};
use super::quirk::Quirk::{
    AtTop, InsideSkill, NoName, PathsNotRelativeList, TooDeep, UnsafeName, WrongCase,
};
use super::quirk::{BAD_DELIMITERS, NO_DESCRIPTION, Quirks};
use super::search_paths::{Move, SearchPaths, in_working_folder};
use super::settings::{Places, SkillSwitch, Switched};
use crate::document::braces::Expander;
use crate::document::patterns::{Pattern, Patterns};
use crate::document::{Document, Key, Node};
use crate::harness::plugin::strings;
use crate::util::without_dot;

pub static QWEN: Harness = Harness {
    name: "qwen",
    version: "0.24.4",
    own_dirs: &[".qwen"],
    skill_paths: SearchPaths::new(
        &[
            in_working_folder(".qwen/skills"),
            in_working_folder(".agents/skills"),
        ],
        &[".qwen/skills", ".agents/skills"],
    ),
    moves: &[Move::of(".qwen/", "QWEN_HOME")],
    depth: 1,
    check_name: Some(check_name),
    does_not_search: enum_set_union!(InsideSkill),
    skips: enum_set_union!(
        TooDeep,
        AtTop,
        WrongCase,
        BAD_DELIMITERS,
        NoName,
        UnsafeName,
        NO_DESCRIPTION,
        PathsNotRelativeList
    ),
    parser: &FrontmatterParser {
        parse,
        ..FrontmatterParser::EXACT
    },
    honours: enum_set_union!(Key::Paths, Key::DisableModelInvocation, Key::UserInvocable),
    uses: enum_set_union!(Key::ArgumentHint, Key::Model),
    gates: Gates {
        parse: parse_globs,
        from_working_folder: true,
        ignores_case: false,
    },
    commands: Commands::NONE,
    skill_switches,
    ..PROGRAM
};

fn check_name(name: &str, _: &Path, _: Role) -> Quirks {
    if name
        .chars()
        .all(|c| c.is_alphanumeric() || "_:.-".contains(c))
    {
        Quirks::empty()
    } else {
        UnsafeName.into()
    }
}

fn parse(document: &Document, role: Role) -> ParsedHeader {
    let mut parsed = parse_exactly(document, role);
    if exact_field(document, Key::DisableModelInvocation)
        .is_some_and(|it| it.value.as_str() == Some("true"))
    {
        parsed.obeyed |= Key::DisableModelInvocation;
    }
    if let Some(paths) = exact_field(document, Key::Paths)
        && paths.value != Node::Null
    {
        let is_in_brackets = document.text[paths.value_span.clone()].starts_with('[');
        let is_list =
            matches!(paths.value, Node::List(_)) && (document.faults.is_empty() || !is_in_brackets);
        let is_relative = |pattern: &String| {
            !pattern.starts_with('/') && pattern.split('/').all(|part| part != "..")
        };
        if !is_list || !parsed.header.paths.iter().all(is_relative) {
            parsed.quirks |= PathsNotRelativeList;
        }
    }
    parsed
}

/// Plain globs for whole paths. `!GLOB` matches whatever the glob does not.
fn parse_globs(written: &[String]) -> Patterns<'_> {
    let mut patterns = Patterns {
        is_gate: !written.is_empty(),
        matches_files_only: true,
        ..Patterns::default()
    };
    let (negated, plain): (Vec<&String>, Vec<_>) =
        written.iter().partition(|it| it.starts_with('!'));
    for written in negated.into_iter().chain(plain) {
        let glob = written.trim_start_matches('!');
        let negation = &written[..usize::from(glob != written)];
        if !negation.is_empty() {
            patterns.valid.extend(Pattern::parse(written, "**"));
        }
        let alternatives = Expander::default()
            .expand(glob)
            .ok()
            .flatten()
            .unwrap_or_default();
        patterns
            .valid
            .extend(alternatives.iter().flat_map(|alternative| {
                Pattern::parse(written, &format!("{negation}/{}", without_dot(alternative)))
            }));
    }
    patterns
}

/// The user's lists and the project's add up.
fn skill_switches(places: &Places) -> Vec<SkillSwitch> {
    let files = places.settings(".qwen/settings.json", ".qwen/settings.json");
    let is_enabled = |name: &str| {
        files.iter().any(|file| {
            strings(&file.value["skills"]["enabled"]).any(|own| own.eq_ignore_ascii_case(name))
        })
    };
    let lists = |pointer| {
        files
            .iter()
            .flat_map(move |it| SkillSwitch::off_in(it, pointer, Switched::NameInAnyCase))
    };
    let by_default = lists("/skills/defaultDisabled").filter(
        |switch| !matches!(&switch.skill, Switched::NameInAnyCase(name) if is_enabled(name)),
    );
    lists("/skills/disabled").chain(by_default).collect()
}
