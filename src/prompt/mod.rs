//! The core of `prompt-block` and `load`: the text that a model is given.
//!
//! `block.rs` makes the `<available_skills>` block, and `load.rs` the text of one skill.
//! `conversation/` stores what a conversation has activated. Start reading at [`prompt_block`].

mod announce;
mod block;
pub mod conversation;
mod layout;
mod load;
mod request;
#[cfg(test)]
mod tests;

pub use self::announce::{announcement, match_paths, matches_json};
pub use self::block::{
    BYTES_PER_TOKEN, Block, BlockStyle, budget_for_window, listing_tokens, tokens,
};
pub use self::layout::BlockLayout;
pub use self::load::{LoadPart, load, load_as_json, load_file, load_part};
pub use self::request::{BlockRequest, prompt_block};
