//! The placeholder rules of a harness.

/// How arguments get into a body.
#[derive(Debug, Clone, Copy)]
pub struct Dialect {
    pub syntax: Syntax,
    pub in_code: bool,
    pub missing: Missing,
    pub tail: Tail,
    pub directives: Directives,
}

/// What becomes of the shell commands in a body.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Directives {
    StayText,
    RunIfAllowed,
    RunUnasked,
}

/// What becomes of arguments that no placeholder took.
#[derive(Debug, Clone, Copy)]
pub enum Tail {
    /// They follow the body and this text.
    After(&'static str),
    /// The whole line that was typed follows the body and a blank line.
    TypedLine,
    Dropped,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Ours,
    /// `$0` is the first word, and `$ARGUMENTS[N]`, wherever they stand.
    FromZero,
    /// As `FromZero`, with names, but not in what looks like a price or a plain awk command.
    ClaudeCode,
    /// The highest `$N` takes all the remaining words.
    GreedyLast,
    /// `$@`, `${1:-default}` and `${@:2:3}`.
    ShellLike,
    /// `{{args}}` alone.
    Braces,
    /// No placeholders.
    Verbatim,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Missing {
    /// Leave the placeholder as written, with a note
    Keep,
    /// Replace it with nothing
    Empty,
    /// Stop with a usage line
    Error,
}
