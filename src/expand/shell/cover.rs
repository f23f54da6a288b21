//! Whether `Bash(...)` rules cover a script. It fails closed: what is not understood is not covered.

use std::fmt;

use super::script::{Opaque, Part, split};
use crate::expand::Folders;
use crate::text::{clip, shell_quote};

pub struct Cover<'a> {
    allowed: Vec<Rule>,
    denied: Vec<(String, Rule)>,
    folders: &'a Folders<'a>,
}

/// Why a script may not run.
#[derive(Debug, PartialEq, Eq)]
pub enum Gap {
    Uncovered(Vec<Part>),
    Opaque(Opaque),
    Denied { rule: String },
}

struct Rule {
    /// The text between the stars, with folder variables expanded.
    pieces: Vec<String>,
    /// It ended in ` *` or `:*`: any arguments may follow, or none.
    then_arguments: bool,
}

/// The pattern of `Bash(PATTERN)`; `*` for bare `Bash`.
pub fn pattern_of(rule: &str) -> Option<&str> {
    match rule.trim().strip_prefix("Bash")? {
        "" => Some("*"),
        rest => Some(rest.strip_prefix('(')?.strip_suffix(')')?.trim()),
    }
}

impl<'a> Cover<'a> {
    pub fn new<'r>(
        allowed: impl Iterator<Item = &'r String>,
        denied: &[String],
        folders: &'a Folders,
    ) -> Self {
        let allowed = allowed
            .filter_map(|rule| pattern_of(rule))
            .map(|pattern| Rule::new(pattern, folders));
        let denial = |rule: &String| {
            // A rule that speaks of Bash, but is malformed or not alone, denies everything.
            let is_meant = rule == "*"
                || rule.split([',', ' ']).any(|word| {
                    word.split('(')
                        .next()
                        .is_some_and(|tool| tool.eq_ignore_ascii_case("bash"))
                });
            let pattern = pattern_of(rule)
                .filter(|pattern| !pattern.contains("Bash("))
                .or(is_meant.then_some("*"))?;
            Some((rule.clone(), Rule::new(pattern, folders)))
        };
        Self {
            allowed: allowed.collect(),
            denied: denied.iter().filter_map(denial).collect(),
            folders,
        }
    }

    pub fn gap(&self, script: &str) -> Option<Gap> {
        let denied = |(rule, _): &(String, Rule)| Gap::Denied { rule: rule.clone() };
        let parts = match split(script) {
            Ok(parts) => parts,
            // What cannot be read might be what is denied.
            Err(_) if !self.denied.is_empty() => return self.denied.first().map(denied),
            Err(why) => {
                return (!self.allowed.iter().any(Rule::is_everything)).then_some(Gap::Opaque(why));
            }
        };
        let mut uncovered = Vec::new();
        for part in parts {
            let forms = [&part.words, &part.written, &with_bare_program(&part.words)]
                .map(|form| self.folders.fill(form));
            let covers = |rule: &Rule| forms.iter().any(|form| rule.matches(form));
            let unquoted = self.folders.fill(&part.unquoted);
            if let Some(rule) = self
                .denied
                .iter()
                .find(|(_, rule)| covers(rule) || rule.might_match(&unquoted))
            {
                return Some(denied(rule));
            }
            if !self.allowed.iter().any(covers) {
                uncovered.push(part);
            }
        }
        (!uncovered.is_empty()).then_some(Gap::Uncovered(uncovered))
    }
}

impl Rule {
    fn new(pattern: &str, folders: &Folders) -> Self {
        let head = pattern
            .strip_suffix(" *")
            .or_else(|| pattern.strip_suffix(":*"));
        // Split first: a star in a folder's name is not a wildcard.
        let pieces = head
            .map_or(pattern, str::trim_end)
            .split('*')
            .map(|piece| folders.fill(piece));
        Self {
            pieces: pieces.collect(),
            then_arguments: head.is_some(),
        }
    }

