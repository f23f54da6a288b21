//! Where the frontmatter opens and closes.

use super::limits::{Limit, MAX_FRONTMATTER};
use crate::util::{Span, line_end, line_start};

/// Where the frontmatter is in a text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Frontmatter {
    /// Where the opening `---` stands: 0, unless blank lines or comments come first.
    pub start: usize,
    /// The text between the delimiters, or the rest of the file if it is never closed.
    pub yaml: Span,
    /// The offset just past the closing line.
    pub end: usize,
    pub closed: bool,
}

pub fn find(text: &str) -> Option<Frontmatter> {
    let start = skip_preamble(text);
    let inside = past_delimiter(text, start)?;
    for newline in memchr::memchr_iter(b'\n', &text.as_bytes()[inside - 1..]) {
        let line = inside + newline;
        if let Some(end) = past_delimiter(text, line) {
            return Some(Frontmatter {
                start,
                yaml: inside..line,
                end,
                closed: true,
            });
        }
    }
    Some(Frontmatter {
        start,
        yaml: inside..text.len(),
        end: text.len(),
        closed: false,
    })
}

/// Whether `start`, the beginning of a longer file, already contains all of the frontmatter or
/// shows that there is none.
pub fn is_settled(start: &str) -> Result<bool, Limit> {
    // The last line is cut short: `---` might go on as `----`.
    let whole_lines = &start[..start.rfind('\n').map_or(0, |newline| newline + 1)];
    match find(whole_lines) {
        Some(front) if front.closed => Ok(true),
        Some(front) if front.yaml.len() > MAX_FRONTMATTER => Err(Limit::Frontmatter),
        Some(_) => Ok(false),
        None => {
            let first = skip_preamble(whole_lines);
            Ok(first < whole_lines.len() && !whole_lines[first..].trim_start().starts_with("<!--"))
        }
    }
}

/// The start of the first line that is neither blank nor part of an HTML comment.
fn skip_preamble(text: &str) -> usize {
    let mut rest = text.trim_start();
    while let Some(comment) = rest.strip_prefix("<!--")
        && let Some((_, after)) = comment.split_once("-->")
    {
        rest = after.trim_start();
    }
    line_start(text, text.len() - rest.len())
}

/// Where the next line begins, if the one at `line` is a delimiter.
fn past_delimiter(text: &str, line: usize) -> Option<usize> {
    if !text[line..].starts_with("---") {
        return None;
    }
    let end = line_end(text, line);
    let is_alone = text[line + "---".len()..end].trim().is_empty();
    is_alone.then_some(text.len().min(end + 1))
}
