//! Commas and braces in list values. It is the reader's job because it enforces a limit.

use std::mem;

use super::limits::{Limit, MAX_PATTERN_BYTES, MAX_PATTERNS};
use crate::util::MAX_FILE;

/// Splits `text` at each separator that is outside the brackets `open` and `close`.
/// Items are trimmed, and empty ones are dropped.
pub fn split_outside<'a>(
    text: &'a str,
    open: &str,
    close: &str,
    is_separator: fn(char) -> bool,
) -> Vec<&'a str> {
    let mut items = Vec::new();
    let mut item_start = 0;
    let mut depth = 0_usize;
    let mut chars = text.char_indices();
    while let Some((at, c)) = chars.next() {
        if c == '\\' {
            chars.next();
        } else if open.contains(c) {
            depth += 1;
        } else if close.contains(c) {
            depth = depth.saturating_sub(1);
        } else if depth == 0 && is_separator(c) {
            items.push(text[item_start..at].trim());
            item_start = at + c.len_utf8();
        }
    }
    items.push(text[item_start..].trim());
    items.retain(|item| !item.is_empty());
    items
}

/// The items between the brackets of a flow list.
pub fn split_list(text: &str) -> Vec<&str> {
    split_outside(text, "{([", "})]", |c| c == ',')
}

/// Expands the patterns of one `paths` value, within one set of limits.
#[derive(Default)]
pub struct Expander {
    patterns: usize,
    pattern_bytes: usize,
    /// How much text was copied. Nested braces copy theirs many times, so the work has a limit too.
    copied_bytes: u64,
}

/// An open `{`: what came before it, and the alternatives that are complete.
struct Group {
    before: Vec<String>,
    alternatives: Vec<String>,
}

impl Expander {
    /// Expands `*.{c,h}` to `*.c` and `*.h`. Returns `None` if a `{` is never closed.
    pub fn expand(&mut self, pattern: &str) -> Result<Option<Vec<String>>, Limit> {
        let mut groups: Vec<Group> = Vec::new();
        let mut current = vec![String::new()];
        let mut chars = pattern.chars();
        while let Some(c) = chars.next() {
            match (c, groups.last_mut()) {
                ('{', _) => groups.push(Group {
                    before: mem::replace(&mut current, vec![String::new()]),
                    alternatives: Vec::new(),
                }),
                (',', Some(group)) => {
                    group.alternatives.append(&mut current);
                    current.push(String::new());
                }
                ('}', Some(group)) => {
                    group.alternatives.append(&mut current);
                    current = self.multiply(&group.before, &group.alternatives)?;
                    groups.pop();
                }
                _ => {
                    self.push_to_each(&mut current, c)?;
                    if c == '\\'
                        && let Some(escaped) = chars.next()
                    {
                        self.push_to_each(&mut current, escaped)?;
                    }
                }
            }
        }
        self.patterns += current.len();
        self.pattern_bytes += current.iter().map(String::len).sum::<usize>();
        if self.patterns > MAX_PATTERNS || self.pattern_bytes > MAX_PATTERN_BYTES {
            return Err(Limit::Patterns);
        }
        Ok(groups.is_empty().then_some(current))
    }

    fn push_to_each(&mut self, patterns: &mut [String], c: char) -> Result<(), Limit> {
        self.count_copied(patterns.len())?;
        for pattern in patterns {
            pattern.push(c);
        }
        Ok(())
    }

    fn multiply(&mut self, heads: &[String], tails: &[String]) -> Result<Vec<String>, Limit> {
        if heads.len() * tails.len() > MAX_PATTERNS {
            return Err(Limit::Patterns);
        }
        let mut products = Vec::new();
        for head in heads {
            for tail in tails {
                self.count_copied(size_of::<usize>() + head.len() + tail.len())?;
                products.push(head.clone() + tail);
            }
        }
        Ok(products)
    }

    fn count_copied(&mut self, bytes: usize) -> Result<(), Limit> {
        self.copied_bytes += bytes as u64;
        if self.copied_bytes > MAX_FILE {
            return Err(Limit::Patterns);
        }
        Ok(())
    }
}
