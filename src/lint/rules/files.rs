//! How a file is saved and named, and who else claims its name.

use super::File;
use crate::catalog::is_skill_file;
use crate::document::{Encoding, Key};
use crate::files::{name_of, relative};
use crate::harness::Kind;
use crate::lint::clashes::{Clash, Kinds};
use crate::lint::find::Class;
use crate::lint::finding::{Hits, quote};
use crate::lint::fix::Edit;
use crate::lint::{Rule, Severity};

/// Returns whether there is text for the other rules to read.
pub fn check(file: &File, hits: &mut Hits) -> bool {
    let (document, name) = (file.document, name_of(file.path()));
    if matches!(file.subject.class, Class::PossiblyLoose) {
        let help = format!(
            "move it to {}",
            quote(&format!(
                "{}/SKILL.md",
                name.rsplit_once('.').unwrap_or_default().0
            ))
        );
        hits.add(
            Rule::LooseSkillFile,
            file.opening(),
            "this has a description, but a skill needs a folder of its own",
            help,
        );
        return false;
    }
    if file.kind == Kind::Skill && is_skill_file(&name) && name != "SKILL.md" {
        let message = format!("harnesses on Linux do not find a skill in {}", quote(&name));
        hits.add(
            Rule::SkillFileCase,
            0..0,
            message,
            "rename it to `SKILL.md`",
        );
    }
    if let Some(clash) = file.clash {
        duplicate_name(file, clash, hits);
    }
    let resave = "save the file as UTF-8";
    match (document.encoding, document.bad_byte) {
        (_, Some(0)) => {
            hits.add(Rule::BadEncoding, 0..0, "the file is not UTF-8", resave);
            return false;
        }
        (Encoding::Utf16, _) => {
            hits.add(
                Rule::BadEncoding,
                0..0,
                "the file is UTF-16, which most harnesses cannot read",
                resave,
            );
        }
        (_, Some(at)) => {
            hits.add(
                Rule::BadEncoding,
                at..at + '\u{fffd}'.len_utf8(),
                "this byte is not UTF-8",
                resave,
            );
        }
        (Encoding::Utf8WithMark, None) => {
            let message = match file.kind {
                Kind::Skill => "the file starts with a byte-order mark, so Codex drops the skill",
                Kind::Command => {
                    "the file starts with a byte-order mark, which not every harness strips"
                }
            };
            let hit = hits.add(
                Rule::ByteOrderMark,
                0..0,
                message,
                "save it as UTF-8 without a mark",
            );
            hit.edits = vec![Edit::DropByteOrderMark];
            if file.settings.spec && file.kind == Kind::Skill {
                hit.severity = Severity::Error;
            }
        }
        (Encoding::Utf8, None) => {}
    }
    true
}

fn duplicate_name(file: &File, clash: &Clash, hits: &mut Hits) {
    let (name, rival) = (
        quote(clash.name),
        relative(file.workspace.cwd(), clash.rival),
    );
    let field = file
        .document
        .field(Key::Name)
        .filter(|_| file.kind == Kind::Skill);
    let span = field.map_or_else(|| file.opening(), |field| file.at(field));
    let message = match clash.kinds {
        Kinds::Same(shelf) => {
            let shelf = relative(file.workspace.cwd(), shelf);
            format!("only one file in {shelf} can be named {name}, and {rival} is too")
        }
        _ => format!(
            "the skill {rival} is also named {name}, and harnesses differ on which one that runs"
        ),
    };
    let hit = hits.add(
        Rule::DuplicateName,
        span,
        message,
        "rename or remove one of them",
    );
    if clash.kinds == Kinds::CommandAndSkillInPlugin {
        hit.severity = Severity::Note;
    }
}
