//! What the author meant by frontmatter that is not valid YAML.

use super::chunk::{self, Chunk, NOT_A_PAIR, key_on};
use super::field::{Field, YamlError};
use super::indented::{self, IndentedKey};
use super::key::Key;
use super::limits::Limit;
use super::written::{block_items, flow_items, fold, indent_of, starts_below};
use super::yaml::{Node, Parsed, Parser, SyntaxError};
use crate::util::line_end;

/// How much text may be parsed again to give aliases their anchors. It keeps repair linear.
const ALIAS_BUDGET: usize = 1 << 20;

/// The fields that could be recovered from invalid YAML.
pub struct Repair<'a> {
    pub fields: Vec<Field>,
    pub faults: Vec<YamlError>,
    text: &'a str,
    parser: &'a Parser,
    /// The keys that the top level sets, and the indented ones found so far.
    keys_set: Vec<Key>,
    /// The valid chunks so far that may define an anchor.
    anchors: String,
    alias_budget: usize,
}

impl<'a> Repair<'a> {
    /// Keeps the chunks that `parsed` alone, and repairs the others.
    pub fn run(
        text: &'a str,
        chunks: &[Chunk],
        parsed: Vec<Parsed<Field>>,
        parser: &'a Parser,
    ) -> Result<Self, Limit> {
        let mut repair = Self {
            fields: Vec::new(),
            faults: Vec::new(),
            text,
            parser,
            keys_set: keys_in(text, chunks),
            anchors: String::new(),
            alias_budget: ALIAS_BUDGET,
        };
        for (index, (chunk, parsed)) in chunks.iter().zip(parsed).enumerate() {
            match parsed {
                Ok(field) => {
                    repair.keep(chunk, field);
                    repair.check_boundary(chunk, chunks.get(index + 1));
                }
                Err(error) => repair.repair(chunk, error)?,
            }
        }
        Ok(repair)
    }

    fn keep(&mut self, chunk: &Chunk, field: Field) {
        let written = &self.text[chunk.span.clone()];
        if written.contains('&') {
            self.anchors.push_str(written);
        }
        self.fields.push(field);
    }

    /// Reports what is valid in a chunk alone, but not with `next` after it.
    fn check_boundary(&mut self, chunk: &Chunk, next: Option<&Chunk>) {
        let Some(next) = next else { return };
        if let Some(line) = chunk.stray_line
            && self.text[line..].starts_with("...")
        {
            self.report(
                line,
                "`...` ends the YAML, so other parsers do not read the keys below it",
            );
        } else if chunk.indent > next.indent {
            self.report(
                chunk.span.start,
                "this key is indented further than the next one",
            );
        }
    }

    fn read(&mut self, chunk: &Chunk) -> Result<(), Limit> {
        match chunk.parse(self.text, self.parser)? {
            Ok(field) => self.keep(chunk, field),
            Err(error) => self.repair(chunk, error)?,
        }
        Ok(())
    }

    fn repair(&mut self, chunk: &Chunk, error: SyntaxError) -> Result<(), Limit> {
        if let Some(field) = self.parse_with_anchors(chunk)? {
            self.keep(chunk, field);
            return Ok(());
        }
        let written = &self.text[chunk.span.clone()];
        if let Some(tab) = first_tab_in_indent(written)
            && let Ok(field) = chunk.parse_as(self.text, &without_tabs(written), self.parser)?
        {
            self.faults.push(YamlError::TabIndent {
                at: chunk.span.start + tab,
            });
            self.fields.push(field);
            return Ok(());
        }
        let indented = indented::find(self.text, chunk, &mut self.keys_set);
        if !indented.is_empty() {
            return self.lift_out(&indented, chunk);
        }
        let Some(field) = chunk.field(self.text, Node::Null) else {
            self.report(chunk.span.start, NOT_A_PAIR);
            return Ok(());
        };
        if let Some(stray) = chunk.stray_line
            && !self.may_run_on(&field)
        {
            self.read(&chunk.cut_at(self.text, stray))?;
            self.report(stray, "this line is not `key: value`, and is not indented");
            return Ok(());
        }
        self.take_as_written(field, chunk, &error);
        Ok(())
    }

    fn parse_with_anchors(&mut self, chunk: &Chunk) -> Result<Option<Field>, Limit> {
        let written = &self.text[chunk.span.clone()];
        if !written.contains('*')
            || self.anchors.is_empty()
            || self.anchors.len() > self.alias_budget
        {
            return Ok(None);
        }
        self.alias_budget -= self.anchors.len();
        let yaml = self.anchors.clone() + written;
        Ok(chunk.parse_as(self.text, &yaml, self.parser)?.ok())
    }

