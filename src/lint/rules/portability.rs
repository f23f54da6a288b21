//! What works for the author, and breaks in a clone on another system.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use foldhash::HashSet;
use memchr::memmem;

use super::file::FileContext;
use super::placeholders::line_before;
use super::prose::words;
use crate::document::SegmentKind;
use crate::lint::{Diagnostics, Rule, quote};
use crate::util::git::repository_of;
use crate::util::{Span, is_among, name_of, relative, shell_word};

const SHELLS: [&str; 3] = ["sh", "bash", "zsh"];
const OTHER_SCRIPT_SUFFIXES: [&str; 6] = ["py", "js", "mjs", "ts", "rb", "pl"];
/// Git for Windows stops at 260 characters with the final NUL, and a clone's own folder takes 40 or more.
const LONGEST_PATH: usize = 219;
const RESERVED_STEMS: [&str; 4] = ["con", "prn", "aux", "nul"];

pub fn check(file: &FileContext, found: &mut Diagnostics) {
    file_names(file, found);
    // A path that is run follows `./` or a folder variable.
    let path_starts = LazyCell::new(|| {
        let marks = ["./", "}/"].map(|mark| memmem::find_iter(file.body.as_bytes(), mark));
        BTreeSet::from_iter(marks.into_iter().flatten().map(|at| at + 2).take(1000))
    });
    for (path, real) in file.input.bundled.iter() {
        let suffix = Path::new(path).extension().unwrap_or_default();
        let may_be_shell = suffix.is_empty() || SHELLS.iter().any(|it| suffix == *it);
        if !may_be_shell && !OTHER_SCRIPT_SUFFIXES.iter().any(|it| suffix == *it) {
            continue;
        }
        let places = path_starts
            .iter()
            .filter(|&&at| file.body[at..].starts_with(path));
        let run_at = places
            .map(|&at| at..at + path.len())
            .find(|span| is_run_by_path(file, span.clone()));
        if (may_be_shell || run_at.is_some()) && found.wants(Rule::ScriptLineEnds) {
            line_ends(file, path, real, run_at.is_some(), found);
        }
        if let Some(span) = run_at {
            run_bit(file, path, real, span, found);
        }
    }
}

fn file_names(file: &FileContext, found: &mut Diagnostics) {
    let own = file.own_name();
    let bundled = file.input.bundled;
    let mut report = |path: &str, fault: &str| {
        let quoted = quote(path);
        let message =
            format!("the name of {quoted} {fault}, so git cannot check it out on Windows");
        let help = "rename it";
        found.add(Rule::UnportableFileName, file.opening(), message, help);
    };
    let mut folded = HashSet::default();
    for path in bundled.paths() {
        if !folded.insert(path.to_lowercase()) {
            report(path, "differs from another only in letter case");
        }
    }
    for path in [&*own].into_iter().chain(bundled.paths()) {
        if let Some(fault) = path.split('/').find_map(why_unportable) {
            report(path, fault);
        }
    }
    let name = name_of(file.path());
    let paths = bundled.paths().chain([&*name]);
    let longest = paths.max_by_key(|path| path.len()).unwrap_or_default();
    let path = file.input.file.folder().join(longest);
    if path.as_os_str().len() > LONGEST_PATH
        && let Some(top) = repository_of(&path)
        && relative(top, &path).chars().count() > LONGEST_PATH
    {
        report(
            &name_of(&path),
            &format!("ends a path of over {LONGEST_PATH} characters"),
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

fn line_ends(
    file: &FileContext,
    path: &str,
    real: &Path,
    is_run_by_path: bool,
    found: &mut Diagnostics,
) {
    let mut start = [0; 128];
    let Ok(length) = File::open(real).and_then(|mut it| it.read(&mut start)) else {
        return;
    };
    let first_line = start[..length]
        .split(|&byte| byte == b'\n')
        .next()
        .unwrap_or_default();
    // Python and Node read CRLF. Only the system and the shells do not.
    let breaks = is_run_by_path || first_line.ends_with(b"sh\r") || path.ends_with("sh");
    if !breaks || !first_line.starts_with(b"#!") || !first_line.ends_with(b"\r") {
        return;
    }
    if !file.input.ignores.converts_line_ends(real) {
        let quoted = quote(path);
        let message = format!("{quoted} has CRLF line ends, so it does not run on Linux or macOS");
        let help = "save it with LF line ends";
        found.add(Rule::ScriptLineEnds, file.opening(), message, help);
    }
}

fn run_bit(file: &FileContext, path: &str, real: &Path, span: Span, found: &mut Diagnostics) {
    if file.input.ignores.run_bit_in_git(real) == Some(false) && !file.body.contains("chmod") {
        let help = format!(
            "in the skill's folder, run `chmod +x {0} && git add --chmod=+x {0}`",
            shell_word(path)
        );
        let message = format!("{} is run by its path, and has no run bit", quote(path));
        found.add(Rule::ScriptNotExecutable, file.in_body(span), message, help);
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
