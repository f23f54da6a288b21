//! What was typed, as one raw string and as positionals.

use crate::harness::{Syntax, claude_code};

/// What was typed after the name.
pub struct Words {
    /// The WORDs joined by one space, otherwise verbatim.
    pub raw: String,
    pub positionals: Vec<String>,
    /// Several WORDs were given and one was split, so the caller may have meant `--keep-words`.
    pub split_a_word: bool,
}

impl Words {
    /// Each WORD is one positional.
    pub fn kept(words: &[String]) -> Self {
        Self {
            raw: words.join(" "),
            positionals: words.to_vec(),
            split_a_word: false,
        }
    }

    pub fn split(words: &[String], syntax: Syntax) -> Self {
        let mut raw = words.join(" ");
        if matches!(syntax, Syntax::ClaudeCode | Syntax::FromZero) {
            raw = raw.trim().to_owned();
        }
        let positionals = match syntax {
            Syntax::ClaudeCode => claude_code::arguments::split_words(&raw),
            Syntax::FromZero => split_at_any_quote(&raw),
            Syntax::GreedyLast | Syntax::ShellLike => split_quoted(&raw),
            Syntax::Ours | Syntax::Braces | Syntax::Verbatim => {
                raw.split_whitespace().map(str::to_owned).collect()
            }
        };
        let has_blank_inside = words
            .iter()
            .any(|word| word.split_whitespace().nth(1).is_some());
        Self {
            raw,
            positionals,
            split_a_word: words.len() > 1 && has_blank_inside,
        }
    }

    pub fn is_blank(&self) -> bool {
        self.raw.trim().is_empty()
    }
}

/// A quote opens only at the start of a word, and one that is never closed is text, as in `don't`.
fn split_quoted(raw: &str) -> Vec<String> {
    let mut words = Vec::new();
    let mut rest = raw.trim_start();
    while !rest.is_empty() {
        let mut word = take_quoted(&mut rest).unwrap_or_default();
        let end = rest.find(char::is_whitespace).unwrap_or(rest.len());
        word += &rest[..end];
        words.push(word);
        rest = rest[end..].trim_start();
    }
    words
}

fn take_quoted(rest: &mut &str) -> Option<String> {
    let quote = ["\"", "'"]
        .into_iter()
        .find(|quote| rest.starts_with(quote))?;
    let inner = &rest[1..];
    let (end, _) = inner
        .match_indices(quote)
        .find(|&(at, _)| !inner[..at].ends_with('\\'))?;
    *rest = &inner[end + 1..];
    Some(inner[..end].replace(&format!("\\{quote}"), quote))
}

/// A quote opens anywhere, even in `don't`, and one that is never closed takes all the rest.
fn split_at_any_quote(raw: &str) -> Vec<String> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut chars = raw.chars();
    while let Some(c) = chars.next() {
        if c.is_whitespace() {
            words.extend(word.take());
        } else if c == '"' || c == '\'' {
            let quoted = chars.by_ref().take_while(|&inner| inner != c);
            word.get_or_insert_default().extend(quoted);
        } else {
            word.get_or_insert_default().push(c);
        }
    }
    words.extend(word);
    words
}
