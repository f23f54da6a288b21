//! The placeholder rules of a harness.

/// How arguments get into a body.
#[derive(Debug, Clone, Copy)]
pub struct Dialect {
    pub syntax: Syntax,
    pub in_code: bool,
    /// This is our own dialect. It reads a body that was written for Claude Code or for pi as that
    /// harness would, and keeps the words that a shell has split.
    pub adapts_to_body: bool,
    pub missing: Missing,
    pub tail: Tail,
    pub shell_commands: ShellCommands,
}

impl Dialect {
    pub const DEFAULT: Self = Self {
        syntax: Syntax::Ours,
        adapts_to_body: false,
        in_code: false,
        missing: Missing::Keep,
        tail: Tail::After("\n\n\nARGUMENTS: "),
        shell_commands: ShellCommands::RunIfAllowed,
    };
    pub const VERBATIM: Self = Self {
        syntax: Syntax::Verbatim,
        tail: Tail::After("\n\n"),
        shell_commands: ShellCommands::StayText,
        ..Self::DEFAULT
    };
    /// Placeholders count in code too, and one with no word becomes nothing.
    pub const EVERYWHERE: Self = Self {
        in_code: true,
        missing: Missing::Empty,
        ..Self::VERBATIM
    };
}

/// What becomes of the shell commands in a body.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ShellCommands {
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

/// How placeholders are written.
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

/// What a placeholder with no word becomes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Missing {
    /// Leave the placeholder as written, with a note
    Keep,
    /// Replace it with nothing
    Empty,
    /// Stop with a usage line
    Error,
}
