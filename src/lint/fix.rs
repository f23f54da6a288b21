//! Turns the rules' edits into new bytes for a file, but only if they provably change no meaning.

use std::fmt::Write;
use std::path::Path;

use super::finding::Hits;
use super::secrets;
use crate::document::{Document, Fault, Header, Span};
use crate::text::printable;

pub enum Edit {
    /// The span is in the document's text, where every line ends in LF.
    Replace(Span, String),
    DropByteOrderMark,
}

pub struct Plan {
    old: String,
    pub new: String,
}

impl Plan {
    /// `None` if the file is not UTF-8, or if the edits would leave invalid YAML or alter a value.
    pub fn new(path: &Path, before: &Document, hits: &Hits) -> Option<Self> {
        let old = std::fs::read_to_string(path).ok()?;
        let new = apply(&old, hits.all.iter().flat_map(|hit| &hit.edits))?;
        let after = Document::parse(new.clone().into_bytes()).ok()?;
        // A value is still unquoted only if the caller silenced that rule.
        let may_stay_unquoted = hits
            .all
            .iter()
            .all(|hit| hit.rule != super::Rule::UnquotedValue);
        let name = before
            .header
            .name
            .clone()
            .or_else(|| after.header.name.clone());
        let is_safe = before
            .faults
            .iter()
            .chain(&after.faults)
            .all(|fault| matches!(fault, Fault::Unquoted { .. }))
            && (after.faults.is_empty() || may_stay_unquoted)
            && after.frontmatter.as_ref().is_none_or(|front| front.closed)
            && after.header
                == Header {
                    name,
                    ..before.header.clone()
                }
            && after.body() == before.body();
        (is_safe && new != old).then_some(Self { old, new })
    }

    /// A unified diff that `git apply` and `patch -p1` take.
    pub fn diff(&self, path: &str) -> String {
        let (old, new) = (secrets::mask(&self.old), secrets::mask(&self.new));
        let radius = if *old == self.old { 3 } else { 0 };
        let lines = |text| str::split_inclusive(text, '\n').collect::<Vec<&str>>();
        let (old, new) = (lines(&old), lines(&new));
        // Patience is quick when nearly every line differs, where the usual algorithm is quadratic.
        let changes = similar::capture_diff_slices(similar::Algorithm::Patience, &old, &new);
        let (path, end) = (printable(path), if path.contains(' ') { "\t" } else { "" });
        let mut diff = format!("--- a/{path}{end}\n+++ b/{path}{end}\n");
        for hunk in similar::group_diff_ops(changes, radius) {
            let _ = writeln!(diff, "{}", similar::udiff::UnifiedHunkHeader::new(&hunk));
            for change in hunk.iter().flat_map(|op| op.iter_changes(&old, &new)) {
                let end = if change.value().ends_with('\n') {
                    ""
                } else {
                    "\n\\ No newline at end of file\n"
                };
                let _ = write!(diff, "{}{}{end}", change.tag(), change.value());
            }
        }
        diff
    }
}

/// Applies `edits` to the file as it was saved, with its byte-order mark and its own line ends.
fn apply<'a>(saved: &str, edits: impl Iterator<Item = &'a Edit>) -> Option<String> {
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
        fixed += advance(&mut rest, span.start.checked_sub(at)?)?;
        advance(&mut rest, span.len())?;
        let line_end = ["\r\n", "\r"]
            .into_iter()
            .find(|end| fixed.ends_with(end))
            .unwrap_or("\n");
        fixed += &text.replace('\n', line_end);
        at = span.end;
    }
    Some(fixed + rest)
}

/// Takes from `saved` what became `length` bytes of the document's text.
fn advance<'a>(saved: &mut &'a str, length: usize) -> Option<&'a str> {
    let step = |end: usize, _| {
        Some(
            end + if saved.as_bytes().get(end..)?.starts_with(b"\r\n") {
                2
            } else {
                1
            },
        )
    };
    let (taken, rest) = saved.split_at_checked((0..length).try_fold(0, step)?)?;
    *saved = rest;
    Some(taken)
}

/// The edits that put quotes around `span`, leaving its line ends alone.
pub fn quoting(text: &str, span: Span) -> Vec<Edit> {
    let value = &text[span.clone()];
    let needs_escape = |c: char| {
        (c.is_control() && c != '\n' && c != '\t')
            || "\u{2028}\u{2029}\u{feff}\u{fffe}\u{ffff}".contains(c)
    };
    let quote = if value.contains(['"', '\\']) && !value.contains(needs_escape) {
        '\''
    } else {
        '"'
    };
    let insert = |at: usize, text: &str| Edit::Replace(at..at, text.to_owned());
    let mut edits = vec![insert(span.start, &quote.to_string())];
    for (offset, c) in value.char_indices() {
        let at = span.start + offset;
        match c {
            // The later lines of a quoted value must be indented.
            '\n' if !value[offset + 1..].starts_with([' ', '\n']) => {
                edits.push(insert(at + 1, "  "))
            }
            '\'' if quote == '\'' => edits.push(insert(at, "'")),
            '"' | '\\' if quote == '"' => edits.push(insert(at, "\\")),
            _ if needs_escape(c) => edits.push(Edit::Replace(
                at..at + c.len_utf8(),
                format!("\\u{:04X}", u32::from(c)),
            )),
            _ => {}
        }
    }
    edits.push(insert(span.end, &quote.to_string()));
    edits
}
