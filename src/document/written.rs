//! Reads a value from its spelling alone, for when YAML cannot.

use super::braces::split_list;
use super::yaml::Node;

pub const BLANKS: [char; 2] = [' ', '\t'];

/// How many spaces and tabs `line` starts with.
pub fn indent_of(line: &str) -> usize {
    line.len() - line.trim_start_matches(BLANKS).len()
}

/// Joins lines as YAML joins those of a plain value: with a space, or a newline for an empty line.
pub fn fold(written: &str) -> String {
    let mut folded = String::with_capacity(written.len());
    for line in written.trim().lines().map(str::trim) {
        if line.is_empty() {
            folded.push('\n');
        } else if !folded.is_empty() && !folded.ends_with('\n') {
            folded.push(' ');
        }
        folded.push_str(line);
    }
    folded
}

/// `[a] # why` without its comment.
pub fn without_comment(written: &str) -> &str {
    for (at, _) in written.match_indices(" #") {
        let before = written[..at].trim_end();
        if before.ends_with([']', '}']) {
            return before;
        }
    }
    written
}

/// What stands between the quotes, if `item` is quoted.
pub fn unquote(item: &str) -> Option<&str> {
    ['"', '\'']
        .into_iter()
        .find_map(|quote| item.strip_prefix(quote)?.strip_suffix(quote))
}

/// Whether a value whose key's line ends in `first_line` really starts on the next line.
pub fn starts_below(first_line: &str) -> bool {
    first_line.is_empty() || first_line.starts_with('#') || is_block_header(first_line)
}

/// `|`, `>-` and their like.
pub fn is_block_header(line: &str) -> bool {
    let Some(indicators) = line.trim_end().strip_prefix(['|', '>']) else {
        return false;
    };
    indicators
        .chars()
        .all(|c| c.is_ascii_digit() || c == '+' || c == '-')
}

/// The items of a list that has one on each line.
pub fn block_items(lines: &str) -> Node {
    let mut items = Vec::new();
    for line in lines.lines() {
        let line = line.split(" #").next().unwrap_or_default().trim();
        let item = line.strip_prefix('-').unwrap_or(line).trim_start();
        if !item.is_empty() && !line.starts_with('#') {
            items.push(text_item(item));
        }
    }
    Node::List(items)
}

/// The items of `[*.rb, *.py]` or of `"*.rb", "*.py"`.
pub fn flow_items(written: &str) -> Option<Node> {
    let bracketed = between_brackets(without_comment(written));
    let items = split_list(bracketed.unwrap_or(written));
    if bracketed.is_none() && items.iter().any(|item| unquote(item).is_none()) {
        return None;
    }
    Some(Node::List(items.into_iter().map(text_item).collect()))
}

fn between_brackets(written: &str) -> Option<&str> {
    let inner = written.strip_prefix('[')?.strip_suffix(']')?;
    // In `[ab]*.[ch]` the outer brackets are not a pair.
    if let Some((before_close, _)) = inner.split_once(']')
        && !before_close.contains('[')
    {
        return None;
    }
    Some(inner)
}

fn text_item(item: &str) -> Node {
    Node::text(unquote(item).unwrap_or(item))
}
