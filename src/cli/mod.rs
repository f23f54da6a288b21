//! The command line. Each subcommand has a file with its flags and its rendering, and makes one
//! call into the core. Nothing outside this module prints, exits, or reads flags or the environment.

mod completions;
mod console;
mod doctor;
mod expand;
#[cfg(test)]
mod generated;
mod globals;
mod list;
mod load;
mod match_path;
mod mcp;
mod prompt_block;
mod table;
mod task;
mod validate;

use std::ffi::{OsStr, OsString};

use clap::{Command, CommandFactory, FromArgMatches, Parser, Subcommand};

use self::console::Console;
use self::globals::Globals;
use crate::error::{Result, Status};

const EXAMPLES: &str = "Examples:
  skills expand wh swingai | llm      Send a slash command to a model
  skills validate                     Lint every skill and command in the project
  skills prompt-block                 Print the <available_skills> block
  skills doctor                       See which harness loads which skill";

/// Plugins and collections keep their files in folders that no harness searches.
const OTHER_FOLDERS: &str = "for any other folder, pass `--skills-dir DIR` or `--commands-dir DIR`";

/// Find, expand, gate and lint Agent Skills and slash commands
///
/// A skill is a folder with a SKILL.md, which a model loads when it wants it. A command is one
/// Markdown file that a person invokes by name. Both are found in the folders that agent harnesses
/// use, from the working folder up to the project root, and then in the home folder.
#[derive(Parser)]
#[command(name = "skills", version, after_help = EXAMPLES, args_override_self = true, max_term_width = 100)]
struct Cli {
    #[command(flatten)]
    globals: Globals,
}

// A subcommand's options are built only if it is the one that runs.
#[derive(Subcommand)]
#[command(defer = true)]
enum Job {
    /// Show what is installed, and why something is not
    List(list::Args),
    /// Turn a command or skill plus arguments into the user's message
    Expand(expand::Args),
    /// Print the <available_skills> block for a system prompt
    PromptBlock(prompt_block::Args),
    /// Print a skill's body, as a model's skill tool returns it
    Load(load::Args),
    /// Print the gated skills that some files bring into play
    MatchPath(match_path::Args),
    /// Lint skills and commands
    Validate(validate::Args),
    /// Show which harness loads which skill, and what that costs
    Doctor(doctor::Args),
    /// Keep a conversation's task list
    Task(task::Args),
    /// Clear a conversation: hide its gated skills again and empty its task list
    Reset(task::ResetArgs),
    /// Serve skills, commands and tasks to an MCP client over standard input and output
    Mcp(mcp::Args),
    /// Print a shell's completion script
    Completions(completions::Args),
}

pub fn run(arguments: Vec<OsString>) -> Status {
    if let Some(status) = completions::answer_shell(&arguments) {
        return status;
    }
    let (globals, job) = match parse(arguments) {
        Ok(parsed) => parsed,
        Err(help_or_error) => {
            let _ = help_or_error.print();
            return if help_or_error.use_stderr() {
                Status::Failed
            } else {
                Status::Done
            };
        }
    };
    let console = Console::new(globals.quiet, globals.color);
    dispatch(job, globals, &console).unwrap_or_else(|error| console.fail(&error))
}

fn dispatch(job: Job, globals: Globals, console: &Console) -> Result<Status> {
    globals.change_folder()?;
    match job {
        Job::List(args) => args.run(&globals, console),
        Job::Expand(args) => args.run(&globals, console),
        Job::PromptBlock(args) => args.run(globals, console),
        Job::Load(args) => args.run(&globals, console),
        Job::MatchPath(args) => args.run(&globals, console),
        Job::Validate(args) => args.run(&globals, console),
        Job::Doctor(args) => args.run(&globals, console),
        Job::Task(args) => args.run(&globals, console),
        Job::Reset(args) => args.run(&globals),
        Job::Mcp(args) => args.run(&globals, console),
        Job::Completions(args) => args.run(console),
    }
}

/// The whole command line, for help, completion scripts and man pages.
fn command() -> Command {
    Job::augment_subcommands(Cli::command())
        .subcommand_required(true)
        .arg_required_else_help(true)
}

/// The command line with one subcommand alone, since clap copies the global options into each that it has.
fn command_for(name: impl AsRef<OsStr>) -> Option<Command> {
    let jobs = Job::augment_subcommands(Command::new("skills"));
    jobs.find_subcommand(name)
        .map(|job| Cli::command().subcommand(job))
}

fn parse(arguments: Vec<OsString>) -> clap::error::Result<(Globals, Job)> {
    let arguments = subcommand_first(arguments);
    let matches = arguments
        .get(1)
        .and_then(command_for)
        .unwrap_or_else(command)
        .try_get_matches_from(arguments)?;
    Ok((
        Cli::from_arg_matches(&matches)?.globals,
        Job::from_arg_matches(&matches)?,
    ))
}

/// Moves the subcommand's name to the front. With a repeatable option on both sides of it, clap
/// would keep only the values after it.
fn subcommand_first(mut arguments: Vec<OsString>) -> Vec<OsString> {
    if arguments
        .get(1)
        .is_some_and(|first| first.as_encoded_bytes().starts_with(b"-"))
    {
        let matches = Cli::command()
            .allow_external_subcommands(true)
            .try_get_matches_from(&arguments);
        if let Some((_, after)) = matches
            .as_ref()
            .ok()
            .and_then(|matches| matches.subcommand())
        {
            let name_at = arguments.len() - 1 - after.get_raw("").map_or(0, |words| words.len());
            arguments[1..=name_at].rotate_right(1);
        }
    }
    arguments
}

/// The two formats that most subcommands have.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum TextOrJson {
    Text,
    Json,
}
