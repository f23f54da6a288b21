//! `paths:` patterns, with the meaning that git gives them.
//!
//! Each is rewritten into the part of `globset`'s syntax on which the two agree. Left to itself,
//! `globset` reads braces, classes and runs of stars in its own way.

use std::cell::OnceCell;

use globset::{GlobBuilder, GlobSet};

use crate::document::braces::Expander;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Invalid {
    #[error("its `{{` is never closed")]
    UnclosedBrace,
    #[error("its `[` is never closed")]
    UnclosedClass,
    #[error("it names a character class that does not exist")]
    UnknownClass,
    #[error("it ends in a lone `\\`")]
    LoneEscape,
    #[error("it starts with `#`, which makes it a comment")]
    Comment,
    #[error("it is empty")]
    Empty,
}

/// The value of one `paths` key.
pub struct Patterns<'a> {
    pub rules: Vec<Rule<'a>>,
    pub invalid: Vec<(&'a str, Invalid)>,
}

/// One pattern, after braces are expanded.
pub struct Rule<'a> {
    pub written: &'a str,
    pub negated: bool,
    pub folders_only: bool,
    pub glob: String,
    /// Text that every matching path holds.
    pub literals: Vec<String>,
    /// Compiling is slow, and literals rule out nearly every path before it is needed.
    matcher: OnceCell<Option<GlobSet>>,
}

impl<'a> Patterns<'a> {
    pub fn parse(written: &'a [String]) -> Self {
        let mut patterns = Self {
            rules: Vec::new(),
            invalid: Vec::new(),
        };
        for written in written {
            // The reader has already refused a value that is past the limit.
            let expanded = Expander::default()
                .expand(written)
                .ok()
                .flatten()
                .ok_or(Invalid::UnclosedBrace);
            let parse = |all: Vec<String>| {
                let filled = all.iter().filter(|one| !one.is_empty());
                filled
                    .map(|one| Rule::parse(written, one))
                    .collect::<Result<Vec<_>, _>>()
            };
            match expanded.and_then(parse) {
                Ok(rules) => patterns.rules.extend(rules),
                Err(why) => patterns.invalid.push((written, why)),
            }
        }
        patterns
    }

    /// Whether the skill is to be withheld. A fault never hides a skill, and nor does `**`.
    pub fn is_gate(&self) -> bool {
        let lost_all_that_fire =
            !self.invalid.is_empty() && self.rules.iter().all(|rule| rule.negated);
        !lost_all_that_fire && !self.rules.iter().all(|rule| rule.written == "**")
    }

    /// The pattern that fires for `path`. As in git, a folder that matches covers all beneath it.
    pub fn firing(&self, path: &str, is_folder: bool) -> Option<&'a str> {
        steps(path, is_folder).find_map(|(step, is_folder)| {
            let last = self
                .rules
                .iter()
                .rfind(|rule| rule.matches(step, is_folder))?;
            (!last.negated).then_some(last.written)
        })
    }
}

/// Each folder on the way to `path`, from the top, and then `path` itself.
pub fn steps(path: &str, is_folder: bool) -> impl Iterator<Item = (&str, bool)> {
    path.match_indices('/')
        .map(|(slash, _)| (&path[..slash], true))
        .chain([(path, is_folder)])
}

impl<'a> Rule<'a> {
    fn parse(written: &'a str, pattern: &str) -> Result<Self, Invalid> {
        if pattern.starts_with('#') {
            return Err(Invalid::Comment);
        }
        let (negated, pattern) = pattern
            .strip_prefix('!')
            .map_or((false, pattern), |rest| (true, rest));
        let pattern = if pattern.starts_with("./") {
            &pattern[1..]
        } else {
            pattern
        };
        let (folders_only, pattern) = pattern
            .strip_suffix('/')
            .map_or((false, pattern), |rest| (true, rest));
        let anchored = pattern.contains('/');
        let mut rest = pattern.strip_prefix('/').unwrap_or(pattern);
        if rest.is_empty() {
            return Err(Invalid::Empty);
        }
        let mut glob = String::from(if anchored { "" } else { "**/" });
        let (mut literals, mut literal) = (Vec::new(), String::new());
        while let Some(c) = take(&mut rest) {
            match c {
                '*' => {
                    let after = rest.trim_start_matches('*');
                    let is_whole_part = (glob.is_empty() || glob.ends_with('/'))
                        && after.chars().next().is_none_or(|c| c == '/');
                    let any_depth = anchored && after.len() < rest.len() && is_whole_part;
                    rest = if any_depth {
                        after.strip_prefix('/').unwrap_or(after)
                    } else {
                        after
                    };
                    if any_depth && !glob.ends_with("**/") {
                        glob.push_str("**/");
                    }
                    if !any_depth || after.is_empty() {
                        glob.push('*');
                    }
                }
                '?' => glob.push('?'),
                '[' => glob.push_str(&class(&mut rest)?),
                _ => {
                    let c = if c == '\\' {
                        take(&mut rest).ok_or(Invalid::LoneEscape)?
                    } else {
                        c
                    };
                    glob.extend(
                        "\\*?[]{}"
                            .contains(c)
                            .then_some('\\')
                            .into_iter()
                            .chain([c]),
                    );
                    literal.push(c);
                    continue;
                }
            }
            literals.push(std::mem::take(&mut literal));
        }
        literals.push(literal);
        literals.retain(|literal| !literal.is_empty());
        Ok(Self {
            written,
            negated,
            folders_only,
            glob,
            literals,
            matcher: OnceCell::new(),
        })
    }

