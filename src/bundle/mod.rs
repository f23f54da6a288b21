//! An entry's other files: which are its own, which its body names, and what they hold.

mod files;
mod mentions;
mod presence;

pub use self::files::{BundledFiles, is_system_litter, text_of};
pub use self::mentions::{Form, Mention, mentions, mentions_in, typed_mentions};
pub use self::presence::has_bundled_files;
