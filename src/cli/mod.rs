//! The command line. Each subcommand has a file with its flags and its rendering, and makes one
//! call into the core. Nothing outside this module prints, exits, or reads flags or the environment.

mod args;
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
mod pack;
mod prompt_block;
mod search;
mod signals;
mod sync;
mod task;
mod validate;

use std::ffi::OsString;

use self::args::Job;
use self::console::Console;
use self::globals::Globals;
use crate::gate::Gate;
use crate::util::{Error, Exit, Result};

pub fn run(arguments: Vec<OsString>) -> Exit {
    if let Some(status) = completions::answer_shell(&arguments) {
        return status;
    }
    let (mut globals, job) = match args::parse(arguments) {
        Ok(parsed) => parsed,
        Err(help_or_error) => {
            let _ = help_or_error.print();
            return if help_or_error.use_stderr() {
                Exit::Failed
            } else {
                Exit::Done
            };
        }
    };
    let console = Console {
        quiet: globals.quiet,
        colour: globals.color,
    };
    signals::survive_file_size_limit();
    dispatch(job, &mut globals, &console).unwrap_or_else(|error| fail(&error, &globals, &console))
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
