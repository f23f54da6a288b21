//! `match-path`: the gated skills that some files activate, and how a model is told of them.

use serde_json::{Value, json};

use super::block::{Block, BlockStyle};
use super::layout::BlockLayout;
use crate::catalog::Workspace;
use crate::error::{Delivery, Result};
use crate::gate::{ActivatedSkill, Gate};
use crate::prompt::conversation::Conversation;
use crate::util::path_text;

/// Passes the skills that `paths` activate to `deliver`, and returns how many there are. A
/// `conversation` records them, and then only new ones are passed.
pub fn match_paths(
    workspace: &Workspace,
    paths: impl Iterator<Item = impl AsRef<str>>,
    conversation: Option<&Conversation>,
    deliver: impl FnOnce(&[ActivatedSkill]) -> Result<Delivery>,
) -> Result<usize> {
    let gate = Gate::of_skills(workspace).leak();
    let mut activated = gate.matched_by(workspace, paths);
    let update = conversation
        .map(|it| it.record(&mut activated))
        .transpose()?;
    let delivery = deliver(&activated);
    if let Some(Some(update)) = update
        && !matches!(delivery, Ok(Delivery::Whole))
    {
        update.take_back()?;
    }
    delivery.map(|_| activated.len())
}

pub fn announcement(activated: &[ActivatedSkill]) -> String {
    let style = BlockStyle {
        layout: BlockLayout::Announcement,
        preamble: true,
        ..BlockStyle::default()
    };
    Block::of(activated.iter().map(|it| it.skill), &style).text
}

pub fn matches_json(activated: &[ActivatedSkill]) -> Value {
    let matches = activated.iter().map(|matched| {
        json!({
            "name": matched.skill.name,
            "description": matched.skill.description(),
            "when_to_use": matched.skill.header.when_to_use,
            "location": path_text(matched.skill.path()),
            "path": matched.path,
            "pattern": matched.pattern,
        })
    });
    json!({ "matches": Vec::from_iter(matches) })
}
