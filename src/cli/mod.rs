//! The command line. Each subcommand has a file that turns its flags into one call of a core module,
//! and prints the result. Nothing outside this folder prints, exits, or reads flags or the environment.
//!
//! Start reading at [`run`], then `load.rs`, which is a short example.

mod args;
mod completions;
mod console;
mod doctor;
mod expand;
#[cfg(test)]
mod generated;
mod globals;
mod hook;
mod list;
mod load;
mod match_path;
mod mcp;
mod new;
mod pack;
mod prompt_block;
mod search;
mod show;
mod signals;
mod sync;
mod task;
mod usage;
mod validate;

use std::ffi::OsString;

use self::args::Job;
use self::console::Console;
use self::globals::Globals;
use crate::error::{Error, Exit, Result};
use crate::gate::Gate;

pub fn run(arguments: Vec<OsString>) -> Exit {
    if let Some(status) = completions::answer_shell(&arguments) {
        return status;
    }
    let (mut globals, job) = match args::parse(&arguments) {
        Ok(parsed) => parsed,
        Err(help_or_error) => return answer_unparsed(&help_or_error, &arguments),
    };
    let console = Console {
        quiet: globals.quiet,
        colour: globals.color,
    };
    signals::survive_file_size_limit();
    let is_hook = matches!(job, Job::Hook(_));
    match dispatch(job, &mut globals, &console) {
        Ok(status) => status,
        Err(error) if is_hook => hook::fail_harmlessly(&error.to_string(), &console),
        Err(error) => fail(&error, &globals, &console),
    }
}

/// Prints help, or says what is wrong with the command line.
fn answer_unparsed(help_or_error: &clap::Error, arguments: &[OsString]) -> Exit {
    let lenient = args::parse_leniently(arguments);
    let console = Console {
        quiet: false,
        colour: lenient
            .as_ref()
            .map_or(clap::ColorChoice::Auto, |(globals, _)| globals.color),
    };
    if help_or_error.kind() == clap::error::ErrorKind::InvalidSubcommand
        && let Some((globals, Some(word))) = &lenient
        && let Some(error) = args::instead_of(word, globals)
    {
        return console.fail(&error);
    }
    let job = lenient.as_ref().and_then(|(_, word)| word.as_deref());
    if help_or_error.use_stderr()
        && job.map_or(arguments.iter().any(|it| it == "hook"), |it| it == "hook")
    {
        return hook::fail_harmlessly(&help_or_error.to_string(), &console);
    }
    let text = help_or_error.render().ansi().to_string();
    if help_or_error.use_stderr() {
        console.complain(&text);
        return Exit::Failed;
    }
    console
        .print_styled(&text)
        .map_or(Exit::Failed, |_| Exit::Done)
}

fn fail(error: &Error, globals: &Globals, console: &Console) -> Exit {
    if let Error::Interrupted { signal } = error {
        signals::die_of(*signal);
    }
    let status = console.fail(error);
    if matches!(error, Error::UnknownName { .. })
        && let Ok(workspace) = globals.workspace()
    {
        console.tell(Gate::suggest_from(&workspace));
    }
    status
}

fn dispatch(job: Job, globals: &mut Globals, console: &Console) -> Result<Exit> {
    globals.change_folder()?;
    match job {
        Job::List(args) => args.run(globals, console),
        Job::Show(args) => args.run(globals, console),
        Job::New(args) => args.run(globals, console),
        Job::Hook(args) => args.run(globals, console),
        Job::Usage(args) => args.run(globals, console),
        Job::Search(args) => args.run(globals, console),
        Job::Expand(args) => args.run(globals, console),
        Job::PromptBlock(args) => args.run(globals, console),
        Job::Load(args) => args.run(globals, console),
        Job::MatchPath(args) => args.run(globals, console),
        Job::Validate(args) => args.run(globals, console),
        Job::Doctor(args) => args.run(globals, console),
        Job::Sync(args) => args.run(globals, console),
        Job::Pack(args) => args.run(globals, console),
        Job::Task(args) => args.run(globals, console),
        Job::Reset(args) => args.run(globals),
        Job::Mcp(args) => args.run(globals, console),
        Job::Completions(args) => {
            console.print(&completions::script(args.shell))?;
            Ok(Exit::Done)
        }
    }
}
