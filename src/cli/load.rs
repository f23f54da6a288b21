//! `skills load`.

use super::console::{Console, TextOrJson};
use super::globals::{Gating, Globals};
use crate::error::{Exit, Result};
use crate::prompt::{LoadPart, load_as_json, load_part};

const EXAMPLES: &str = "Examples:
  skills load pdf                          The skill, wrapped for a model
  skills load --raw pdf                    Its body alone
  skills load --files pdf                  The files that come with it
  skills load pdf references/forms.md      One of them
  skills load --touched lib/app.rb rdoc    A skill that is gated on Ruby files";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct LoadArgs {
    /// The skill's name
    pub name: String,
    /// Print this file of the skill's instead
    pub file: Option<String>,
    /// List the skill's files instead
    #[arg(long, conflicts_with_all = ["file", "raw"])]
    files: bool,
    /// Print the body alone
    #[arg(long)]
    raw: bool,
    /// Output format
    #[arg(long, default_value = "text", conflicts_with_all = ["file", "files", "raw"])]
    format: TextOrJson,
    #[command(flatten)]
    pub gating: Gating,
}

impl LoadArgs {
    pub fn run(self, globals: &Globals, console: &Console) -> Result<Exit> {
        let workspace = globals.workspace()?;
        let activation = self.gating.in_conversation(globals)?;
        if self.format == TextOrJson::Json {
            console.json(load_as_json(&workspace, &activation, &self.name)?)?;
            return Ok(Exit::Done);
        }
        let part = match &self.file {
            Some(path) => LoadPart::File(path),
            None if self.files => LoadPart::FileList,
            None if self.raw => LoadPart::Body,
            None => LoadPart::Wrapped,
        };
        console.print(&load_part(&workspace, &activation, &self.name, part)?)?;
        Ok(Exit::Done)
    }
}
