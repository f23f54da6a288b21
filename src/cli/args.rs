//! The command line as a whole: the subcommands, and how they are parsed.

use std::ffi::{OsStr, OsString};
use std::mem;

use clap::{Command, CommandFactory, FromArgMatches, Parser, Subcommand};

use super::globals::Globals;
use super::{
    doctor, expand, hook, list, load, match_path, mcp, new, pack, prompt_block, search, show, sync,
    task, usage, validate,
};
use crate::catalog::Selection;
use crate::error::Error;
use crate::gate::{Activation, Asker, Gate};
use crate::util::shell_word;

const EXAMPLES: &str = "Examples:
  skills expand wh swingai | llm      Send a slash command to a model
  skills validate                     Lint the skills and commands here
  skills prompt-block                 Print the <available_skills> block
  skills doctor                       See which harness loads which skill";

/// The first subcommand of each group, and its heading.
const GROUPS: [(&str, &str); 5] = [
    ("list", "Use"),
    ("new", "Write and share"),
    ("doctor", "See what loads"),
    ("prompt-block", "For your own agent or script"),
    ("hook", "Set up"),
];

/// Subcommands of the npm package that has our name.
const INSTALLER_WORDS: [&str; 4] = ["add", "install", "remove", "update"];

const JOB_TEMPLATE: &str = "{about-with-newline}\n{usage-heading} {usage}\n\n{all-args}{after-help}\n\n`skills --help` has the global options.";

const COMPLETIONS_EXAMPLES: &str = "Examples:
  source <(skills completions bash)   In ~/.bashrc
  source <(skills completions zsh)    In ~/.zshrc, after compinit
  skills completions fish | source    In ~/.config/fish/config.fish";

/// Check, share and run Agent Skills and slash commands
///
/// A skill is a folder with a SKILL.md, which a model loads when it wants it. A command is a
/// Markdown prompt that a person invokes by name. An entry is either. A harness is an agent program,
/// such as Claude Code or Codex. A gated skill is hidden until a file matches its `paths:`. A plugin
/// is a bundle of entries that a harness installs.
#[derive(Parser)]
#[command(name = "skills", bin_name = "skills", version, after_help = EXAMPLES, args_override_self = true, max_term_width = 100)]
struct Cli {
    #[command(flatten)]
    globals: Globals,
}

// A subcommand's options are built only if it is the one that runs.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Job {
    /// List the skills and commands that are installed
    List(list::ListArgs),
    /// Print an entry's file, or its path
    Show(show::ShowArgs),
    /// Find the entries that best fit a request
    Search(search::SearchArgs),
    /// Fill in a command or skill with arguments, and print the prompt
    Expand(expand::ExpandArgs),
    /// Start a skill or a command
    New(new::NewArgs),
    /// Lint skills and commands
    Validate(validate::ValidateArgs),
    /// Make one set of skills and commands load in every harness
    Sync(sync::SyncArgs),
    /// Make a zip of a skill, ready to upload
    Pack(pack::PackArgs),
    /// Show which harness loads which skill, and what that costs
    Doctor(doctor::DoctorArgs),
    /// Count how often each entry is used, and find the unused ones
    Usage(usage::UsageArgs),
    /// Print the <available_skills> block for a system prompt
    PromptBlock(prompt_block::PromptBlockArgs),
    /// Print a skill as a model gets it, or one of its files
    Load(load::LoadArgs),
    /// Print the gated skills that match some files
    MatchPath(match_path::MatchPathArgs),
    /// Serve skills, commands and tasks to an MCP client
    Mcp(mcp::McpArgs),
    /// Keep a conversation's task list
    Task(task::TaskArgs),
    /// Clear a conversation's tasks, and hide its gated skills again
    Reset(task::ResetArgs),
    /// Announce a gated skill when an agent touches a matching file
    Hook(hook::HookArgs),
    /// Print a shell's completion script
    Completions(CompletionsArgs),
}

#[derive(clap::Args)]
#[command(after_help = COMPLETIONS_EXAMPLES)]
pub struct CompletionsArgs {
    /// The shell. In bash, zsh and fish, the names of entries and rules complete too
    #[arg(ignore_case = true)]
    pub shell: clap_complete::Shell,
}

