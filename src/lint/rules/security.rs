//! Credentials, and inline shell commands that are unsafe to run.

use super::file::FileContext;
use super::placeholders::{is_awk_field, line_before};
use crate::expand::placeholder::{ShellCommand, ends_word};
use crate::harness::{Harness, ShellCommands};
use crate::lint::{Diagnostics, Rule, secrets};
use crate::util::{MAX_NAMED, first_few};

const DOWNLOADERS: [&str; 4] = ["curl", "wget", "iwr", "irm"];
const SHELLS: [&str; 10] = [
    "sh", "bash", "zsh", "dash", "ksh", "fish", "pwsh", "iex", "eval", "source",
];

const WRAPPERS: [&str; 3] = ["sudo", "env", "exec"];

pub fn check_for_secrets(file: &FileContext, found: &mut Diagnostics) {
    for secret in secrets::find(&file.document.text) {
        if !found.wants(Rule::Secret) {
            break;
        }
        let what = &secret.what;
        let message = format!("this looks like {what}, and would be sent to the model");
        let help = "revoke it, and read it from the environment instead";
        found.add(Rule::Secret, secret.span, message, help);
    }
}

pub fn check(file: &FileContext, found: &mut Diagnostics) {
    check_for_secrets(file, found);
    for shell_command in &file.shell_commands {
        if shell_command.is_example {
            live_example(file, shell_command, found);
        }
        if found.wants(Rule::DownloadAndRun) && runs_a_download(&shell_command.script) {
            let help = "ship the script with the skill, where it can be reviewed";
            let span = shell_command.span.clone();
            let message = "this runs whatever the server sends";
            found.add(Rule::DownloadAndRun, span, message, help);
        }
        // Gemini CLI quotes what it puts in place of `{{args}}`.
        if found.wants(Rule::ArgumentInShell) && !shell_command.is_example && !file.is_toml() {
            argument_in_shell(shell_command, found);
        }
    }
}

fn live_example(file: &FileContext, shell_command: &ShellCommand, found: &mut Diagnostics) {
    let format = file.document.format;
    let runs_it = |it: &&&Harness| {
        (file.is_skill() || it.commands.format == format)
            && it.dialect(file.kind, format).shell_commands != ShellCommands::StayText
    };
    let harnesses = first_few(
        file.settings
            .harnesses
            .iter()
            .filter(runs_it)
            .map(|it| it.name),
        MAX_NAMED,
    );
    if !harnesses.is_empty() && found.wants(Rule::LiveExample) {
        let message =
            format!("this is in code, and yet {harnesses} would run it as an inline shell command");
        let help = "put a space after the `!`, or move the example to a bundled file";
        found.add(Rule::LiveExample, shell_command.span.clone(), message, help);
    }
}

fn runs_a_download(script: &str) -> bool {
    let script = script
        .replace("\\\n", " ")
        .replace("|\n", "|")
        .replace("||", ";")
        .replace("&&", ";")
        .replace("|&", "|");
    script
        .split([';', '\n'])
        .any(|pipeline| pipes_a_download(pipeline) || substitutes_a_download(pipeline))
}

fn pipes_a_download(pipeline: &str) -> bool {
    let from_download = pipeline.split('|').skip_while(|stage| !downloads(stage));
    from_download.skip(1).any(is_shell)
}

/// `sh -c "$(curl ...)"` and `bash <(curl ...)` do the same without a pipe.
fn substitutes_a_download(pipeline: &str) -> bool {
    let Some((outer, inner)) = pipeline.split_once('(') else {
        return false;
    };
    let mut arguments = outer
        .trim_end_matches(['$', '<', '"', ' '])
        .split_whitespace()
        .skip(1);
    let has_no_script = arguments.all(|word| word.starts_with('-') || is_shell(word));
    is_shell(outer) && has_no_script && downloads(inner.split(' ').next().unwrap_or_default())
}

fn downloads(stage: &str) -> bool {
    stage
        .split([' ', '\t', '('])
        .any(|word| DOWNLOADERS.contains(&program_name(word)))
}

fn is_shell(stage: &str) -> bool {
    for word in stage.split_whitespace() {
        let program = program_name(word);
        let comes_before_program =
            word.starts_with('-') || word.contains('=') || WRAPPERS.contains(&program);
        if !comes_before_program {
            return SHELLS.contains(&program);
        }
    }
    false
}

fn program_name(word: &str) -> &str {
    let name = word.trim_matches(['"', '\'', '(', ')']).rsplit('/').next();
    name.unwrap_or_default()
}

fn argument_in_shell(shell_command: &ShellCommand, found: &mut Diagnostics) {
    let text = shell_command.written;
    for (at, _) in text.match_indices('$') {
        let Some(placeholder) = argument_at(text, at) else {
            continue;
        };
        let message = format!(
            "other harnesses paste `{placeholder}` into this shell command, where it can run as code"
        );
        let help = "have the model run the command instead, so that its permission checks apply";
        let start = shell_command.span.start + at;
        let span = start..start + placeholder.len();
        found.add(Rule::ArgumentInShell, span, message, help);
        return;
    }
}

/// The `$ARGUMENTS` or `$N` at `dollar`, if there is one.
fn argument_at(text: &str, dollar: usize) -> Option<&str> {
    let rest = &text[dollar..];
    let is_positional = rest[1..].starts_with(|c: char| c.is_ascii_digit());
    let length = if rest.starts_with("$ARGUMENTS") {
        "$ARGUMENTS".len()
    } else if is_positional && !is_awk_field(line_before(text, dollar)) {
        "$1".len()
    } else {
        return None;
    };
    let is_escaped = text[..dollar].ends_with('\\');
    (!is_escaped && ends_word(&rest[length..])).then(|| &rest[..length])
}
