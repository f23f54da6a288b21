//! One `Bash(...)` rule, and the commands that it matches.

use crate::expand::placeholder::FolderVariables;

/// Where the shell may put other text in a command's place.
const EXPANSIONS: [char; 6] = ['$', '*', '?', '[', '{', '~'];

/// One `Bash(PATTERN)` of `allowed-tools` or `disallowed-tools`.
pub struct ToolRule {
    /// The text before the first star, with folder variables expanded.
    start: String,
    /// The text after each star.
    after_stars: Vec<String>,
    /// It ended in ` *` or `:*`: any arguments may follow, or none.
    takes_arguments: bool,
    pub written: String,
}

/// The pattern of `Bash(PATTERN)`; `*` for bare `Bash`.
pub fn pattern_of(rule: &str) -> Option<&str> {
    match rule.trim().strip_prefix("Bash")? {
        "" => Some("*"),
        rest => Some(rest.strip_prefix('(')?.strip_suffix(')')?.trim()),
    }
}

impl ToolRule {
    /// Parses a rule of `allowed-tools`. Returns `None` if it is about another tool, or malformed.
    pub fn allowing(written: &str, variables: &FolderVariables) -> Option<Self> {
        Some(Self::new(written, pattern_of(written)?, variables))
    }

    /// Parses a rule of `disallowed-tools`. One that names Bash but is malformed denies everything.
    pub fn denying(written: &str, variables: &FolderVariables) -> Option<Self> {
        if let Some(pattern) = pattern_of(written)
            && !pattern.contains("Bash(")
        {
            return Some(Self::new(written, pattern, variables));
        }
        let mut tools = written
            .split([',', ' '])
            .filter_map(|word| word.split('(').next());
        let speaks_of_bash = written == "*" || tools.any(|tool| tool.eq_ignore_ascii_case("bash"));
        speaks_of_bash.then(|| Self::new(written, "*", variables))
    }

    fn new(written: &str, pattern: &str, variables: &FolderVariables) -> Self {
        let command = pattern
            .strip_suffix(" *")
            .or_else(|| pattern.strip_suffix(":*"));
        // Split first: a star in a folder's name is not a wildcard.
        let mut pieces = command
            .map_or(pattern, str::trim_end)
            .split('*')
            .map(|piece| variables.fill(piece));
        Self {
            start: pieces.next().unwrap_or_default(),
            after_stars: pieces.collect(),
            takes_arguments: command.is_some(),
            written: written.to_owned(),
        }
    }

    pub fn matches_everything(&self) -> bool {
        !self.takes_arguments && self.start.is_empty() && self.after_stars == [""]
    }

    pub fn matches(&self, command: &str) -> bool {
        let Some(mut rest) = command.strip_prefix(&self.start) else {
            return false;
        };
        let Some((last, middle)) = self.after_stars.split_last() else {
            return rest.is_empty() || (self.takes_arguments && rest.starts_with(' '));
        };
        for piece in middle {
            let Some((_, after)) = rest.split_once(piece) else {
                return false;
            };
            rest = after;
        }
        rest.ends_with(last) || (self.takes_arguments && rest.contains(&format!("{last} ")))
    }

    /// Whether it could match a command that starts with `known`, and goes on with anything.
    pub fn might_match(&self, known: &str) -> bool {
        if self.start.starts_with(known) {
            return true;
        }
        let Some(rest) = known.strip_prefix(&self.start) else {
            return false;
        };
        !self.after_stars.is_empty()
            || rest == " "
            || (self.takes_arguments && rest.starts_with(' '))
    }
}

/// The start of `command` that the shell leaves as it is, if it expands anything after that.
pub fn known_start(command: &str) -> Option<&str> {
    if command.starts_with("[ ") {
        return None;
    }
    Some(&command[..command.find(EXPANSIONS)?])
}
