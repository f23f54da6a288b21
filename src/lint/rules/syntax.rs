//! The frontmatter's delimiters and YAML: the faults that the reader forgave.

use super::encoding::misplaced;
use super::file::FileContext;
use crate::catalog::{Misplacement, is_skill_link_as_text};
use crate::document::{Field, Frontmatter, Key, Node, SegmentKind, YamlError, without_comment};
use crate::lint::edit::{Edit, quoting};
use crate::lint::{Diagnostics, Rule, quote};
use crate::util::clip;

const NOT_ON_LINE_1: &str =
    "the opening `---` is not on line 1, so most harnesses see no frontmatter";

pub fn check(file: &FileContext, found: &mut Diagnostics) {
    let Some(front) = &file.document.frontmatter else {
        no_frontmatter(file, found);
        return;
    };
    if !front.closed {
        let message = "the frontmatter that opens here is never closed";
        let help = "end it with a line that contains only `---`";
        found.add(Rule::UnclosedFrontmatter, file.opening(), message, help);
        return;
    }
    if front.start > 0 {
        text_before(file, front, found);
    }
    for fault in &file.document.faults {
        report_fault(file, fault, found);
    }
    second_frontmatter(file, found);
}

fn report_fault(file: &FileContext, fault: &YamlError, found: &mut Diagnostics) {
    match fault {
        YamlError::Unquoted { field } => unquoted_value(file, &file.document.fields[*field], found),
        YamlError::TabIndent { at } => {
            let message = "YAML does not allow a tab as indentation";
            let help = "indent with spaces";
            found.add(Rule::InvalidYaml, *at..at + 1, message, help);
        }
        YamlError::DuplicateKey { key, span } => {
            let quoted = quote(key);
            let message = format!("the key {quoted} appears twice, which most harnesses reject");
            let help = "remove or merge one of them";
            found.add(Rule::DuplicateKey, span.clone(), message, help);
        }
        YamlError::IndentedKey { key, span } => {
            let message = format!("`{key}` is indented under another key, which breaks the YAML");
            let help = "remove the spaces before it; if it is meant as text, quote the whole value";
            found.add(Rule::IndentedKey, span.clone(), message, help);
        }
        YamlError::Invalid { span, cause } => {
            let help = invalid_yaml_help(&file.document.text[span.clone()]);
            let message = format!("invalid YAML: {cause}");
            found.add(Rule::InvalidYaml, span.clone(), message, help);
        }
    }
}

fn text_before(file: &FileContext, front: &Frontmatter, found: &mut Diagnostics) {
    let help = "remove or move what is above it";
    let span = file.opening();
    let diagnostic = found.add(Rule::TextBeforeFrontmatter, span, NOT_ON_LINE_1, help);
    if file.document.text[..front.start].trim().is_empty() {
        diagnostic.edits = vec![Edit::Replace(0..front.start, String::new())];
    }
}

fn second_frontmatter(file: &FileContext, found: &mut Diagnostics) {
    let mut lines = file.body.lines().map(str::trim_end).take(100);
    if lines.next() != Some("---") || !lines.clone().any(|line| line == "---") {
        return;
    }
    let block = lines.take_while(|&line| line != "---");
    let top_level = block.filter(|line| !line.is_empty() && !line.starts_with([' ', '\t', '-']));
    let keys: Option<Vec<&str>> = top_level
        .map(|line| Some(line.split_once(':')?.0))
        .collect();
    let keys = keys.unwrap_or_default();
    let is_used = |key: &&&str| Key::exactly(key).is_some_and(Key::is_used);
    if let Some(key) = keys.iter().find(is_used)
        && !keys.iter().any(|key| key.contains(' '))
    {
        let message =
            format!("the body opens with a second frontmatter, so nothing reads its `{key}`");
        let help = "move its keys into the first, and remove it";
        let span = file.line_at(file.body_start);
        found.add(Rule::SecondFrontmatter, span, message, help);
    }
}

