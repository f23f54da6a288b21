//! What we need to know of git's own files: where a repository is, what it tracks and what it ignores.

mod ignores;
mod index;
mod quoting;
mod repository;
mod rules;

pub use self::ignores::Ignores;
pub use self::index::Tracked;
pub use self::quoting::unquote_path;
pub use self::repository::{is_linked_worktree, is_submodule, main_checkout, repository_of};
pub use self::rules::IgnoreRules;
