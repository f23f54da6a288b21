//! The ways to write a report down. Each works from the same typed findings.

mod github;
mod line_hash;
mod repository;
mod sarif;
mod text;

pub use self::github::github;
pub use self::sarif::sarif;
pub use self::text::{Palette, concise, statistics, summary, write_text};
