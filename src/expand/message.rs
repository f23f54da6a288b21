//! Puts the arguments into a body in one pass, and accounts for every word that was typed.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;

use crate::catalog::Entry;
use crate::document::{SegmentKind, Segments};
use crate::error::{Error, Result};
use crate::expand::placeholder::{
    BodyDialect, FolderVariables, Placeholder, Scanner, Slot, Words, check_message_size,
};
use crate::harness::{Dialect, Missing, Syntax, Tail, claude_code};
use crate::util::{MAX_NAMED, Span, collapse, first_few};

/// A body with its placeholders replaced.
pub struct Filled {
    pub text: String,
    /// The words that were typed and are not in the text.
    pub left_out: Option<String>,
}

/// A message whose inline shell commands may still be replaced.
pub struct Message<'a> {
    pub entry: &'a Entry,
    pub words: &'a Words,
    pub variables: &'a FolderVariables<'a>,
    dialect: Dialect,
    scanner: &'a Scanner<'a>,
    text: String,
    /// Where each inline shell command stands in `text`.
    shell_commands: Vec<Span>,
    /// The outputs of the inline shell commands that have run so far.
    outputs: Vec<String>,
    output_bytes: usize,
    /// For each positional, whether it is in the message.
    taken: Vec<bool>,
    took_all: bool,
    /// A placeholder had no word, and became nothing.
    emptied_any: bool,
    /// The placeholders that had no word, as written.
    unfilled: BTreeSet<&'a str>,
    /// The positional that takes all the words after it too, in a dialect that has one.
    greedy: Option<usize>,
    uses_positionals: bool,
    /// The kinds of segment in which an `$ARGUMENTS` stayed as written.
    raw_left_in: Vec<SegmentKind>,
}

impl<'a> Message<'a> {
    pub fn new(
        entry: &'a Entry,
        words: &'a Words,
        variables: &'a FolderVariables,
        dialect: &'a BodyDialect,
    ) -> Self {
        Self {
            entry,
            words,
            variables,
            dialect: dialect.rules,
            scanner: &dialect.scanner,
            text: String::new(),
            shell_commands: Vec::new(),
            outputs: Vec::new(),
            output_bytes: 0,
            taken: vec![false; words.positionals.len()],
            took_all: false,
            emptied_any: false,
            unfilled: BTreeSet::new(),
            greedy: None,
            uses_positionals: false,
            raw_left_in: Vec::new(),
        }
    }

    pub fn add_body(&mut self, body: &'a str, segments: &Segments) -> Result<()> {
        if self.dialect.syntax == Syntax::GreedyLast {
            for placeholder in self.scanner.find(body) {
                if let Slot::Word(index) = placeholder.slot {
                    self.greedy = self.greedy.max(Some(index));
                }
            }
        }
        self.text.reserve(body.len() + self.words.raw.len());
        for segment in &segments.all {
            let text = &body[segment.span.clone()];
            match segment.kind {
                SegmentKind::Prose => self.substitute(text)?,
                SegmentKind::Code if self.dialect.in_code => self.substitute(text)?,
                // Not even `--in-code` pastes what was typed into shell source.
                kind @ (SegmentKind::Code | SegmentKind::ShellCommand) => self.keep(text, kind),
            }
        }
        if self.dialect.missing == Missing::Error && !self.unfilled.is_empty() {
            return Err(self.usage_error());
        }
        Ok(())
    }

    fn substitute(&mut self, text: &'a str) -> Result<()> {
        let mut copied = 0;
        for placeholder in self.scanner.find(text) {
            self.copy(&text[copied..placeholder.span.start]);
            copied = placeholder.span.end;
            self.insert(&text[placeholder.span.clone()], &placeholder);
            check_message_size(self.text.len(), self.entry.path())?;
        }
        self.copy(&text[copied..]);
        Ok(())
    }

    fn keep(&mut self, text: &str, kind: SegmentKind) {
        if !self.raw_left_in.contains(&kind)
            && self.scanner.find(text).any(|found| found.slot == Slot::Raw)
        {
            self.raw_left_in.push(kind);
        }
        let start = self.text.len();
        self.copy(text);
        if kind == SegmentKind::ShellCommand {
            self.shell_commands.push(start..self.text.len());
        }
    }

    fn copy(&mut self, text: &str) {
        match self.dialect.syntax {
            Syntax::Ours | Syntax::ClaudeCode => self.text += &self.variables.fill(text),
            _ => self.text += text,
        }
    }

