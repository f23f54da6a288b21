//! Cline's command-line program. It tells the model only the skills' names.

use std::sync::Arc;

use enumset::enum_set_union;

use super::budget::Budget;
use super::definition::{Clash, Commands, Harness, PROGRAM, Precedence};
use super::parser::{FrontmatterParser, ParsedHeader, Role, parse_exactly};
use super::quirk::Quirk::{
    DescriptionIsBracketed, InsideSkill, NoBody, SwitchNotBoolean, SwitchedOff, TooDeep, WrongCase,
};
use super::quirk::{BAD_DELIMITERS, DESCRIPTION_NOT_TEXT, INVALID_YAML, NAME_NOT_TEXT};
use super::search_paths::{Move, SearchPaths, in_root};
use crate::document::{Document, Field};

pub static CLINE: Harness = Harness {
    name: "cline",
    version: "3.0.76",
    own_dirs: &[".cline", ".clinerules"],
    skill_paths: SearchPaths::new(
        &[
            in_root(".agents/skills"),
            in_root(".claude/skills"),
            in_root(".cline/skills"),
            in_root(".clinerules/skills"),
        ],
        &[".agents/skills", ".cline/skills"],
    ),
    moves: &[Move::of(".cline/", "CLINE_DIR")],
    precedence: Precedence::UserFirst,
    clash: Clash::LastInFolderWins,
    depth: 1,
    does_not_search: enum_set_union!(InsideSkill),
    skips: enum_set_union!(
        TooDeep,
        WrongCase,
        INVALID_YAML,
        NAME_NOT_TEXT,
        DESCRIPTION_NOT_TEXT,
        DescriptionIsBracketed,
        SwitchNotBoolean,
        NoBody
    ),
    loses_frontmatter: BAD_DELIMITERS,
    parser: &FrontmatterParser {
        parse,
        needs_body: |document| document.body().is_empty(),
        ..FrontmatterParser::EXACT
    },
    commands: Commands::NONE,
    budget: Budget::Unknown,
    ..PROGRAM
};

fn parse(document: &Document, role: Role) -> ParsedHeader {
    let mut parsed = parse_exactly(document, role);
    let field = |key: &str| document.fields.iter().rfind(|it| it.key == key);
    if !parsed.quirks.is_disjoint(BAD_DELIMITERS) {
        parsed.quirks &= BAD_DELIMITERS;
        parsed.header = Arc::default();
    } else if field("disabled").is_some_and(|it| !it.is_boolean()) {
        parsed.quirks |= SwitchNotBoolean;
    } else if field("disabled").and_then(Field::switch) == Some(true)
        || field("enabled").and_then(Field::switch) == Some(false)
    {
        parsed.quirks |= SwitchedOff;
    } else if document.body().is_empty() {
        parsed.quirks |= NoBody;
    }
    if parsed.header.description.is_none() {
        Arc::make_mut(&mut parsed.header).description = Some("".into());
    }
    parsed
}
