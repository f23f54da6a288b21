//! `skills show`.

use super::console::Console;
use super::globals::Globals;
use crate::document::Kind;
use crate::error::{Exit, Result};
use crate::list::ShowPart;

const EXAMPLES: &str = "Examples:
  skills show wh                       Print the file of the command wh
  $EDITOR \"$(skills show --path wh)\"   Edit it";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ShowArgs {
    /// The command or skill
    pub name: String,
    /// Print the file's path instead
    #[arg(long)]
    path: bool,
    /// Look only among this kind [default: commands, then skills]
    #[arg(long)]
    pub kind: Option<Kind>,
}

impl ShowArgs {
    pub fn run(self, globals: &Globals, console: &Console) -> Result<Exit> {
        let part = if self.path {
            ShowPart::Path
        } else {
            ShowPart::Text
        };
        console.print(&crate::list::show(
            &globals.workspace()?,
            &self.name,
            self.kind,
            part,
        )?)?;
        Ok(Exit::Done)
    }
}
