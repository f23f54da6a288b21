//! A change to a file's text, as a rule proposes it.

use crate::util::Span;

/// One step of a fix.
pub enum Edit {
    /// The span is in the document's text, where every line ends in LF.
    Replace(Span, String),
    DropByteOrderMark,
}

impl Edit {
    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::Replace(at..at, text.into())
    }
}

/// Applies `edits` to the file as it was saved, with its byte-order mark and its own line ends.
/// `None` if two of them overlap.
pub fn apply<'a>(saved: &str, edits: impl Iterator<Item = &'a Edit>) -> Option<String> {
    let mut rest = saved.trim_start_matches('\u{feff}');
    let mut fixed = saved[..saved.len() - rest.len()].to_owned();
    let mut replacements = Vec::new();
    for edit in edits {
        match edit {
            Edit::Replace(span, text) => replacements.push((span, text)),
            Edit::DropByteOrderMark => fixed.clear(),
        }
    }
    replacements.sort_by_key(|(span, _)| (span.start, span.end));
    let mut at = 0;
    for (span, text) in replacements {
        fixed += take(&mut rest, span.start.checked_sub(at)?)?;
        take(&mut rest, span.len())?;
        let line_end = ["\r\n", "\r"].into_iter().find(|end| fixed.ends_with(end));
        fixed += &text.replace('\n', line_end.unwrap_or("\n"));
        at = span.end;
    }
    Some(fixed + rest)
}

/// Takes from `saved` what became `length` bytes of the document's text.
fn take<'a>(saved: &mut &'a str, length: usize) -> Option<&'a str> {
    let mut end = 0;
    for _ in 0..length {
        let is_crlf = saved.as_bytes().get(end..)?.starts_with(b"\r\n");
        end += if is_crlf { 2 } else { 1 };
    }
    let (taken, rest) = saved.split_at_checked(end)?;
    *saved = rest;
    Some(taken)
}

/// The edits that put quotes around `span`, leaving its line ends alone.
pub fn quoting(text: &str, span: Span) -> Vec<Edit> {
    let value = &text[span.clone()];
    let prefers_single = value.contains(['"', '\\']) && !value.contains(needs_escape);
    let quote = if prefers_single { '\'' } else { '"' };
    let mut edits = vec![Edit::insert(span.start, quote)];
    for (offset, c) in value.char_indices() {
        let at = span.start + offset;
        match c {
            // The later lines of a quoted value must be indented.
            '\n' if !value[offset + 1..].starts_with([' ', '\n']) => {
                edits.push(Edit::insert(at + 1, "  "))
            }
            '\'' if quote == '\'' => edits.push(Edit::insert(at, "'")),
            '"' | '\\' if quote == '"' => edits.push(Edit::insert(at, "\\")),
            _ if needs_escape(c) => {
                let escape = format!("\\u{:04X}", u32::from(c));
                edits.push(Edit::Replace(at..at + c.len_utf8(), escape));
            }
            _ => {}
        }
    }
    edits.push(Edit::insert(span.end, quote));
    edits
}

fn needs_escape(c: char) -> bool {
    let is_control = c.is_control() && c != '\n' && c != '\t';
    is_control || "\u{2028}\u{2029}\u{feff}\u{fffe}\u{ffff}".contains(c)
}
