//! `skills`: parse the command line, run one subcommand, and turn the outcome into an exit status.

mod bundle;
mod catalog;
mod cli;
mod config;
mod conversation;
mod doctor;
mod document;
mod expand;
mod find;
mod gate;
mod git;
mod harness;
mod hook;
mod judge;
mod lint;
mod list;
mod mcp;
mod new;
mod pack;
mod patterns;
mod placeholder;
mod plugin;
mod prompt;
mod search;
mod sync;
mod sync_record;
#[cfg(test)]
mod testing;
mod usage;
mod util;

use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(cli::run(std::env::args_os().collect()) as u8)
}
