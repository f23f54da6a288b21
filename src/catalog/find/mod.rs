//! The first stage: one walk finds the files of all the harnesses that were asked for. It reads
//! manifests and ignore files, but no entry.

mod classify;
mod declared;
mod entered;
mod file;
mod in_tree;
mod installed;
mod listing;
mod location;
mod manifests;
mod misplacement;
mod near_miss;
mod recognize;
mod search_dir;
mod search_dirs;
mod tree;
mod trust;
mod walk;
mod workspace;

pub use self::classify::{Class, DirContext, command_stem, is_never_entered};
pub use self::file::{Content, FindError, FoundFile, MAX_DEPTH, clean_name};
pub use self::location::Location;
pub use self::manifests::folder_described_by;
pub use self::misplacement::Misplacement;
pub use self::near_miss::is_skill_link_as_text;
pub use self::search_dir::{Origin, Priority, Rank, Scope, SearchDir};
pub use self::tree::{Start, TreeFinds};
pub use self::walk::Walk;
pub use self::workspace::{SearchOptions, Workspace};
