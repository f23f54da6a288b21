//! The rules, by topic. Checking is pure: a file's text goes in, and spans and edits come out.

mod body;
mod escapes;
mod file;
mod gates;
mod harnesses;
mod hidden;
mod keys;
mod links;
mod missing;
mod names;
mod placeholders;
mod plugins;
mod prose;
mod saving;
mod security;
mod silence;
mod syntax;
mod tools;
mod upload;
mod values;
mod variables;

use super::diagnostic::{Diagnostic, Diagnostics};
use super::settings::Settings;

pub use self::file::{FileContext, Input};
pub use self::links::has_links_that_count;
pub use self::saving::misplaced;

pub fn check(input: &Input, settings: &Settings) -> Vec<Diagnostic> {
    let file = FileContext::new(input, settings);
    let mut found = Diagnostics::new(settings);
    check_in_stages(&file, &mut found);
    if found.is_empty() {
        return Vec::new();
    }
    found.finish(&silence::silenced_rules(&file))
}

/// `input` has the text of one of its skill's own Markdown files, which is at `path` below the skill.
pub fn check_bundled(input: &Input, path: &str, settings: &Settings) -> Vec<Diagnostic> {
    let file = FileContext::new(input, settings);
    let mut found = Diagnostics::new(settings);
    links::check_bundled(&file, path, &mut found);
    if found.is_empty() {
        return Vec::new();
    }
    found.finish(&silence::silenced_rules(&file))
}

/// One cause gives one finding, so a stage runs only if the one before left it something to read.
fn check_in_stages(file: &FileContext, found: &mut Diagnostics) {
    saving::check(file, found);
    if !saving::leaves_text_to_check(file) {
        return;
    }
    plugins::check(file, found);
    hidden::check(file, found);
    security::check(file, found);
    harnesses::check(file, found);
    upload::check(file, found);
    if !file.is_toml() {
        syntax::check(file, found);
    }
    if file
        .document
        .frontmatter
        .as_ref()
        .is_some_and(|front| !front.closed)
    {
        return;
    }
    keys::check(file, found);
    values::check(file, found);
    escapes::check(file, found);
    tools::check(file, found);
    names::check(file, found);
    gates::check(file, found);
    body::check(file, found);
    links::check(file, found);
    missing::check(file, found);
    variables::check(file, found);
    placeholders::check(file, found);
}
