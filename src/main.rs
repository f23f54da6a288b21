//! `skills`: parse the command line, run one subcommand, and turn the outcome into an exit status.

mod agents;
mod author;
mod bundle;
mod catalog;
mod cli;
mod config;
mod doctor;
mod document;
mod error;
mod expand;
mod gate;
mod harness;
mod lint;
mod list;
mod prompt;
mod sync;
#[cfg(test)]
mod testing;
mod util;
mod versioned;

use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(cli::run(std::env::args_os().collect()) as u8)
}
