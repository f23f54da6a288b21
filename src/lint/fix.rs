//! Turns the rules' edits into new bytes for a file, but only if they provably change no meaning.

use std::io;
use std::path::{Path, PathBuf};

use super::diagnostic::Diagnostic;
use super::edit;
use super::rule::Rule;
use crate::document::{Document, Header, YamlError};
use crate::util::git::is_linked_worktree;
use crate::util::{Access, TempFile, read_bytes};

/// `saved`, the file that `before` was read from, with the edits of `diagnostics`. `None` if they
/// would leave invalid YAML, or alter a value or the body.
pub fn fixed_text(saved: &str, before: &Document, diagnostics: &[Diagnostic]) -> Option<String> {
    let fixed = edit::apply(
        saved,
        diagnostics.iter().flat_map(|diagnostic| &diagnostic.edits),
    )?;
    let after = Document::parse_as(before.format, fixed.as_bytes()).ok()?;

    let mut faults = before.faults.iter().chain(&after.faults);
    let only_needs_quotes = faults.all(|fault| matches!(fault, YamlError::Unquoted { .. }));
    // A value is still unquoted only if the caller silenced that rule.
    let was_to_be_quoted = diagnostics
        .iter()
        .any(|diagnostic| diagnostic.rule == Rule::UnquotedValue);
    let is_valid = only_needs_quotes && (after.faults.is_empty() || !was_to_be_quoted);
    let is_closed = after.frontmatter.as_ref().is_none_or(|front| front.closed);

    let name = before
        .header
        .name
        .clone()
        .or_else(|| after.header.name.clone());
    let means_the_same = *after.header
        == Header {
            name,
            ..Header::clone(&before.header)
        }
        && after.body() == before.body();
    (is_valid && is_closed && means_the_same && fixed != saved).then_some(fixed)
}

/// Whether the file at `real` is in one of `trees`, and not in another checkout below it.
pub fn is_in_trees(real: &Path, trees: &[PathBuf]) -> bool {
    for folder in real.ancestors().skip(1) {
        if trees
            .binary_search_by(|tree| tree.as_path().cmp(folder))
            .is_ok()
        {
            return true;
        }
        if is_linked_worktree(folder) {
            return false;
        }
    }
    false
}

/// Replaces the file, unless it has changed since it was read as `saved`.
pub fn write(real: &Path, saved: &str, fixed: &str) -> io::Result<()> {
    let staged = TempFile::beside(real, fixed.as_bytes(), Access::Inherited)?;
    if read_bytes(real)? != saved.as_bytes() {
        return Err(io::Error::other("it was changed meanwhile; run this again"));
    }
    staged.commit()
}
