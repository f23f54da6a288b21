//! Relative Markdown links that lead nowhere. Targets are looked up, never read.

use std::borrow::Cow;

use foldhash::HashMap;
use memchr::memmem;

use super::file::FileContext;
use crate::document::links::{path_part, readings, relative_links};
use crate::lint::{Diagnostics, Rule, quote};
use crate::util::{folder_of, line_start, normalize};

const STAND_IN_WORDS: [&str; 7] = ["url", "uri", "link", "permalink", "href", "path", "src"];
const STAND_IN_MARKS: [&str; 5] = ["...", "path/to/", "xxx", "yyyy", "nnn"];

/// In such a file or folder, a link is meant for some other place.
const NOT_FOR_READING: [&str; 5] = ["template", "example", "asset", "changelog", "sample"];

pub fn check(file: &FileContext, found: &mut Diagnostics) {
    let help = "correct the path, or add the file; it is looked for beside this one and under the project root";
    report(file, |written| is_broken(file, written), help, found);
}

/// Whether the bundled file at `path` is Markdown that a model is to find its way by.
pub fn has_links_that_count(path: &str) -> bool {
    let path = path.to_lowercase();
    path.ends_with(".md") && !NOT_FOR_READING.iter().any(|word| path.contains(word))
}

/// Whether a line of `text` has `.md` after the start of a link's destination.
pub fn may_link_to_pages(text: &str) -> bool {
    let mut pages = memmem::find_iter(text.as_bytes(), ".md");
    pages.any(|at| {
        let before = &text[text.ceil_char_boundary(at.saturating_sub(512))..at];
        let line = &before[line_start(before, before.len())..];
        memchr::memchr_iter(b']', line.as_bytes()).any(|at| line[at + 1..].starts_with(['(', ':']))
    })
}

/// Checks the links in a bundled page, which is at `path` below its skill.
pub fn check_bundled(file: &FileContext, path: &str, found: &mut Diagnostics) {
    let skill = file.input.file.folder();
    let own = skill.join(path);
    let folder = folder_of(&own);
    let is_broken_in_skill = |written: &str| {
        let path = path_part(written);
        let is_beside = |path: &String| (file.input.may_exist)(&folder.join(path));
        if !path.ends_with(".md") || readings(written).iter().any(is_beside) {
            return false;
        }
        normalize(&folder.join(path)).starts_with(skill) && is_broken(file, written)
    };
    let help = "correct the path, or add the file; it is looked for beside this one and from the top of the skill";
    report(file, is_broken_in_skill, help, found);
}

fn report(
    file: &FileContext,
    is_broken: impl Fn(&str) -> bool,
    help: &'static str,
    found: &mut Diagnostics,
) {
    let mut verdicts = HashMap::default();
    for span in relative_links(file.body, &file.segments) {
        if !found.wants(Rule::BrokenLink) {
            return;
        }
        let written = &file.body[span.clone()];
        if *verdicts
            .entry(written)
            .or_insert_with(|| is_broken(written))
        {
            let quoted = quote(written);
            let message = format!("the link to {quoted} is broken: there is no such file");
            let help = near_file(file, written).map_or(help.into(), |near| {
                Cow::Owned(format!("did you mean the skill's {}?", quote(near)))
            });
            found.add(Rule::BrokenLink, file.in_body(span), message, help);
        }
    }
}

/// The one bundled file that `destination` would name but for letter case or its folder.
fn near_file<'a>(file: &FileContext<'a>, destination: &str) -> Option<&'a str> {
    let name = path_part(destination).rsplit('/').next()?;
    let mut fitting = file.input.bundled.paths().filter(|path| {
        path.rsplit('/')
            .next()
            .is_some_and(|own| own.eq_ignore_ascii_case(name))
    });
    fitting.next().filter(|_| fitting.next().is_none())
}

fn is_broken(file: &FileContext, destination: &str) -> bool {
    let variables = &file.input.variables;
    if is_stand_in(&variables.replace(path_part(destination), |_| ".".into())) {
        return false;
    }
    !readings(destination)
        .iter()
        .any(|path| may_exist(file, &variables.fill(path)))
}

/// Whether the path stands for some other text, as in an output template.
pub fn is_stand_in(path: &str) -> bool {
    let lower = path.to_ascii_lowercase();
    if path.contains(['{', '}', '<', '>', '[', ']', '$', '*', '|', '…'])
        || STAND_IN_MARKS.iter().any(|mark| lower.contains(mark))
    {
        return true;
    }
    if path.contains(['/', '.']) {
        return false;
    }
    let mut words = lower.split(['-', '_']);
    !path.is_ascii() || words.any(|word| STAND_IN_WORDS.contains(&word))
}

fn may_exist(file: &FileContext, target: &str) -> bool {
    let input = file.input;
    let mut bases = vec![
        input.file.folder(),
        folder_of(input.file.real()),
        &input.workspace.root,
    ];
    bases.dedup();
    bases
        .iter()
        .any(|base| (input.may_exist)(&base.join(target)))
}
