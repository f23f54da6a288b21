//! A skill or command in a plugin that Claude Code will not load.

use super::file::FileContext;
use crate::harness::plugin::Unshipped;
use crate::lint::{Diagnostics, Rule, Severity};

pub fn check(file: &FileContext, found: &mut Diagnostics) {
    let Some(why) = file.input.file.unshipped else {
        return;
    };
    let (cause, help) = why.cause_and_advice();
    let message = format!(
        "Claude Code will not load this {}: {cause}",
        file.kind.as_ref()
    );
    let diagnostic = found.add(Rule::UnshippedEntry, file.opening(), message, help);
    if matches!(why, Unshipped::NotListed | Unshipped::ReadThroughParent) {
        diagnostic.severity = Severity::Note;
    }
}
