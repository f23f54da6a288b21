//! `skills pack`.

use std::path::PathBuf;

use super::console::Console;
use super::globals::Globals;
use crate::author::pack::{self, PackRequest};
use crate::error::{Exit, Result};
use crate::util::{slashed, with_wildcards_expanded};

const EXAMPLES: &str = "Examples:
  skills pack pdf                        Write pdf.zip, if an uploader would take it
  skills pack skills/* -o dist --force   Write a zip of each into dist, even if one exists";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct PackArgs {
    /// A skill's folder, or its name
    #[arg(value_name = "SKILL", required = true, value_hint = clap::ValueHint::DirPath)]
    pub skills: Vec<PathBuf>,
    /// The zip, or a folder for it [default: NAME.zip]
    #[arg(short, long, value_name = "PATH", value_hint = clap::ValueHint::AnyPath)]
    output: Option<PathBuf>,
    /// Replace a file that exists
    #[arg(long)]
    force: bool,
}

impl PackArgs {
    pub fn run(self, globals: &Globals, console: &Console) -> Result<Exit> {
        let request = PackRequest {
            skills: with_wildcards_expanded(&self.skills),
            output: self.output,
            overwrites: self.force,
        };
        let outcome = pack::pack(&globals.workspace()?, &request)?;
        console.print(&Vec::from_iter(outcome.zips.iter().map(|zip| slashed(zip))).join("\n"))?;
        console.tell(outcome.remarks);
        Ok(console.finish(&outcome.failures, Exit::Done))
    }
}
