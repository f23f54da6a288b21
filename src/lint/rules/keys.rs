//! Keys that are missing, misspelt, unknown, or at odds with each other.

use super::file::FileContext;
use crate::document::{Field, Key, Keys};
use crate::lint::{Diagnostics, Rule, quote};

pub const STANDARD_KEYS: [Key; 6] = [
    Key::Name,
    Key::Description,
    Key::License,
    Key::Compatibility,
    Key::Metadata,
    Key::AllowedTools,
];

/// The description that `new` writes if it is given none.
pub const UNWRITTEN: &str = "TODO";
/// What the rule files of some editors call `paths`.
const OTHER_NAMES_FOR_PATHS: [&str; 3] = ["globs", "path_patterns", "applyTo"];

pub fn check(file: &FileContext, found: &mut Diagnostics) {
    for field in &file.document.fields {
        let exact = Key::exactly(&field.key);
        if file.settings.spec
            && file.is_skill()
            && !exact.is_some_and(|key| STANDARD_KEYS.contains(&key))
        {
            let message = format!("the standard does not allow the key {}", quote(&field.key));
            let help = match field.known {
                None => "move it under `metadata`, or remove it",
                Some(_) if file.settings.upload => {
                    "some harnesses act on it, and would not under `metadata`; remove it only if the skill can do without"
                }
                Some(_) => {
                    "some harnesses act on it, and would not under `metadata`; to keep it, add `# skills: ignore[unknown-key]`"
                }
            };
            found.add(Rule::UnknownKey, field.key_span.clone(), message, help);
        }
        if exact.is_none() {
            misspelt_key(file, field, found);
        }
    }
    placeholder_text(file, found);
    if file.is_skill() {
        missing_description(file, found);
        unreachable_skill(file, found);
    }
}

fn misspelt_key(file: &FileContext, field: &Field, found: &mut Diagnostics) {
    let (key, effect) = match field.known {
        Some(key) => (key, "most harnesses ignore it"),
        None if OTHER_NAMES_FOR_PATHS.contains(&&*field.key)
            && file.is_skill()
            && file.document.field(Key::Paths).is_none() =>
        {
            (Key::Paths, "most harnesses list the skill all the time")
        }
        None => match one_edit_from(&field.key) {
            // Beside the real key, a near one is deliberate.
            Some(key) if file.document.field(key).is_none() => (key, "it is ignored"),
            _ => return,
        },
    };
    let message = format!("{} is not `{key}`, so {effect}", quote(&field.key));
    let help = format!("write `{key}`");
    found.add(Rule::MisspeltKey, field.key_span.clone(), message, help);
}

pub fn one_edit_from(written: &str) -> Option<Key> {
    let plain = written.to_lowercase().replace('_', "-");
    if plain == "whentouse" {
        return Some(Key::WhenToUse);
    }
    // A word of its own, though it is one edit from `context`.
    if plain == "content" {
        return None;
    }
    Keys::all().iter().find(|key| {
        let spelling = match key {
            Key::WhenToUse => "when-to-use",
            key => key.spelling(),
        };
        // One edit cannot change both ends, and this is far quicker than counting edits.
        let shares_an_end =
            plain.starts_with(&spelling[..1]) || plain.ends_with(&spelling[spelling.len() - 1..]);
        spelling.len() > 5
            && spelling.len().abs_diff(plain.len()) <= 1
            && shares_an_end
            && strsim::osa_distance(spelling, &plain) == 1
    })
}

fn missing_description(file: &FileContext, found: &mut Diagnostics) {
    if !file.is_header_whole() || file.document.header.description.is_some() {
        return;
    }
    let (span, problem) = match file.document.field(Key::Description) {
        Some(field) => (file.span_of(field), "this skill's description is empty"),
        None => (file.opening(), "this skill has no description"),
    };
    let message = format!("{problem}, so it is not offered to the model");
    let help = "say in `description` what it does and when to use it";
    found.add(Rule::MissingDescription, span, message, help);
}

fn placeholder_text(file: &FileContext, found: &mut Diagnostics) {
    if let Some(field) = file.document.field(Key::Description)
        && file.document.header.description.as_deref() == Some(UNWRITTEN)
    {
        let message =
            "the description is only a placeholder, so the model cannot tell when to use the skill";
        let help = "say what it does, and when to use it";
        found.add(Rule::PlaceholderText, file.span_of(field), message, help);
    }
}

fn unreachable_skill(file: &FileContext, found: &mut Diagnostics) {
    let header = &file.document.header;
    if header.manual
        && header.model_only
        && let Some(field) = file.document.field(Key::UserInvocable)
    {
        let message = "neither the model nor a person may invoke this skill";
        let help = "remove `user-invocable: false` or `disable-model-invocation: true`";
        found.add(Rule::UnreachableSkill, file.span_of(field), message, help);
    }
}
