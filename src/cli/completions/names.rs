//! Answers `skills __complete SHELL LINE [WORD]`, which the completion scripts call on Tab.
//!
//! clap's own dynamic completion would paste a name such as `$(cmd)` into bash unquoted.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;

use super::line::Line;
use crate::catalog::{Entry, Selection};
use crate::cli::args::{Job, parse};
use crate::cli::console::Console;
use crate::cli::globals::Globals;
use crate::gate::{Activation, Gate};
use crate::lint::Rule;
use crate::util::{Exit, cell, fit, printable};

/// Stands for the word at the cursor, so that the real parser can say what that word is.
const CURSOR: &str = "\u{1}";

struct Offer {
    name: String,
    description: String,
}

/// `None` unless a completion script is asking. The status is `No` where no name is expected.
pub fn answer_shell(arguments: &[OsString]) -> Option<Exit> {
    let [_, marker, shell, line, readline_word @ ..] = arguments else {
        return None;
    };
    if marker != "__complete" {
        return None;
    }
    let line = Line::parse(&line.to_string_lossy());
    let Some(offers) = offers(&line) else {
        return Some(Exit::No);
    };
    let readline_word = readline_word.first().cloned().unwrap_or_default();

    let mut answer = String::new();
    for Offer { name, description } in offers {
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
fn offers(line: &Line) -> Option<Vec<Offer>> {
    if line.typed().starts_with('-') {
        return None;
    }
    let mut words: Vec<OsString> = line.words.iter().map(|word| expand_tilde(word)).collect();
    words.push(format!("{}{CURSOR}", line.lead()).into());
    let (globals, job) = parse(words).ok()?;
    match job {
        Job::Expand(args) if args.words == [CURSOR] => {
            let activation = args.gating.in_conversation(&globals).ok()?;
            let gate = open_gate(&globals, args.kind.into(), &activation)?;
            Some(offers_of(
                gate.in_play().filter(|entry| entry.is_user_invocable()),
            ))
        }
        Job::Load(args) if args.name == CURSOR => {
            let activation = args.gating.in_conversation(&globals).ok()?;
            let gate = open_gate(&globals, Selection::ForModel, &activation)?;
            Some(offers_of(
                gate.in_play().filter(|entry| gate.is_for_model(entry)),
            ))
        }
        Job::Doctor(args) if args.name.as_deref() == Some(CURSOR) => {
            let gate = open_gate(&globals, Selection::All, &Activation::everything())?;
            Some(offers_of(gate.in_play()))
        }
        Job::Validate(args) => {
            let mut rules = args.ignore.iter().chain(args.explain.iter().flatten());
            rules.any(|rule| rule == CURSOR).then(rule_offers)
        }
        _ => None,
    }
}

fn expand_tilde(word: &str) -> OsString {
    match (word.strip_prefix("~/"), std::env::home_dir()) {
        (Some(below), Some(home)) => home.join(below).into(),
        _ => word.into(),
    }
}

fn open_gate(
    globals: &Globals,
    selection: Selection,
    activation: &Activation,
) -> Option<&'static Gate> {
    globals.change_folder().ok()?;
    let workspace = globals.workspace().ok()?;
    Some(Gate::open(&workspace, selection, activation).leak())
}

/// A plugin's entry is offered by its bare name too, where that is enough to find it.
fn offers_of<'a>(entries: impl Iterator<Item = &'a Entry>) -> Vec<Offer> {
    let entries: Vec<&Entry> = entries.collect();
    let mut owners: HashMap<&str, HashSet<&str>> = HashMap::new();
    for entry in &entries {
        owners
            .entry(entry.bare_name())
            .or_default()
            .insert(&entry.name);
    }
    let mut offers = Vec::new();
    for entry in entries {
        let description = entry.header.description.as_deref().unwrap_or_default();
        offers.push(Offer {
            name: entry.name.clone(),
            description: description.to_owned(),
        });
        let bare = entry.bare_name();
        if bare != entry.name && owners[bare].len() == 1 {
            offers.push(Offer {
                name: bare.to_owned(),
                description: description.to_owned(),
            });
        }
    }
    offers
}

fn rule_offers() -> Vec<Offer> {
    let offers = Rule::all().into_iter().map(|rule| Offer {
        name: rule.id().to_owned(),
        description: rule.summary().to_owned(),
    });
    offers.collect()
}
