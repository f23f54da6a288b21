//! Bundled files that a body sends the model to, and that are not there.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::Path;

use memchr::memmem;

use foldhash::HashSet;

use super::file::FileContext;
use super::links::is_stand_in;
use super::placeholders::line_before;
use super::prose::{is_example, is_sent_to, names_another_skill, words};
use crate::bundle::{Form, mentions_in};
use crate::config::Severity;
use crate::document::SegmentKind;
use crate::expand::placeholder::{PROJECT_DIR, SKILL_DIR, VariableMention};
use crate::lint::{Diagnostics, Rule, quote};
use crate::util::{Span, folder_of, near_matches, without_dot};

/// The folders that a skill's own files are usually in. `scripts` is not one, since it often means
/// the user's project.
const BUNDLE_FOLDERS: [&str; 6] = [
    "references/",
    "reference/",
    "resources/",
    "assets/",
    "templates/",
    "workflows/",
];

const SCRIPTS: &str = "scripts/";
const LONGEST_PATH: usize = 512;
const LINE_REACH: usize = 160;
const FEW_SKILLS: usize = 40;
/// With more bundled files than this, none is suggested.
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
        let folders = folders_named_in(file.body);
        missing.in_code_spans(&folders);
        missing.in_prose(&folders);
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
        let mentions = Vec::from_iter(input.variables.mentions(body));
        let teaches_plugins = self.teaches_plugins(&mentions);
        for mention in mentions {
            let is_link = body[..mention.span.start].ends_with("](");
            let is_own_folder = mention.name == SKILL_DIR
                || (mention.name != PROJECT_DIR
                    && input.file.dir.is_part_of_plugin()
                    && !teaches_plugins);
            let Some(rest) = body[mention.span.end..].strip_prefix('/') else {
                continue;
            };
            let Some(path) = literal_path(rest).filter(|_| is_own_folder && !is_link) else {
                continue;
            };
            let start = mention.span.end + 1;
            if self.seen.insert(path)
                && !self.exists_below(mention.value, path)
                && !is_example(body, start)
            {
                self.report(start..start + path.len(), Severity::Warning);
            }
        }
    }

    /// A text that explains `${CLAUDE_PLUGIN_ROOT}` has paths of made-up plugins, and none of its own.
    fn teaches_plugins(&self, mentions: &[VariableMention]) -> bool {
        let body = self.file.body;
        let mut is_explained = false;
        for mention in mentions
            .iter()
            .filter(|mention| mention.name != SKILL_DIR && mention.name != PROJECT_DIR)
        {
            let rest = body[mention.span.end..].strip_prefix('/');
            is_explained |= rest.is_none() && !body[mention.span.end..].starts_with('"');
            if rest
                .and_then(literal_path)
                .is_some_and(|path| self.exists_below(mention.value, path))
            {
                return false;
            }
        }
        is_explained
    }

    fn in_other_letter_case(&mut self) {
        let FileContext { body, input, .. } = *self.file;
        let own = input.bundled;
        let folded: HashSet<String> = own.paths().map(str::to_ascii_lowercase).collect();
        let lengths: HashSet<usize> = own.paths().map(str::len).collect();
        let is_misspelt = |path: &str| {
            lengths.contains(&path.len())
                && folded.contains(&path.to_ascii_lowercase())
                && own.get(path).is_none()
        };
        // Without this quick look first, `validate` takes twice the instructions.
        if folded.is_empty() || !around_suffixes(body, &folded).any(is_misspelt) {
            return;
        }
        for mention in mentions_in(self.file.document, &self.file.segments, |text| {
            text.contains('.')
        }) {
            let path = trimmed(mention.written);
            // A project has a README of its own, in whatever letter case.
            let counts =
                mention.form != Form::Link && !path.to_ascii_lowercase().starts_with("readme");
            if counts && path.contains('.') && is_misspelt(path) && self.seen.insert(path) {
                let start = mention.at + body[mention.at..].find(path).unwrap_or_default();
                self.report(start..start + path.len(), Severity::Warning);
            }
        }
    }

    /// Checks the paths in prose, and any path that is nearly that of one of the skill's scripts.
    fn in_prose(&mut self, folders: &[(usize, &str)]) {
        let body = self.file.body;
        for &(start, folder) in folders {
            let before = body[..start].strip_suffix("./").unwrap_or(&body[..start]);
            let rest = &body[start..body.floor_char_boundary(start + LONGEST_PATH)];
            let word = rest.split(['*', '`', ' ', '\n']).next().unwrap_or_default();
            // Most are there, which is much quicker to tell than what is a literal path.
            let is_bundled = |path: &str| self.file.input.bundled.get(path).is_some();
            let is_prose = self.file.segments.kind_at(start) == SegmentKind::Prose;
            let counts = (is_prose || folder == SCRIPTS) && before.ends_with([' ', '*', '`', '\n']);
            if !counts || is_bundled(word) {
                continue;
            }
            let Some(path) = literal_path(word).filter(|path| !is_bundled(path)) else {
                continue;
            };
            if folder == SCRIPTS {
                self.check_script(start, path);
            } else if !path.contains(']') {
                self.check_path(start..start + path.len(), path);
            }
        }
    }

    fn check_script(&mut self, start: usize, path: &'a str) {
        let input = self.file.input;
        let plain = |path: &str| path.replace('_', "-").to_lowercase();
        let is_near = |own: &str| {
            own.starts_with(SCRIPTS)
                && own.len().abs_diff(path.len()) <= 1
                && strsim::osa_distance(&plain(own), &plain(path)) <= 1
        };
        if self.seen.len() < MAX_COMPARED
            && self.seen.insert(path)
            && input.bundled.paths().take(MAX_COMPARED).any(is_near)
            && !self.exists_below(input.file.folder(), path)
            && !self.exists_below(&input.workspace.root, path)
            && !is_example(self.file.body, start)
        {
            self.report(start..start + path.len(), Severity::Warning);
        }
    }

    /// Checks `path`, which is in `span`: a code span, or the path itself.
    fn check_path(&mut self, span: Span, path: &'a str) {
        let body = self.file.body;
        let is_file = Path::new(path).extension().is_some() && !self.seen.contains(path);
        let is_link_text = body[span.end..].starts_with("](");
        if is_file
            && !is_link_text
            && self.found.wants(Rule::MissingFile)
            && is_sent_to(body, span.start, &body[span.end..])
            && literal_path(path) == Some(path)
            && !is_example(body, span.start)
            && self.seen.insert(path)
            && let Some(severity) = self.severity_of_absence(path, &span)
        {
            let start = span.start + body[span].find(path).unwrap_or_default();
            self.report(start..start + path.len(), severity);
        }
    }

    fn in_code_spans(&mut self, folders: &[(usize, &str)]) {
        let body = self.file.body;
        let segments = folders
            .iter()
            .filter_map(|&(start, _)| self.file.segments.at(start));
        for segment in segments.filter(|it| it.kind == SegmentKind::Code) {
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
            self.check_path(span, path);
        }
    }

    fn exists_below(&self, folder: &Path, path: &str) -> bool {
        (self.file.input.may_exist)(&folder.join(path))
    }

    /// How much it matters that `path` is not in the skill, or `None` if the model would find it
    /// anyway. It is a note if the file is above the skill, or in a neighbour that the line does
    /// not name.
    fn severity_of_absence(&self, path: &str, span: &Span) -> Option<Severity> {
        let FileContext { body, input, .. } = *self.file;
        let ending = format!("/{path}");
        let before = line_before(body, span.start);
        let after = body[span.end..body.floor_char_boundary(span.end + LINE_REACH)]
            .lines()
            .next()
            .unwrap_or_default();
        let is_near = input.bundled.paths().any(|own| own.ends_with(&ending))
            || self.exists_below(input.file.folder(), path)
            || self.exists_below(&input.workspace.root, path);
        if is_near || names_another_skill(before, after, &self.file.folder_name()) {
            return None;
        }
        let collection = folder_of(input.file.folder());
        let neighbours = (input.names_in)(collection);
        let neighbour_has_it = |name: &OsStr| self.exists_below(&collection.join(name), path);
        if words(before)
            .chain(words(after))
            .map(OsStr::new)
            .any(|name| neighbours.contains(name) && neighbour_has_it(name))
        {
            return None;
        }
        let first = OsStr::new(path.split('/').next().unwrap_or(path));
        let has_it = |above: &Path| {
            (input.names_in)(above).contains(first) && self.exists_below(above, path)
        };
        let is_above = [input.file.folder(), folder_of(input.file.real())]
            .iter()
            .any(|folder| folder.ancestors().skip(1).any(has_it));
        // In a large collection, some neighbour has such a file by chance.
        let is_beside =
            neighbours.len() <= FEW_SKILLS && neighbours.iter().any(|name| neighbour_has_it(name));
        Some(if is_above || is_beside {
            Severity::Note
        } else {
            Severity::Warning
        })
    }

    fn report(&mut self, span: Span, severity: Severity) {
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
                format!("the text refers to {}, which does not exist", quote(path)),
                match near {
                    Some(near) => format!("did you mean {}?", quote(near)),
                    None => "add the file, or correct the path".to_owned(),
                },
            ),
        };
        self.found
            .add(Rule::MissingFile, self.file.in_body(span), message, help)
            .severity = severity;
    }
}

