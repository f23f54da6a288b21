//! What the author meant by a value that is not valid YAML.

use super::fields::{Chunk, Field, Fields, key_length};
use super::yaml::{Invalid, Node, Parser};
use super::{Fault, Key, Limit, Span, braces};
use crate::text::line_end;

/// How much text may be parsed again to give aliases their anchors. It keeps repair linear.
const ALIAS_BUDGET: usize = 1 << 20;

struct Mender<'a> {
    text: &'a str,
    parser: &'a Parser,
    /// The valid chunks so far that may define an anchor.
    anchors: String,
    alias_budget: usize,
    fields: Vec<Field>,
    faults: Vec<Fault>,
}

/// Keeps the chunks that parsed alone, and repairs the others.
pub(super) fn mend<'a>(
    text: &str,
    chunks: impl Iterator<Item = (&'a Chunk, Result<Field, Invalid>)>,
    parser: &Parser,
) -> Result<Fields, Limit> {
    parser.restart();
    let (anchors, fields, faults) = Default::default();
    let mut mender = Mender {
        text,
        parser,
        anchors,
        alias_budget: ALIAS_BUDGET,
        fields,
        faults,
    };
    for (chunk, alone) in chunks {
        match alone {
            Ok(field) => mender.keep(chunk, field),
            Err(invalid) => mender.repair(chunk, invalid)?,
        }
    }
    Ok((mender.fields, mender.faults))
}

impl Mender<'_> {
    fn keep(&mut self, chunk: &Chunk, field: Field) {
        let written = &self.text[chunk.span.clone()];
        if written.contains('&') {
            self.anchors.push_str(written);
        }
        self.fields.push(field);
    }

    fn repair(&mut self, chunk: &Chunk, invalid: Invalid) -> Result<(), Limit> {
        let written = &self.text[chunk.span.clone()];
        if written.contains('*') && (1..=self.alias_budget).contains(&self.anchors.len()) {
            self.alias_budget -= self.anchors.len();
            if let Ok(field) =
                chunk.parse_as(self.text, &(self.anchors.clone() + written), self.parser)?
            {
                self.keep(chunk, field);
                return Ok(());
            }
        }
        if let Some((tab, spaced)) = without_tabs(written)
            && let Ok(field) = chunk.parse_as(self.text, &spaced, self.parser)?
        {
            self.faults.push(Fault::TabIndent {
                at: chunk.span.start + tab,
            });
            self.fields.push(field);
            return Ok(());
        }
        match (chunk.field(self.text, Node::Null), chunk.stray) {
            (None, _) => self.blame(
                chunk.span.start,
                0,
                "this line is not `key: value`".to_owned(),
            ),
            (Some(field), Some(stray)) if !self.may_run_on(&field) => {
                return self.cut(field, chunk, stray);
            }
            (Some(field), _) => self.take_as_written(field, chunk, invalid),
        }
        Ok(())
    }

    /// Prose is often wrapped with no indent. A stray line must not join a name or a switch, though.
    fn may_run_on(&self, field: &Field) -> bool {
        matches!(
            field.known,
            Some(Key::Description | Key::WhenToUse | Key::Compatibility)
        ) && !self.text[field.value_span.clone()].starts_with(['"', '\''])
    }

    /// Reads a field without the stray lines that follow it.
    fn cut(&mut self, field: Field, chunk: &Chunk, stray: usize) -> Result<(), Limit> {
        let kept = self.text[field.value_span.start..stray].trim_end();
        let value = field.value_span.start..field.value_span.start + kept.len();
        let short = Chunk {
            span: chunk.span.start..stray,
            parts: Some((field.key_span, value)),
            stray: None,
        };
        match short.parse_as(self.text, &self.text[short.span.clone()], self.parser)? {
            Ok(field) => self.keep(&short, field),
            Err(invalid) => self.repair(&short, invalid)?,
        }
        self.blame(
            stray,
            0,
            "this line is not `key: value`, and is not indented".to_owned(),
        );
        Ok(())
    }

    fn take_as_written(&mut self, mut field: Field, chunk: &Chunk, invalid: Invalid) {
        let written = &self.text[field.value_span.clone()];
        let (first_line, rest) = written.split_once('\n').unwrap_or((written, ""));
        let is_block =
            first_line.is_empty() || first_line.starts_with('#') || is_block_header(first_line);
        let takes_list = field.known.is_some_and(Key::takes_list);
        let mut quoting_mends_it = !is_block && !rest.lines().any(is_misplaced_key);
        field.value = match (is_block, takes_list) {
            (true, true) => Node::List(rest.lines().filter_map(block_item).collect()),
            (true, false) => Node::text(fold(rest)),
            (false, true) => flow_items(&fold(written)).unwrap_or_else(|| {
                // An unclosed quote is no part of a pattern. Taken as one, it would hide the skill.
                let unreadable =
                    field.known == Some(Key::Paths) && written.starts_with(['"', '\'']);
                quoting_mends_it &= !unreadable;
                if unreadable {
                    Node::List(Vec::new())
                } else {
                    Node::text(fold(written))
                }
            }),
            (false, false) => Node::text(fold(written)),
        };
        if !written.is_empty() && self.text[..field.value_span.start].ends_with(':') && !is_block {
            self.blame(
                chunk.span.start,
                0,
                "a blank must follow the key's colon".to_owned(),
            );
        } else if quoting_mends_it {
            self.faults.push(Fault::Unquoted {
                field: self.fields.len(),
            });
        } else {
            let last_line = self.text[chunk.span.start..field.value_span.end]
                .matches('\n')
                .count();
            self.blame(chunk.span.start, invalid.line.min(last_line), invalid.cause);
        }
        self.fields.push(field);
    }

    /// Records a fault on the line that is `lines_down` from the one at `start`.
    fn blame(&mut self, start: usize, lines_down: usize, cause: String) {
        let skipped: usize = self.text[start..]
            .split_inclusive('\n')
            .take(lines_down)
            .map(str::len)
            .sum();
        let end = line_end(self.text, start + skipped);
        let span: Span = end - self.text[start + skipped..end].trim_start().len()..end;
        self.faults.push(Fault::Invalid { span, cause });
    }
}

