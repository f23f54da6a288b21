//! What the claude.ai uploader rejects beyond the standard, going by its users' reports.

use super::file::FileContext;
use crate::document::{Key, is_skill_file};
use crate::lint::diagnostic::{Diagnostics, quote};
use crate::lint::rule::Rule;

const MANIFEST: &str = ".claude-plugin/plugin.json";

pub fn check(file: &FileContext, found: &mut Diagnostics) {
    if !file.settings.upload || !file.is_skill() {
        return;
    }
    let mut reject = |key: Option<Key>, cause: String, help: &'static str| {
        let field = key.and_then(|key| file.document.field(key));
        let span = field.map_or_else(|| file.opening(), |field| file.span_of(field));
        let message = format!("the uploader rejects this skill: {cause}");
        found.add(Rule::HarnessDrops, span, message, help);
    };
    let input = file.input;
    let mut own = input.bundled.paths();
    if let Some(second) = own.find(|path| is_skill_file(path.rsplit('/').next().unwrap_or(path))) {
        let cause = format!("it holds a second skill, {}", quote(second));
        reject(
            None,
            cause,
            "move that out of this folder, or give its file another name",
        );
    }
    if (input.may_exist)(&input.file.folder().join(MANIFEST)) {
        let cause = format!("it holds a plugin manifest, `{MANIFEST}`");
        reject(
            None,
            cause,
            "keep the skill in a folder of its own, below the plugin",
        );
    }
    let header = &file.document.header;
    if header
        .description
        .as_deref()
        .is_some_and(|text| text.contains(['<', '>']))
    {
        let cause = "its description holds `<` or `>`".to_owned();
        reject(
            Some(Key::Description),
            cause,
            "say it without angle brackets",
        );
    }
    let name = header.name.as_deref().unwrap_or_default().to_lowercase();
    if let Some(word) = ["claude", "anthropic"]
        .iter()
        .find(|word| name.contains(*word))
    {
        let cause = format!("its name holds `{word}`, which is reserved");
        reject(Some(Key::Name), cause, "rename the skill and its folder");
    }
}
