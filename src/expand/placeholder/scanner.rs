//! Finds the argument placeholders in a stretch of text.

use std::collections::HashMap;

use crate::document::{Header, Kind};
use crate::harness::{Syntax, claude_code};
use crate::util::Span;

const ARGUMENTS: &str = "ARGUMENTS";
pub const BRACED_ARGUMENTS: &str = "{{args}}";
/// How far the `}` of a `${...}` is looked for.
const MAX_BRACED: usize = 4096;

/// Which of the typed words a placeholder stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    /// `$ARGUMENTS`.
    Raw,
    /// A positional, counted from 0.
    Word(usize),
    /// The declared argument at this place.
    Named(usize),
    /// The positionals in this range, joined by spaces.
    Words { from: usize, to: usize },
    /// A placeholder with a `\` before it.
    Escaped,
}

/// A place in a body where typed words go.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Placeholder<'t> {
    pub span: Span,
    pub slot: Slot,
    /// The `text` of `${1:-text}`.
    pub default: Option<&'t str>,
}

/// A placeholder without its first character, which is a `$` in every format but TOML.
struct Token<'t> {
    length: usize,
    slot: Slot,
    default: Option<&'t str>,
}

impl Token<'_> {
    fn new(length: usize, slot: Slot) -> Self {
        Self {
            length,
            slot,
            default: None,
        }
    }
}

/// Finds the placeholders of one syntax.
pub struct Scanner<'a> {
    syntax: Syntax,
    /// The place of each declared name.
    names: HashMap<&'a str, usize>,
    /// The lengths that names have, longest first. Trying every name at every `$` would be quadratic.
    name_lengths: Vec<usize>,
    /// In a skill, `$5` is nearly always a price, unless the frontmatter speaks of arguments.
    has_positionals: bool,
    extensions: Extensions,
}

/// What our own syntax takes over from other harnesses, for a body that was written for them.
#[derive(Clone, Copy, Default)]
pub struct Extensions {
    /// `$0` is the first word, and `$ARGUMENTS[N]` is a placeholder.
    pub counts_from_zero: bool,
    /// `$@`, `${1:-text}` and `${@:2}` are placeholders.
    pub has_shell_forms: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(header: &'a Header, kind: Kind, syntax: Syntax) -> Self {
        Self::extended(header, kind, syntax, Extensions::default())
    }

    pub(super) fn extended(
        header: &'a Header,
        kind: Kind,
        syntax: Syntax,
        extensions: Extensions,
    ) -> Self {
        let mut names = HashMap::new();
        for (place, argument) in header.arguments.iter().enumerate() {
            names.entry(argument.name.as_str()).or_insert(place);
        }
        let mut name_lengths: Vec<usize> = names.keys().map(|name| name.len()).collect();
        name_lengths.sort_unstable_by(|a, b| b.cmp(a));
        name_lengths.dedup();
        Self {
            syntax,
            names,
            name_lengths,
            has_positionals: kind == Kind::Command || header.mentions_arguments,
            extensions,
        }
    }

