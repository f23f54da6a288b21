//! What in a body is an inline shell command, or could be taken for one.

use super::Document;
use crate::util::line_of;

/// The line of the first of each sort, if the body has one.
#[derive(Debug, Clone, Copy, Default)]
pub struct InlineShell {
    pub command: Option<usize>,
    /// A command inside code, which we never run.
    pub example: Option<usize>,
    /// opencode runs whatever stands between `` !` `` and the next backtick, even after `` `vec!` ``.
    pub look_alike: Option<usize>,
}

impl InlineShell {
    pub fn in_body(document: &Document) -> Self {
        let body = document.body();
        let is_by_mark =
            |at: usize| body[..at].ends_with('`') || body[at + 1..].starts_with(['`', '{']);
        if !memchr::memchr_iter(b'!', body.as_bytes()).any(is_by_mark) {
            return Self::default();
        }
        let line_at = |at: usize| line_of(&document.text, document.body_span().start + at);
        let segments = document.segments();
        let command = segments.shell_commands().next();
        let mut openings = memchr::memmem::find_iter(body.as_bytes(), "!`");
        let look_alike =
            openings.find(|at| body[at + 2..].find('`').is_some_and(|length| length > 0));
        Self {
            command: command.map(|span| line_at(span.start)),
            example: segments.examples.first().map(|span| line_at(span.start)),
            look_alike: look_alike.map(line_at),
        }
    }
}
