//! One pattern in gitignore syntax, matched against a path a component at a time.
//!
//! Each component's pattern is rewritten into the part of `globset`'s syntax on which it agrees with
//! git. Left to itself, `globset` reads braces, classes and runs of stars in its own way.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::str::Chars;

use globset::{GlobBuilder, GlobSet};

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum PatternError {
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

/// A path inside the project, relative to its root and written with `/`.
pub struct ProjectPath {
    pub text: String,
    pub is_folder: bool,
}

pub struct Glob {
    parts: Vec<Part>,
    folders_only: bool,
}

enum Part {
    /// `**`: any number of components, or none.
    AnyDepth,
    Name(NamePattern),
}

/// The pattern for one component.
#[derive(Default)]
struct NamePattern {
    glob: String,
    /// The text between the wildcards. With no wildcard, the name itself.
    literals: Vec<String>,
    /// Whether there is a `?` or a class, which only `globset` can match.
    needs_matcher: bool,
    /// Compiling is slow, and the literals rule out nearly every name before it is needed.
    matcher: OnceCell<Option<GlobSet>>,
}

impl Glob {
    /// `pattern` has no `!` before it, and its braces are expanded.
    pub fn parse(pattern: &str) -> Result<Self, PatternError> {
        let pattern = if pattern.starts_with("./") {
            &pattern[1..]
        } else {
            pattern
        };
        let folders_only = pattern.ends_with('/');
        let pattern = pattern.strip_suffix('/').unwrap_or(pattern);
        let is_anchored = pattern.contains('/');
        let mut chars = pattern.strip_prefix('/').unwrap_or(pattern).chars();
        if chars.as_str().is_empty() {
            return Err(PatternError::Empty);
        }
        let mut parts = if is_anchored {
            Vec::new()
        } else {
            vec![Part::AnyDepth]
        };
        while !chars.as_str().is_empty() {
            let component = chars.as_str().split('/').next().unwrap_or_default();
            let is_any_depth = component.len() > 1 && component.bytes().all(|byte| byte == b'*');
            let name = NamePattern::parse(&mut chars)?;
            if is_any_depth && !matches!(parts.last(), Some(Part::AnyDepth)) {
                parts.push(Part::AnyDepth);
            }
            // A final `**` stands for at least one component.
            if !is_any_depth || chars.as_str().is_empty() {
                parts.push(Part::Name(name));
            }
        }
        Ok(Self {
            parts,
            folders_only,
        })
    }

    /// Text that every matching path holds.
    pub fn literals(&self) -> Vec<&str> {
        let mut literals = Vec::new();
        for part in &self.parts {
            if let Part::Name(name) = part {
                literals.extend(name.literals.iter().map(String::as_str));
            }
        }
        literals
    }

    /// The depths, counted from 0, at which `path` or a folder on the way to it matches.
    pub fn matching_depths(&self, path: &ProjectPath) -> Vec<usize> {
        let mut depths = Vec::new();
        // The parts that the next component may be matched against.
        let mut pending = vec![0];
        let mut components = path.text.split('/').enumerate().peekable();
        while let Some((depth, component)) = components.next()
            && !pending.is_empty()
        {
            pending = self.advance(&pending, component);
            let is_match = pending.pop_if(|part| *part == self.parts.len()).is_some();
            let is_folder = path.is_folder || components.peek().is_some();
            if is_match && (is_folder || !self.folders_only) {
                depths.push(depth);
            }
        }
        depths
    }

    /// The parts that are pending once `component` is consumed, in order.
    fn advance(&self, pending: &[usize], component: &str) -> Vec<usize> {
        let mut next = Vec::new();
        for &index in pending {
            let mut index = index;
            if matches!(self.parts[index], Part::AnyDepth) {
                // It can match whatever the parts before it still might.
                next.retain(|&later| later > index);
                next.push(index);
                index += 1;
            }
            if let Some(Part::Name(name)) = self.parts.get(index)
                && name.matches(component)
            {
                next.push(index + 1);
            }
        }
        next.sort_unstable();
        next.dedup();
        next
    }

    /// A sample of the folders that hold what this matches: `any_name` stands for each `*`, and
    /// `any_depth` names for each `**`. `None` if there is no such folder, or it has other wildcards.
    pub fn sample_parent(&self, any_name: &str, any_depth: usize) -> Option<String> {
        let (last, mut above) = self.parts.split_last()?;
        if let (Part::Name(name), [outer @ .., Part::AnyDepth]) = (last, above)
            && name.glob == "*"
        {
            above = outer;
        }
        let mut components = Vec::new();
        for part in above {
            match part {
                Part::AnyDepth => components.extend(vec![any_name.to_owned(); any_depth]),
                Part::Name(name) if name.needs_matcher => return None,
                Part::Name(name) => components.push(name.literals.join(any_name)),
            }
        }
        if components.is_empty() {
            None
        } else {
            Some(components.join("/"))
        }
    }
}

impl NamePattern {
    /// Reads up to and including the next `/`.
    fn parse(chars: &mut Chars) -> Result<Self, PatternError> {
        let mut name = Self::default();
        let mut literal = String::new();
        while let Some(c) = chars.next() {
            let wildcard = match c {
                '/' => break,
                '*' => {
                    *chars = chars.as_str().trim_start_matches('*').chars();
                    "*".to_owned()
                }
                '?' => "?".to_owned(),
                '[' => parse_class(chars)?,
                _ => {
                    let c = if c == '\\' {
                        chars.next().ok_or(PatternError::LoneEscape)?
                    } else {
                        c
                    };
                    if c == '/' {
                        break;
                    }
                    if r"\*?[]{}".contains(c) {
                        name.glob.push('\\');
                    }
                    name.glob.push(c);
                    literal.push(c);
                    continue;
                }
            };
            name.needs_matcher |= wildcard != "*";
            name.glob += &wildcard;
            name.literals.push(std::mem::take(&mut literal));
        }
        name.literals.push(literal);
        Ok(name)
    }

    fn matches(&self, name: &str) -> bool {
        if !holds_in_order(name, &self.literals) {
            return false;
        }
        if !self.needs_matcher {
            return true;
        }
        let matcher = self.matcher.get_or_init(|| {
            let glob = GlobBuilder::new(&self.glob).backslash_escape(true).build();
            GlobSet::new([glob.ok()?]).ok()
        });
        // For a pattern that is too large to compile, the literals decide.
        matcher
            .as_ref()
            .is_none_or(|matcher| matcher.is_match(name))
    }
}

/// Whether `name` is the `literals` with anything between them.
fn holds_in_order(name: &str, literals: &[String]) -> bool {
    let [first, middle @ .., last] = literals else {
        return literals.first().is_some_and(|only| only == name);
    };
    let Some(rest) = name.strip_prefix(first) else {
        return false;
    };
    let Some(mut rest) = rest.strip_suffix(last) else {
        return false;
    };
    for literal in middle {
        let Some((_, after)) = rest.split_once(literal) else {
            return false;
        };
        rest = after;
    }
    true
}

/// Reads a class up to its `]`, and lists its members for `globset`.
fn parse_class(chars: &mut Chars) -> Result<String, PatternError> {
    let is_negated = chars.as_str().starts_with(['!', '^']);
    if is_negated {
        chars.next();
    }
    let mut members = BTreeSet::new();
    let mut range_start = None;
    // A `]` in the first place is a member.
    while members.is_empty() || !chars.as_str().starts_with(']') {
        let rest = chars.as_str();
        if let Some((name, after)) = split_named_class(rest) {
            members.extend(('\0'..='\x7f').filter(named_class(name)?));
            *chars = after.chars();
            range_start = None;
        } else if let Some(low) = range_start.take()
            && rest.starts_with('-')
            && !rest.starts_with("-]")
        {
            chars.next();
            members.extend((low..=class_member(chars)?).take(128));
        } else {
            let member = class_member(chars)?;
            members.insert(member);
            range_start = Some(member);
        }
    }
    chars.next();
    // `]` must come first and `-` last. No path holds a NUL, so it keeps `!` and `^` from the front.
    let first = if members.remove(&']') { ']' } else { '\0' };
    let last = if members.remove(&'-') { "-" } else { "" };
    let middle: String = members.into_iter().collect();
    let negation = if is_negated { "!" } else { "" };
    Ok(format!("[{negation}{first}{middle}{last}]"))
}

fn class_member(chars: &mut Chars) -> Result<char, PatternError> {
    let member = match chars.next() {
        Some('\\') => chars.next(),
        other => other,
    };
    member.ok_or(PatternError::UnclosedClass)
}

/// The name in a leading `[:name:]`, and what follows it.
fn split_named_class(text: &str) -> Option<(&str, &str)> {
    let inner = text.strip_prefix("[:")?;
    let close = inner.bytes().take(16).position(|byte| byte == b']')?;
    Some((inner[..close].strip_suffix(':')?, &inner[close + 1..]))
}

fn named_class(name: &str) -> Result<fn(&char) -> bool, PatternError> {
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
        _ => return Err(PatternError::UnknownClass),
    })
}
