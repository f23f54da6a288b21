//! Placeholders that nothing fills, and paths that hold on one machine only.

use std::collections::HashSet;

use memchr::memmem;

use super::file::FileContext;
use super::placeholders::line_before;
use crate::document::{Format, SegmentKind};
use crate::expand::placeholder::{BRACED_ARGUMENTS, ends_word};
use crate::lint::{Diagnostics, Rule, quote};
use crate::util::Span;

/// User names that stand for anybody, or that many machines have.
const NOBODYS: [&str; 20] = [
    "user",
    "username",
    "you",
    "me",
    "yourname",
    "your-name",
    "your_name",
    "youruser",
    "your-username",
    "your_username",
    "example",
    "xxx",
    "shared",
    "runner",
    "claude",
    "node",
    "vscode",
    "ubuntu",
    "agent",
    "sandbox",
];

/// Misspelt placeholders that are seen in real files, each with the right spelling. One that ends in
/// `/` counts only at the start of a path.
const MISSPELLINGS: [(&str, &str); 16] = [
    ("$ARGUMENT", "$ARGUMENTS"),
    ("$Arguments", "$ARGUMENTS"),
    ("${ARGUMENTS}", "$ARGUMENTS"),
    ("{{ARGUMENTS}}", "$ARGUMENTS"),
    ("{{ ARGUMENTS }}", "$ARGUMENTS"),
    ("{{ARGS}}", "$ARGUMENTS"),
    ("{base_dir}/", "{baseDir}"),
    ("{basedir}/", "{baseDir}"),
    ("${SKILL_DIR}/", "${CLAUDE_SKILL_DIR}"),
    ("$CLAUDE_SKILL_DIR/", "${CLAUDE_SKILL_DIR}"),
    ("$CLAUDE_SKILL_ROOT/", "${CLAUDE_SKILL_DIR}"),
    ("${CLAUDE_SKILL_ROOT}/", "${CLAUDE_SKILL_DIR}"),
    ("${CLAUDE_SKILL_PATH}/", "${CLAUDE_SKILL_DIR}"),
    ("$CLAUDE_PLUGIN_ROOT/", "${CLAUDE_PLUGIN_ROOT}"),
    ("${CLAUDE_PLUGIN_DIR}/", "${CLAUDE_PLUGIN_ROOT}"),
    ("${CLAUDE_PROJECT_ROOT}/", "${CLAUDE_PROJECT_DIR}"),
];

pub fn check(file: &FileContext, found: &mut Diagnostics) {
    if found.wants(Rule::UnknownVariable) {
        unknown_variables(file, found);
    }
    if file.find_skill_phrase("skills").next().is_none() {
        return;
    }
    for home in ["/Users/", "/home/", "\\Users\\"] {
        for at in memmem::find_iter(file.body.as_bytes(), home) {
            if found.wants(Rule::MachinePath) {
                machine_path(file, at..at + home.len(), found);
            }
        }
    }
}

/// Reports the first of each spelling.
fn unknown_variables(file: &FileContext, found: &mut Diagnostics) {
    let body = file.body;
    let (own, foreign) = match file.document.format {
        Format::Toml => (BRACED_ARGUMENTS, "$ARGUMENTS"),
        Format::Markdown | Format::PromptFile => ("$ARGUMENTS", BRACED_ARGUMENTS),
    };
    let mut seen = HashSet::new();
    for at in memchr::memchr2_iter(b'$', b'{', body.as_bytes()) {
        let (before, rest) = body.split_at(at);
        // Every spelling goes on with one of these, and few other `$` and `{` do.
        if !rest[1..].starts_with(['A', 'C', 'b', '{']) {
            continue;
        }
        let is_here = |(spelling, _): &(&str, &str)| {
            rest.strip_prefix(spelling)
                .is_some_and(|after| spelling.ends_with(['/', '}']) || ends_word(after))
        };
        let Some((spelling, meant)) = MISSPELLINGS
            .into_iter()
            .chain([(foreign, own)])
            .find(is_here)
        else {
            continue;
        };
        let is_filled_by_another = match file.segments.kind_at(at) {
            // The shell has these in its environment.
            SegmentKind::ShellCommand => spelling.starts_with('$'),
            // In code, braces are more often some template language's.
            SegmentKind::Code
                if spelling == foreign || (spelling.starts_with('{') && file.is_in_block(at)) =>
            {
                true
            }
            _ => {
                before.ends_with(['$', '{', '\\'])
                    || before.ends_with("f\"")
                    || is_in_hook(body, at)
            }
        };
        let written = spelling.trim_end_matches('/');
        let assignment = format!("{}=", written.trim_matches(['$', '{', '}']));
        if is_filled_by_another || !seen.insert(spelling) || body.contains(&assignment) {
            continue;
        }
        let meant = if meant == "$ARGUMENTS" { own } else { meant };
        let message = format!("nothing fills {}", quote(written));
        let span = file.in_body(at..at + written.len());
        let help = format!("write `{meant}`");
        found.add(Rule::UnknownVariable, span, message, help);
    }
}

pub fn is_in_hook(body: &str, at: usize) -> bool {
    let line = line_before(body, at);
    line.contains("\"command\"")
        || line.contains("\"hook\"")
        || line.trim_start_matches([' ', '-']).starts_with("command:")
}

/// Reports a path into one person's home folder. `home` is the span of its `/Users/` or `/home/`.
fn machine_path(file: &FileContext, home: Span, found: &mut Diagnostics) {
    let body = file.body;
    let rest = &body[home.end..body.floor_char_boundary(home.end + 512)];
    let path = rest
        .split(|c: char| c.is_whitespace() || "`'\")".contains(c))
        .next()
        .unwrap_or_default();
    let mut names = path.split(['/', '\\']).filter(|name| !name.is_empty());
    let Some(person) = names.next() else { return };
    let is_name =
        person.starts_with(char::is_alphanumeric) && !NOBODYS.contains(&&*person.to_lowercase());
    let leads_to_skill = names.any(|name| name == "skills") && names.next().is_some();
    let is_in_address = body[..home.start].ends_with(|c: char| c.is_alphanumeric());
    if is_name && leads_to_skill && !is_in_address {
        let message = "this path exists only on one person's machine";
        let help = "write it from the skill's folder, or after `${CLAUDE_SKILL_DIR}`";
        let span = file.in_body(home.start..home.end + path.len());
        found.add(Rule::MachinePath, span, message, help);
    }
}