/// Where the first tab of an indent stands, and the text with blanks for such tabs.
fn without_tabs(written: &str) -> Option<(usize, String)> {
    let (mut first, mut spaced, mut at) = (None, String::new(), 0);
    for line in written.split_inclusive('\n') {
        let (indent, content) =
            line.split_at(line.len() - line.trim_start_matches([' ', '\t']).len());
        first = first.or(indent.find('\t').map(|tab| at + tab));
        spaced.extend([&indent.replace('\t', "    "), content]);
        at += line.len();
    }
    Some((first?, spaced))
}

fn is_block_header(line: &str) -> bool {
    let indicators = line.trim_end().strip_prefix(['|', '>']);
    indicators.is_some_and(|rest| {
        rest.chars()
            .all(|c| c.is_ascii_digit() || c == '+' || c == '-')
    })
}

fn is_misplaced_key(line: &str) -> bool {
    let line = line.trim_start();
    key_length(line).is_some_and(|colon| Key::exactly(&line[..colon]).is_some())
}

/// Joins lines as YAML joins those of a plain value: with a blank, or a newline for an empty line.
pub(super) fn fold(written: &str) -> String {
    let mut folded = String::with_capacity(written.len());
    for line in written.trim().lines().map(str::trim) {
        if line.is_empty() {
            folded.push('\n');
        } else if !folded.is_empty() && !folded.ends_with('\n') {
            folded.push(' ');
        }
        folded.push_str(line);
    }
    folded
}

fn block_item(line: &str) -> Option<Node> {
    let line = line.split(" #").next()?.trim();
    let item = line.strip_prefix('-').unwrap_or(line).trim_start();
    (!item.is_empty() && !line.starts_with('#')).then(|| Node::text(unquote(item).unwrap_or(item)))
}

/// The items of `[*.rb, *.py]` or of `"*.rb", "*.py"`.
fn flow_items(written: &str) -> Option<Node> {
    let bracketed = without_comment(written)
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'));
    // In `[ab]*.[ch]` the outer brackets are not a pair.
    let bracketed = bracketed.filter(|inner| {
        inner
            .find(']')
            .is_none_or(|close| inner[..close].contains('['))
    });
    let items = braces::split_list(bracketed.unwrap_or(written));
    let is_list = bracketed.is_some() || items.iter().all(|item| unquote(item).is_some());
    is_list.then(|| {
        Node::List(
            items
                .iter()
                .map(|item| Node::text(unquote(item).unwrap_or(item)))
                .collect(),
        )
    })
}

/// `[a] # why` without its comment.
pub fn without_comment(written: &str) -> &str {
    let mut befores = written
        .match_indices(" #")
        .map(|(at, _)| written[..at].trim_end());
    befores
        .find(|before| before.ends_with([']', '}']))
        .unwrap_or(written)
}

pub(super) fn unquote(item: &str) -> Option<&str> {
    ['"', '\'']
        .into_iter()
        .find_map(|quote| item.strip_prefix(quote)?.strip_suffix(quote))
}
