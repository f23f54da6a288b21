//! Bundled files that a body sends the model to, and that are not there.

use std::ffi::OsStr;
use std::path::Path;

use foldhash::HashSet;

use super::file::FileContext;
use super::links::is_stand_in;
use super::placeholders::line_before;
use super::prose::{is_example, is_sent_to, names_another_skill, words};
use crate::bundle::{Form, mentions_in};
use crate::document::segments::SegmentKind;
use crate::lint::diagnostic::{Diagnostics, quote};
use crate::lint::rule::Rule;
use crate::placeholder::SKILL_DIR;
use crate::util::{Span, folder_of, near_matches, without_dot};

/// Not `scripts`, which often means the user's project.
const BUNDLE_FOLDERS: [&str; 6] = [
    "references/",
    "reference/",
    "resources/",
    "assets/",
    "templates/",
    "workflows/",
];

const LINE_REACH: usize = 160;
const FEW_SKILLS: usize = 40;
/// With more own files than this, none is suggested.
const MAX_COMPARED: usize = 500;

pub fn check(file: &FileContext, found: &mut Diagnostics) {
    if !found.wants(Rule::MissingFile) {
        return;
    }
    let mut missing = MissingFiles {
        file,
        found,
        seen: HashSet::default(),
    };
    missing.after_variables();
    if file.is_skill() {
        missing.in_other_letter_case();
        missing.in_code_spans();
    }
}

struct MissingFiles<'a, 'f, 's> {
    file: &'a FileContext<'a>,
    found: &'f mut Diagnostics<'s>,
    /// A path is looked up, and reported, once.
    seen: HashSet<&'a str>,
}

impl<'a> MissingFiles<'a, '_, '_> {
    fn after_variables(&mut self) {
        let FileContext { body, input, .. } = *self.file;
        for mention in input.variables.mentions(body) {
            let is_link = body[..mention.span.start].ends_with("](");
            let Some(rest) = body[mention.span.end..].strip_prefix('/') else {
                continue;
            };
            let Some(path) = literal_path(rest).filter(|_| mention.name == SKILL_DIR && !is_link)
            else {
                continue;
            };
            let start = mention.span.end + 1;
            if self.seen.insert(path)
                && !self.exists_below(input.file.folder(), path)
                && !is_example(body, start)
            {
                self.report(start..start + path.len());
            }
        }
    }

    fn in_other_letter_case(&mut self) {
        let FileContext { body, input, .. } = *self.file;
        let own = input.bundled;
        let folded: HashSet<String> = own.paths().map(str::to_ascii_lowercase).collect();
        let is_misspelt =
            |path: &str| folded.contains(&path.to_ascii_lowercase()) && own.get(path).is_none();
        // Finding all that a body names takes as long as every other rule together.
        if folded.is_empty() || !around_full_stops(body).any(is_misspelt) {
            return;
        }
        for mention in mentions_in(self.file.document, &self.file.segments) {
            let path = trimmed(mention.written);
            // A project has a README of its own, in whatever letter case.
            let counts =
                mention.form != Form::Link && !path.to_ascii_lowercase().starts_with("readme");
            if counts && path.contains('.') && is_misspelt(path) && self.seen.insert(path) {
                let start = mention.at + body[mention.at..].find(path).unwrap_or_default();
                self.report(start..start + path.len());
            }
        }
    }

    fn in_code_spans(&mut self) {
        let body = self.file.body;
        for segment in &self.file.segments.all {
            if segment.kind != SegmentKind::Code {
                continue;
            }
            let span = segment.span.clone();
            let inner = body[span.clone()].trim_matches('`');
            let path = without_dot(inner);
            if !BUNDLE_FOLDERS.iter().any(|folder| path.starts_with(folder)) {
                continue;
            }
            let path = path.split('#').next().unwrap_or(path);
            if self.file.input.bundled.get(path).is_some() {
                continue;
            }
            let is_file = literal_path(path) == Some(path) && Path::new(path).extension().is_some();
            let is_link_text = body[span.end..].starts_with("](");
            if is_file
                && !is_link_text
                && self.found.wants(Rule::MissingFile)
                && is_sent_to(body, span.start)
                && !is_example(body, span.start)
                && self.seen.insert(path)
                && !self.is_anywhere(path, &span)
            {
                let start = span.start + body[span].find(path).unwrap_or_default();
                self.report(start..start + path.len());
            }
        }
    }

