//! What the model sees: the `<available_skills>` block, and a loaded skill.

mod block;
mod layout;
mod load;
#[cfg(test)]
mod tests;

pub use self::block::{Block, Style, budget_for_window, fair_share, listing_tokens, tokens};
pub use self::layout::Layout;
pub use self::load::{list_files, load, load_file};
