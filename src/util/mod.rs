//! Plumbing that knows nothing of skills: paths, text, threads, safe writes and git's own files.
//!
//! Each file stands alone. `system.rs` has all that differs between Linux, macOS and Windows.

mod columns;
mod digest;
mod environment;
pub mod git;
pub mod json;
mod lines;
mod listings;
mod lock;
pub mod parallel;
mod paths;
mod per_folder;
mod read;
mod remark;
mod shell_words;
mod system;
mod temp_file;
mod text;
pub mod xml;

pub use self::columns::{cell, fit, pad, wrap};
pub use self::digest::{sha256, sha256_ignoring_line_ends, sha256_of_file};
pub use self::environment::Environment;
pub use self::lines::{Lines, line_end, line_of, line_start};
pub use self::listings::{Children, Listings};
pub use self::lock::Lock;
pub use self::paths::{
    MAX_LINKS, absolute, as_text, children_of, folder_of, leads_down, name_of, normalize,
    path_text, relative, relative_path, resolve, resolve_as_far_as_it_exists, slashed, stays_in,
    without_dot,
};

pub use self::per_folder::PerFolder;
pub use self::read::{
    Decoded, Encoding, MAX_FILE, decode, is_absent, read_bytes, read_regular, read_text,
    read_up_to, read_within,
};

pub use self::remark::{Level, Remark};
pub use self::shell_words::commands_in;
pub use self::system::{
    by_system, folds_case, from_git_bash, has_hard_links, has_input, in_case_on_disk,
    is_open_to_all, is_recorded_as, native, remove_file_or_link, with_wildcards_expanded,
};

pub use self::temp_file::{Access, TempFile, is_temp_file, remove_temp_files};
pub use self::text::{
    MAX_NAMED, Span, clip, collapse, count, first_few, has_unusual, is_among, is_plain_ascii,
    is_tag, is_unprintable, is_unspaced, near_matches, nfc, prefix_within, printable, shell_word,
    strip_suffix_ignoring_case,
};
