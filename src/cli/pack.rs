//! `skills pack`.

use std::path::PathBuf;

use super::console::Console;
use super::globals::Globals;
use crate::pack::{self, PackRequest};
use crate::util::{Exit, Result};

const EXAMPLES: &str = "Examples:
  skills pack .claude/skills/pdf           Write pdf.zip, if an uploader would take it
  skills pack skills/pdf -o dist --force   Write dist/pdf.zip, even if it exists";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct PackArgs {
    /// The skill's folder
    #[arg(value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    folder: PathBuf,
    /// The zip, or a folder for it [default: NAME.zip]
    #[arg(short, long, value_name = "FILE", value_hint = clap::ValueHint::AnyPath)]
    output: Option<PathBuf>,
    /// Replace a file that exists
    #[arg(long)]
    force: bool,
}

impl PackArgs {
    pub fn run(self, globals: &Globals, console: &Console) -> Result<Exit> {
        let request = PackRequest {
            folder: self.folder,
            output: self.output,
            overwrites: self.force,
        };
        let written = pack::pack(&globals.workspace()?, &request)?;
        console.print(&written.to_string_lossy())?;
        Ok(Exit::Done)
    }
}