    pub fn find<'t>(&self, text: &'t str) -> impl Iterator<Item = Placeholder<'t>> {
        let first = if self.syntax == Syntax::Braces {
            b'{'
        } else {
            b'$'
        };
        let mut next = 0;
        memchr::memchr_iter(first, text.as_bytes()).filter_map(move |dollar| {
            if dollar < next {
                return None;
            }
            let after = &text[dollar + 1..];
            if self.syntax == Syntax::Ours && after.starts_with('$') {
                next = dollar + 2;
                return None;
            }
            let Token {
                length,
                slot,
                default,
            } = self.token(&text[..dollar], after)?;
            next = dollar + 1 + length;
            if self.is_escape(&text[..dollar]) {
                return Some(Placeholder {
                    span: dollar - 1..next,
                    slot: Slot::Escaped,
                    default,
                });
            }
            Some(Placeholder {
                span: dollar..next,
                slot,
                default,
            })
        })
    }

    /// Whether a placeholder, escaped or not, has its `$` at `dollar`.
    pub fn starts_at(&self, text: &str, dollar: usize) -> bool {
        self.token(&text[..dollar], &text[dollar + 1..]).is_some()
    }

    fn is_escape(&self, before_dollar: &str) -> bool {
        match self.syntax {
            Syntax::Ours | Syntax::FromZero => before_dollar.ends_with('\\'),
            Syntax::ClaudeCode => before_dollar.ends_with('\\') && !before_dollar.ends_with(r"\\"),
            Syntax::GreedyLast | Syntax::ShellLike | Syntax::Braces | Syntax::Verbatim => false,
        }
    }

    /// The placeholder whose `$` comes between `before` and `text`, if there is one.
    fn token<'t>(&self, before: &str, text: &'t str) -> Option<Token<'t>> {
        match self.syntax {
            // Without its escape, a `$0` might change how the body is numbered.
            Syntax::Ours
                if before.ends_with('\\')
                    && text.starts_with('0')
                    && self.has_positionals
                    && !continues_price(&text[1..]) =>
            {
                Some(Token::new(1, Slot::Escaped))
            }
            Syntax::Ours if self.extensions.has_shell_forms && text.starts_with('@') => {
                Some(Token::new(1, Slot::Raw))
            }
            Syntax::Ours if self.extensions.has_shell_forms && text.starts_with('{') => {
                braced_token(text)
            }
            Syntax::Ours => self.our_token(text),
            // The backslash is taken off any `$`, placeholder or not.
            Syntax::FromZero if before.ends_with('\\') => Some(Token::new(0, Slot::Escaped)),
            Syntax::FromZero => zero_based_token(text),
            Syntax::ClaudeCode => self.claude_code_token(before, text),
            Syntax::GreedyLast => greedy_token(text),
            Syntax::ShellLike if text.starts_with('{') => braced_token(text),
            Syntax::ShellLike => shell_token(text),
            Syntax::Braces => {
                let rest = &BRACED_ARGUMENTS[1..];
                text.starts_with(rest)
                    .then(|| Token::new(rest.len(), Slot::Raw))
            }
            Syntax::Verbatim => None,
        }
    }

    fn our_token<'t>(&self, text: &'t str) -> Option<Token<'t>> {
        if self.extensions.counts_from_zero
            && let Some(token) = indexed_token(text)
        {
            return Some(token);
        }
        let Some(digit) = text.bytes().next().filter(u8::is_ascii_digit) else {
            return self.word_token(text);
        };
        let first = if self.extensions.counts_from_zero {
            b'0'
        } else {
            b'1'
        };
        let index = digit.checked_sub(first)?;
        if !self.has_positionals || continues_price(&text[1..]) {
            return None;
        }
        Some(Token::new(1, Slot::Word(index.into())))
    }

    fn claude_code_token<'t>(&self, before: &str, text: &'t str) -> Option<Token<'t>> {
        let backslashes = before.len() - before.trim_end_matches('\\').len();
        if backslashes > 1 && backslashes % 2 == 1 {
            return None;
        }
        let ends_name = |rest: &str| ends_word(rest) && !rest.starts_with('[');
        if let Some(token) = self
            .named_token(text, ends_name)
            .or_else(|| indexed_token(text))
        {
            return Some(token);
        }
        if text.starts_with(ARGUMENTS) {
            return Some(Token::new(ARGUMENTS.len(), Slot::Raw));
        }
        let digit = text.bytes().next().filter(u8::is_ascii_digit)?;
        // Even before a price, the backslash is taken off.
        let counts = backslashes == 1 || claude_code::arguments::is_positional(before, &text[1..]);
        counts.then(|| Token::new(1, Slot::Word(usize::from(digit - b'0'))))
    }

    /// `ARGUMENTS`, or the longest declared name.
    fn word_token<'t>(&self, text: &'t str) -> Option<Token<'t>> {
        if text.strip_prefix(ARGUMENTS).is_some_and(ends_word) {
            return Some(Token::new(ARGUMENTS.len(), Slot::Raw));
        }
        self.named_token(text, ends_word)
    }

    fn named_token<'t>(&self, text: &'t str, ends_name: fn(&str) -> bool) -> Option<Token<'t>> {
        let longest = *self.name_lengths.first()?;
        // No name contains a `$`, so a body of many costs no more than its length.
        let before_dollar = text.bytes().take(longest).take_while(|&byte| byte != b'$');
        let run = before_dollar.count();
        let too_long = self.name_lengths.partition_point(|&length| length > run);
        for &length in &self.name_lengths[too_long..] {
            if let Some((name, rest)) = text.split_at_checked(length)
                && ends_name(rest)
                && let Some(&place) = self.names.get(name)
            {
                return Some(Token::new(length, Slot::Named(place)));
            }
        }
        None
    }
}

