//! Puts the arguments into a body in one pass, and accounts for every word that was typed.

use std::collections::BTreeSet;
use std::path::Path;

use super::Folders;
use super::placeholder::{Placeholder, Scanner, Slot};
use super::words::Words;
use crate::catalog::Entry;
use crate::document::Span;
use crate::document::segments::{SegmentKind, Segments};
use crate::error::{Error, Result};
use crate::harness::{Dialect, Missing, Syntax};
use crate::text::first_few;

/// A small body with many placeholders could otherwise multiply the arguments past all memory.
const MAX_MESSAGE: usize = 128 << 20;

pub fn check_size(bytes: usize, path: &Path) -> Result<()> {
    if bytes <= MAX_MESSAGE {
        return Ok(());
    }
    let problem =
        "once its placeholders are filled, the body is over the limit of 128 MiB".to_owned();
    let help = "use fewer of them, or pass long text with `--stdin`".to_owned();
    Err(Error::BadFile {
        path: path.to_owned(),
        problem,
        help,
    })
}

/// A message whose directives may still be replaced.
pub struct Draft<'a> {
    pub words: &'a Words,
    entry: &'a Entry,
    folders: &'a Folders<'a>,
    dialect: Dialect,
    text: String,
    /// Where each directive stands in `text`, and what replaces it.
    directives: Vec<(Span, Option<String>)>,
    /// For each positional, whether it is in the message.
    taken: Vec<bool>,
    took_all: bool,
    /// The placeholders that had no word, as written.
    unfilled: BTreeSet<&'a str>,
    uses_positionals: bool,
    raw_in_code: bool,
}

impl<'a> Draft<'a> {
    pub fn new(
        entry: &'a Entry,
        body: &'a str,
        segments: &Segments,
        words: &'a Words,
        folders: &'a Folders,
        dialect: Dialect,
    ) -> Result<Self> {
        let scanner = Scanner::new(&entry.header, entry.kind, dialect.syntax);
        let position = |found: Placeholder| {
            if let Slot::Word(index) = found.slot {
                Some(index)
            } else {
                None
            }
        };
        let greedy = (dialect.syntax == Syntax::GreedyLast)
            .then(|| scanner.find(body).filter_map(position).max());
        let mut draft = Self {
            words,
            entry,
            folders,
            dialect,
            text: String::with_capacity(body.len() + words.raw.len()),
            directives: Vec::new(),
            taken: vec![false; words.positionals.len()],
            took_all: false,
            unfilled: BTreeSet::new(),
            uses_positionals: false,
            raw_in_code: false,
        };
        for segment in &segments.all {
            let (text, start) = (&body[segment.span.clone()], draft.text.len());
            // Not even `--in-code` pastes what was typed into shell source.
            let is_live = segment.kind == SegmentKind::Prose
                || (segment.kind == SegmentKind::Code && dialect.in_code);
            let mut copied = 0;
            for found in scanner.find(text) {
                draft.raw_in_code |= !is_live && found.slot == Slot::Raw;
                if is_live {
                    draft.copy(&text[copied..found.span.start]);
                    copied = found.span.end;
                    draft.insert(&text[found.span.clone()], &found, greedy.flatten());
                    check_size(draft.text.len(), entry.path())?;
                }
            }
            draft.copy(&text[copied..]);
            if segment.kind == SegmentKind::Directive {
                draft.directives.push((start..draft.text.len(), None));
            }
        }
        draft.check_missing().map(|()| draft)
    }

    fn copy(&mut self, text: &str) {
        match self.dialect.syntax {
            Syntax::Ours | Syntax::FromZero => self.text += &self.folders.fill(text),
            _ => self.text += text,
        }
    }

