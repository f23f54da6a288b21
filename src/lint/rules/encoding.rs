//! How a file is saved and named.

use super::file::FileContext;
use crate::catalog::{Class, Misplacement};
use crate::document::{Kind, SKILL_FILE, is_skill_file};
use crate::lint::edit::Edit;
use crate::lint::{Diagnostics, Rule, Severity, quote};
use crate::util::{Encoding, name_of};

pub fn check(file: &FileContext, found: &mut Diagnostics) {
    let name = name_of(file.path());
    if file.input.file.class == Class::LooseSkill {
        let (stem, _) = name.rsplit_once('.').unwrap_or_default();
        let skill = file.input.file.folder().join(stem).join(SKILL_FILE);
        if (file.input.may_exist)(&skill) {
            return;
        }
        let message = "this has a description, but a skill needs a folder of its own";
        let help = format!("move it to {}", quote(&format!("{stem}/{SKILL_FILE}")));
        found.add(Rule::LooseSkillFile, file.opening(), message, help);
        return;
    }
    if file.is_skill() && is_skill_file(&name) && name != SKILL_FILE {
        let message = format!("harnesses on Linux do not find a skill in {}", quote(&name));
        let help = "rename it to `SKILL.md`";
        found.add(Rule::SkillFileCase, 0..0, message, help);
    }
    if let Some(misplacement) = file.input.file.misplacement {
        misplaced(misplacement, found);
    }
    if let Some(output) = file.input.outdated {
        let state = if output.is_source_gone {
            "is gone"
        } else {
            "has changed"
        };
        let quoted = quote(&output.source);
        let message = format!("`sync` wrote this from {quoted}, which {state}");
        let help = output.advice();
        found.add(Rule::OutdatedOutput, file.opening(), message, help);
    }
    encoding(file, found);
}

pub fn leaves_text_to_check(file: &FileContext) -> bool {
    file.input.file.class != Class::LooseSkill && file.document.bad_byte != Some(0)
}

fn encoding(file: &FileContext, found: &mut Diagnostics) {
    let (span, message) = match (file.document.encoding, file.document.bad_byte) {
        (_, Some(0)) => (0..0, "the file is not UTF-8"),
        (Encoding::Utf16, _) => (0..0, "the file is UTF-16, which most harnesses cannot read"),
        (_, Some(at)) => (
            at..at + char::REPLACEMENT_CHARACTER.len_utf8(),
            "this byte is not UTF-8",
        ),
        (Encoding::Utf8WithMark, None) => return byte_order_mark(file, found),
        (Encoding::Utf8, None) => return,
    };
    found.add(Rule::BadEncoding, span, message, "save the file as UTF-8");
}

fn byte_order_mark(file: &FileContext, found: &mut Diagnostics) {
    let message = match file.kind {
        Kind::Skill => "the file starts with a byte-order mark, so Codex skips the skill",
        Kind::Command => "the file starts with a byte-order mark, which not every harness strips",
    };
    let help = "save it as UTF-8 without a mark";
    let diagnostic = found.add(Rule::ByteOrderMark, 0..0, message, help);
    diagnostic.edits = vec![Edit::DropByteOrderMark];
    if file.settings.spec && file.is_skill() {
        diagnostic.severity = Severity::Error;
    }
}

pub fn misplaced(misplacement: Misplacement, found: &mut Diagnostics) {
    let message = format!("nothing loads this as a skill: {misplacement}");
    found.add(Rule::MisplacedSkill, 0..0, message, misplacement.advice());
}
