//! Finds the argument placeholders in a stretch of text.

use std::collections::HashMap;

use crate::document::{Header, Span};
use crate::harness::{Kind, Syntax};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    /// `$ARGUMENTS`.
    Raw,
    /// A positional, counted from 0.
    Word(usize),
    /// The declared argument at this place.
    Named(usize),
    /// Positionals from the first index up to the second, joined by blanks.
    Words(usize, usize),
    /// A placeholder with a `\` before it.
    Escaped,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Placeholder<'t> {
    pub span: Span,
    pub slot: Slot,
    /// The `text` of `${1:-text}`.
    pub default: Option<&'t str>,
}

pub struct Scanner<'a> {
    syntax: Syntax,
    names: HashMap<&'a str, usize>,
    /// The lengths that names have, longest first.
    lengths: Vec<usize>,
    /// In a skill, `$5` is nearly always a price, unless the frontmatter speaks of arguments.
    positionals: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(header: &'a Header, kind: Kind, syntax: Syntax) -> Self {
        let names: HashMap<_, _> = header
            .arguments
            .iter()
            .enumerate()
            .rev()
            .map(|(i, a)| (&*a.name, i))
            .collect();
        let mut lengths: Vec<_> = names.keys().map(|name| name.len()).collect();
        lengths.sort_unstable_by(|a, b| b.cmp(a));
        lengths.dedup();
        Self {
            syntax,
            names,
            lengths,
            positionals: kind == Kind::Command || header.mentions_arguments,
        }
    }

    pub fn find<'t>(&self, text: &'t str) -> impl Iterator<Item = Placeholder<'t>> {
        let mut next = 0;
        memchr::memchr_iter(b'$', text.as_bytes()).filter_map(move |dollar| {
            let (before, after) = (&text[..dollar], &text[dollar + 1..]);
            if dollar < next {
                return None;
            }
            if self.syntax == Syntax::Ours && after.starts_with('$') {
                next = dollar + 2;
                return None;
            }
            let (length, slot, default) = self.after_dollar(after)?;
            next = dollar + 1 + length;
            let escaped = match self.syntax {
                Syntax::Ours => before.ends_with('\\'),
                Syntax::FromZero => before.ends_with('\\') && !before.ends_with("\\\\"),
                _ => false,
            };
            let (start, slot) = if escaped {
                (dollar - 1, Slot::Escaped)
            } else {
                (dollar, slot)
            };
            Some(Placeholder {
                span: start..next,
                slot,
                default,
            })
        })
    }

    /// The length and meaning of the placeholder whose `$` stands just before `text`.
    fn after_dollar<'t>(&self, text: &'t str) -> Option<(usize, Slot, Option<&'t str>)> {
        const ALL: &str = "ARGUMENTS";
        let after_all = text.strip_prefix(ALL);
        let whole_word = || {
            after_all
                .filter(|rest| ends_word(rest))
                .map(|_| (ALL.len(), Slot::Raw))
        };
        let (length, slot) = match self.syntax {
            Syntax::Ours => match text.as_bytes() {
                [digit @ b'1'..=b'9', ..] => (self.positionals && !continues_price(&text[1..]))
                    .then_some((1, Slot::Word(usize::from(digit - b'1')))),
                _ => whole_word().or_else(|| self.named(text)),
            },
            Syntax::FromZero => {
                let indexed = after_all.and_then(|rest| {
                    number(rest.strip_prefix('[')?).filter(|(n, _)| rest[1 + n..].starts_with(']'))
                });
                (indexed.map(|(n, index)| (ALL.len() + n + 2, Slot::Word(index))))
                    .or_else(|| {
                        number(text)
                            .filter(|(n, _)| ends_word(&text[*n..]))
                            .map(|(n, i)| (n, Slot::Word(i)))
                    })
                    .or_else(whole_word)
                    .or_else(|| self.named(text))
            }
            Syntax::GreedyLast => (number(text)
                .and_then(|(n, i)| Some((n, Slot::Word(i.checked_sub(1)?)))))
            .or(after_all.map(|_| (ALL.len(), Slot::Raw))),
            Syntax::ShellLike if text.starts_with('{') => return braced(text),
            Syntax::ShellLike => shell_name(text),
            Syntax::Verbatim => None,
        }?;
        Some((length, slot, None))
    }

    fn named(&self, text: &str) -> Option<(usize, Slot)> {
        let longest = *self.lengths.first()?;
        let run = text
            .bytes()
            .take(longest)
            .take_while(|b| b.is_ascii_alphanumeric() || b"_-".contains(b))
            .count();
        let possible = &self.lengths[self.lengths.partition_point(|&length| length > run)..];
        let mut whole_words = possible
            .iter()
            .filter(|&&length| ends_word(&text[length..]));
        whole_words
            .find_map(|&length| Some((length, Slot::Named(*self.names.get(&text[..length])?))))
    }
}

pub fn ends_word(rest: &str) -> bool {
    !rest.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_')
}

/// Whether `rest`, after `$1`, makes that a price such as `$15`, `$1k` or `$1.50`.
pub fn continues_price(rest: &str) -> bool {
    match rest.as_bytes() {
        [b'.' | b',', next, ..] => next.is_ascii_digit(),
        [next, ..] => next.is_ascii_alphanumeric(),
        [] => false,
    }
}

/// The length and value of the digits that `text` starts with.
pub fn number(text: &str) -> Option<(usize, usize)> {
    let length = text.bytes().take_while(u8::is_ascii_digit).count();
    Some((length, text[..length].parse().ok()?))
}

fn shell_name(text: &str) -> Option<(usize, Slot)> {
    let all = ["@", "ARGUMENTS"]
        .into_iter()
        .find(|name| text.starts_with(name));
    let positional = |(length, n): (usize, usize)| {
        (
            length,
            n.checked_sub(1).map_or(Slot::Words(0, 0), Slot::Word),
        )
    };
    all.map(|name| (name.len(), Slot::Words(0, usize::MAX)))
        .or_else(|| number(text).map(positional))
}

/// `{1:-text}`, `{@:-text}`, `{@:2}` or `{@:2:3}`.
fn braced(text: &str) -> Option<(usize, Slot, Option<&str>)> {
    let close = text.bytes().take(4096).position(|byte| byte == b'}')?;
    let (length, slot) = shell_name(&text[1..close])?;
    let modifier = text[1 + length..close].strip_prefix(':')?;
    if let Some(default) = modifier.strip_prefix('-') {
        return Some((close + 1, slot, Some(default)));
    }
    let (from, count) = match modifier.split_once(':') {
        Some((from, count)) => (from, count.parse().ok()?),
        None => (modifier, usize::MAX),
    };
    let from = from.parse::<usize>().ok()?.saturating_sub(1);
    text.starts_with("{@").then_some((
        close + 1,
        Slot::Words(from, from.saturating_add(count)),
        None,
    ))
}
