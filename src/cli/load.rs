//! `skills load`.

use super::console::Console;
use super::globals::{Gating, Globals};
use crate::catalog::Selection;
use crate::gate::Gate;
use crate::prompt;
use crate::util::{Exit, Result, printable};

const EXAMPLES: &str = "Examples:
  skills load pdf                          The skill, wrapped for a model
  skills load --raw pdf                    Its body alone
  skills load --files pdf                  The files that come with it
  skills load pdf references/forms.md      One of them
  skills load --touched lib/app.rb rdoc    A skill that is gated on Ruby files";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The skill's name
    pub name: String,
    /// Print this file of the skill's instead
    file: Option<String>,
    /// List the skill's files instead
    #[arg(long, conflicts_with_all = ["file", "raw"])]
    files: bool,
    /// Print the body alone
    #[arg(long)]
    raw: bool,
    #[command(flatten)]
    pub gating: Gating,
}

impl Args {
    pub fn run(self, globals: &Globals, console: &Console) -> Result<Exit> {
        let workspace = globals.workspace()?;
        let activation = self.gating.in_conversation(globals)?;
        let gate = Gate::open(&workspace, Selection::ForModel, &activation).leak();
        let text = if self.files {
            let files = prompt::list_files(&workspace, gate, &self.name)?;
            let lines: Vec<_> = files.paths().map(printable).collect();
            lines.join("\n")
        } else if let Some(file) = &self.file {
            prompt::load_file(&workspace, gate, &self.name, file)?
        } else if self.raw {
            prompt::load(&workspace, gate, &self.name)?.body
        } else {
            prompt::load(&workspace, gate, &self.name)?.wrapped()
        };
        console.print(&text)?;
        Ok(Exit::Done)
    }
}
