//! `skills match-path`.

use std::borrow::Cow;
use std::path::PathBuf;

use serde_json::json;

use super::globals::Globals;
use super::table::cell;
use super::{Console, Status};
use crate::catalog::Catalog;
use crate::error::Result;
use crate::gate::{self, Fired};
use crate::harness::Kind;
use crate::prompt::{Block, Layout, Style};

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
    pub fn run(self, globals: &Globals, console: &Console) -> Result<Status> {
        let workspace = globals.workspace()?;
        let conversation = self
            .record
            .then(|| globals.required_conversation("--record"))
            .transpose()?;
        let input = self
            .stdin
            .then(|| console.read_input())
            .transpose()?
            .unwrap_or_default();
        let read = input
            .split(if self.null {
                &['\0'][..]
            } else {
                &['\n', '\r']
            })
            .filter(|path| !path.is_empty());
        let read = read.map(|path| {
            if self.null {
                path.into()
            } else {
                unquoted(path)
            }
        });
        let paths = self
            .paths
            .iter()
            .map(|path| path.to_string_lossy())
            .chain(read);
        let fired = console.with_progress(|| {
            gate::fire(
                &workspace,
                Catalog::discover(&workspace, &[Kind::Skill]).keep(),
                paths,
            )
        });
        let fired = match &conversation {
            Some(conversation) => conversation.record(fired)?,
            None => fired,
        };
        let skills = fired.iter().map(|fired| fired.skill);
        match self.format {
            Format::Names => console.print(
                &skills
                    .map(|skill| cell(&skill.name) + "\n")
                    .collect::<String>(),
            ),
            Format::Xml => console.print(
                &Block::of(
                    skills,
                    &Style {
                        layout: Layout::Announcement,
                        preamble: true,
                        ..Style::default()
                    },
                )
                .text,
            ),
            Format::Json => {
                console.json(json!({"matches": fired.iter().map(described).collect::<Vec<_>>()}))
            }
        }?;
        Ok(if fired.is_empty() && !self.record {
            Status::No
        } else {
            Status::Done
        })
    }
}

fn described(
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

/// Git prints `café.rb` as `"caf\303\251.rb"`.
fn unquoted(line: &str) -> Cow<'_, str> {
    let inner = line
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    let Some(mut rest) = inner
        .filter(|inner| inner.contains('\\'))
        .map(str::as_bytes)
    else {
        return line.into();
    };
    let mut bytes = Vec::new();
    loop {
        let (byte, after) = match rest {
            [] => return String::from_utf8_lossy(&bytes).into_owned().into(),
            [
                b'\\',
                a @ b'0'..=b'3',
                b @ b'0'..=b'7',
                c @ b'0'..=b'7',
                after @ ..,
            ] => ((a & 7) << 6 | (b & 7) << 3 | c & 7, after),
            [b'\\', escaped, after @ ..] => (
                b"abtnvfr"
                    .iter()
                    .position(|c| c == escaped)
                    .map_or(*escaped, |n| 7 + n as u8),
                after,
            ),
            [byte, after @ ..] => (*byte, after),
        };
        bytes.push(byte);
        rest = after;
    }
}