    fn is_everything(&self) -> bool {
        !self.then_arguments && self.pieces == ["", ""]
    }

    fn matches(&self, command: &str) -> bool {
        let Some((first, later)) = self.pieces.split_first() else {
            return false;
        };
        let Some(mut rest) = command.strip_prefix(first) else {
            return false;
        };
        let Some((last, middle)) = later.split_last() else {
            return rest.is_empty() || (self.then_arguments && rest.starts_with(' '));
        };
        for piece in middle {
            let Some((_, after)) = rest.split_once(piece) else {
                return false;
            };
            rest = after;
        }
        rest.ends_with(last) || (self.then_arguments && rest.contains(&format!("{last} ")))
    }

    /// Whether `command` matches, or could once the shell has expanded its variables and wildcards.
    fn might_match(&self, command: &str) -> bool {
        let (Some(start), Some(open)) = (
            self.pieces.first(),
            command.find(['$', '*', '?', '[', '{', '~']),
        ) else {
            return self.matches(command);
        };
        let known = &command[..open];
        let goes_on = |rest: &str| {
            self.pieces.len() > 1
                || rest.is_empty()
                || rest == " "
                || (self.then_arguments && rest.starts_with(' '))
        };
        !command.starts_with("[ ")
            && (start.starts_with(known) || known.strip_prefix(start).is_some_and(goes_on))
    }
}

impl Gap {
    /// Rules that would close the gap, if any could.
    pub fn rules(&self) -> Vec<String> {
        let mut rules = match self {
            Self::Uncovered(parts) => parts
                .iter()
                .map(|part| format!("Bash({}:*)", program(part)))
                .collect(),
            Self::Opaque(_) => vec!["Bash".to_owned()],
            Self::Denied { .. } => Vec::new(),
        };
        rules.sort();
        rules.dedup();
        rules
    }

    pub fn cause(&self) -> String {
        match self {
            Self::Uncovered(parts) => {
                let parts = parts
                    .iter()
                    .map(|part| format!("`{}`", clip(&part.words, 60)));
                format!("no rule covers {}", crate::text::first_few(parts, 3))
            }
            Self::Opaque(why) => format!("only bare `Bash` covers {why}"),
            Self::Denied { rule } => format!("`{rule}` in `disallowed-tools` may apply to it"),
        }
    }
}

impl fmt::Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let options: Vec<String> = self
            .rules()
            .iter()
            .map(|rule| format!("--allow {}", shell_quote(rule)))
            .collect();
        match options.is_empty() {
            true => write!(f, "{}; no --allow lifts that", self.cause()),
            false => write!(f, "{}; to run it, pass {}", self.cause(), options.join(" ")),
        }
    }
}

/// `"$DIR/run" x` as `$DIR/run x`: a careful author quotes the program, and its rule has no quotes.
fn with_bare_program(words: &str) -> String {
    let quoted = words
        .strip_prefix('"')
        .and_then(|rest| rest.split_once('"'));
    match quoted.filter(|(program, _)| !program.contains([' ', '\t', '\n', '\\', '\''])) {
        Some((program, rest)) => format!("{program}{rest}"),
        None => words.to_owned(),
    }
}

/// The start of a command that is worth a rule: the program, and for `git` and its like the subcommand.
fn program(part: &Part) -> &str {
    const WITH_SUBCOMMANDS: [&str; 8] = [
        "git", "gh", "npm", "cargo", "docker", "kubectl", "go", "pip",
    ];
    let mut words = part.words.split(' ');
    let first = words.next().unwrap_or_default();
    let is_subcommand = |word: &&str| {
        WITH_SUBCOMMANDS.contains(&first) && word.starts_with(|c: char| c.is_ascii_lowercase())
    };
    &part.words[..first.len()
        + words
            .next()
            .filter(is_subcommand)
            .map_or(0, |word| 1 + word.len())]
}
