//! `skills expand`.

use std::path::PathBuf;
use std::time::Duration;

use serde_json::json;

use super::globals::{Gating, Globals};
use super::{Console, Status, TextOrJson};
use crate::error::Result;
use crate::expand::shell::{Mode, Shell, cover};
use crate::expand::{self, Expansion, Request};
use crate::harness::{Kind, Missing};

const EXAMPLES: &str = "Examples:
  skills expand wh swingai | llm                  Send a command with one argument to a model
  git diff | skills expand --stdin review | llm   Append standard input
  skills expand --trust --shell run commit        Run its !`git diff` and put the output in";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = "skills expand [OPTIONS] <NAME> [WORD]...")]
pub struct Args {
    /// The command or skill, then its arguments. Everything after NAME is an argument, so options go first
    #[arg(value_name = "NAME", required = true, trailing_var_arg = true, value_hint = clap::ValueHint::AnyPath)]
    pub words: Vec<String>,
    /// Look only among this kind [default: commands, then skills]
    #[arg(long)]
    pub kind: Option<Kind>,
    /// Make each WORD one positional, blanks and all
    #[arg(long)]
    keep_words: bool,
    /// Substitute in fenced blocks and code spans too
    #[arg(long)]
    in_code: bool,
    /// What a $N or a required $name with no word becomes [default: keep]
    #[arg(long, value_name = "HOW")]
    missing: Option<Missing>,
    /// Append standard input, after a blank line
    #[arg(long)]
    stdin: bool,
    /// Enclose the message in <skill-invocation>
    #[arg(long)]
    wrap: bool,
    /// How to print it
    #[arg(long, default_value = "text")]
    format: TextOrJson,
    #[command(flatten)]
    pub gating: Gating,
    /// Expand an entry that restricts tools; you take care of that
    #[arg(long, help_heading = SHELL)]
    accept_tools: bool,
    /// What to do with directives such as !`git status`
    #[arg(long, value_name = "MODE", default_value = "refuse", help_heading = SHELL)]
    shell: Mode,
    /// Also run what this rule covers, as in 'Bash(git log:*)'; repeatable
    #[arg(long, value_name = "RULE", value_parser = bash_rule, help_heading = SHELL)]
    allow: Vec<String>,
    /// Call PROGRAM in place of bash, with the same arguments
    #[arg(long, value_name = "PROGRAM", help_heading = SHELL, value_hint = clap::ValueHint::ExecutablePath)]
    runner: Option<PathBuf>,
    /// How long each directive may take
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds, help_heading = SHELL)]
    timeout: Duration,
}

const SHELL: &str = "Tools and inline shell";

fn bash_rule(rule: &str) -> std::result::Result<String, &'static str> {
    cover::pattern_of(rule)
        .map(|_| rule.to_owned())
        .ok_or("a rule is `Bash` or `Bash(PATTERN)`")
}

fn seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .filter(|seconds| !seconds.is_zero())
        .ok_or("give a number of seconds above 0")
}

impl Args {
    pub fn run(mut self, globals: &Globals, console: &Console) -> Result<Status> {
        let (workspace, play) = (
            globals.workspace()?,
            self.gating.play(globals.conversation()?.as_ref())?,
        );
        let name = self.words.remove(0);
        let misplaced = misplaced_option(&self.words);
        let runs = matches!(self.shell, Mode::Run | Mode::Try);
        let inherited = runs
            .then(std::env::vars_os)
            .into_iter()
            .flatten()
            .map(|(name, _)| name)
            .collect();
        let request = Request {
            name,
            words: self.words,
            kind: self.kind,
            keep_words: self.keep_words,
            in_code: self.in_code,
            missing: self.missing,
            accept_tools: self.accept_tools,
            shell: Shell {
                mode: self.shell,
                allow: self.allow,
                runner: self.runner,
                timeout: self.timeout,
                inherited,
            },
            input: self.stdin.then(|| console.read_input()).transpose()?,
            wrap: self.wrap,
        };
        // This comes first because it may be the very reason for a refusal.
        misplaced.iter().for_each(|note| console.note(note));
        let catalog = expand::catalog_for(&workspace, &request).keep();
        let (entry, Expansion { message, notes }) =
            expand::expand(&workspace, catalog, &play, &request)?;
        notes.iter().for_each(|note| console.note(note));
        match self.format {
            TextOrJson::Text => console.print(&message),
            TextOrJson::Json => console.json(json!({
                "name": entry.name,
                "kind": entry.kind,
                "scope": entry.scope,
                "trusted": entry.trusted,
                "path": entry.file().map(|path| path.to_string_lossy()),
                "message": message,
                "grants": entry.header.allowed_tools,
                "denies": entry.header.disallowed_tools,
                "notes": misplaced.into_iter().chain(notes).collect::<Vec<_>>(),
                "model": entry.header.model,
                "context": entry.header.context,
            })),
        }?;
        Ok(Status::Done)
    }
}

fn misplaced_option(words: &[String]) -> Option<String> {
    let mut longs = words
        .iter()
        .filter_map(|word| word.strip_prefix("--")?.split('=').next())
        .peekable();
    longs.peek()?;
    let mut cli = super::command_for("expand")?;
    cli.build();
    let expand = cli.find_subcommand("expand")?;
    let option = longs.find(|&long| {
        expand
            .get_arguments()
            .any(|option| option.get_long() == Some(long))
    })?;
    Some(format!(
        "`--{option}` was taken as an argument; options go before the name"
    ))
}
