//! The placeholder rules of a harness.

/// How arguments get into a body.
#[derive(Debug, Clone, Copy)]
pub struct Dialect {
    pub syntax: Syntax,
    pub in_code: bool,
    pub missing: Missing,
    /// Quotes make one positional of several words.
    pub quotes: bool,
    /// What goes between the body and arguments that no placeholder took; `None` if they are dropped.
    pub tail: Option<&'static str>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Ours,
    /// `$0` is the first word; `$ARGUMENTS[N]`.
    FromZero,
    /// The highest `$N` takes all the remaining words.
    GreedyLast,
    /// `$@`, `${1:-default}` and `${@:2:3}`.
    ShellLike,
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