    pub fn matches(&self, path: &str, is_folder: bool) -> bool {
        if (self.folders_only && !is_folder)
            || !self.literals.iter().all(|literal| path.contains(literal))
        {
            return false;
        }
        let matcher = self.matcher.get_or_init(|| {
            let glob = GlobBuilder::new(&self.glob)
                .literal_separator(true)
                .backslash_escape(true)
                .build();
            GlobSet::new([glob.ok()?]).ok()
        });
        // A pattern too large to compile errs on the side of showing the skill.
        matcher
            .as_ref()
            .map_or(!self.negated, |matcher| matcher.is_match(path))
    }
}

fn take(rest: &mut &str) -> Option<char> {
    let c = rest.chars().next()?;
    *rest = &rest[c.len_utf8()..];
    Some(c)
}

/// Reads a class up to its `]`, and lists its members for `globset`.
fn class(rest: &mut &str) -> Result<String, Invalid> {
    let negated = rest.starts_with(['!', '^']);
    *rest = &rest[usize::from(negated)..];
    let member = |rest: &mut &str| {
        take(rest)
            .and_then(|c| if c == '\\' { take(rest) } else { Some(c) })
            .ok_or(Invalid::UnclosedClass)
    };
    let mut members = std::collections::BTreeSet::new();
    let (mut range_start, mut is_first) = (None, true);
    while std::mem::take(&mut is_first) || !rest.starts_with(']') {
        let named = rest.strip_prefix("[:").and_then(|inner| {
            let close = inner.bytes().take(16).position(|byte| byte == b']')?;
            Some((inner[..close].strip_suffix(':')?, &inner[close + 1..]))
        });
        if let Some((name, after)) = named {
            members.extend(('\0'..='\x7f').filter(named_class(name)?));
            (*rest, range_start) = (after, None);
        } else if let Some(low) = range_start
            .take()
            .filter(|_| rest.starts_with('-') && !rest.starts_with("-]"))
        {
            *rest = &rest[1..];
            members.extend((low..=member(rest)?).take(128));
        } else {
            members.insert(*range_start.insert(member(rest)?));
        }
    }
    *rest = &rest[1..];
    // `]` must come first and `-` last. No path holds a NUL, so it keeps `!` and `^` from the front.
    let first = if members.remove(&']') { ']' } else { '\0' };
    let last = if members.remove(&'-') { "-" } else { "" };
    let middle: String = members.into_iter().filter(|&c| c != '/').collect();
    Ok(if negated {
        format!("[!{first}/{middle}{last}]")
    } else {
        format!("[{first}{middle}{last}]")
    })
}

fn named_class(name: &str) -> Result<fn(&char) -> bool, Invalid> {
    Ok(match name {
        "alnum" => char::is_ascii_alphanumeric,
        "alpha" => char::is_ascii_alphabetic,
        "blank" => |c| matches!(c, ' ' | '\t'),
        "cntrl" => char::is_ascii_control,
        "digit" => char::is_ascii_digit,
        "graph" => char::is_ascii_graphic,
        "lower" => char::is_ascii_lowercase,
        "print" => |c| !c.is_ascii_control(),
        "punct" => char::is_ascii_punctuation,
        "space" => char::is_ascii_whitespace,
        "upper" => char::is_ascii_uppercase,
        "xdigit" => char::is_ascii_hexdigit,
        _ => return Err(Invalid::UnknownClass),
    })
}