/// Where `body` names one of a skill's usual folders, and which.
fn folders_named_in(body: &str) -> Vec<(usize, &'static str)> {
    let plurals = memmem::find_iter(body.as_bytes(), "s/").map(|at| at + 2);
    let singulars = memmem::find_iter(body.as_bytes(), "ce/").map(|at| at + 3);
    let folders = plurals.chain(singulars).filter_map(|end| {
        let mut known = BUNDLE_FOLDERS.into_iter().chain([SCRIPTS]);
        let folder = known.find(|it| body[..end].ends_with(it))?;
        Some((end - folder.len(), folder))
    });
    folders.collect()
}

/// Each run of the characters that paths are made of, whose suffix starts like that of one of `paths`.
fn around_suffixes<'b>(body: &'b str, paths: &HashSet<String>) -> impl Iterator<Item = &'b str> {
    let suffixes = paths.iter().filter_map(|path| path.rsplit_once('.'));
    let initials: BTreeSet<char> = suffixes
        .filter_map(|(_, suffix)| suffix.chars().next())
        .collect();
    let is_initial =
        move |c: char| c.is_alphanumeric() && initials.contains(&c.to_ascii_lowercase());
    let is_in_path =
        |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'/' | b'-' | b'_');
    let mut end = 0;
    memchr::memchr_iter(b'.', body.as_bytes()).filter_map(move |stop| {
        if stop < end || !body[stop + 1..].starts_with(&is_initial) {
            return None;
        }
        let start = stop - body[..stop].bytes().rev().take_while(is_in_path).count();
        end = stop + body[stop..].bytes().take_while(is_in_path).count();
        Some(trimmed(&body[start..end]))
    })
}

fn trimmed(path: &str) -> &str {
    without_dot(path).trim_end_matches(['.', ':'])
}

/// The path that `text` starts with, unless it has a gap to fill in, or is made only when the skill runs.
fn literal_path(text: &str) -> Option<&str> {
    let text = &text[..text.floor_char_boundary(LONGEST_PATH)];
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
