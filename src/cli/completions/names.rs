//! Answers `skills __complete SHELL LINE [WORD]`, which the completion scripts call on Tab.
//!
//! clap's own dynamic completion would paste a name such as `$(cmd)` into bash unquoted.

use std::ffi::OsString;

use super::line::CommandLine;
use crate::cli::args::{Job, parse};
use crate::cli::console::Console;
use crate::gate::{Activation, Asker};
use crate::lint::Rule;
use crate::list::{ListRequest, completions};
use crate::util::{Exit, cell, fit, printable};

/// Stands for the word at the cursor, so that the real parser can say what that word is.
const CURSOR: &str = "\u{1}";

/// `None` unless a completion script is asking. The status is `No` where no name is expected.
pub fn answer_shell(arguments: &[OsString]) -> Option<Exit> {
    let [_, marker, shell, line, readline_word @ ..] = arguments else {
        return None;
    };
    if marker != "__complete" {
        return None;
    }
    let line = CommandLine::parse(&line.to_string_lossy());
    let Some(offers) = offers(&line) else {
        return Some(Exit::No);
    };
    let readline_word = readline_word.first().cloned().unwrap_or_default();

    let mut answer = String::new();
    for (name, description) in offers {
        if printable(&name) != name {
            continue;
        }
        let description = fit(&cell(&description), 70);
        if shell == "zsh" {
            let name = name.replace('\\', r"\\").replace(':', r"\:");
            answer += &format!("{name}:{}\n", description.replace('\\', r"\\"));
        } else if shell == "fish" {
            let earlier_items = line.lead().rsplit('=').next().unwrap_or_default();
            answer += &format!("{earlier_items}{name}\t{description}\n");
        } else if name.starts_with(line.typed()) {
            answer += &line.bash_completion(&name, &readline_word.to_string_lossy());
            answer.push('\n');
        }
    }
    let console = Console {
        quiet: true,
        colour: clap::ColorChoice::Never,
    };
    Some(console.print(&answer).map_or(Exit::Failed, |_| Exit::Done))
}

/// The names that could stand at the cursor. `None` if no name is expected there.
fn offers(line: &CommandLine) -> Option<Vec<(String, String)>> {
    if line.typed().starts_with('-') {
        return None;
    }
    let mut words: Vec<OsString> = line.words.iter().map(|word| expand_tilde(word)).collect();
    words.push(format!("{}{CURSOR}", line.lead()).into());
    let (globals, job) = parse(words).ok()?;
    globals.change_folder().ok()?;
    let (kind, gating, asker) = match job {
        Job::Expand(args) if args.words == [CURSOR] => {
            (args.kind, Some(args.gating), Asker::Person)
        }
        Job::Load(args) if args.name == CURSOR => (None, Some(args.gating), Asker::Model),
        Job::Doctor(args) if args.name.as_deref() == Some(CURSOR) => (None, None, Asker::Person),
        Job::Validate(args) => {
            let mut rules = args.ignore.iter().chain(args.explain.iter().flatten());
            let offers = Rule::all()
                .into_iter()
                .map(|it| (it.id().to_owned(), it.summary().to_owned()));
            return rules.any(|rule| rule == CURSOR).then(|| offers.collect());
        }
        _ => return None,
    };
    let activation = gating.as_ref().map_or(Ok(Activation::everything()), |it| {
        it.in_conversation(&globals)
    });
    let request = ListRequest {
        kind,
        activation: activation.ok()?,
        text: None,
        all: gating.is_none(),
    };
    Some(completions(&globals.workspace().ok()?, &request, asker))
}

fn expand_tilde(word: &str) -> OsString {
    match (word.strip_prefix("~/"), std::env::home_dir()) {
        (Some(below), Some(home)) => home.join(below).into(),
        _ => word.into(),
    }
}
