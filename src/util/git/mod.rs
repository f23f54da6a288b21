//! What we need to know of git's own files: where a repository is, what it tracks and what it ignores.

mod conflict;
mod ignores;
mod repository;

pub use self::conflict::sides_of_conflict;
pub use self::ignores::{IgnoreRules, Ignores};
pub use self::repository::{
    Repository, is_linked_worktree, is_submodule, main_checkout, repository_of, unquote_path,
    worktrees_of,
};
