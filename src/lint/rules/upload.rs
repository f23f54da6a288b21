//! What the claude.ai uploader rejects beyond the standard, going by its users' reports.

use super::file::FileContext;
use crate::document::{Key, is_skill_file};
use crate::lint::{Diagnostics, Rule, quote};

const MANIFEST: &str = ".claude-plugin/plugin.json";

const MAX_FILES: usize = 200;
const MAX_MEGABYTES: u64 = 30;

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
        let cause = format!("it contains a second skill, {}", quote(second));
        let help = "move that out of this folder, or give its file another name";
        reject(None, cause, help);
    }
    if (input.may_exist)(&input.file.folder().join(MANIFEST)) {
        let cause = format!("it contains a plugin manifest, `{MANIFEST}`");
        let help = "keep the skill in a folder of its own, below the plugin";
        reject(None, cause, help);
    }
    if let Some(path) = file
        .document
        .header
        .name
        .as_deref()
        .into_iter()
        .chain(input.bundled.paths())
        .find(|path| !path.is_ascii())
    {
        let cause = format!("the name of {} is not ASCII", quote(path));
        reject(None, cause, "rename it");
    }
    let header = &file.document.header;
    if header
        .description
        .as_deref()
        .is_some_and(|text| text.contains(['<', '>']))
    {
        let cause = "its description contains `<` or `>`".to_owned();
        let help = "say it without angle brackets";
        reject(Some(Key::Description), cause, help);
    }
    let name = header.name.as_deref().unwrap_or_default().to_lowercase();
    if let Some(word) = ["claude", "anthropic"]
        .iter()
        .find(|word| name.contains(*word))
    {
        let cause = format!("its name contains `{word}`, which is reserved");
        reject(Some(Key::Name), cause, "rename the skill and its folder");
    }
    limits(file, found);
}

fn limits(file: &FileContext, found: &mut Diagnostics) {
    let bundled = file.input.bundled;
    let files = bundled.paths().count() + 1;
    let metadata = bundled.iter().filter_map(|(_, real)| real.metadata().ok());
    let bytes: u64 = metadata.map(|it| it.len()).sum();
    let help = "remove or merge some of its files";
    if files > MAX_FILES {
        let message = format!("it has {files} files, and an uploader takes {MAX_FILES}");
        found.add(Rule::UploadLimit, file.opening(), message, help);
    }
    if bytes > MAX_MEGABYTES << 20 {
        let message = format!(
            "its files are {} MB, and an uploader takes {MAX_MEGABYTES}",
            bytes.div_ceil(1 << 20)
        );
        found.add(Rule::UploadLimit, file.opening(), message, help);
    }
}
