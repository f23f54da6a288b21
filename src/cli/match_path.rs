//! `skills match-path`.

use std::borrow::Cow;
use std::path::PathBuf;

use super::console::Console;
use super::globals::Globals;
use crate::error::{Delivery, Error, Exit, Result};
use crate::gate::ActivatedSkill;
use crate::prompt::{announcement, match_paths, matches_json};
use crate::util::cell;
use crate::util::git::unquote_path;

const EXAMPLES: &str = "Examples:
  skills match-path src/app.rb                         Which gated skills match this file?
  git diff --name-only | skills match-path --stdin     The same for all changed files
  skills match-path --record --format xml src/app.rb   Announce them, once in a conversation";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct MatchPathArgs {
    /// Files, absolute or relative to the project root. They need not exist
    #[arg(value_name = "PATH", required_unless_present = "stdin", value_hint = clap::ValueHint::AnyPath)]
    paths: Vec<PathBuf>,
    /// Read paths from standard input, one a line
    #[arg(long)]
    stdin: bool,
    /// With --stdin, paths are separated by NUL
    #[arg(short = '0', long, requires = "stdin")]
    null: bool,
    /// Record the matches in the conversation, and print only what is new
    #[arg(long)]
    record: bool,
    /// Output format; xml is an announcement for the model
    #[arg(long, default_value = "names")]
    format: MatchFormat,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum MatchFormat {
    Names,
    Xml,
    Json,
}

impl MatchPathArgs {
    pub fn run(self, globals: &Globals, console: &Console) -> Result<Exit> {
        let workspace = globals.workspace()?;
        let conversation = if self.record {
            Some(globals.required_conversation("--record")?)
        } else {
            None
        };
        let input = if self.stdin {
            console.read_input()?
        } else {
            String::new()
        };
        if !self.null && input.contains('\0') {
            let help = "pass `-0` for paths that are separated by NUL";
            return Err(Error::usage("standard input contains a NUL", help));
        }
        let print = |activated: &[ActivatedSkill]| self.print(activated, console);
        let found = match_paths(
            &workspace,
            self.all_paths(&input),
            conversation.as_ref(),
            print,
        )?;
        Ok(Exit::of(found > 0 || self.record))
    }

    /// The PATHs, and those in `input`.
    fn all_paths<'a>(&'a self, input: &'a str) -> impl Iterator<Item = Cow<'a, str>> {
        let separators: &[char] = if self.null { &['\0'] } else { &['\n', '\r'] };
        let read = input.split(separators).filter(|path| !path.is_empty());
        let read = read.map(|path| {
            if self.null {
                path.into()
            } else {
                unquote_path(path)
            }
        });
        self.paths
            .iter()
            .map(|path| path.to_string_lossy())
            .chain(read)
    }

    fn print(&self, activated: &[ActivatedSkill], console: &Console) -> Result<Delivery> {
        match self.format {
            MatchFormat::Names => console
                .print(&Vec::from_iter(activated.iter().map(|it| cell(&it.skill.name))).join("\n")),
            MatchFormat::Xml => console.print(&announcement(activated)),
            MatchFormat::Json => console.json(matches_json(activated)),
        }
    }
}
