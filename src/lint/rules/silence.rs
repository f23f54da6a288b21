//! The comments by which a file silences rules: `skills: ignore[rule, rule]`.

use super::file::FileContext;
use crate::document::SegmentKind;
use crate::lint::Rule;

const MARK: &str = "skills: ignore[";

pub fn silenced_rules(file: &FileContext) -> Vec<Rule> {
    let text = &file.document.text;
    let mut rules = Vec::new();
    for at in file.find_skill_phrase(MARK) {
        if !starts_comment(file, at) {
            continue;
        }
        let ids = text[at + MARK.len()..]
            .split([']', '[', '\n'])
            .next()
            .unwrap_or_default();
        for id in ids.split(',') {
            if let Some(rule) = Rule::with_id(id.trim())
                && !rules.contains(&rule)
            {
                rules.push(rule);
            }
        }
    }
    rules
}

/// Whether a comment starts here. One inside code is only an example.
fn starts_comment(file: &FileContext, at: usize) -> bool {
    let before = file.document.text[..at].trim_end_matches([' ', '\t']);
    let is_html_comment = before.ends_with("<!--");
    if let Some(in_body) = at.checked_sub(file.body_start) {
        return is_html_comment && file.segments.kind_at(in_body) == SegmentKind::Prose;
    }
    let is_yaml_comment = before
        .strip_suffix('#')
        .is_some_and(|rest| rest.ends_with(char::is_whitespace));
    is_html_comment || is_yaml_comment
}
