//! The value of a `paths:` key, with the meaning that git gives a list of patterns.

use gix_glob::pattern::Case;
use gix_glob::wildmatch::Mode;

use crate::document::braces::Expander;
use crate::util::nfc;

/// No system opens a longer path, and matching one takes time that grows with its square.
const MAX_PATH: usize = 4096;
const CLASSES: &str = "alnum alpha blank cntrl digit graph lower print punct space upper xdigit";

/// Why a pattern can never match.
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
#[derive(Clone)]
pub struct ProjectPath {
    pub text: String,
    pub is_folder: bool,
}

/// All the patterns of one skill.
#[derive(Default)]
pub struct Patterns<'a> {
    pub valid: Vec<Pattern<'a>>,
    pub invalid: Vec<(&'a str, PatternError)>,
    /// Whether the skill is to be hidden until a file matches.
    pub is_gate: bool,
    /// A pattern that matches a folder does not cover what is in it.
    pub matches_files_only: bool,
}

/// One pattern, after braces are expanded.
pub struct Pattern<'a> {
    /// What the author wrote, braces and all.
    pub written: &'a str,
    /// The pattern, without the `!` that negates it.
    pub text: String,
    glob: gix_glob::Pattern,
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
        let is_broken = valid.iter().all(Pattern::is_negated) && !invalid.is_empty();
        let only_everything = valid.iter().all(|pattern| pattern.written == "**");
        Self {
            valid,
            invalid,
            is_gate: !is_broken && !only_everything,
            matches_files_only: false,
        }
    }

    /// The pattern that matches `path`. As in git, the last pattern to match a folder decides, and a
    /// folder covers all beneath it.
    pub fn matching(&self, path: &ProjectPath) -> Option<&'a str> {
        if path.text.len() > MAX_PATH {
            return None;
        }
        let folders = path
            .text
            .match_indices('/')
            .filter(|_| !self.matches_files_only)
            .map(|(end, _)| (&path.text[..end], true));
        for (step, is_folder) in folders.chain([(&*path.text, path.is_folder)]) {
            let last = self
                .valid
                .iter()
                .rfind(|pattern| pattern.matches(step, is_folder));
            if let Some(pattern) = last
                && !pattern.is_negated()
            {
                return Some(pattern.written);
            }
        }
        None
    }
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

    pub fn parse(written: &'a str, alternative: &str) -> Result<Self, PatternError> {
        if alternative.starts_with('#') {
            return Err(PatternError::Comment);
        }
        let (negation, text) = alternative.split_at(usize::from(alternative.starts_with('!')));
        let text = if text.starts_with("./") {
            &text[1..]
        } else {
            text
        };
        check_syntax(text)?;
        let glob = gix_glob::parse([negation, &nfc(text)].concat()).ok_or(PatternError::Empty)?;
        Ok(Self {
            written,
            text: nfc(text).into_owned(),
            glob,
        })
    }

    pub fn is_negated(&self) -> bool {
        self.glob.is_negative()
    }

    /// Text that every matching path contains.
    pub fn literals(&self) -> Vec<&str> {
        let plain = self.text.split(['[', '\\']).next().unwrap_or_default();
        plain
            .split(['*', '?'])
            .map(|piece| piece.trim_matches('/'))
            .collect()
    }

    fn matches(&self, path: &str, is_folder: bool) -> bool {
        let name_start = path.rfind('/').map(|slash| slash + 1);
        self.glob.matches_repo_relative_path(
            path.into(),
            name_start,
            Some(is_folder),
            Case::Sensitive,
            Mode::NO_MATCH_SLASH_LITERAL,
        )
    }
}

/// Finds a mistake in `pattern`. Git would silently take it for one that matches nothing.
fn check_syntax(pattern: &str) -> Result<(), PatternError> {
    if pattern.trim_matches('/').is_empty() {
        return Err(PatternError::Empty);
    }
    let mut chars = pattern.chars();
    while let Some(c) = chars.next() {
        match c {
            '\\' => _ = chars.next().ok_or(PatternError::LoneEscape)?,
            '[' => chars = after_class(chars.as_str())?.chars(),
            _ => {}
        }
    }
    Ok(())
}

/// What follows the class whose members `text` starts with.
fn after_class(text: &str) -> Result<&str, PatternError> {
    let members = text.strip_prefix(['!', '^']).unwrap_or(text);
    // A `]` in the first place is a member.
    let mut chars = members.strip_prefix(']').unwrap_or(members).chars();
    loop {
        match chars.next().ok_or(PatternError::UnclosedClass)? {
            ']' => return Ok(chars.as_str()),
            '\\' => _ = chars.next(),
            '[' if let Some((name, rest)) = split_named_class(chars.as_str()) => {
                if !CLASSES.split(' ').any(|class| class == name) {
                    return Err(PatternError::UnknownClass);
                }
                chars = rest.chars();
            }
            _ => {}
        }
    }
}

/// The name in a leading `:name:]`, and what follows it.
fn split_named_class(text: &str) -> Option<(&str, &str)> {
    let (inner, rest) = text.strip_prefix(':')?.split_once(']')?;
    Some((inner.strip_suffix(':')?, rest))
}
