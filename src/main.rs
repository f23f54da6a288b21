//! `skills`: parse the command line, run one subcommand, and turn the outcome into an exit status.

mod catalog;
mod cli;
mod conversation;
mod doctor;
mod document;
mod error;
mod expand;
mod files;
mod gate;
mod harness;
mod lint;
mod listing;
mod parallel;
mod prompt;
#[cfg(test)]
mod testing;
mod text;

use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(cli::run(std::env::args_os().collect()) as u8)
}
