//! What works for the author, and breaks in a clone on another system.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use foldhash::HashSet;

use super::file::FileContext;
use super::placeholders::line_before;
use super::prose::words;
use crate::document::segments::SegmentKind;
use crate::lint::diagnostic::{Diagnostics, quote};
use crate::lint::rule::Rule;
use crate::util::{Span, is_among, shell_word};

const SCRIPT_SUFFIXES: [&str; 10] = ["sh", "bash", "zsh", "py", "js", "mjs", "ts", "rb", "pl", ""];
const RESERVED_STEMS: [&str; 4] = ["con", "prn", "aux", "nul"];

pub fn check(file: &FileContext, found: &mut Diagnostics) {
    file_names(file, found);
    for (path, real) in file.input.bundled.iter() {
        let suffix = Path::new(path).extension().unwrap_or_default();
        if SCRIPT_SUFFIXES.iter().any(|it| suffix == *it) {
            line_ends(file, path, real, found);
            run_bit(file, path, real, found);
        }
    }
}

fn file_names(file: &FileContext, found: &mut Diagnostics) {
    let own = file.own_name();
    let mut folded = HashSet::default();
    for path in [&*own].into_iter().chain(file.input.bundled.paths()) {
        let fault = match path.split('/').find_map(why_unportable) {
            Some(fault) => fault,
            None if !std::ptr::eq(path, &*own) && !folded.insert(path.to_lowercase()) => {
                "differs from another only in letter case"
            }
            None => continue,
        };
        found.add(
            Rule::UnportableFileName,
            file.opening(),
            format!(
                "the name of {} {fault}, so git cannot check it out on Windows",
                quote(path)
            ),
            "rename it",
        );
    }
}

fn why_unportable(name: &str) -> Option<&'static str> {
    let stem = name.split('.').next().unwrap_or(name);
    let is_port = matches!(stem.as_bytes(), [start @ .., b'1'..=b'9'] if start.eq_ignore_ascii_case(b"com") || start.eq_ignore_ascii_case(b"lpt"));
    let is_forbidden = |byte| {
        matches!(
            byte,
            ..b' ' | b'<' | b'>' | b':' | b'"' | b'\\' | b'|' | b'?' | b'*'
        )
    };
    if name.bytes().any(is_forbidden) {
        Some("contains one of `<>:\"\\|?*`, or a control character")
    } else if name.ends_with(['.', ' ']) {
        Some("ends in a dot or a space")
    } else {
        (is_port || is_among(stem, &RESERVED_STEMS)).then_some("is that of a device")
    }
}

fn line_ends(file: &FileContext, path: &str, real: &Path, found: &mut Diagnostics) {
    let mut start = [0; 128];
    let Ok(length) = File::open(real).and_then(|mut it| it.read(&mut start)) else {
        return;
    };
    let first_line = start[..length]
        .split(|&byte| byte == b'\n')
        .next()
        .unwrap_or_default();
    if !first_line.starts_with(b"#!") || !first_line.ends_with(b"\r") {
        return;
    }
    if !file.input.ignores.converts_line_ends(real) {
        found.add(
            Rule::ScriptLineEnds,
            file.opening(),
            format!(
                "{} has CRLF line ends, so it does not run on Linux or macOS",
                quote(path)
            ),
            "save it with LF line ends",
        );
    }
}

fn run_bit(file: &FileContext, path: &str, real: &Path, found: &mut Diagnostics) {
    let Some(at) = memchr::memmem::find_iter(file.body.as_bytes(), path)
        .take(100)
        .find(|&at| is_run_by_path(file, at..at + path.len()))
    else {
        return;
    };
    if file.input.ignores.run_bit_in_git(real) == Some(false) && !file.body.contains("chmod") {
        let help = format!(
            "in the skill's folder, run `chmod +x {0} && git add --chmod=+x {0}`",
            shell_word(path)
        );
        found.add(
            Rule::ScriptNotExecutable,
            file.in_body(at..at + path.len()),
            format!("{} is run by its path, and has no run bit", quote(path)),
            help,
        );
    }
}

/// Whether the path at `span` is the first word of a command, and no mere mention.
fn is_run_by_path(file: &FileContext, span: Span) -> bool {
    let after = file.body[span.end..].trim_start_matches('"');
    let before = line_before(file.body, span.start);
    let prefixes = ["./", "${CLAUDE_SKILL_DIR}/", "{baseDir}/"];
    let Some(before) = prefixes
        .iter()
        .find_map(|it| before.strip_suffix(it))
        .map(|it| it.trim_end_matches(['"', ' ']))
    else {
        return false;
    };
    let is_whole = after.starts_with([' ', '\n', '`']) || after.is_empty();
    let is_first = before.is_empty()
        || ["$", "&&", "|", ";", "$(", "!`"]
            .iter()
            .any(|it| before.ends_with(it));
    let is_ordered = before.strip_suffix('`').is_some_and(|prose| {
        after.starts_with(' ')
            || words(prose)
                .next_back()
                .is_some_and(|it| it.eq_ignore_ascii_case("run"))
    });
    is_whole && file.segments.kind_at(span.start) != SegmentKind::Prose && (is_first || is_ordered)
}
