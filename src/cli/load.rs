//! `skills load`.

use super::console::Console;
use super::globals::{Gating, Globals};
use crate::catalog::Selection;
use crate::error::{Result, Status};
use crate::gate::Gate;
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
        let workspace = globals.workspace()?;
        let activation = self.gating.in_conversation(globals)?;
        let gate = Gate::open(&workspace, Selection::ForModel, &activation).leak();
        let skill = prompt::load(&workspace, gate, &self.name)?;
        let text = if self.raw {
            skill.body
        } else {
            skill.wrapped()
        };
        console.print(&text)?;
        Ok(Status::Done)
    }
}
