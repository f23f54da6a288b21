//! The values that Claude Code takes from a file, and the text that it lists.

use enumset::enum_set_union;

use super::frontmatter::ClaudeFrontmatter;
use crate::document::braces::split_outside;
use crate::document::{Argument, Document, Field, Header, Key, Keys, Kind, Node, Scalar};
use crate::harness::examine::syntax_quirks;
use crate::harness::parser::{FrontmatterParser, ParsedHeader, Role};
use crate::harness::quirk::Quirk::{self, *};
use crate::harness::quirk::Quirks;
use crate::util::{has_unusual, is_unprintable, prefix_within};

/// These limits count UTF-16 units, as JavaScript does.
const LONGEST_LISTING: usize = 1536;
const LONGEST_FIRST_LINE: usize = 100;

const MAX_SKILL_BYTES: u64 = 1_000_000;
const MAX_COMMAND_BYTES: u64 = 1 << 20;

pub const LOSES_FRONTMATTER: Quirks = enum_set_union!(
    Utf16,
    TextBefore,
    Unclosed,
    UnclosedWithoutBody,
    DashesInside,
    BlockBesideFault,
    WrappedColon,
    NestedColon,
    OtherUnquoted,
    InvalidYaml
);

pub static PARSER: FrontmatterParser = FrontmatterParser {
    parse,
    needs_body,
    frame_body: |document| document.set_exact_body(ClaudeFrontmatter::of(document).body_start),
};

fn needs_body(document: &Document) -> bool {
    let front = ClaudeFrontmatter::of(document);
    let description = front.get("description").and_then(Node::as_str);
    description.is_none_or(|text| text.trim().is_empty())
}

fn parse(document: &Document, role: Role) -> ParsedHeader {
    let front = ClaudeFrontmatter::of(document);
    let mut header = Header::clone(&document.header);
    // It lists nothing of a plugin's that has no description, and gates none of it.
    let body = (!role.is_in_plugin).then(|| &document.text[front.body_start..]);
    rewrite_header(&mut header, &front, role.kind, body);
    let mut obeyed: Keys = document
        .fields
        .iter()
        .filter_map(|field| field.known)
        .filter(|key| front.get(key.spelling()).is_some())
        .collect();
    if role.is_in_plugin {
        obeyed.remove(Key::Paths);
    }
    let mut quirks = Quirks::from_iter(why_lost(document, &front));
    let largest = if role.kind == Kind::Skill {
        MAX_SKILL_BYTES
    } else {
        MAX_COMMAND_BYTES
    };
    if document.size > largest {
        quirks |= Quirk::TooLarge;
    }
    let is_same = header == *document.header;
    ParsedHeader {
        header: if is_same {
            document.header.clone()
        } else {
            header.into()
        },
        quirks,
        obeyed,
    }
}

/// Its own parser says whether the fields are lost. Our quirks only say why.
fn why_lost(document: &Document, front: &ClaudeFrontmatter) -> Option<Quirk> {
    document.frontmatter.as_ref()?;
    if !front.is_cut_short && !front.is_lost() {
        return None;
    }
    let quirks = syntax_quirks(document, Kind::Skill) & LOSES_FRONTMATTER;
    if front.is_cut_short && !quirks.contains(Quirk::Unclosed) {
        return Some(Quirk::DashesInside);
    }
    let is_block = |field: &Field| document.text[field.value_span.clone()].starts_with(['>', '|']);
    let has_block_beside_fault =
        !document.faults.is_empty() && document.fields.iter().any(is_block);
    let otherwise = if has_block_beside_fault {
        Quirk::BlockBesideFault
    } else {
        Quirk::InvalidYaml
    };
    front
        .is_lost()
        .then(|| quirks.iter().next().unwrap_or(otherwise))
}

