//! Where Claude Code takes the frontmatter to end, and whether its one attempt at repair saves it.

use std::borrow::Cow;

use crate::document::{Document, Field, Node, parse_strictly};
use crate::util::Encoding;

const DELIMITER: &str = "---";
/// A value that contains one of these is quoted when the first parse fails.
const INDICATORS: &str = "{}[]*&#!|>%@`";

/// A frontmatter, as Claude Code parses it.
pub struct ClaudeFrontmatter<'a> {
    values: Values<'a>,
    pub body_start: usize,
    /// It ended at a `---` that is not the closing line.
    pub is_cut_short: bool,
}

enum Values<'a> {
    /// It sees no frontmatter, or cannot parse it.
    Lost,
    /// Nearly every file reads the same to both of us, and is not parsed again.
    AsOurs(&'a [Field]),
    Reparsed(Node),
}

impl<'a> ClaudeFrontmatter<'a> {
    pub fn of(document: &'a Document) -> Self {
        let text = &document.text;
        let yaml = yaml_in(text).filter(|_| document.encoding != Encoding::Utf16);
        let Some((yaml, after)) = yaml else {
            return Self {
                values: Values::Lost,
                body_start: 0,
                is_cut_short: false,
            };
        };
        let values = if yaml == document.yaml() && document.faults.is_empty() {
            if runs_on_at_margin(yaml) {
                Values::Lost
            } else {
                Values::AsOurs(&document.fields)
            }
        } else {
            let parsed = parse(yaml).or_else(|| parse(&repaired(yaml)));
            parsed.map_or(Values::Lost, Values::Reparsed)
        };
        Self {
            values,
            body_start: text.len() - after.trim_start().len(),
            is_cut_short: yaml.len() < document.yaml().len(),
        }
    }

    pub fn is_lost(&self) -> bool {
        matches!(self.values, Values::Lost)
    }

    /// Keys are exact, and the last of two wins.
    pub fn get(&self, key: &str) -> Option<&Node> {
        match &self.values {
            Values::Lost => None,
            Values::AsOurs(fields) => Some(&fields.iter().rfind(|field| field.key == key)?.value),
            Values::Reparsed(map) => map.get(key),
        }
    }
}

/// From the first line to the next `---`, even one inside a value; and what follows that.
fn yaml_in(text: &str) -> Option<(&str, &str)> {
    let (rest_of_line, inside) = text.strip_prefix(DELIMITER)?.split_once('\n')?;
    if !rest_of_line.trim().is_empty() {
        return None;
    }
    let end = memchr::memchr_iter(b'-', inside.as_bytes())
        .find(|&at| inside[at..].starts_with(DELIMITER))?;
    Some((&inside[..end], &inside[end + DELIMITER.len()..]))
}

fn parse(yaml: &str) -> Option<Node> {
    if runs_on_at_margin(yaml) {
        return None;
    }
    parse_strictly(&within_our_parser(yaml))
}

/// Our parser lets a quoted or bracketed value go on with no indent, and Claude Code's does not.
fn runs_on_at_margin(yaml: &str) -> bool {
    yaml.lines().any(|line| {
        let may_stand_there = line.starts_with([' ', '\t', '#', '-', '?', '.', '{', '}', ']']);
        !line.is_empty() && !may_stand_there && !line.contains(':')
    })
}

/// Its parser takes control characters, and a value that starts with a comma.
fn within_our_parser(yaml: &str) -> String {
    let is_odd =
        |c: char| (c.is_control() && c != '\n' && c != '\t') || c == '\u{2028}' || c == '\u{2029}';
    let mut tamed = String::with_capacity(yaml.len());
    for line in yaml.replace(is_odd, " ").lines() {
        match top_level_pair(line) {
            Some((key, value)) if value.starts_with(',') => tamed += &quoted_pair(key, value),
            _ if line.trim().is_empty() => {}
            _ => tamed += line,
        }
        tamed.push('\n');
    }
    tamed
}

/// This goes line by line, so it breaks a block scalar by quoting its `>`.
fn repaired(yaml: &str) -> String {
    let lines: Vec<Cow<str>> = yaml.lines().map(repaired_line).collect();
    lines.join("\n")
}

fn repaired_line(line: &str) -> Cow<'_, str> {
    let content = line.trim_start_matches('\t');
    let tabs = line.len() - content.len();
    if tabs > 0 {
        return ("  ".repeat(tabs) + content).into();
    }
    match top_level_pair(line) {
        Some((key, value)) if needs_quotes(value) => quoted_pair(key, value).into(),
        _ => line.into(),
    }
}

fn top_level_pair(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once(':')?;
    let is_key = key
        .bytes()
        .all(|byte| byte.is_ascii_alphabetic() || b"_-".contains(&byte));
    let is_pair = is_key && !key.is_empty() && value.starts_with([' ', '\t']);
    is_pair.then(|| (key, value.trim()))
}

fn needs_quotes(value: &str) -> bool {
    let is_between = |quote| value.starts_with(quote) && value.ends_with(quote);
    if is_between('"') || is_between('\'') {
        return false;
    }
    if value.starts_with(['[', '"', '\''])
        && let Some(Node::List(_) | Node::Scalar(..)) = parse_strictly(value)
    {
        return false;
    }
    value.contains(": ") || value.contains(|c| INDICATORS.contains(c))
}

fn quoted_pair(key: &str, value: &str) -> String {
    format!("{key}: '{}'", value.replace('\'', "''"))
}
