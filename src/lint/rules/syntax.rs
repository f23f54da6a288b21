//! The frontmatter's delimiters and YAML: the faults that the reader forgave.

use super::File;
use crate::document::segments::SegmentKind;
use crate::document::{Fault, Field, Frontmatter, Key, Node, without_comment};
use crate::harness::Kind;
use crate::lint::Rule;
use crate::lint::finding::{Hits, quote};
use crate::lint::fix::{Edit, quoting};
use crate::text::line_start;

pub fn check(file: &File, hits: &mut Hits) {
    let Some(front) = &file.document.frontmatter else {
        return absent(file, hits);
    };
    if !front.closed {
        let help = "end it with a line that holds only `---`";
        hits.add(
            Rule::UnclosedFrontmatter,
            file.opening(),
            "the frontmatter that opens here is never closed",
            help,
        );
        return;
    }
    text_before(file, front, hits);
    for fault in &file.document.faults {
        match fault {
            Fault::Unquoted { field } => unquoted(file, &file.document.fields[*field], hits),
            Fault::TabIndent { at } => {
                hits.add(
                    Rule::InvalidYaml,
                    *at..at + 1,
                    "YAML does not allow a tab as indentation",
                    "indent with blanks",
                );
            }
            Fault::DuplicateKey { key, span } => {
                let message = format!(
                    "the key {} stands twice, which most harnesses reject",
                    quote(key)
                );
                hits.add(
                    Rule::DuplicateKey,
                    span.clone(),
                    message,
                    "remove or merge one of them",
                );
            }
            Fault::IndentedKey { key, span } => {
                let message = format!(
                    "`{}` is indented under another key, which breaks the YAML",
                    key.spelling()
                );
                let help =
                    "remove the blanks before it; if it is meant as text, quote the whole value";
                hits.add(Rule::IndentedKey, span.clone(), message, help);
            }
            Fault::Invalid { span, cause } => {
                let help = "write `key: value` lines, indent what continues a value, and quote text that holds `: `";
                hits.add(
                    Rule::InvalidYaml,
                    span.clone(),
                    format!("invalid YAML: {cause}"),
                    help,
                );
            }
        }
    }
}

const NOT_ON_LINE_1: &str =
    "the opening `---` is not on line 1, so most harnesses see no frontmatter";

fn text_before(file: &File, front: &Frontmatter, hits: &mut Hits) {
    if front.start > 0 {
        let hit = hits.add(
            Rule::TextBeforeFrontmatter,
            file.opening(),
            NOT_ON_LINE_1,
            "remove or move what stands above it",
        );
        if file.document.text[..front.start].trim().is_empty() {
            hit.edits = vec![Edit::Replace(0..front.start, String::new())];
        }
    }
}

/// There is no frontmatter, though there may be one further down that a title has displaced.
fn absent(file: &File, hits: &mut Hits) {
    let text = &file.document.text;
    let starts = std::iter::once(0)
        .chain(memchr::memchr_iter(b'\n', text.as_bytes()).map(|newline| newline + 1));
    let displaced = starts.take(6).find(|&start| {
        let mut lines = text[start..].lines();
        let is_key = |line: &str| {
            line.split_once(':')
                .and_then(|(key, _)| Key::exactly(key))
                .is_some()
        };
        lines.next().is_some_and(|line| line.trim() == "---")
            && lines.next().is_some_and(is_key)
            && lines.take(100).any(|line| line.trim() == "---")
            && file.segments.kind_at(start.saturating_sub(file.body_start)) == SegmentKind::Prose
    });
    if let Some(start) = displaced {
        let (message, help) =
            match text[..start].trim().is_empty() && text[start..].starts_with([' ', '\t']) {
                true => (
                    "the opening `---` is indented, so no harness sees frontmatter",
                    "remove the blanks before it",
                ),
                false => (NOT_ON_LINE_1, "move what stands above it into the body"),
            };
        hits.add(
            Rule::TextBeforeFrontmatter,
            file.line_at(start),
            message,
            help,
        );
    } else if file.kind == Kind::Skill {
        let help = "start the file with `name:` and `description:` between two `---` lines";
        hits.add(
            Rule::MissingFrontmatter,
            file.opening(),
            "this skill has no frontmatter",
            help,
        );
    }
}

fn unquoted(file: &File, field: &Field, hits: &mut Hits) {
    let (text, written) = (&file.document.text, file.written(field));
    let colon = written
        .find(": ")
        .or_else(|| written.find(":\n"))
        .or_else(|| written.strip_suffix(':').map(str::len));
    let (cause, start) = match (written.chars().next(), colon) {
        (Some('['), _) if field.value.is_collection() => {
            ("one of its items needs quotes".to_owned(), 0)
        }
        (Some('"' | '\''), _) => ("its quotes do not enclose it".to_owned(), 0),
        (Some(first), _) if "[]{}*&!|>%@`,?-".contains(first) => {
            (format!("it starts with {}", quote_char(first)), 0)
        }
        (_, Some(colon)) => ("it holds a colon before a blank".to_owned(), colon),
        _ => ("it is not quoted".to_owned(), 0),
    };
    // Point at the colon if it is near; in a long description it would be hard to find.
    let is_on_key_line = line_start(text, field.value_span.start + start) <= field.key_span.start;
    let span = match start {
        1.. if is_on_key_line && start > 40 => {
            field.value_span.start + start..field.value_span.start + start + 1
        }
        _ => field.value_span.clone(),
    };
    let message = format!(
        "the value of {} is invalid YAML: {cause}",
        quote(&field.key)
    );
    let (help, edits) = match &field.value {
        Node::List(items) => (
            "put quotes around each item",
            quoting_items(file, field, items).unwrap_or_default(),
        ),
        _ => (
            "put quotes around the whole value",
            quoting(text, field.value_span.clone()),
        ),
    };
    hits.add(Rule::UnquotedValue, span, message, help).edits = edits;
}

fn quote_char(c: char) -> String {
    if c == '`' {
        "a backtick".to_owned()
    } else {
        format!("`{c}`")
    }
}

fn quoting_items(file: &File, field: &Field, items: &[Node]) -> Option<Vec<Edit>> {
    let (text, start) = (&file.document.text, field.value_span.start);
    let end = start + without_comment(file.written(field)).len();
    if !text[start..].starts_with('[') {
        return Some(vec![
            Edit::Replace(start..start, "[".to_owned()),
            Edit::Replace(end..end, "]".to_owned()),
        ]);
    }
    let (mut edits, mut at) = (Vec::new(), start + 1);
    for item in items.iter().filter_map(Node::as_str) {
        let found = at + text[at..end].find(item)?;
        at = found + item.len();
        if !text[..found].ends_with(['"', '\'']) {
            edits.extend(quoting(text, found..at));
        }
    }
    Some(edits)
}
