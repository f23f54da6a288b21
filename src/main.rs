//! `skills`: parse the command line, run one subcommand, and turn the outcome into an exit status.

mod bundle;
mod catalog;
mod cli;
mod config;
mod conversation;
mod doctor;
mod document;
mod expand;
mod gate;
mod git;
mod harness;
mod lint;
mod listing;
mod mcp;
mod pack;
mod patterns;
mod placeholder;
mod plugins;
mod prompt;
mod search;
mod sync;
#[cfg(test)]
mod testing;
mod util;

use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(cli::run(std::env::args_os().collect()) as u8)
}
