//! `skills new`.

use super::console::Console;
use super::globals::Globals;
use crate::author::new::NewRequest;
use crate::document::Kind;
use crate::error::{Exit, Result};
use crate::util::slashed;

const EXAMPLES: &str = "Examples:
  skills new tidy --description 'Sorts imports'   Start a skill in this project
  $EDITOR \"$(skills new wh --kind command)\"       Start a command, and edit it";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct NewArgs {
    /// Lower-case letters, digits and hyphens
    name: String,
    /// What it does, and when to use it [default: TODO]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    description: Option<String>,
    /// What to create
    #[arg(long, default_value = "skill")]
    kind: Kind,
    /// Put it in the home folder, not in the project
    #[arg(long)]
    user: bool,
}

impl NewArgs {
    pub fn run(self, globals: &Globals, console: &Console) -> Result<Exit> {
        let request = NewRequest {
            name: self.name,
            kind: self.kind,
            description: self.description,
            user: self.user,
        };
        let (path, remarks) = crate::author::new::create(&globals.workspace()?, &request)?;
        console.print(&slashed(&path))?;
        console.tell(remarks);
        Ok(Exit::Done)
    }
}
