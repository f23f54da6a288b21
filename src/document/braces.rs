//! Commas and braces in list values. It is the reader's job because it enforces a limit.

use super::{Limit, MAX_FILE};

const MAX_PATTERNS: usize = 1000;

/// Splits `text` where `is_separator` holds outside of `open` and `close`. Items are trimmed.
pub fn split_outside<'a>(
    text: &'a str,
    open: &str,
    close: &str,
    is_separator: fn(char) -> bool,
) -> Vec<&'a str> {
    let (mut depth, mut escaped) = (0_usize, false);
    let splits_here = |c: char| {
        match c {
            _ if std::mem::take(&mut escaped) => {}
            '\\' => escaped = true,
            _ if open.contains(c) => depth += 1,
            _ if close.contains(c) => depth = depth.saturating_sub(1),
            _ => return depth == 0 && is_separator(c),
        }
        false
    };
    text.split(splits_here)
        .map(str::trim)
        .filter(|item| !item.is_empty())
        .collect()
}

/// The items between the brackets of a flow list.
pub fn split_list(text: &str) -> Vec<&str> {
    split_outside(text, "{([", "})]", |c| c == ',')
}

/// Expands the patterns of one `paths` value, within one budget.
#[derive(Default)]
pub struct Expander {
    patterns: usize,
    bytes: u64,
}

/// An open `{`: what came before it, and the alternatives that are complete.
struct Group {
    before: Vec<String>,
    alternatives: Vec<String>,
}

impl Expander {
    /// `*.{c,h}` gives `*.c` and `*.h`. `None` if a `{` is never closed.
    pub fn expand(&mut self, pattern: &str) -> Result<Option<Vec<String>>, Limit> {
        let mut groups: Vec<Group> = Vec::new();
        let mut current = vec![String::new()];
        let mut escaped = false;
        for c in pattern.chars() {
            let fresh = || vec![String::new()];
            match (std::mem::take(&mut escaped), c, groups.last_mut()) {
                (false, '{', _) => {
                    groups.push(Group {
                        before: std::mem::replace(&mut current, fresh()),
                        alternatives: Vec::new(),
                    });
                }
                (false, ',', Some(group)) => group
                    .alternatives
                    .extend(std::mem::replace(&mut current, fresh())),
                (false, '}', Some(group)) => {
                    group.alternatives.append(&mut current);
                    current = self.multiply(&group.before, &group.alternatives)?;
                    groups.pop();
                }
                (was_escaped, _, _) => {
                    escaped = c == '\\' && !was_escaped;
                    self.spend(current.len())?;
                    current.iter_mut().for_each(|pattern| pattern.push(c));
                }
            }
        }
        self.patterns += current.len();
        if self.patterns > MAX_PATTERNS {
            return Err(Limit::Patterns);
        }
        Ok(groups.is_empty().then_some(current))
    }

    fn multiply(&mut self, heads: &[String], tails: &[String]) -> Result<Vec<String>, Limit> {
        if heads.len() * tails.len() > MAX_PATTERNS {
            return Err(Limit::Patterns);
        }
        let pairs = heads
            .iter()
            .flat_map(|head| tails.iter().map(move |tail| (head, tail)));
        pairs
            .map(|(head, tail)| {
                self.spend(8 + head.len() + tail.len())
                    .map(|()| head.clone() + tail)
            })
            .collect()
    }

    fn spend(&mut self, bytes: usize) -> Result<(), Limit> {
        self.bytes += bytes as u64;
        if self.bytes > MAX_FILE {
            Err(Limit::Patterns)
        } else {
            Ok(())
        }
    }
}
