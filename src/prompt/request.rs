//! `prompt-block`: the block for a whole catalog, or for one request.

use serde_json::{Value, json};

use super::block::{Block, BlockStyle, tokens};
use crate::catalog::{Selection, Workspace};
use crate::gate::{Activation, Gate};
use crate::util::{MAX_NAMED, Remark, count, first_few, path_text};

/// What `prompt-block` is asked for.
pub struct BlockRequest {
    pub style: BlockStyle,
    pub activation: Activation,
    /// List only the skills that best fit this text.
    pub fitting: Option<String>,
    pub limit: Option<usize>,
}

pub fn prompt_block(
    workspace: &Workspace,
    request: &BlockRequest,
) -> (Block<'static>, Vec<Remark>) {
    let gate = Gate::open(workspace, Selection::ForModel, &request.activation).leak();
    let block = match &request.fitting {
        None => Block::of(gate.advertised(), &request.style),
        Some(text) => Block::for_request(gate, text, request.limit, &request.style),
    };
    let mut remarks = gate.catalog.left_out(workspace);
    remarks.extend(block.warning_of_cuts());
    if gate.catalog.entries.is_empty() {
        remarks.push(Remark::hint(
            "no skill was found; to list a folder, name it or pass `--from PATH`",
        ));
    }
    let gated = gate.withheld().count();
    if gated > 0 {
        let gated = count(gated, "gated skill");
        remarks.push(Remark::hint(format!(
            "{gated} left out until a matching file is touched; `--no-gate` lists all"
        )));
    }
    (block, remarks)
}

impl Block<'_> {
    fn warning_of_cuts(&self) -> Option<Remark> {
        let how_many = count(self.cut.len(), "skill");
        let names = first_few(self.cut.iter().map(|skill| &skill.name), MAX_NAMED);
        let see_all = if self.cut.len() > MAX_NAMED {
            "; `--format json` names all"
        } else {
            ""
        };
        (!self.cut.is_empty()).then(|| {
            Remark::warning(format!(
                "{how_many} cut to fit the budget: {names}{see_all}"
            ))
        })
    }

    pub fn to_json(&self, style: &BlockStyle) -> Value {
        let text = self.text.trim_end_matches('\n');
        let skills = self.listed.iter().map(|listed| {
            json!({
                "name": listed.skill.name,
                "description": listed.description,
                "location": path_text(listed.skill.path()),
            })
        });
        let cut: Vec<&str> = self.cut.iter().map(|it| it.name.as_str()).collect();
        json!({
            "block": text,
            "skills": Vec::from_iter(skills),
            "cut": cut,
            "tokens": tokens(text.len()),
            "budget": style.budget,
        })
    }
}
