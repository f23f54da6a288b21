//! Inline shell: what replaces a body's inline shell commands, once they are let through.

mod interrupt;
mod options;
mod policy;
mod process;
mod rule;
mod script;
mod start;
#[cfg(all(test, unix))]
mod tests;

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};

use self::process::{Failure, Invocation};
use super::message::Message;
use crate::error::{Error, Result};
use crate::expand::placeholder::quoting::inner_shell_expands_arguments;
use crate::expand::placeholder::{
    ShellCommand, Slot, expanded_variables, split_number, with_live_arguments, with_live_variables,
};
use crate::util::{MAX_NAMED, clip, first_few, slashed};

pub use self::options::{ShellMode, ShellOptions};
pub use self::policy::ShellPolicy;
pub use self::rule::pattern_of;

/// What all the inline shell commands of one body share.
struct Runner<'a> {
    shell: &'a ShellOptions,
    policy: ShellPolicy<'a>,
    /// The place of each declared argument that becomes an environment variable.
    exported: HashMap<&'a str, usize>,
    environment: Vec<(&'a str, OsString)>,
}

impl ShellOptions {
    /// Runs the inline shell commands, which have passed the check on trust, and puts their output in `message`.
    pub(super) fn run_all(
        &self,
        shell_commands: &[ShellCommand],
        message: &mut Message,
        notes: &mut Vec<String>,
    ) -> Result<()> {
        let runner = Runner::new(self, message);
        let mut example_lines = Vec::new();
        for shell_command in shell_commands {
            if shell_command.is_example {
                example_lines.push(shell_command.line);
                continue;
            }
            let output = runner.output_of(shell_command, message, notes)?;
            message.replace_next_shell_command(output)?;
        }
        if !example_lines.is_empty() {
            let lines = first_few(example_lines, MAX_NAMED);
            notes.push(format!(
                "line {lines}: an inline shell command inside code is an example, and is not run"
            ));
        }
        Ok(())
    }

    /// Whether a declared argument may become an environment variable. Upper-case names may not,
    /// since the shell and the loader obey many of them.
    fn may_export(&self, name: &str) -> bool {
        let is_lower_case = name
            .bytes()
            .all(|b| b.is_ascii_lowercase() || b.is_ascii_digit() || b == b'_');
        is_lower_case && !self.inherited.contains_key(OsStr::new(name))
    }
}

impl<'a> Runner<'a> {
    fn new<'m: 'a>(shell: &'a ShellOptions, message: &Message<'m>) -> Self {
        let header = &message.entry.header;
        let mut exported = HashMap::new();
        for (place, argument) in header.arguments.iter().enumerate() {
            if shell.may_export(&argument.name) {
                exported.entry(argument.name.as_str()).or_insert(place);
            }
        }
        let mut environment = vec![("ARGUMENTS", OsString::from(&message.words.raw))];
        for (name, folder) in message.variables.values() {
            environment.push((name, slashed(folder).into()));
        }
        for (&name, &place) in &exported {
            let typed = message.words.positionals.get(place).cloned();
            let word = typed.unwrap_or_default();
            environment.push((name, word.into()));
        }
        Self {
            shell,
            policy: ShellPolicy::new(header, &shell.allow, message.variables),
            exported,
            environment,
        }
    }

    fn output_of(
        &self,
        shell_command: &ShellCommand,
        message: &mut Message,
        notes: &mut Vec<String>,
    ) -> Result<String> {
        let line = shell_command.line;
        let shown = clip(&shell_command.script, 80);
        let failure = match self.run(shell_command, message) {
            Ok(bytes) => {
                let output = String::from_utf8_lossy(&bytes);
                if output.as_bytes() != bytes {
                    notes.push(format!("line {line}: `{shown}` printed bytes that are not UTF-8; each became U+FFFD"));
                }
                return Ok(output.trim_end_matches(['\n', '\r']).to_owned());
            }
            Err(Failure::Interrupted { signal }) => return Err(Error::Interrupted { signal }),
            Err(failure) => failure.to_string(),
        };
        if self.shell.mode == ShellMode::Try {
            notes.push(format!(
                "line {line}: `{shown}` stays as written, since it {failure}"
            ));
            return Ok(shell_command.written.to_owned());
        }
        Err(Error::ShellCommand {
            path: message.entry.path().to_owned(),
            line,
            script: shown.into_owned(),
            failure,
        })
    }

    fn run(
        &self,
        shell_command: &ShellCommand,
        message: &mut Message,
    ) -> std::result::Result<Vec<u8>, Failure> {
        if let Some(gap) = self.policy.gap(&shell_command.script) {
            return Err(Failure::NotCovered(gap.to_string()));
        }
        let script = with_live_variables(&shell_command.script, message.variables);
        let script =
            with_live_arguments(&script).map_err(|cause| Failure::NotCovered(cause.to_string()))?;
        let invocation = Invocation {
            script: &script,
            positionals: &message.words.positionals,
            environment: &self.environment,
        };
        let output = process::run(self.shell, &invocation)?;
        if inner_shell_expands_arguments(&script) {
            message.mark_taken(Slot::Raw);
        }
        for name in expanded_variables(&script) {
            if let Some(slot) = self.slot_of(name) {
                message.mark_taken(slot);
            }
        }
        Ok(output)
    }

    fn slot_of(&self, variable: &str) -> Option<Slot> {
        if matches!(variable, "ARGUMENTS" | "@" | "*") {
            return Some(Slot::Raw);
        }
        if let Some((number, _)) = split_number(variable) {
            return Some(Slot::Word(number.checked_sub(1)?));
        }
        self.exported.get(variable).map(|&place| Slot::Named(place))
    }
}
