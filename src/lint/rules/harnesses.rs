//! What the harnesses named with `--target` would drop or ignore. Where that is unverified, nothing is said.

use super::file::File;
use crate::document::Key;
use crate::gate::Patterns;
use crate::harness::Verdict;
use crate::lint::diagnostic::Diagnostics;
use crate::lint::rule::Rule;
use crate::lint::targets::{Reception, TargetFact};

pub fn check(file: &File, found: &mut Diagnostics) {
    for fact in &file.input.targets {
        let harness = fact.harness;
        match fact.reception {
            Reception::Unread(folder) => {
                let message = format!("{} does not read `{folder}`", harness.name);
                let read: Vec<&str> = harness.skill_folders.in_project().collect();
                let help = format!(
                    "link or copy the skill's folder into one of `{}`",
                    read.join("`, `")
                );
                found.add(Rule::HarnessDrops, file.opening(), message, help);
            }
            Reception::Judged(Verdict::Drops(quirk)) => {
                let message = format!(
                    "{} does not load this file: {}",
                    harness.name,
                    quirk.cause()
                );
                found.add(Rule::HarnessDrops, file.opening(), message, quirk.advice());
            }
            Reception::Judged(Verdict::Unknown(_)) => {}
            Reception::Judged(verdict) if file.is_skill() => {
                ignored_limits(file, fact, verdict, found)
            }
            Reception::Judged(_) => {}
        }
    }
}

fn ignored_limits(file: &File, fact: &TargetFact, verdict: Verdict, found: &mut Diagnostics) {
    let header = &file.document.header;
    let harness = fact.harness;
    let (key, effect) = if header.manual && !fact.is_manual_by_file {
        (
            Key::DisableModelInvocation,
            "its model may invoke this skill",
        )
    } else if !header.manual && Patterns::parse(&header.paths).is_gate() {
        (Key::Paths, "it always advertises this skill")
    } else {
        return;
    };
    if verdict == Verdict::Loads && harness.acts_on(file.document, key) {
        return;
    }
    let Some(field) = file.document.field(key) else {
        return;
    };
    let help = if let Verdict::LosesHeader(quirk) = verdict {
        quirk.advice().to_owned()
    } else if harness.honours.contains(&key) {
        format!(
            "spell the key `{}`, and write a switch as a plain `true`",
            key.spelling()
        )
    } else if let Some(side) = harness.manual_file
        && key != Key::Paths
    {
        format!(
            "set `{}.{}` to false in `{}`",
            side.section, side.key, side.path
        )
    } else {
        "say in the description when the skill applies".to_owned()
    };
    let message = format!("{} ignores `{}`, so {effect}", harness.name, key.spelling());
    found.add(Rule::HarnessIgnores, field.key_span.clone(), message, help);
}