    /// Typed text, as it goes into the message.
    fn value<'v>(&self, typed: &'v str) -> Cow<'v, str> {
        if self.dialect.syntax != Syntax::ClaudeCode {
            return typed.into();
        }
        self.variables
            .fill(&claude_code::arguments::defused(typed))
            .into()
    }

    fn insert(&mut self, written: &'a str, placeholder: &Placeholder) {
        match placeholder.slot {
            Slot::Escaped => self.text += &written[1..],
            Slot::Raw => {
                self.text += &self.value(&self.words.raw);
                self.mark_taken(Slot::Raw);
            }
            Slot::Word(_) | Slot::Named(_) | Slot::Words { .. } => {
                self.insert_positionals(written, placeholder)
            }
        }
    }

    fn insert_positionals(&mut self, written: &'a str, placeholder: &Placeholder) {
        self.uses_positionals = true;
        let words = &self.words.positionals[self.range_of(placeholder.slot)];
        if let Some(default) = placeholder.default
            && words.iter().all(String::is_empty)
        {
            self.text += default;
        } else if !words.is_empty() {
            self.text += &self.value(&words.join(" "));
            self.mark_taken(placeholder.slot);
        } else if self.may_be_empty(placeholder.slot) {
            self.emptied_any = true;
        } else {
            self.text += written;
            self.unfilled.insert(written);
        }
    }

    /// The positionals that `slot` stands for, of those that were typed.
    fn range_of(&self, slot: Slot) -> Range<usize> {
        let range = match slot {
            Slot::Word(index) if self.greedy == Some(index) => index..usize::MAX,
            Slot::Word(index) | Slot::Named(index) => index..index.saturating_add(1),
            Slot::Words { from, to } => from..to,
            Slot::Raw | Slot::Escaped => 0..0,
        };
        let typed = self.words.positionals.len();
        range.start.min(typed)..range.end.min(typed)
    }

    fn may_be_empty(&self, slot: Slot) -> bool {
        let Dialect {
            syntax, missing, ..
        } = self.dialect;
        match slot {
            _ if missing == Missing::Empty => true,
            Slot::Named(_) if syntax == Syntax::ClaudeCode && missing == Missing::Keep => true,
            Slot::Named(place) => !self.entry.header.arguments[place].required,
            slot => matches!(slot, Slot::Words { .. }),
        }
    }

    /// Records that the words of `slot` are in the message.
    pub fn mark_taken(&mut self, slot: Slot) {
        self.took_all |= slot == Slot::Raw;
        let range = self.range_of(slot);
        self.taken[range].fill(true);
    }

    /// Replaces the first inline shell command that is not yet replaced.
    pub fn replace_next_shell_command(&mut self, output: String) -> Result<()> {
        self.output_bytes += output.len();
        self.outputs.push(output);
        check_message_size(self.text.len() + self.output_bytes, self.entry.path())
    }

    fn usage_error(&self) -> Error {
        let Entry { name, header, .. } = self.entry;
        let mut usage = Vec::new();
        for argument in &header.arguments {
            let name = &argument.name;
            usage.push(if argument.required {
                format!("<{name}>")
            } else {
                format!("[{name}]")
            });
        }
        if usage.is_empty() {
            usage.push(collapse(header.argument_hint.as_deref().unwrap_or("WORD...")).into_owned());
        }
        let named = first_few(&self.unfilled, MAX_NAMED);
        let problem = format!("`{name}` has no word for {named}");
        let help = format!("usage: skills expand {name} {}", usage.join(" "));
        Error::usage(problem, help)
    }

    /// The text as it stands, with no tail.
    pub fn into_text(self) -> String {
        self.text
    }

    /// The message, with a tail or a note for whatever was typed and is not yet in it.
    pub fn finish(self, notes: &mut Vec<String>) -> Filled {
        let mut text = String::with_capacity(self.text.len() + self.output_bytes);
        let mut copied = 0;
        for (span, output) in self.shell_commands.iter().zip(&self.outputs) {
            text += &self.text[copied..span.start];
            text += output;
            copied = span.end;
        }
        text += &self.text[copied..];

        self.add_notes(notes);
        let left_over = self.left_over();
        let mut left_out = None;
        if left_over.is_empty() {
            return Filled { text, left_out };
        }
        // Other harnesses add no tail once a placeholder was replaced, even by nothing.
        let counts_as_taken = self.emptied_any && self.dialect.syntax != Syntax::Ours;
        let took_none = !self.taken.contains(&true) && !counts_as_taken;
        let needs_tail = took_none || !self.raw_left_in.is_empty();
        match self.dialect.tail {
            Tail::After(lead) if needs_tail => text.extend([lead, &self.value(&self.words.raw)]),
            Tail::TypedLine if needs_tail => {
                text.extend(["\n\n/", &self.entry.name, " ", &self.words.raw])
            }
            _ => {
                let words = left_over.join(" ");
                notes.push(format!(
                    "no placeholder takes these words, so they are left out: {words}"
                ));
                left_out = Some(words);
            }
        }
        Filled { text, left_out }
    }

    fn add_notes(&self, notes: &mut Vec<String>) {
        if !self.unfilled.is_empty() {
            let unfilled = first_few(&self.unfilled, MAX_NAMED);
            notes.push(format!("no word was given for {unfilled}; left as written"));
        }
        if self.words.split_a_word && self.uses_positionals {
            notes.push(
                "a word with spaces in it was split; `--keep-words` keeps each word whole"
                    .to_owned(),
            );
        }
        if self.raw_left_in.contains(&SegmentKind::Code) && !self.words.is_blank() {
            notes.push(
                "an `$ARGUMENTS` in code stays as written; `--in-code` fills it too".to_owned(),
            );
        }
    }

    fn left_over(&self) -> Vec<&str> {
        if self.took_all || self.words.is_blank() {
            return Vec::new();
        }
        let words = self.words.positionals.iter().zip(&self.taken);
        words
            .filter(|(word, taken)| !**taken && !word.is_empty())
            .map(|(word, _)| word.as_str())
            .collect()
    }
}
