//! `skills hook`.

use clap::builder::PossibleValuesParser;
use std::io::{self, IsTerminal};
use std::path::Path;

use super::console::Console;
use super::globals::{Globals, harness_value, state_home};
use crate::agents::hook::{HookContext, HookEvent};
use crate::error::{Error, Exit, Result};
use crate::harness::{Harness, HookSetup, setup_names};
use crate::util::{json, printable};

const EXAMPLES: &str = "Examples:
  skills hook --print-config codex   The settings that have Codex call it
  skills hook < event.json           What a harness does after each tool call";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct HookArgs {
    /// Print the settings that make this harness call the hook
    #[arg(long, value_name = "HARNESS", value_parser = PossibleValuesParser::new(setup_names().map(harness_value)))]
    print_config: Option<String>,
}

impl HookArgs {
    pub fn run(self, globals: &Globals, console: &Console) -> Result<Exit> {
        if let Some(setup) = self
            .print_config
            .as_deref()
            .and_then(Harness::named)
            .and_then(HookSetup::of)
        {
            console.print(&setup.text())?;
            console.tell([setup.where_it_goes()]);
            return Ok(Exit::Done);
        }
        if io::stdin().is_terminal() {
            let problem =
                "`hook` reads a harness's event on standard input; see `skills hook --help`";
            return Err(Error::usage(problem, ""));
        }
        let silent = Console {
            quiet: true,
            ..*console
        };
        let Some(event) = HookEvent::parse(&silent.read_input()?)? else {
            return Ok(Exit::Done);
        };
        let workspace = globals.workspace_in(event.cwd.as_deref().unwrap_or(Path::new(".")))?;
        let conversation = globals.conversation()?;
        let context = HookContext {
            workspace: &workspace,
            state_home: &state_home()?,
            conversation: conversation.as_ref(),
        };
        crate::agents::hook::answer(&event, &context, |answer| {
            console.write(|out| json::write_line(out, answer))
        })?;
        Ok(Exit::Done)
    }
}

/// To a harness, exit status 2 means that the message is to replace the tool's result.
pub fn fail_harmlessly(message: &str, console: &Console) -> Exit {
    let first = message.lines().next().unwrap_or_default();
    let line = first.trim_start_matches("error: ");
    console.complain(&format!("skills hook: {}\n", printable(line)));
    Exit::No
}
