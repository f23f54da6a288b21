//! Where the frontmatter opens and closes.

use super::{Limit, MAX_FRONTMATTER, Span};
use crate::text::line_end;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Frontmatter {
    /// Where the opening `---` stands: 0, unless blank lines or comments come first.
    pub start: usize,
    /// Between the delimiters. If it is never closed, the rest of the file.
    pub yaml: Span,
    /// Just past the closing line.
    pub end: usize,
    pub closed: bool,
}

pub fn find(text: &str) -> Option<Frontmatter> {
    let start = skip_preamble(text);
    let inside = past_delimiter(text, start)?;
    let closing = memchr::memchr_iter(b'\n', &text.as_bytes()[inside - 1..])
        .map(|newline| inside + newline)
        .find_map(|line| Some((line, past_delimiter(text, line)?)));
    let (last, end) = closing.unwrap_or((text.len(), text.len()));
    Some(Frontmatter {
        start,
        yaml: inside..last,
        end,
        closed: closing.is_some(),
    })
}

/// Whether `start`, the beginning of a longer file, already holds all of the frontmatter or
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
    let mut at = 0;
    loop {
        let rest = text[at..].trim_start();
        let next = text.len() - rest.len();
        match rest
            .strip_prefix("<!--")
            .and_then(|comment| comment.find("-->"))
        {
            Some(length) => at = next + "<!--".len() + length + "-->".len(),
            None => return crate::text::line_start(text, next),
        }
    }
}

/// Where the next line begins, if the one at `line` is a delimiter.
fn past_delimiter(text: &str, line: usize) -> Option<usize> {
    text[line..].strip_prefix("---")?;
    let end = line_end(text, line);
    text[line + 3..end]
        .trim()
        .is_empty()
        .then(|| text.len().min(end + 1))
}
