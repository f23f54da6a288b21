//! The ways of Claude Code that no row of data can hold. All of it was inferred from what the program
//! sent to a model, and `scripts/conformance.py` compares it with that.

pub mod arguments;
mod frontmatter;
mod header;
pub mod paths;

pub use self::frontmatter::Frontmatter;
pub use self::header::{is_safe_name, rewrite_header};
