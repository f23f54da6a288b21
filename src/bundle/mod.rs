//! The files that come with a skill or a command, such as its scripts and reference pages.
//!
//! `files.rs` decides which may be copied or shown to a model, and `mentions.rs` finds those that a
//! body names. Start reading at [`BundledFiles`].

mod files;
mod mentions;
mod presence;

pub use self::files::{BundledFiles, is_system_litter, text_of};
pub use self::mentions::{Form, Mention, mentions, mentions_in, typed_mentions};
pub use self::presence::has_bundled_files;
