//! How a file is saved and named, and who else claims its name.

use super::file::FileContext;
use crate::catalog::{Class, Misplacement, SKILL_FILE, is_skill_file};
use crate::document::Key;
use crate::harness::Kind;
use crate::lint::clashes::{Clash, ClashKind};
use crate::lint::diagnostic::{Diagnostics, quote};
use crate::lint::edit::Edit;
use crate::lint::rule::{Rule, Severity};
use crate::util::{Encoding, name_of, relative};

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
        found.add(
            Rule::SkillFileCase,
            0..0,
            message,
            "rename it to `SKILL.md`",
        );
    }
    if let Some(misplacement) = file.input.file.misplacement {
        misplaced(misplacement, found);
    }
    if let Some(clash) = file.input.clash {
        duplicate_name(file, clash, found);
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
        Kind::Skill => "the file starts with a byte-order mark, so Codex drops the skill",
        Kind::Command => "the file starts with a byte-order mark, which not every harness strips",
    };
    let diagnostic = found.add(
        Rule::ByteOrderMark,
        0..0,
        message,
        "save it as UTF-8 without a mark",
    );
    diagnostic.edits = vec![Edit::DropByteOrderMark];
    if file.settings.spec && file.is_skill() {
        diagnostic.severity = Severity::Error;
    }
}

fn duplicate_name(file: &FileContext, clash: &Clash, found: &mut Diagnostics) {
    let cwd = file.input.workspace.cwd();
    let name = quote(clash.name);
    let rival = relative(cwd, clash.rival);
    let span = match file.document.field(Key::Name) {
        Some(field) if file.is_skill() => file.span_of(field),
        _ => file.opening(),
    };
    let message = match clash.kind {
        ClashKind::Drifted => {
            let message = format!("{rival} is also named {name}, and its text is different");
            let help = "make the two the same, or keep one and let `skills sync` share it";
            found.add(Rule::DriftedCopy, span, message, help);
            return;
        }
        ClashKind::InFolder(folder) => {
            let folder = relative(cwd, folder);
            format!("only one file in {folder} can be named {name}, and {rival} is too")
        }
        ClashKind::CommandAndSkill | ClashKind::CommandAndSkillInPlugin => {
            format!(
                "the skill {rival} is also named {name}, and harnesses differ on which one that runs"
            )
        }
    };
    let diagnostic = found.add(
        Rule::DuplicateName,
        span,
        message,
        "rename or remove one of them",
    );
    let is_wrapper = clash.kind == ClashKind::CommandAndSkill && only_calls(file.body, clash.name);
    if is_wrapper || clash.kind == ClashKind::CommandAndSkillInPlugin {
        diagnostic.severity = Severity::Note;
    }
}

/// Whether a command does little but hand over to the skill `name`.
fn only_calls(body: &str, name: &str) -> bool {
    const LONGEST: usize = 600;
    body.len() <= LONGEST && body.contains(name) && body.to_lowercase().contains("skill")
}

pub fn misplaced(misplacement: Misplacement, found: &mut Diagnostics) {
    let message = format!("nothing loads this as a skill: {misplacement}");
    found.add(Rule::MisplacedSkill, 0..0, message, misplacement.advice());
}
