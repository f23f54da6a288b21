//! How large a file may be, and the errors that reading one can end in.

use std::io;

pub const MAX_FRONTMATTER: usize = 256 << 10;
pub const MAX_YAML_DEPTH: usize = 64;
pub const MAX_YAML_NODES: usize = 100_000;
pub const MAX_PATTERNS: usize = 1000;
/// Braces may not make `paths` larger than it could be written out.
pub const MAX_PATTERN_BYTES: usize = MAX_FRONTMATTER;

/// A limit that a file is over.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    #[error("the file is over the limit of 8 MiB")]
    File,
    #[error("the frontmatter is over the limit of 256 KiB")]
    Frontmatter,
    #[error("the YAML is nested deeper than the limit of 64 levels")]
    Depth,
    #[error("the YAML is over the limit of 100,000 nodes (or 8 MiB) once aliases are expanded")]
    Nodes,
    #[error("`paths` is over the limit of 1,000 patterns (or 256 KiB) once braces are expanded")]
    Patterns,
}

/// Why a file gives no document.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("line {line} is not UTF-8")]
    NotUtf8 { line: usize },
    #[error("line {line} is invalid TOML: {cause}")]
    Toml { line: usize, cause: String },
    #[error("it has no `prompt`")]
    NoPrompt,
    #[error(transparent)]
    Limit(#[from] Limit),
}
