//! `skills match-path`.

use std::borrow::Cow;
use std::path::PathBuf;

use serde_json::json;

use super::console::{Console, Delivery};
use super::globals::Globals;
use crate::catalog::Selection;
use crate::gate::{Activation, Fired, Gate};
use crate::git::unquote_path;
use crate::harness::Kind;
use crate::prompt::{Block, Layout, Style};
use crate::util::{Exit, Result, cell};

const EXAMPLES: &str = "Examples:
  skills match-path src/app.rb                         Which gated skills does this file fire?
  git diff --name-only | skills match-path --stdin     The same for all changed files
  skills match-path --record --format xml src/app.rb   Announce them, once in a conversation";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Files, absolute or relative to the project root. They need not exist
    #[arg(value_name = "PATH", required_unless_present = "stdin", value_hint = clap::ValueHint::AnyPath)]
    paths: Vec<PathBuf>,
    /// Read paths from standard input, one a line
    #[arg(long)]
    stdin: bool,
    /// With --stdin, paths are separated by NUL
    #[arg(short = '0', long, requires = "stdin")]
    null: bool,
    /// Record what fired in the conversation, and print only what is new
    #[arg(long)]
    record: bool,
    /// How to print them; xml is an announcement for the model
    #[arg(long, default_value = "names")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Names,
    Xml,
    Json,
}

impl Args {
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
        let mut fired = console.with_progress(|| {
            let gate = Gate::open(
                &workspace,
                Selection::Kind(Kind::Skill),
                &Activation::default(),
            );
            gate.leak().fired_by(&workspace, self.all_paths(&input))
        });

        let Some(conversation) = conversation else {
            self.print(&fired, console)?;
            return Ok(if fired.is_empty() {
                Exit::No
            } else {
                Exit::Done
            });
        };
        let update = conversation.record(&mut fired)?;
        let delivery = self.print(&fired, console);
        if let Some(update) = update
            && !matches!(delivery, Ok(Delivery::Whole))
        {
            update.take_back()?;
        }
        delivery?;
        Ok(Exit::Done)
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

    fn print(&self, fired: &[Fired], console: &Console) -> Result<Delivery> {
        let skills = fired.iter().map(|fired| fired.skill);
        match self.format {
            Format::Names => {
                let names: Vec<String> = skills.map(|skill| cell(&skill.name)).collect();
                console.print(&names.join("\n"))
            }
            Format::Xml => {
                let style = Style {
                    layout: Layout::Announcement,
                    preamble: true,
                    ..Style::default()
                };
                console.print(&Block::of(skills, &style).text)
            }
            Format::Json => {
                let matches: Vec<_> = fired.iter().map(as_json).collect();
                console.json(json!({ "matches": matches }))
            }
        }
    }
}

fn as_json(
    Fired {
        skill,
        path,
        pattern,
    }: &Fired,
) -> serde_json::Value {
    json!({
        "name": skill.name,
        "description": skill.description(),
        "when_to_use": skill.header.when_to_use,
        "location": skill.path().to_string_lossy(),
        "path": path,
        "pattern": pattern,
    })
}