pub fn parse(arguments: &[OsString]) -> clap::error::Result<(Globals, Job)> {
    let mut arguments = subcommand_first(arguments.to_vec());
    if let [_, help, name] = &mut arguments[..]
        && help == "help"
    {
        *help = mem::replace(name, "--help".into());
    }
    let for_job = arguments.get(1).and_then(command_for);
    let command = for_job.unwrap_or_else(command);
    let matches = command.try_get_matches_from(arguments)?;
    let globals = Cli::from_arg_matches(&matches)?.globals;
    Ok((globals, Job::from_arg_matches(&matches)?))
}

/// The whole command line, for help, completion scripts and man pages.
pub fn command() -> Command {
    let command = Job::augment_subcommands(Cli::command());
    let template = help_template(&command);
    command
        .subcommand_required(true)
        .arg_required_else_help(true)
        .help_template(template)
}

/// clap would put all the subcommands under one heading.
fn help_template(command: &Command) -> String {
    let heading = command.get_styles().get_header();
    let literal = command.get_styles().get_literal();
    let mut template = "{about-with-newline}\n{usage-heading} {usage}\n".to_owned();
    for job in command.get_subcommands() {
        let name = job.get_name();
        if let Some((_, title)) = GROUPS.iter().find(|(first, _)| *first == name) {
            template += &format!("\n{heading}{title}:{heading:#}\n");
        }
        let about = job.get_about().map(ToString::to_string).unwrap_or_default();
        template += &format!("  {literal}{name:12}{literal:#}  {about}\n");
    }
    template + &format!("\n{heading}Global options:{heading:#}\n{{options}}{{after-help}}")
}

/// The command line with one subcommand alone, since clap copies the global options into each that it has.
fn command_for(name: impl AsRef<OsStr>) -> Option<Command> {
    let jobs = Job::augment_subcommands(Command::new("skills"));
    let job = jobs
        .find_subcommand(name)?
        .clone()
        .help_template(JOB_TEMPLATE);
    Some(
        Cli::command()
            .mut_args(|global| global.hide(true))
            .subcommand(job),
    )
}

/// The global options of a command line that cannot be parsed, and the word in the subcommand's place.
pub fn parse_leniently(arguments: &[OsString]) -> Option<(Globals, Option<String>)> {
    let command = Cli::command()
        .allow_external_subcommands(true)
        .disable_help_flag(true)
        .disable_version_flag(true)
        .ignore_errors(true);
    let matches = command.try_get_matches_from(arguments).ok()?;
    Some((
        Cli::from_arg_matches(&matches).ok()?.globals,
        matches.subcommand_name().map(str::to_owned),
    ))
}

/// What to type instead of the unknown subcommand `word`, if we can tell.
pub fn instead_of(word: &str, globals: &Globals) -> Option<Error> {
    let problem = format!("`{word}` is not a subcommand");
    globals.change_folder().ok()?;
    let search = Selection::Named {
        name: word.trim_start_matches('/'),
        kind: None,
    };
    if Gate::open(&globals.workspace().ok()?, search, &Activation::default())
        .find(word.trim_start_matches('/'), Asker::Person)
        .is_ok()
    {
        return Some(Error::usage(
            problem,
            format!(
                "to run that entry, type `skills expand {} ...`",
                shell_word(word)
            ),
        ));
    }
    INSTALLER_WORDS.contains(&word).then(|| Error::usage(problem, format!("this tool installs nothing; the npm package of the same name does: `npx skills {word}`")))
}

/// Moves the subcommand's name to the front. With a repeatable option on both sides of it, clap
/// would keep only the values after it.
fn subcommand_first(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let starts_with_option = arguments
        .get(1)
        .is_some_and(|first| first.as_encoded_bytes().starts_with(b"-"));
    if !starts_with_option {
        return arguments;
    }
    let any_subcommand = Cli::command().allow_external_subcommands(true);
    if let Ok(matches) = any_subcommand.try_get_matches_from(&arguments)
        && let Some((_, after)) = matches.subcommand()
    {
        let words_after = after.get_raw("").map_or(0, |words| words.len());
        let name_at = arguments.len() - 1 - words_after;
        arguments[1..=name_at].rotate_right(1);
    }
    arguments
}
