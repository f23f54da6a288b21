//! `skills`: parse the command line, run one subcommand, and turn the outcome into an exit status.

mod bundle;
mod catalog;
mod cli;
mod config;
mod conversation;
mod digest;
mod doctor;
mod document;
mod draft;
mod error;
mod expand;
mod files;
mod gate;
mod git;
mod harness;
mod json;
mod lint;
mod listing;
mod literals;
mod mcp;
mod pack;
mod parallel;
mod per_folder;
mod plugins;
mod prompt;
mod search;
mod stored;
mod sync;
#[cfg(test)]
mod testing;
mod text;
mod variables;
mod xml;

use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(cli::run(std::env::args_os().collect()) as u8)
}
