//! The rules, by topic. A file's text goes in, and spans and edits come out. A rule may look at the disk,
//! but never changes it.

mod body;
mod calls;
mod encoding;
mod escapes;
mod file;
mod gates;
mod harmless;
mod hidden;
mod keys;
mod links;
mod locations;
mod missing;
mod names;
mod placeholders;
mod plugins;
mod portability;
mod prose;
mod security;
mod silence;
mod summary;
mod syntax;
mod tools;
mod upload;
mod values;
mod variables;

use super::diagnostic::{Diagnostic, Diagnostics};
use super::secrets::first_secret;
use crate::lint::Rule;

use super::settings::LintSettings;

pub use self::encoding::misplaced;
pub use self::file::{FileContext, Input};
pub use self::harmless::harmless_keys;
pub use self::keys::UNWRITTEN;
pub use self::names::fault_in_name;
pub use self::summary::Summary;

/// What is wrong with the file by itself, and what the rules about a set need to know of it.
pub fn check(input: &Input, settings: &LintSettings) -> (Vec<Diagnostic>, Option<Summary>) {
    let file = FileContext::new(input, settings);
    let mut found = Diagnostics::new(settings);
    check_in_stages(&file, &mut found);
    let silenced = silence::silenced_rules(&file);
    let mut diagnostics = found.finish(&silenced);
    if settings.strips_keys {
        let stripped = Vec::from_iter(harmless_keys(input.document));
        diagnostics.retain(|diagnostic| {
            !stripped
                .iter()
                .any(|(_, lines)| lines.contains(&diagnostic.span.start))
        });
    }
    (
        diagnostics,
        encoding::leaves_text_to_check(&file).then(|| Summary::of(&file, silenced)),
    )
}

/// Whether this run has any rule for a skill's bundled pages.
pub fn checks_bundled_pages(settings: &LintSettings) -> bool {
    [Rule::BrokenLink, Rule::HiddenText, Rule::Secret]
        .into_iter()
        .any(|rule| settings.checks(rule))
}

/// Whether a bundled page at `path` with this `text` is worth parsing.
pub fn may_have_findings(path: &str, text: &str) -> bool {
    let has_links = links::may_link_to_pages(text) && links::has_links_that_count(path);
    has_links || hidden::next_invisible(text, 0).is_some() || first_secret(text).is_some()
}

/// `input` has the text of one of its skill's own Markdown files, which is at `path` below the skill.
pub fn check_bundled(input: &Input, path: &str, settings: &LintSettings) -> Vec<Diagnostic> {
    let file = FileContext::new(input, settings);
    let mut found = Diagnostics::new(settings);
    if links::has_links_that_count(path) {
        links::check_bundled(&file, path, &mut found);
    }
    hidden::check(&file, &mut found);
    security::check_for_secrets(&file, &mut found);
    if found.is_empty() {
        return Vec::new();
    }
    found.finish(&silence::silenced_rules(&file))
}

/// One cause gives one finding, so a stage runs only if the one before left it something to read.
fn check_in_stages(file: &FileContext, found: &mut Diagnostics) {
    encoding::check(file, found);
    if !encoding::leaves_text_to_check(file) {
        return;
    }
    plugins::check(file, found);
    hidden::check(file, found);
    security::check(file, found);
    upload::check(file, found);
    portability::check(file, found);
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
    locations::check(file, found);
    placeholders::check(file, found);
}
