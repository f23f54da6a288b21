//! `skills expand`.

use std::io::{self, IsTerminal};
use std::mem::take;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Command};

use super::console::{Console, TextOrJson};
use super::globals::{Gating, Globals, variable};
use crate::document::Kind;
use crate::error::{Error, Exit, Result};
use crate::expand::{
    self, Attach, Attachment, ExpandRequest, PersonalDefaults, ShellMode, ShellOptions, pattern_of,
};
use crate::harness::Missing;
use crate::util::{first_few, has_input};

const EXAMPLES: &str = "Examples:
  skills expand wh swingai | llm                  Send a command with one argument to a model
  git diff | skills expand --stdin review | llm   Append standard input
  skills expand --attach review @src/main.rs      Append that file, and those that the body names
  skills expand --trust --shell run commit        Run its !`git diff` and put the output in";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = "skills expand [OPTIONS] <NAME> [WORD]...")]
pub struct ExpandArgs {
    /// The entry, then its arguments. Options go before NAME
    #[arg(value_name = "NAME", required = true, trailing_var_arg = true, value_hint = clap::ValueHint::AnyPath)]
    pub words: Vec<String>,
    /// Append standard input, after a blank line
    #[arg(long)]
    stdin: bool,
    /// Append the files that the body names, and each @path
    #[arg(long)]
    attach: bool,
    /// What to do with inline shell [env: SKILLS_SHELL]
    #[arg(long, value_name = "MODE")]
    shell: Option<ShellMode>,
    /// Print an entry that sets tool rules [env: SKILLS_ACCEPT_TOOLS]
    #[arg(long)]
    accept_tools: bool,
    /// Do not split a single WORD at its spaces
    #[arg(long)]
    keep_words: bool,
    /// Fill in placeholders in code too
    #[arg(long)]
    in_code: bool,
    /// Output format
    #[arg(long, default_value = "text")]
    format: TextOrJson,
    /// Look only among this kind [default: commands, then skills]
    #[arg(long, hide_short_help = true)]
    pub kind: Option<Kind>,
    /// What a $N or a required $name with no word becomes [default: keep]
    #[arg(long, value_name = "HOW", hide_short_help = true)]
    missing: Option<Missing>,
    /// Enclose the message in <skill-invocation>
    #[arg(long, hide_short_help = true)]
    wrap: bool,
    #[command(flatten)]
    pub gating: Gating,
    /// Also run what this rule allows, as in 'Bash(git log:*)'; repeatable
    #[arg(long, value_name = "RULE", value_parser = bash_rule, hide_short_help = true)]
    allow: Vec<String>,
    /// Call PROGRAM in place of bash, with the same arguments
    #[arg(long, value_name = "PROGRAM", hide_short_help = true, value_hint = clap::ValueHint::ExecutablePath)]
    runner: Option<PathBuf>,
    /// How long each inline shell command may take
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds, hide_short_help = true)]
    timeout: Duration,
}

fn personal_defaults() -> Result<PersonalDefaults> {
    let value = |name| variable(name).map(|it| it.to_string_lossy().into_owned());
    let shell = value("SKILLS_SHELL").map(|value| {
        <ShellMode as clap::ValueEnum>::from_str(&value, false).map_err(|_| {
            let help = "set it to refuse, keep, run or try";
            Error::usage(format!("SKILLS_SHELL is `{value}`"), help)
        })
    });
    let accept_tools = match value("SKILLS_ACCEPT_TOOLS").as_deref() {
        None | Some("0") => false,
        Some("1") => true,
        Some(other) => {
            let problem = format!("SKILLS_ACCEPT_TOOLS is `{other}`");
            return Err(Error::usage(problem, "set it to 1 or 0"));
        }
    };
    Ok(PersonalDefaults {
        shell: shell.transpose()?,
        accept_tools,
    })
}

fn bash_rule(rule: &str) -> std::result::Result<String, &'static str> {
    match pattern_of(rule) {
        Some(_) => Ok(rule.to_owned()),
        None => Err("a rule is `Bash` or `Bash(PATTERN)`"),
    }
}

fn seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    match text.parse().map(Duration::try_from_secs_f64) {
        Ok(Ok(duration)) if !duration.is_zero() => Ok(duration),
        _ => Err("give a number of seconds above 0"),
    }
}

impl ExpandArgs {
    pub fn run(self, globals: &Globals, console: &Console) -> Result<Exit> {
        let workspace = globals.workspace()?;
        let activation = self.gating.in_conversation(globals)?;
        let format = self.format;
        let mut request = self.into_request(console)?;
        // This comes first because it may be the very reason for a refusal.
        let misplaced = misplaced_option(&request.words);
        if let Some(note) = &misplaced {
            console.note(note);
        }

        let mut expansion = expand::run(&workspace, &mut request, &activation)?;
        for note in &expansion.notes {
            console.note(note);
        }
        expansion.notes.splice(0..0, misplaced);
        if request.attach == Attach::FindOnly {
            suggest_attach(&take(&mut expansion.attachments), console);
        }
        if request.input.is_none() && console.is_watched() && has_input() {
            console.note("standard input is not read; `--stdin` appends it");
        }
        match format {
            TextOrJson::Text => console.print(&expansion.message)?,
            TextOrJson::Json => console.json(expansion.to_json())?,
        };
        Ok(Exit::Done)
    }

    fn into_request(self, console: &Console) -> Result<ExpandRequest> {
        let mut defaults = personal_defaults()?;
        defaults.shell = defaults.shell.filter(|_| self.shell.is_none());
        let may_run = self.shell.or(defaults.shell).is_some_and(ShellMode::runs);
        let mut shell = ShellOptions {
            mode: self.shell.unwrap_or_default(),
            allow: self.allow,
            runner: self.runner,
            timeout: self.timeout,
            ..ShellOptions::default()
        };
        if may_run {
            shell.inherited = std::env::vars_os().collect();
        }
        let input = if self.stdin && !io::stdin().is_terminal() {
            Some(console.read_input()?)
        } else {
            None
        };
        let attach = if self.attach {
            Attach::Append
        } else if console.is_watched() {
            Attach::FindOnly
        } else {
            Attach::Nothing
        };
        let mut words = self.words.into_iter();
        Ok(ExpandRequest {
            name: words.next().unwrap_or_default(),
            words: words.collect(),
            kind: self.kind,
            keep_words: self.keep_words,
            in_code: self.in_code,
            missing: self.missing,
            accept_tools: self.accept_tools,
            defaults,
            shell,
            attach,
            input,
            wrap: self.wrap,
        })
    }
}

fn suggest_attach(files: &[Attachment], console: &Console) {
    if !files.is_empty() {
        let names = first_few(files.iter().map(|file| &file.name), 3);
        console.note(format!("`--attach` would add {names}"));
    }
}

/// A note, if one of `words` is a long option of ours.
fn misplaced_option(words: &[String]) -> Option<String> {
    let typed: Vec<&str> = words
        .iter()
        .filter_map(|word| word.strip_prefix("--")?.split('=').next())
        .collect();
    if typed.is_empty() {
        return None;
    }
    let mut command = Globals::augment_args(ExpandArgs::augment_args(Command::new("expand")));
    command.build();
    let ours: Vec<&str> = command
        .get_arguments()
        .filter_map(|option| option.get_long())
        .collect();
    let option = typed.into_iter().find(|option| ours.contains(option))?;
    Some(format!(
        "`--{option}` was taken as an argument; options go before the name"
    ))
}
