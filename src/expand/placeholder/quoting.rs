//! Which parts of a script the shell takes literally, and what that means for variables.
//!
//! This decides nothing about what may run, so unlike `script` it makes a best effort on any text.

use std::borrow::Cow;
use std::mem;

use super::scanner::{BRACED_ARGUMENTS, ends_word};
use super::variables::FolderVariables;
use crate::util::{Span, line_end, path_text};

/// How the shell takes one byte.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Quoting {
    Bare,
    /// In double quotes, or in a here-document that expands variables.
    DoubleQuoted,
    SingleQuoted,
    /// In a here-document whose delimiter is quoted.
    LiteralDocument,
    /// Escaped, or in a comment.
    Inert,
}

/// `script`, rewritten so that the shell expands each folder variable. The folder reaches it as an
/// environment variable, so that its name cannot become code.
pub fn with_live_variables(script: &str, variables: &FolderVariables) -> String {
    let quoting = Scan::of(script);
    variables.replace(script, |mention| {
        let variable = format!("${{{}}}", mention.name);
        let value = path_text(mention.value);
        match quoting[mention.span.start] {
            Quoting::SingleQuoted => Cow::Owned(format!("'\"{variable}\"'")),
            // No variable can reach here, and only a line of its own could end the document.
            Quoting::LiteralDocument if !value.contains('\n') => value,
            _ => Cow::Owned(variable),
        }
    })
}

/// Whether quoted text in `script` may be another shell's source, where typed words would run as code.
pub(super) fn feeds_a_shell(script: &str) -> bool {
    script
        .split(['\n', ';', '|', '&', '(', ')', '`'])
        .any(|command| {
            let mut words = command.split_whitespace().map(|word| {
                let name = word.rsplit('/').next().unwrap_or(word);
                name.trim_matches(['"', '\''])
            });
            while let Some(word) = words.next() {
                match word {
                    "eval" | "trap" | "ssh" | "su" | "watch" => return true,
                    "sh" | "bash" | "zsh" | "dash" | "ksh" | "fish" | "pwsh" => {
                        return words
                            .next()
                            .is_none_or(|next| next.starts_with(['-', '<']) || next == "stdin");
                    }
                    _ => {}
                }
            }
            false
        })
}

/// `script` with the variable `ARGUMENTS`, as one word, for each `{{args}}`.
pub fn with_arguments_variable(script: &str) -> String {
    let quoting = Scan::of(script);
    let mut rewritten = String::new();
    let mut copied = 0;
    for (at, placeholder) in script.match_indices(BRACED_ARGUMENTS) {
        rewritten += &script[copied..at];
        copied = at + placeholder.len();
        let after = &script[copied..];
        rewritten += match quoting[at] {
            Quoting::Bare => r#""$ARGUMENTS""#,
            Quoting::DoubleQuoted => "${ARGUMENTS}",
            Quoting::Inert => placeholder,
            // The author's quotes stay, so the rule for a quoted `$ARGUMENTS` applies.
            _ if ends_word(after) && !after.starts_with('[') => "$ARGUMENTS",
            _ => "$ARGUMENTS''",
        };
    }
    rewritten + &script[copied..]
}

/// The other way round: `script` with a `{{args}}`, outside any quotes, wherever the shell would
/// expand `$ARGUMENTS`. `None` if it uses the variable in a way that has no such form.
pub fn with_braced_arguments(script: &str) -> Option<String> {
    let quoting = Scan::of(script);
    let mut rewritten = String::new();
    let mut copied = 0;
    for (at, _) in script.match_indices('$') {
        let rest = &script[at..];
        let length = match rest.strip_prefix("$ARGUMENTS") {
            Some(after) if ends_word(after) => "$ARGUMENTS".len(),
            _ if rest.starts_with("${ARGUMENTS}") => "${ARGUMENTS}".len(),
            _ => continue,
        };
        if !matches!(quoting[at], Quoting::Bare | Quoting::DoubleQuoted) {
            continue;
        }
        rewritten += &script[copied..at];
        copied = at + length;
        let has_own_quotes = script[..at].ends_with('"') && script[copied..].starts_with('"');
        if quoting[at] == Quoting::Bare {
            rewritten += BRACED_ARGUMENTS;
        } else if script.contains("<<") {
            return None;
        } else if has_own_quotes && quoting[at - 1] == Quoting::Bare {
            rewritten.pop();
            rewritten += BRACED_ARGUMENTS;
            copied += 1;
        } else {
            rewritten.extend(["\"", BRACED_ARGUMENTS, "\""]);
        }
    }
    rewritten += &script[copied..];
    let is_left = expanded_variables(&rewritten).contains(&"ARGUMENTS");
    (!is_left).then_some(rewritten)
}

/// The names of the variables that `script` expands: not awk's `'$1'`, which the shell never sees.
pub fn expanded_variables(script: &str) -> Vec<&str> {
    let quoting = Scan::of(script);
    let mut names = Vec::new();
    for (at, _) in script.match_indices('$') {
        if !matches!(quoting[at], Quoting::Bare | Quoting::DoubleQuoted) {
            continue;
        }
        let rest = &script[at + 1..];
        let name = rest.strip_prefix('{').unwrap_or(rest);
        let length =
            if name.starts_with(['@', '*']) || rest.starts_with(|c: char| c.is_ascii_digit()) {
                1
            } else {
                name.bytes()
                    .take_while(|&b| b.is_ascii_alphanumeric() || b == b'_')
                    .count()
            };
        names.push(&name[..length]);
    }
    names
}

