//! Placeholders that nothing fills, and paths that hold on one machine only.

use std::collections::HashSet;

use memchr::memmem;

use super::file::FileContext;
use super::placeholders::line_before;
use crate::document::Format;
use crate::document::segments::SegmentKind;
use crate::expand::placeholder::{BRACED_ARGUMENTS, NAMES, ends_word};
use crate::lint::diagnostic::{Diagnostics, quote};
use crate::lint::rule::Rule;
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

/// A body with more different names than this is about variables.
const MAX_NAMES: usize = 100;

pub fn check(file: &FileContext, found: &mut Diagnostics) {
    if found.wants(Rule::UnknownVariable) {
        near_misses(file, found);
        of_another_format(file, found);
        mixture_of_formats(file, found);
    }
    for home in ["/Users/", "/home/", "\\Users\\"] {
        for at in memmem::find_iter(file.body.as_bytes(), home) {
            if found.wants(Rule::MachinePath) {
                machine_path(file, at..at + home.len(), found);
            }
        }
    }
}

/// `$NAME`, `${NAME}` or `{name}`.
struct Variable<'a> {
    span: Span,
    name: &'a str,
    written: &'a str,
}

fn variable_at(body: &str, at: usize) -> Option<Variable<'_>> {
    let rest = &body[at..];
    let opening = ["${", "$", "{"]
        .into_iter()
        .find(|it| rest.starts_with(it))?;
    let inner = rest[opening.len()..].bytes().take(40);
    let length = inner
        .take_while(|byte| byte.is_ascii_alphabetic() || *byte == b'_')
        .count();
    let (name, after) = rest[opening.len()..].split_at(length);
    let is_braced = opening != "$";
    let is_whole = if is_braced {
        after.starts_with('}')
    } else {
        ends_word(after)
    };
    if length < "baseDir".len() || !is_whole || body[..at].ends_with(['$', '{', '\\']) {
        return None;
    }
    let span = at..at + opening.len() + length + usize::from(is_braced);
    Some(Variable {
        written: &body[span.clone()],
        span,
        name,
    })
}

fn near_misses(file: &FileContext, found: &mut Diagnostics) {
    let body = file.body;
    let mut seen = HashSet::new();
    for at in memchr::memchr2_iter(b'$', b'{', body.as_bytes()) {
        let Some(variable) = variable_at(body, at) else {
            continue;
        };
        let Some(meant) = meant_by(&variable, file) else {
            continue;
        };
        // In an inline shell command or a hook, the shell has these in its environment.
        let is_for_shell =
            file.segments.kind_at(at) == SegmentKind::ShellCommand || is_in_hook(body, at);
        if is_for_shell
            || seen.len() >= MAX_NAMES
            || !seen.insert(variable.written)
            || is_explained(&variable, body)
        {
            continue;
        }
        let message = format!("nothing fills {}", quote(variable.written));
        let span = file.in_body(variable.span);
        found.add(
            Rule::UnknownVariable,
            span,
            message,
            format!("write `{meant}`"),
        );
    }
}

/// The real placeholder that `variable` is a near miss of.
fn meant_by(variable: &Variable, file: &FileContext) -> Option<String> {
    let Variable { name, written, .. } = *variable;
    if matches!(
        written,
        "$ARGUMENT" | "${ARGUMENTS}" | "$ARGUMENTs" | "$Arguments"
    ) && !file.is_toml()
    {
        return Some("$ARGUMENTS".to_owned());
    }
    if !file.body[variable.span.end..]
        .trim_start_matches('"')
        .starts_with('/')
    {
        return None;
    }
    // In capitals, or after `f"`, it is some program's own variable.
    let is_in_program =
        name == name.to_uppercase() || file.body[..variable.span.start].ends_with("f\"");
    if written.starts_with('{') && name.replace('_', "").eq_ignore_ascii_case("baseDir") {
        let is_misspelt = file.is_skill() && name != "baseDir" && !is_in_program;
        return is_misspelt.then(|| "{baseDir}".to_owned());
    }
    let (subject, ending) = name.rsplit_once('_')?;
    let is_folder = ["DIR", "ROOT", "PATH", "FOLDER", "DIRECTORY", "HOME"].contains(&ending);
    let real = NAMES.into_iter().find(|real| {
        let subject = if subject == "SKILL" {
            "CLAUDE_SKILL"
        } else {
            subject
        };
        let is_same_subject =
            is_folder && real.rsplit_once('_').is_some_and(|(it, _)| it == subject);
        let may_be_typo = real.len().abs_diff(name.len()) <= 1;
        is_same_subject || (may_be_typo && strsim::osa_distance(real, &name.to_uppercase()) <= 1)
    })?;
    let meant = format!("${{{real}}}");
    (meant != written).then_some(meant)
}

pub fn is_in_hook(body: &str, at: usize) -> bool {
    let line = line_before(body, at);
    line.contains("\"command\"")
        || line.contains("\"hook\"")
        || line.trim_start_matches([' ', '-']).starts_with("command:")
}

/// Whether the body sets the variable, or speaks of it by itself, with no path after it.
fn is_explained(variable: &Variable, body: &str) -> bool {
    let is_folder = !variable.name.to_uppercase().starts_with("ARGUMENT");
    body.match_indices(variable.name).any(|(at, name)| {
        let after = &body[at + name.len()..];
        let is_in_path = after.trim_start_matches(['}', '"']).starts_with('/');
        let is_real = body[..at].ends_with("${") && NAMES.contains(&name) && after.starts_with('}');
        after.starts_with('=') || (is_folder && ends_word(after) && !is_in_path && !is_real)
    })
}

fn of_another_format(file: &FileContext, found: &mut Diagnostics) {
    let (foreign, own, harness) = match file.document.format {
        Format::Toml => ("$ARGUMENTS", BRACED_ARGUMENTS, "claude"),
        Format::Markdown | Format::PromptFile => (BRACED_ARGUMENTS, "$ARGUMENTS", "gemini"),
    };
    let body = file.body;

    // In a skill, a block with braces in it is some template language's.
    let mut places = memmem::find_iter(body.as_bytes(), foreign).take(MAX_NAMES);
    let Some(at) = places.find(|&at| !file.is_skill() || !file.is_in_block(at)) else {
        return;
    };
    let lower = body.to_lowercase();
    let compares_formats = body.contains(own) || lower.contains("toml");
    let is_discussed = file.segments.kind_at(at) == SegmentKind::Code
        && (compares_formats || lower.contains(harness));
    if !is_discussed {
        let message =
            format!("`{foreign}` is another format's placeholder, and nothing fills it here");
        let span = file.in_body(at..at + foreign.len());
        found.add(
            Rule::UnknownVariable,
            span,
            message,
            format!("write `{own}`"),
        );
    }
}

fn mixture_of_formats(file: &FileContext, found: &mut Diagnostics) {
    let own = if file.is_toml() {
        BRACED_ARGUMENTS
    } else {
        "$ARGUMENTS"
    };
    let body = file.body;
    let mut openings = memmem::find_iter(body.as_bytes(), "{{").take(1000);
    let mixture = openings.find_map(|at| {
        Some((
            at,
            *["{{ARGUMENTS}}", "{{ ARGUMENTS }}", "{{ARGS}}"]
                .iter()
                .find(|it| body[at..].starts_with(*it))?,
        ))
    });
    if let Some((at, written)) = mixture
        && !body.contains(own)
    {
        found.add(
            Rule::UnknownVariable,
            file.in_body(at..at + written.len()),
            format!("nothing fills `{written}`"),
            format!("write `{own}`"),
        );
    }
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