pub fn ends_word(rest: &str) -> bool {
    !rest.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_')
}

/// Whether `rest`, after `$1`, makes that a price such as `$15`, `$1k` or `$1.50`.
fn continues_price(rest: &str) -> bool {
    match rest.as_bytes() {
        [b'.' | b',', next, ..] => next.is_ascii_digit(),
        [next, ..] => next.is_ascii_alphanumeric(),
        [] => false,
    }
}

/// The number that `text` starts with, and what follows it.
pub fn split_number(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok()?, rest))
}

/// `ARGUMENTS[N]`.
fn indexed_token(text: &str) -> Option<Token<'_>> {
    let (index, after) = split_number(text.strip_prefix("ARGUMENTS[")?)?;
    let rest = after.strip_prefix(']')?;
    Some(Token::new(text.len() - rest.len(), Slot::Word(index)))
}

fn zero_based_token(text: &str) -> Option<Token<'_>> {
    if let Some((index, after)) = split_number(text) {
        return Some(Token::new(text.len() - after.len(), Slot::Word(index)));
    }
    let is_whole = text.strip_prefix(ARGUMENTS).is_some_and(ends_word);
    indexed_token(text).or(is_whole.then(|| Token::new(ARGUMENTS.len(), Slot::Raw)))
}

fn greedy_token(text: &str) -> Option<Token<'_>> {
    if text.starts_with(ARGUMENTS) {
        return Some(Token::new(ARGUMENTS.len(), Slot::Raw));
    }
    let (number, after) = split_number(text)?;
    Some(Token::new(
        text.len() - after.len(),
        Slot::Word(number.checked_sub(1)?),
    ))
}

fn shell_token(text: &str) -> Option<Token<'_>> {
    for name in ["@", ARGUMENTS] {
        if text.starts_with(name) {
            return Some(Token::new(
                name.len(),
                Slot::Words {
                    from: 0,
                    to: usize::MAX,
                },
            ));
        }
    }
    let (number, after) = split_number(text)?;
    let slot = match number {
        0 => Slot::Words { from: 0, to: 0 },
        _ => Slot::Word(number - 1),
    };
    Some(Token::new(text.len() - after.len(), slot))
}

/// `{1:-text}`, `{@:-text}`, `{@:2}` or `{@:2:3}`.
fn braced_token(text: &str) -> Option<Token<'_>> {
    let close = text
        .bytes()
        .take(MAX_BRACED)
        .position(|byte| byte == b'}')?;
    let inner = &text[1..close];
    let name = shell_token(inner)?;
    let modifier = inner[name.length..].strip_prefix(':')?;
    if let Some(default) = modifier.strip_prefix('-') {
        return Some(Token {
            length: close + 1,
            slot: name.slot,
            default: Some(default),
        });
    }
    if !inner.starts_with('@') {
        return None;
    }
    let (first, count) = match modifier.split_once(':') {
        Some((first, count)) => (first, count.parse().ok()?),
        None => (modifier, usize::MAX),
    };
    let from = first.parse::<usize>().ok()?.saturating_sub(1);
    Some(Token::new(
        close + 1,
        Slot::Words {
            from,
            to: from.saturating_add(count),
        },
    ))
}
