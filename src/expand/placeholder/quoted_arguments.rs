//! An `$ARGUMENTS` in quotes that the shell takes literally. Authors write it so because Claude Code
//! pastes the words in. Such text is often another program's source, so we fill it only where the
//! words cannot become a part of that: as a whole word, or as a whole here-document.

use super::quoting::{LiteralDocument, Quoting, Scan, feeds_a_shell};
use super::scanner::{ends_word, split_number};
use crate::util::Span;

/// A script has `$ARGUMENTS` inside other quoted text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("it has `$ARGUMENTS` inside other quoted text, where typed words could run as code")]
pub struct ArgumentsInCode;

impl ArgumentsInCode {
    pub const FIX: &str = "pass \"$ARGUMENTS\" as an argument of its own, or have the program read the environment variable ARGUMENTS";
}

/// `script`, rewritten so that the shell expands each `$ARGUMENTS` and `$ARGUMENTS[N]`.
pub fn with_live_arguments(script: &str) -> Result<String, ArgumentsInCode> {
    let scan = Scan::whole(script);
    // Another shell finds the variable in its environment, and expands it by itself.
    let is_for_another_shell = feeds_a_shell(script);
    let mut edits: Vec<(Span, String)> = Vec::new();
    for (span, variable) in mentions(script) {
        match scan.quoting[span.start] {
            Quoting::Bare | Quoting::DoubleQuoted if script[span.clone()].ends_with(']') => {
                edits.push((span, variable))
            }
            Quoting::Bare | Quoting::DoubleQuoted | Quoting::Inert => {}
            Quoting::SingleQuoted | Quoting::LiteralDocument if is_for_another_shell => {}
            Quoting::SingleQuoted => {
                let word = whole_word(script, &scan, &span).ok_or(ArgumentsInCode)?;
                edits.push((word, format!("\"{variable}\"")));
            }
            Quoting::LiteralDocument => {
                let document = whole_document(script, &scan, &span).ok_or(ArgumentsInCode)?;
                // Without the quotes around its delimiter, the document expands variables.
                edits.push((document.word.clone(), document.delimiter.clone()));
                edits.push((span, variable));
            }
        }
    }
    edits.sort_by_key(|(span, _)| span.start);
    let mut rewritten = String::new();
    let mut copied = 0;
    for (span, replacement) in edits {
        rewritten.extend([&script[copied..span.start], &replacement]);
        copied = span.end;
    }
    Ok(rewritten + &script[copied..])
}

/// Each `$ARGUMENTS` or `$ARGUMENTS[N]`, with the shell variable that has its value.
fn mentions(script: &str) -> impl Iterator<Item = (Span, String)> {
    script.match_indices("$ARGUMENTS").filter_map(|(at, name)| {
        let after = &script[at + name.len()..];
        if let Some((index, rest)) = after.strip_prefix('[').and_then(split_number)
            && let Some(rest) = rest.strip_prefix(']')
        {
            let positional = format!("${{{}}}", index.saturating_add(1));
            return Some((at..script.len() - rest.len(), positional));
        }
        ends_word(after).then(|| (at..at + name.len(), "${ARGUMENTS}".to_owned()))
    })
}

/// The span of `mention` with its single quotes, if that is all of one word.
fn whole_word(script: &str, scan: &Scan, mention: &Span) -> Option<Span> {
    let before = script[..mention.start].strip_suffix('\'')?;
    let after = script[mention.end..].strip_prefix('\'')?;
    let follows_gap = before.ends_with([' ', '\t', '\n', ';', '&', '|', '(', '<', '>'])
        && scan.quoting[before.len() - 1] == Quoting::Bare;
    let starts_word = before.is_empty() || follows_gap;
    let ends_word =
        after.is_empty() || after.starts_with([' ', '\t', '\n', ';', '&', '|', ')', '<', '>']);
    (starts_word && ends_word).then_some(before.len()..mention.end + 1)
}

/// The here-document that has `mention` and nothing else, if its delimiter needs no quotes.
fn whole_document<'s>(script: &str, scan: &'s Scan, mention: &Span) -> Option<&'s LiteralDocument> {
    let documents = &scan.literal_documents;
    let place = documents.partition_point(|document| document.content.end <= mention.start);
    let document = documents.get(place)?;
    let is_whole = document.content.contains(&mention.start)
        && script[document.content.clone()].trim().len() == mention.len();
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    let delimiter = &document.delimiter;
    let is_plain = delimiter.starts_with(|c| c != '-') && delimiter.chars().all(is_in_name);
    (is_whole && is_plain).then_some(document)
}
