//! Whether `Bash(...)` rules cover a script. It fails closed: what is not understood is not covered.

use std::fmt;

use super::rule::{ToolRule, known_start};
use super::script::{Opaque, SimpleCommand, split};
use crate::document::Header;
use crate::expand::placeholder::{ArgumentsInCode, FolderVariables, with_live_arguments};
use crate::util::{clip, first_few, shell_word};

const PROGRAMS_WITH_SUBCOMMANDS: [&str; 8] = [
    "git", "gh", "npm", "cargo", "docker", "kubectl", "go", "pip",
];

/// Each command is tried against each rule, so their number has a limit.
const MAX_RULES: usize = 1000;

/// The rules that decide which scripts may run.
pub struct ShellPolicy<'a> {
    allowed: Vec<ToolRule>,
    denied: Vec<ToolRule>,
    allows_everything: bool,
    variables: &'a FolderVariables<'a>,
}

/// Why a script may not run.
#[derive(Debug, PartialEq, Eq)]
pub enum Gap {
    NotAllowed(Vec<SimpleCommand>),
    Opaque(Opaque),
    Denied { rule: String },
    TooManyRules,
    ArgumentsInCode,
}

impl<'a> ShellPolicy<'a> {
    /// The header's rules, and those that the caller also allows.
    pub fn new(header: &Header, also_allowed: &[String], variables: &'a FolderVariables) -> Self {
        let allowed = header.allowed_tools.iter().chain(also_allowed);
        let allowed =
            Vec::from_iter(allowed.filter_map(|rule| ToolRule::allowing(rule, variables)));
        let denied = header.disallowed_tools.iter();
        let denied = Vec::from_iter(denied.filter_map(|rule| ToolRule::denying(rule, variables)));
        let allows_everything = allowed.iter().any(ToolRule::matches_everything);
        Self {
            allowed,
            denied,
            allows_everything,
            variables,
        }
    }

    pub fn gap(&self, script: &str) -> Option<Gap> {
        if self.allowed.len() + self.denied.len() > MAX_RULES {
            return Some(Gap::TooManyRules);
        }
        if with_live_arguments(script).is_err() {
            return Some(Gap::ArgumentsInCode);
        }
        let commands = match split(script) {
            Ok(commands) => commands,
            Err(opaque) => return self.gap_for_opaque(opaque),
        };
        let mut not_allowed = Vec::new();
        for command in commands {
            let spellings = [
                &command.words,
                &command.written,
                &with_bare_program(&command.words),
            ];
            let mut spellings = Vec::from(spellings.map(|spelling| self.variables.fill(spelling)));
            spellings.dedup();
            if let Some(rule) = self.denial(&command, &spellings) {
                return Some(Gap::Denied {
                    rule: rule.written.clone(),
                });
            }
            if spellings
                .iter()
                .all(|spelling| matching(&self.allowed, spelling).is_none())
            {
                not_allowed.push(command);
            }
        }
        if not_allowed.is_empty() {
            None
        } else {
            Some(Gap::NotAllowed(not_allowed))
        }
    }

    fn gap_for_opaque(&self, opaque: Opaque) -> Option<Gap> {
        // What cannot be read might be what is denied.
        if let Some(rule) = self.denied.first() {
            return Some(Gap::Denied {
                rule: rule.written.clone(),
            });
        }
        if self.allows_everything {
            None
        } else {
            Some(Gap::Opaque(opaque))
        }
    }

    fn denial(&self, command: &SimpleCommand, spellings: &[String]) -> Option<&ToolRule> {
        if let Some(rule) = spellings
            .iter()
            .find_map(|spelling| matching(&self.denied, spelling))
        {
            return Some(rule);
        }
        let unquoted = self.variables.fill(&command.unquoted);
        match known_start(&unquoted) {
            Some(known) => self.denied.iter().find(|rule| rule.might_match(known)),
            None => matching(&self.denied, &unquoted),
        }
    }
}

fn matching<'r>(rules: &'r [ToolRule], command: &str) -> Option<&'r ToolRule> {
    rules.iter().find(|rule| rule.matches(command))
}

impl Gap {
    /// Rules that would close the gap, if any could.
    pub fn rules(&self) -> Vec<String> {
        let mut rules = match self {
            Self::NotAllowed(commands) => commands
                .iter()
                .map(|command| format!("Bash({}:*)", program_of(command)))
                .collect(),
            Self::Opaque(_) => vec!["Bash".to_owned()],
            Self::Denied { .. } | Self::TooManyRules | Self::ArgumentsInCode => Vec::new(),
        };
        rules.sort();
        rules.dedup();
        rules
    }

    /// What the entry's author can do about it.
    pub fn fix(&self) -> String {
        match self {
            Self::ArgumentsInCode => ArgumentsInCode::FIX.to_owned(),
            Self::Denied { .. } | Self::TooManyRules => {
                "remove the command, or narrow that rule".to_owned()
            }
            _ => format!("add `{}` to `allowed-tools`", self.rules().join(", ")),
        }
    }

    pub fn cause(&self) -> String {
        match self {
            Self::NotAllowed(commands) => {
                let shown = commands
                    .iter()
                    .map(|command| format!("`{}`", clip(&command.words, 60)));
                format!("no rule allows {}", first_few(shown, 3))
            }
            Self::TooManyRules => "the entry is over the limit of 1,000 `Bash` rules".to_owned(),
            Self::ArgumentsInCode => ArgumentsInCode.to_string(),
            Self::Opaque(what) => format!("only a plain `Bash` rule allows {what}"),
            Self::Denied { rule } => format!("`{rule}` in `disallowed-tools` may apply to it"),
        }
    }
}

impl fmt::Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if *self == Self::ArgumentsInCode {
            return write!(f, "{}; {}", self.cause(), ArgumentsInCode::FIX);
        }
        let rules = self.rules();
        if rules.is_empty() {
            return write!(f, "{}; --allow cannot override that", self.cause());
        }
        write!(f, "{}; to run it, pass", self.cause())?;
        for rule in rules {
            write!(f, " --allow {}", shell_word(&rule))?;
        }
        Ok(())
    }
}

/// Turns `"$DIR/run" x` into `$DIR/run x`, since a careful author quotes the program but not its
/// rule.
fn with_bare_program(words: &str) -> String {
    if let Some(quoted) = words.strip_prefix('"')
        && let Some((program, rest)) = quoted.split_once('"')
        && !program.contains([' ', '\t', '\n', '\\', '\''])
    {
        return format!("{program}{rest}");
    }
    words.to_owned()
}

/// The start of a command that is worth a rule: the program, and for `git` and its like the subcommand.
fn program_of(command: &SimpleCommand) -> String {
    let mut words = command.words.split(' ');
    let program = words.next().unwrap_or_default();
    let next = words.next().unwrap_or_default();
    if PROGRAMS_WITH_SUBCOMMANDS.contains(&program)
        && next.starts_with(|c: char| c.is_ascii_lowercase())
    {
        return format!("{program} {next}");
    }
    program.to_owned()
}
