//! An entry's other files: which are its own, which its body names, and what they hold.

mod mentions;
mod own;
mod text;

pub use self::mentions::{Form, Mention, mentions, mentions_in, typed_mentions};
pub use self::own::OwnFiles;
pub use self::text::text_of;
