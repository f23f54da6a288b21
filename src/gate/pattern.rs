//! The value of a `paths:` key, with the meaning that git gives a list of patterns.

use std::collections::BTreeMap;

use super::glob::{Glob, PatternError, ProjectPath};
use crate::document::braces::Expander;
use crate::harness::{Reading, claude_code};

pub struct Patterns<'a> {
    pub valid: Vec<Pattern<'a>>,
    pub invalid: Vec<(&'a str, PatternError)>,
    is_gate: bool,
}

/// One pattern, after braces are expanded.
pub struct Pattern<'a> {
    /// What the author wrote, braces and all.
    pub written: &'a str,
    pub is_negated: bool,
    /// What `glob` was parsed from.
    pub text: String,
    pub glob: Glob,
}

impl<'a> Patterns<'a> {
    pub fn parse(written: &'a [String]) -> Self {
        let mut valid = Vec::new();
        let mut invalid = Vec::new();
        for written in written {
            match Pattern::parse_all(written) {
                Ok(patterns) => valid.extend(patterns),
                Err(error) => invalid.push((written.as_str(), error)),
            }
        }
        // A fault never hides a skill, and nor does `**`.
        let is_broken = valid.iter().all(|pattern| pattern.is_negated) && !invalid.is_empty();
        let only_everything = valid.iter().all(|pattern| pattern.written == "**");
        Self {
            valid,
            invalid,
            is_gate: !is_broken && !only_everything,
        }
    }

    pub fn parse_as(reading: Reading, written: &'a [String]) -> Self {
        if reading != Reading::ClaudeCode {
            return Self::parse(written);
        }
        // To Claude Code, a faulty pattern is one that matches nothing.
        let mut patterns = Self::parse(&[]);
        for written in written {
            for text in claude_code::paths::as_git_patterns(written) {
                patterns.is_gate |= text != "**";
                patterns.valid.extend(Pattern::parse(written, &text).ok());
            }
        }
        patterns
    }

    /// Whether the skill is to be withheld.
    pub fn is_gate(&self) -> bool {
        self.is_gate
    }

    /// The pattern that fires for `path`.
    pub fn firing(&self, path: &ProjectPath) -> Option<&'a str> {
        let mut matches = Vec::new();
        for (index, pattern) in self.valid.iter().enumerate() {
            let depths = pattern.glob.matching_depths(path);
            matches.extend(depths.into_iter().map(|depth| Match {
                depth,
                pattern: index,
            }));
        }
        self.decide(&matches)
    }

    /// As in git, the last pattern to match a folder decides, and a folder covers all beneath it.
    pub(super) fn decide(&self, matches: &[Match]) -> Option<&'a str> {
        let mut last_at_depth = BTreeMap::new();
        for found in matches {
            let last = last_at_depth.entry(found.depth).or_insert(found.pattern);
            *last = found.pattern.max(*last);
        }
        let mut deciding = last_at_depth.into_values().map(|index| &self.valid[index]);
        deciding
            .find(|pattern| !pattern.is_negated)
            .map(|pattern| pattern.written)
    }
}

/// A pattern, by its index, matches the component of a path at `depth`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Match {
    pub depth: usize,
    pub pattern: usize,
}

impl<'a> Pattern<'a> {
    /// A pattern for each alternative of the braces in `written`.
    fn parse_all(written: &'a str) -> Result<Vec<Self>, PatternError> {
        // The reader has already refused a value that is past the limit.
        let Ok(Some(alternatives)) = Expander::default().expand(written) else {
            return Err(PatternError::UnclosedBrace);
        };
        let alternatives = alternatives.iter().filter(|text| !text.is_empty());
        alternatives
            .map(|text| Self::parse(written, text))
            .collect()
    }

    fn parse(written: &'a str, alternative: &str) -> Result<Self, PatternError> {
        if alternative.starts_with('#') {
            return Err(PatternError::Comment);
        }
        let text = alternative.strip_prefix('!').unwrap_or(alternative);
        Ok(Self {
            written,
            is_negated: alternative.starts_with('!'),
            glob: Glob::parse(text)?,
            text: text.to_owned(),
        })
    }
}