    /// Reads each of `keys` as a field of its own, and the other lines of `chunk` as its value.
    fn lift_out(&mut self, keys: &[IndentedKey], chunk: &Chunk) -> Result<(), Limit> {
        let head = chunk.cut_at(self.text, keys[0].lines.start);
        let mut tail = String::new();
        for (index, key) in keys.iter().enumerate() {
            let end = keys
                .get(index + 1)
                .map_or(chunk.span.end, |next| next.lines.start);
            tail += &self.text[key.lines.end..end];
        }
        if tail.trim().is_empty() {
            self.read(&head)?;
        } else if let Some(mut field) = head.field(self.text, Node::Null) {
            let yaml = self.text[head.span.clone()].to_owned() + &tail;
            let written = format!("{}\n{tail}", &self.text[field.value_span.clone()]);
            field.value = match head.parse_as(self.text, &yaml, self.parser)? {
                Ok(parsed) => parsed.value,
                Err(_) => value_as_written(&written, field.known),
            };
            self.fields.push(field);
        }
        for IndentedKey { key, lines } in keys {
            for lifted in chunk::split(self.text, lines.clone()) {
                if let Some(pair) = &lifted.pair {
                    self.faults.push(YamlError::IndentedKey {
                        key: *key,
                        span: pair.key.clone(),
                    });
                }
                // Whatever else is wrong with these lines shows once they are moved.
                let reported = self.faults.len();
                self.read(&lifted)?;
                self.faults.truncate(reported);
            }
        }
        Ok(())
    }

    /// Whether an unindented line may continue `field`. Prose is often wrapped that way, but a name
    /// or a boolean never is.
    fn may_run_on(&self, field: &Field) -> bool {
        let is_prose = matches!(
            field.known,
            Some(Key::Description | Key::WhenToUse | Key::Compatibility)
        );
        is_prose && !self.text[field.value_span.clone()].starts_with(['"', '\''])
    }

    fn take_as_written(&mut self, mut field: Field, chunk: &Chunk, error: &SyntaxError) {
        let written = &self.text[field.value_span.clone()];
        field.value = value_as_written(written, field.known);
        let mut lines = written.split('\n');
        let is_block = starts_below(lines.next().unwrap_or_default());
        let holds_a_key = lines.any(|line| key_on(line).and_then(Key::exactly).is_some());
        let is_unreadable = field.value == Node::List(Vec::new());

        if !is_block && self.text[..field.value_span.start].ends_with(':') {
            self.report(chunk.span.start, "a space must follow the key's colon");
        } else if is_block || holds_a_key || is_unreadable {
            let lines = self.text[chunk.span.start..field.value_span.end].split_inclusive('\n');
            let lines_down = error.line.min(lines.clone().count() - 1);
            let offset: usize = lines.take(lines_down).map(str::len).sum();
            self.report(chunk.span.start + offset, &error.cause);
        } else {
            self.faults.push(YamlError::Unquoted {
                field: self.fields.len(),
            });
        }
        self.fields.push(field);
    }

    /// Records that the line at `start` is invalid.
    fn report(&mut self, start: usize, cause: &str) {
        let end = line_end(self.text, start);
        let content = self.text[start..end].trim_start();
        self.faults.push(YamlError::Invalid {
            span: end - content.len()..end,
            cause: cause.to_owned(),
        });
    }
}

fn keys_in(text: &str, chunks: &[Chunk]) -> Vec<Key> {
    let mut keys = Vec::new();
    for field in chunks
        .iter()
        .filter_map(|chunk| chunk.field(text, Node::Null))
    {
        if let Some(key) = field.known
            && !keys.contains(&key)
        {
            keys.push(key);
        }
    }
    keys
}

fn value_as_written(written: &str, key: Option<Key>) -> Node {
    let takes_list = key.is_some_and(Key::takes_list);
    let (first_line, below) = written.split_once('\n').unwrap_or((written, ""));
    if starts_below(first_line) {
        return if takes_list {
            block_items(below)
        } else {
            Node::text(fold(below))
        };
    }
    let folded = fold(written);
    if takes_list && let Some(items) = flow_items(&folded) {
        return items;
    }
    // An unclosed quote is no part of a pattern. Taken as one, it would hide the skill.
    if key == Some(Key::Paths) && written.starts_with(['"', '\'']) {
        return Node::List(Vec::new());
    }
    Node::text(folded)
}

fn first_tab_in_indent(written: &str) -> Option<usize> {
    let mut start = 0;
    for line in written.split_inclusive('\n') {
        if let Some(tab) = line[..indent_of(line)].find('\t') {
            return Some(start + tab);
        }
        start += line.len();
    }
    None
}

/// `written` with spaces for the tabs in its indents.
fn without_tabs(written: &str) -> String {
    let mut spaced = String::new();
    for line in written.split_inclusive('\n') {
        let (indent, content) = line.split_at(indent_of(line));
        spaced += &indent.replace('\t', "    ");
        spaced += content;
    }
    spaced
}
