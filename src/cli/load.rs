//! `skills load`.

use super::globals::{Gating, Globals};
use super::{Console, Status};
use crate::error::Result;
use crate::prompt;

const EXAMPLES: &str = "Examples:
  skills load pdf                          The skill, wrapped for a model
  skills load --raw pdf                    Its body alone
  skills load --touched lib/app.rb rdoc    A skill that is gated on Ruby files";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The skill's name
    pub name: String,
    /// Print the body alone
    #[arg(long)]
    raw: bool,
    #[command(flatten)]
    pub gating: Gating,
}

impl Args {
    pub fn run(self, globals: &Globals, console: &Console) -> Result<Status> {
        let play = self.gating.play(globals.conversation()?.as_ref())?;
        let skill = prompt::load(&globals.workspace()?, &play, &self.name)?;
        console.print(&if self.raw {
            skill.body
        } else {
            skill.wrapped()
        })?;
        Ok(Status::Done)
    }
}