/// True if `script` hands quoted source to a shell that inherits `ARGUMENTS` and expands it, as in
/// `sh -c 'echo "$ARGUMENTS"'`.
pub fn inner_shell_expands_arguments(script: &str) -> bool {
    let drops_environment = script
        .split_whitespace()
        .any(|word| matches!(word, "ssh" | "su" | "sudo" | "env" | "docker"));
    if drops_environment || !feeds_a_shell(script) {
        return false;
    }
    let quoting = Scan::of(script);
    let quoted = script
        .char_indices()
        .filter(|&(at, c)| c != '\'' && quoting[at] == Quoting::SingleQuoted);
    let source = String::from_iter(quoted.map(|(_, c)| c));
    expanded_variables(&source).contains(&"ARGUMENTS")
}

struct HereDocument {
    delimiter: String,
    word: Span,
    quoting: Quoting,
    /// It was opened with `<<-`, so the delimiter may have tabs before it.
    strips_tabs: bool,
}

/// A here-document that expands nothing.
pub(super) struct LiteralDocument {
    pub delimiter: String,
    /// The delimiter as it is written after `<<`, with its quotes.
    pub word: Span,
    /// The lines above the closing one.
    pub content: Span,
}

pub(super) struct Scan<'a> {
    script: &'a str,
    /// One for each byte that has been read.
    pub quoting: Vec<Quoting>,
    in_double_quotes: bool,
    /// `in_double_quotes` outside each open parenthesis.
    outer: Vec<bool>,
    /// The here-documents that begin at the end of this line.
    documents: Vec<HereDocument>,
    pub literal_documents: Vec<LiteralDocument>,
}

impl<'a> Scan<'a> {
    fn of(script: &'a str) -> Vec<Quoting> {
        Self::whole(script).quoting
    }

    pub fn whole(script: &'a str) -> Self {
        let mut scan = Self {
            script,
            quoting: Vec::with_capacity(script.len()),
            in_double_quotes: false,
            outer: Vec::new(),
            documents: Vec::new(),
            literal_documents: Vec::new(),
        };
        while scan.quoting.len() < script.len() {
            scan.step();
        }
        scan
    }

    fn step(&mut self) {
        let at = self.quoting.len();
        let (before, rest) = self.script.as_bytes().split_at(at);
        match rest {
            [b'\\', ..] => self.take(2, Quoting::Inert),
            [b'"', ..] => {
                self.in_double_quotes = !self.in_double_quotes;
                self.take(1, Quoting::Bare);
            }
            [b'$', b'(', ..] => self.open_parenthesis(2),
            _ if self.in_double_quotes => self.take(1, Quoting::DoubleQuoted),
            [b'(', ..] => self.open_parenthesis(1),
            [b')', ..] => {
                self.in_double_quotes = self.outer.pop().unwrap_or_default();
                self.take(1, Quoting::Bare);
            }
            [b'\'', inner @ ..] => {
                let length = memchr::memchr(b'\'', inner).unwrap_or(inner.len());
                self.take(length + 2, Quoting::SingleQuoted);
            }
            [b'#', ..] if before.last().is_none_or(u8::is_ascii_whitespace) => {
                self.take(line_end(self.script, at) - at, Quoting::Inert);
            }
            [b'<', b'<', b'<', ..] => self.take(3, Quoting::Bare),
            [b'<', b'<', ..] => self.announce_document(),
            [b'\n', ..] => {
                self.take(1, Quoting::Bare);
                for document in mem::take(&mut self.documents) {
                    let content = self.take_document(&document);
                    if document.quoting == Quoting::LiteralDocument {
                        let HereDocument {
                            delimiter, word, ..
                        } = document;
                        self.literal_documents.push(LiteralDocument {
                            delimiter,
                            word,
                            content,
                        });
                    }
                }
            }
            _ => self.take(1, Quoting::Bare),
        }
    }

    fn take(&mut self, length: usize, quoting: Quoting) {
        let end = self.script.len().min(self.quoting.len() + length);
        self.quoting.resize(end, quoting);
    }

    fn open_parenthesis(&mut self, length: usize) {
        self.outer.push(mem::take(&mut self.in_double_quotes));
        self.take(length, Quoting::Bare);
    }

    fn announce_document(&mut self) {
        let rest = &self.script[self.quoting.len()..];
        let from_word = rest["<<".len()..].trim_start_matches(['-', ' ', '\t']);
        let word = from_word
            .split([' ', '\t', '\n', ';', '&', '|', '<', '>', ')'])
            .next()
            .unwrap_or_default();
        let delimiter = word.replace(['\'', '"', '\\'], "");
        let quoting = if delimiter == word {
            Quoting::DoubleQuoted
        } else {
            Quoting::LiteralDocument
        };
        let start = self.script.len() - from_word.len();
        self.documents.push(HereDocument {
            delimiter,
            word: start..start + word.len(),
            quoting,
            strips_tabs: rest.starts_with("<<-"),
        });
        self.take(rest.len() - from_word.len() + word.len(), Quoting::Inert);
    }

    /// Reads a here-document, and returns the span of its content.
    fn take_document(&mut self, document: &HereDocument) -> Span {
        let start = self.quoting.len();
        for line in self.script[start..].split_inclusive('\n') {
            let end = self.quoting.len();
            self.take(line.len(), document.quoting);
            let text = line.trim_end_matches('\n');
            if text.trim_start_matches(|c| c == '\t' && document.strips_tabs) == document.delimiter
            {
                return start..end;
            }
        }
        start..self.script.len()
    }
}
