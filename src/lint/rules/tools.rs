//! Tool rules that can never match.

use super::file::FileContext;
use crate::document::{Field, Key};
use crate::expand::pattern_of;
use crate::lint::{Diagnostics, Rule, quote};

pub fn check(file: &FileContext, found: &mut Diagnostics) {
    for key in [Key::AllowedTools, Key::DisallowedTools] {
        if let Some(field) = file.document.field(key)
            && !file.is_garbled(field)
        {
            check_rules(file, field, found);
        }
    }
}

fn check_rules(file: &FileContext, field: &Field, found: &mut Diagnostics) {
    let rules = field.words();
    let place_of = |rule: &str| match file.written(field).find(rule) {
        Some(at) => field.value_span.start + at..field.value_span.start + at + rule.len(),
        None => file.span_of(field),
    };
    // YAML cuts `[Bash(a, b)]` in two, and a harness joins the two again.
    if !is_balanced(&rules.join(",")) {
        let unbalanced = rules.iter().find(|rule| !is_balanced(rule));
        let rule = unbalanced.map_or("", String::as_str);
        let message = format!(
            "{} has unbalanced parentheses, so it matches nothing",
            quote(rule)
        );
        let help = "write `Tool(pattern)`";
        found.add(Rule::BadToolPattern, place_of(rule), message, help);
        return;
    }
    for rule in &rules {
        let has_inner_star = pattern_of(rule)
            .and_then(|it| it.strip_suffix(":*"))
            .is_some_and(|it| it.contains('*'));
        if has_inner_star && file.settings.targets_claude_code() {
            found.add(Rule::BadToolPattern, place_of(rule), "before a final `:*`, Claude Code reads `*` as a plain character, so this rule matches nothing", "remove the final `:*`, or write ` *` in its place");
        }
        if let Some(program) = pattern_of(rule).and_then(program_with_colon)
            && found.wants(Rule::BadToolPattern)
        {
            let quoted = quote(program);
            let message = format!("no program is named {quoted}, so this rule matches nothing");
            let help = "put a space between a program and its argument, and give each command a rule of its own";
            found.add(Rule::BadToolPattern, place_of(rule), message, help);
        }
    }
}

/// A parenthesis in quotes, or after a backslash, is the command's own.
fn is_balanced(rule: &str) -> bool {
    let unescaped = rule.replace(r"\(", "").replace(r"\)", "");
    let depth_of =
        |text: &str| text.matches('(').count() as isize - text.matches(')').count() as isize;
    let unquoted = unescaped.split(['"', '\'']).step_by(2);
    depth_of(&unescaped) == 0 || unquoted.map(depth_of).sum::<isize>() == 0
}

fn program_with_colon(pattern: &str) -> Option<&str> {
    let command = pattern.strip_suffix(":*").unwrap_or(pattern);
    let program = command.split_whitespace().next()?;
    let (name, _) = program.split_once(':')?;
    // A drive, a variable or a wildcard may well come before a colon.
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
    (name.len() > 1 && name.chars().all(is_plain)).then_some(program)
}