    fn exists_below(&self, folder: &Path, path: &str) -> bool {
        (self.file.input.may_exist)(&folder.join(path))
    }

    /// In the skill, above it, or in another skill.
    fn is_anywhere(&self, path: &str, span: &Span) -> bool {
        let input = self.file.input;
        let ending = format!("/{path}");
        let mut own = input.bundled.paths();
        if own.any(|own| own.ends_with(&ending)) || self.exists_below(input.file.folder(), path) {
            return true;
        }
        let first = OsStr::new(path.split('/').next().unwrap_or(path));
        let mut folders = vec![input.file.folder(), folder_of(input.file.real())];
        folders.dedup();
        let has_it = |above: &Path| {
            (input.names_in)(above).contains(first) && self.exists_below(above, path)
        };
        folders
            .iter()
            .any(|folder| folder.ancestors().skip(1).any(has_it))
            || self.is_another_skills(path, span)
    }

    /// In a large collection, a neighbour that the line does not name has such a file by chance.
    fn is_another_skills(&self, path: &str, span: &Span) -> bool {
        let FileContext { body, input, .. } = *self.file;
        let before = line_before(body, span.start);
        let after = &body[span.end..body.floor_char_boundary(span.end + LINE_REACH)];
        let after = after.lines().next().unwrap_or_default();
        if names_another_skill(before, after, &self.file.folder_name()) {
            return true;
        }
        let collection = folder_of(input.file.folder());
        let neighbours = (input.names_in)(collection);
        let has_it = |name: &OsStr| self.exists_below(&collection.join(name), path);
        if neighbours.len() <= FEW_SKILLS {
            return neighbours.iter().any(|name| has_it(name));
        }
        let mut named = words(before).chain(words(after)).map(OsStr::new);
        named.any(|name| neighbours.contains(name) && has_it(name))
    }

    fn report(&mut self, span: Span) {
        if !self.found.wants(Rule::MissingFile) {
            return;
        }
        let path = &self.file.body[span.clone()];
        let own = self.file.input.bundled.paths().take(MAX_COMPARED);
        let (message, help) = match near_matches(path, own).first() {
            Some(near) if near.eq_ignore_ascii_case(path) => (
                format!(
                    "{} exists only in another letter case, so Linux does not find it",
                    quote(path)
                ),
                format!("write {}", quote(near)),
            ),
            near => (
                format!("the model is sent to {}, which is not there", quote(path)),
                match near {
                    Some(near) => format!("did you mean {}?", quote(near)),
                    None => "add the file, or correct the path".to_owned(),
                },
            ),
        };
        self.found
            .add(Rule::MissingFile, self.file.in_body(span), message, help);
    }
}

/// Each run of the characters that paths are made of, with a full stop inside it.
fn around_full_stops(body: &str) -> impl Iterator<Item = &str> {
    let is_in_path = |c: char| c.is_ascii_alphanumeric() || matches!(c, '.' | '/' | '-' | '_');
    let mut end = 0;
    memchr::memchr_iter(b'.', body.as_bytes()).filter_map(move |stop| {
        if stop < end || !body[stop + 1..].starts_with(char::is_alphanumeric) {
            return None;
        }
        let start = body[..stop].trim_end_matches(is_in_path).len();
        end = body.len() - body[stop..].trim_start_matches(is_in_path).len();
        Some(trimmed(&body[start..end]))
    })
}

fn trimmed(path: &str) -> &str {
    without_dot(path).trim_end_matches(['.', ':'])
}

/// The path that `text` starts with, unless it has a blank to fill in, or is made only when the skill runs.
fn literal_path(text: &str) -> Option<&str> {
    let text = &text[..text.floor_char_boundary(512)];
    let ends = |c: char| {
        c.is_whitespace() || "`'\"),;:#\\".contains(c) || (!c.is_ascii() && !c.is_alphanumeric())
    };
    let whole = text.split(ends).next()?;
    let path = whole.trim_end_matches(['.', '!', '?']);
    let is_made = |name: &str| {
        name == "node_modules" || (name.starts_with('.') && name != ".." && name != ".")
    };
    let is_literal = !is_stand_in(&format!("./{whole}"))
        && !whole.contains(['(', '%', '='])
        && !path.contains('?');
    (!path.is_empty() && is_literal && !path.split('/').any(is_made)).then_some(path)
}
