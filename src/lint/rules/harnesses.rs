//! What the harnesses named with `--target` would drop or ignore. Where that is unverified, nothing is said.

use super::file::FileContext;
use crate::document::Key;
use crate::harness::{Harness, Quirk, Reading, Verdict};
use crate::lint::diagnostic::{Diagnostics, quote};
use crate::lint::rule::{Rule, Severity};
use crate::lint::targets::{Reception, TargetFact};
use crate::patterns::Patterns;

pub fn check(file: &FileContext, found: &mut Diagnostics) {
    for fact in &file.input.targets {
        let harness = fact.harness;
        match fact.reception {
            Reception::Unread(folder) => unread(file, harness, folder, found),
            Reception::Judged(Verdict::Drops(quirk)) => {
                let message = format!(
                    "{} does not load this file: {}",
                    harness.name,
                    quirk.cause()
                );
                found.add(
                    Rule::HarnessDrops,
                    file.opening(),
                    message,
                    quirk.advice_for(file.kind),
                );
            }
            Reception::Judged(Verdict::LosesHeader(quirk)) => {
                lost_fields(file, harness, quirk, found)
            }
            Reception::Judged(Verdict::Loads) => {
                ignored_limits(file, fact, found);
                ignored_hint(file, harness, found);
            }
            Reception::Judged(Verdict::Unknown(_)) => {}
        }
    }
}

fn unread(file: &FileContext, harness: &Harness, folder: &str, found: &mut Diagnostics) {
    let message = format!("{} does not read `{folder}`", harness.name);
    let help = format!("run `skills sync --to {}`", harness.name);
    let diagnostic = found.add(Rule::HarnessDrops, file.opening(), message, help);
    if !file.is_skill() {
        diagnostic.severity = Severity::Warning;
    }
}

fn lost_fields(file: &FileContext, harness: &Harness, quirk: Quirk, found: &mut Diagnostics) {
    let mut message = format!("{} loads this file but loses its fields", harness.name);
    let limits = [
        Key::DisableModelInvocation,
        Key::UserInvocable,
        Key::DisallowedTools,
        Key::Paths,
    ];
    if let Some(key) = limits
        .into_iter()
        .find(|&key| file.document.field(key).is_some())
    {
        message += &format!(", `{}` among them", key.spelling());
    }
    message += &format!(": {}", quirk.cause());
    found.add(
        Rule::HarnessIgnores,
        file.opening(),
        message,
        quirk.advice(),
    );
}

fn ignored_limits(file: &FileContext, fact: &TargetFact, found: &mut Diagnostics) {
    let header = &file.document.header;
    let harness = fact.harness;
    let (key, effect) = if !file.is_skill() && !harness.commands.advertised {
        return;
    } else if header.manual && !fact.is_manual_by_file {
        (Key::DisableModelInvocation, "its model may invoke this")
    } else if file.is_skill() && !header.manual && Patterns::parse(&header.paths).is_gate {
        (Key::Paths, "it always advertises this skill")
    } else {
        return;
    };
    let Some(field) = file.document.field(key) else {
        return;
    };
    if !harness.acts_on(file.document, key) {
        let message = format!("{} ignores `{}`, so {effect}", harness.name, key.spelling());
        found.add(
            Rule::HarnessIgnores,
            field.key_span.clone(),
            message,
            harness.how_to_restrict(key),
        );
    }
}

fn ignored_hint(file: &FileContext, harness: &Harness, found: &mut Diagnostics) {
    let spelling = Key::WhenToUse.spelling();
    if harness.reading == Reading::ClaudeCode
        && let Some(field) = file.document.field(Key::WhenToUse)
        && file
            .document
            .fields
            .iter()
            .all(|field| field.key != spelling)
    {
        let message = format!(
            "{} ignores {}, so its model is not told",
            harness.name,
            quote(&field.key)
        );
        found.add(
            Rule::HarnessIgnores,
            field.key_span.clone(),
            message,
            format!("write `{spelling}`"),
        );
    }
}
