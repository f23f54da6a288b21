//! What one harness makes of a file that has been read.

use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::quality::FixedState;

use super::candidate::Candidate;
use super::misplaced::is_skill_link_as_text;
use super::placement;
use super::workspace::Workspace;
use crate::document::{Document, Header};
use crate::harness::Verdict;
use crate::util::line_of;

#[derive(Debug, Clone, PartialEq)]
pub struct Judgement {
    pub name: String,
    pub verdict: Verdict,
    pub header: Arc<Header>,
    /// `None` if it has no frontmatter, or an empty one.
    pub header_hash: Option<u64>,
    /// The first that is not UTF-8.
    pub bad_line: Option<usize>,
    pub is_link_as_text: bool,
}

impl Judgement {
    pub fn of(file: &Candidate, document: &Document, workspace: &Workspace) -> Self {
        let harness = workspace.harness;
        let mut header = harness.header(document, file.kind(), file.source.is_part_of_plugin());
        if placement::is_manual_by_file(file, harness) {
            Arc::make_mut(&mut header).manual = true;
        }
        Self {
            name: file.name(document, harness),
            verdict: verdict_on(file, document, workspace),
            header,
            header_hash: hash_unless_blank(document.yaml()),
            bad_line: document.bad_byte.map(|at| line_of(&document.text, at)),
            is_link_as_text: is_skill_link_as_text(file, document),
        }
    }
}

/// Whether the workspace's harness loads `file`, going by where it lies and what it holds.
pub fn verdict_on(file: &Candidate, document: &Document, workspace: &Workspace) -> Verdict {
    let mut quirks = placement::quirks(file, document, workspace);
    quirks.extend(workspace.harness.content_quirks(document, file.kind()));
    workspace.harness.judge(&quirks)
}

fn hash_unless_blank(yaml: &str) -> Option<u64> {
    if yaml.trim().is_empty() {
        return None;
    }
    Some(FixedState::default().hash_one(yaml))
}