/// Replaces what we read in `header` by what Claude Code does. The description becomes all that it
/// lists after the name. `body` is `None` if it may not stand in for a missing one.
fn rewrite_header(header: &mut Header, front: &ClaudeFrontmatter, kind: Kind, body: Option<&str>) {
    let text_of = |key| {
        front
            .get(key)
            .map(as_javascript_text)
            .filter(|text| !text.is_empty())
    };
    let when_to_use = text_of("when_to_use");
    let description = match front.get("description") {
        Some(value @ Node::Scalar(_, text)) if !text.trim().is_empty() => {
            Some(as_javascript_text(value).trim().to_owned())
        }
        _ => body.map(|body| first_line(body, kind)),
    };
    header.description = description.map(|text| listing(text, when_to_use.as_deref()).into());
    header.when_to_use = when_to_use.map(|text| text.trim().into());
    header.manual = front.get("disable-model-invocation").is_some_and(is_true);
    header.model_only = front
        .get("user-invocable")
        .is_some_and(|value| !is_true(value));
    header.arguments = argument_names(front.get("arguments")).into();
    if front.get("argument-hint").is_none() {
        header.argument_hint = None;
    }
    header.name = None;
    header.paths = Box::default();
    if kind == Kind::Skill {
        let alias = text_of("name").filter(|name| is_safe_name(name) && !name.contains(' '));
        header.name = alias.map(Into::into);
        header.paths = front.get("paths").map(patterns).unwrap_or_default().into();
    }
}

pub fn is_safe_name(name: &str) -> bool {
    let is_unsafe = |c: char| c == '<' || c == '>' || is_invisible(c) || c.is_whitespace();
    name.split(' ')
        .all(|word| !word.is_empty() && !word.contains(is_unsafe))
}

fn is_invisible(c: char) -> bool {
    is_unprintable(c)
        || matches!(c, '\u{ad}' | '\u{200b}'..='\u{200d}' | '\u{2060}'..='\u{2064}' | '\u{e000}'..='\u{f8ff}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

fn as_javascript_text(value: &Node) -> String {
    match value {
        Node::Null => String::new(),
        Node::Scalar(Scalar::Number, text) => text
            .parse::<f64>()
            .map_or(text.clone(), |number| number.to_string()),
        Node::Scalar(Scalar::Boolean, text) => text.to_lowercase(),
        Node::Scalar(Scalar::Text, text) => text.clone(),
        Node::List(items) => Vec::from_iter(items.iter().map(as_javascript_text)).join(","),
        Node::Map(_) => "[object Object]".to_owned(),
    }
}

fn is_true(value: &Node) -> bool {
    let text = as_javascript_text(value).trim().to_lowercase();
    !value.is_collection() && matches!(text.as_str(), "true" | "yes" | "on" | "1")
}

fn first_line(body: &str, kind: Kind) -> String {
    let Some(mut line) = body.lines().map(str::trim).find(|line| !line.is_empty()) else {
        let nothing = if kind == Kind::Skill {
            "Skill"
        } else {
            "Custom command"
        };
        return nothing.to_owned();
    };
    let title = line.trim_start_matches('#');
    if title.starts_with(char::is_whitespace) {
        line = title.trim_start();
    }
    cut(line, LONGEST_FIRST_LINE, "...", char::len_utf16)
}

fn listing(mut text: String, when_to_use: Option<&str>) -> String {
    if let Some(when) = when_to_use {
        text.extend([" - ", when]);
    }
    if has_unusual(&text, is_invisible) {
        let parts = text.split(is_invisible).filter(|part| !part.is_empty());
        text = Vec::from_iter(parts).join(" ");
    }
    let once_escaped = |c: char| {
        if c == '<' || c == '>' {
            "&lt;".len()
        } else {
            c.len_utf16()
        }
    };
    cut(&text, LONGEST_LISTING, "…", once_escaped)
}

fn cut(text: &str, limit: usize, mark: &str, width: impl Fn(char) -> usize) -> String {
    if prefix_within(text, limit, &width) == text {
        return text.to_owned();
    }
    prefix_within(text, limit - mark.chars().count(), width).to_owned() + mark
}

fn argument_names(value: Option<&Node>) -> Vec<Argument> {
    let mut names: Vec<&str> = match value {
        Some(Node::Scalar(Scalar::Text, text)) => text.split_whitespace().collect(),
        Some(Node::List(items)) => items.iter().filter_map(Node::as_text).collect(),
        _ => Vec::new(),
    };
    names.retain(|name| !name.trim().bytes().all(|byte| byte.is_ascii_digit()));
    let argument = |name: &str| Argument {
        name: name.to_owned(),
        required: true,
    };
    names.into_iter().map(argument).collect()
}

fn patterns(value: &Node) -> Vec<String> {
    if let Node::List(items) = value {
        return items.iter().flat_map(patterns).collect();
    }
    let split = split_outside(value.as_text().unwrap_or_default(), "{", "}", |c| c == ',');
    split.into_iter().map(str::to_owned).collect()
}