fn no_frontmatter(file: &FileContext, found: &mut Diagnostics) {
    let text = &file.document.text;
    if let Some(start) = displaced_frontmatter(file) {
        let is_only_indented =
            text[..start].trim().is_empty() && text[start..].starts_with([' ', '\t']);
        let (message, help) = if is_only_indented {
            (
                "the opening `---` is indented, so no harness sees frontmatter",
                "remove the spaces before it",
            )
        } else {
            (NOT_ON_LINE_1, "move what is above it into the body")
        };
        let span = file.line_at(start);
        found.add(Rule::TextBeforeFrontmatter, span, message, help);
    } else if is_skill_link_as_text(file.input.file, file.document) {
        misplaced(Misplacement::LinkAsText, found);
    } else if file.is_skill() {
        let help = "start the file with `name:` and `description:` between two `---` lines";
        let message = "this skill has no frontmatter";
        found.add(Rule::MissingFrontmatter, file.opening(), message, help);
    }
}

/// Where a frontmatter opens that a title has pushed down by a few lines.
fn displaced_frontmatter(file: &FileContext) -> Option<usize> {
    let text = &file.document.text;
    let mut start = 0;
    for line in text.split_inclusive('\n').take(6) {
        let is_prose = file
            .segments
            .kind_at(start.max(file.body_start) - file.body_start)
            == SegmentKind::Prose;
        if is_prose && looks_like_frontmatter(&text[start..]) {
            return Some(start);
        }
        start += line.len();
    }
    None
}

fn looks_like_frontmatter(text: &str) -> bool {
    let mut lines = text.lines();
    if lines.next().map(str::trim) != Some("---") {
        return false;
    }
    let Some((key, _)) = lines.next().and_then(|line| line.split_once(':')) else {
        return false;
    };
    Key::exactly(key).is_some() && lines.take(100).any(|line| line.trim() == "---")
}

fn unquoted_value(file: &FileContext, field: &Field, found: &mut Diagnostics) {
    let written = file.written(field);
    let mut span = field.value_span.clone();
    let cause = if written.starts_with('[') && field.value.is_collection() {
        "one of its items needs quotes".to_owned()
    } else if written.starts_with(['"', '\'']) {
        "its quotes do not enclose it".to_owned()
    } else if written.starts_with('`') {
        "it starts with a backtick".to_owned()
    } else if written.starts_with(|first| "[]{}*&!|>%@,?-".contains(first)) {
        format!("it starts with `{}`", &written[..1])
    } else if let Some(colon) = colon_before_blank(written) {
        // In a long description it would be hard to find.
        if colon > 40 && !written[..colon].contains('\n') {
            span = span.start + colon..span.start + colon + 1;
        }
        "it contains `: `, which YAML reads as a new key".to_owned()
    } else {
        "it is not quoted".to_owned()
    };
    let quoted = quote(&field.key);
    let message = format!("the value of {quoted} is invalid YAML: {cause}");
    let (help, edits) = match &field.value {
        Node::List(items) => (
            "put quotes around each item",
            quoting_items(file, field, items),
        ),
        _ => (
            "put quotes around the whole value",
            quoting(&file.document.text, field.value_span.clone()),
        ),
    };
    found.add(Rule::UnquotedValue, span, message, help).edits = edits;
}

fn colon_before_blank(written: &str) -> Option<usize> {
    let mut colons = written.match_indices(':').map(|(at, _)| at);
    colons.find(|&at| matches!(written.as_bytes().get(at + 1), None | Some(b' ' | b'\n')))
}

fn quoting_items(file: &FileContext, field: &Field, items: &[Node]) -> Vec<Edit> {
    let text = &file.document.text;
    let start = field.value_span.start;
    let end = start + without_comment(file.written(field)).len();
    if !text[start..].starts_with('[') {
        return vec![Edit::insert(start, "["), Edit::insert(end, "]")];
    }
    let mut edits = Vec::new();
    let mut at = start + 1;
    for item in items.iter().filter_map(Node::as_str) {
        // An item that runs over two lines is not spelt as it was read.
        let Some(offset) = text[at..end].find(item) else {
            return Vec::new();
        };
        let item_start = at + offset;
        at = item_start + item.len();
        if !text[..item_start].ends_with(['"', '\'']) {
            edits.extend(quoting(text, item_start..at));
        }
    }
    edits
}

fn invalid_yaml_help(line: &str) -> String {
    let item = line.strip_prefix("- ").unwrap_or_default();
    if item.starts_with(['*', '@', '`', '{', '[', '!', '%', '&']) {
        let quoted = clip(item, 60).replace('\'', "''");
        return format!("put quotes around the item: `- '{quoted}'`");
    }
    "write `key: value` lines, indent what continues a value, and quote text that contains `: `"
        .to_owned()
}