    fn insert(&mut self, written: &'a str, found: &Placeholder, greedy: Option<usize>) {
        let (from, to) = match found.slot {
            Slot::Escaped => return self.text += &written[1..],
            Slot::Raw => {
                self.take(Slot::Raw);
                return self.text += &self.words.raw;
            }
            Slot::Word(index) if greedy == Some(index) => (index, usize::MAX),
            Slot::Word(index) | Slot::Named(index) => (index, index.saturating_add(1)),
            Slot::Words(from, to) => (from, to),
        };
        self.uses_positionals = true;
        let all = &self.words.positionals;
        let value = all.get(from..to.min(all.len())).unwrap_or_default();
        let is_optional = match found.slot {
            Slot::Named(index) => {
                !self.entry.header.arguments[index].required
                    || (self.dialect.syntax == Syntax::FromZero
                        && self.dialect.missing == Missing::Keep)
            }
            slot => matches!(slot, Slot::Words(..)),
        };
        match found.default {
            Some(default) if value.iter().all(String::is_empty) => self.text += default,
            _ if !value.is_empty() => {
                self.text += &value.join(" ");
                self.take(Slot::Words(from, to));
            }
            _ if is_optional || self.dialect.missing == Missing::Empty => {}
            _ => {
                self.text += written;
                self.unfilled.insert(written);
            }
        }
    }

    /// Records that `slot`'s words are in the message.
    pub fn take(&mut self, slot: Slot) {
        let (from, to) = match slot {
            Slot::Raw => return self.took_all = true,
            Slot::Word(index) | Slot::Named(index) => (index, index.saturating_add(1)),
            Slot::Words(from, to) => (from, to),
            Slot::Escaped => return,
        };
        self.taken
            .iter_mut()
            .take(to)
            .skip(from)
            .for_each(|taken| *taken = true);
    }

    /// Replaces the body's directive number `index`.
    pub fn replace_directive(&mut self, index: usize, text: String) {
        self.directives[index].1 = Some(text);
    }

    fn check_missing(&self) -> Result<()> {
        if self.dialect.missing != Missing::Error || self.unfilled.is_empty() {
            return Ok(());
        }
        let Entry { name, header, .. } = self.entry;
        let declared = header
            .arguments
            .iter()
            .map(|argument| match argument.required {
                true => format!("<{}>", argument.name),
                false => format!("[{}]", argument.name),
            });
        let usage = match &header.argument_hint {
            _ if !header.arguments.is_empty() => declared.collect::<Vec<_>>().join(" "),
            Some(hint) => crate::text::collapse(hint).into_owned(),
            None => "WORD...".to_owned(),
        };
        let problem = format!("`{name}` has no word for {}", first_few(&self.unfilled, 9));
        Err(Error::usage(
            problem,
            format!("usage: skills expand {name} {usage}"),
        ))
    }

    /// The message, with a tail or a note for whatever was typed and is not yet in it.
    pub fn finish(self, notes: &mut Vec<String>) -> String {
        let (mut message, mut copied) = (String::with_capacity(self.text.len()), 0);
        for (span, output) in &self.directives {
            let Some(output) = output else { continue };
            message.extend([&self.text[copied..span.start], output]);
            copied = span.end;
        }
        message += &self.text[copied..];

        if !self.unfilled.is_empty() {
            notes.push(format!(
                "no word was given for {}; left as written",
                first_few(&self.unfilled, 9)
            ));
        }
        if self.words.split_a_word && self.uses_positionals {
            notes.push(
                "a word with blanks in it was split; `--keep-words` keeps each word whole"
                    .to_owned(),
            );
        }
        let words = self.words.positionals.iter().zip(&self.taken);
        let left_over: Vec<&str> = words
            .filter(|(_, taken)| !**taken)
            .map(|(word, _)| word.as_str())
            .collect();
        if self.took_all || self.words.is_blank() || left_over.is_empty() {
            return message;
        }
        let took_none = left_over.len() == self.taken.len();
        match self.dialect.tail.filter(|_| took_none || self.raw_in_code) {
            Some(tail) => message.extend([tail, &self.words.raw]),
            None => notes.push(format!(
                "no placeholder takes these words, so they are left out: {}",
                left_over.join(" ")
            )),
        }
        message
    }
}
