//! Claude Code's `paths` patterns, rewritten as git's. Paths are to be matched in lower case.

use crate::document::braces::Expander;
use crate::document::patterns::{Pattern, Patterns};

/// To Claude Code, a faulty pattern is one that matches nothing.
pub fn parse(written: &[String]) -> Patterns<'_> {
    let mut patterns = Patterns::default();
    for written in written {
        for text in as_git_patterns(written) {
            patterns.is_gate |= text != "**";
            patterns.valid.extend(Pattern::parse(written, &text).ok());
        }
    }
    patterns
}

/// One pattern for each alternative of the braces in `written`.
fn as_git_patterns(written: &str) -> Vec<String> {
    let written = written.to_lowercase().replace(", ", ",");
    // An unclosed brace is an ordinary character, as it is to git.
    let Ok(Some(alternatives)) = Expander::default().expand(&written) else {
        return vec![written];
    };
    let mut patterns = Vec::new();
    for alternative in alternatives {
        let pattern = alternative.strip_suffix("/**").unwrap_or(&alternative);
        if !pattern.is_empty() {
            patterns.push(without_special_classes(&without_dot_anchor(pattern)));
        }
    }
    patterns
}

/// `./x` asks for a folder called `.`, so it never matches.
fn without_dot_anchor(pattern: &str) -> String {
    let negation = if pattern.starts_with('!') { "!" } else { "" };
    match pattern[negation.len()..].strip_prefix("./") {
        Some(rest) => format!("{negation}/./{rest}"),
        None => pattern.to_owned(),
    }
}

/// No class is negated, and none has a name.
fn without_special_classes(pattern: &str) -> String {
    pattern
        .replace("[!", r"[\!")
        .replace("[^", r"[\^")
        .replace("[[:", r"[\[:")
}
