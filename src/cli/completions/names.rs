//! Answers `skills __complete SHELL LINE [WORD]`, which the completion scripts call on Tab.
//!
//! clap's own dynamic completion would paste a name such as `$(cmd)` into bash unquoted.

use std::ffi::OsString;
use std::path::Path;

use super::line::CommandLine;
use crate::cli::args::{self, Job, parse};
use crate::cli::console::Console;
use crate::document::Kind;
use crate::error::Exit;
use crate::gate::{Activation, Asker};
use crate::lint::Rule;
use crate::list::{ListRequest, completions};
use crate::prompt::{LoadPart, load_part};
use crate::util::{cell, children_of, fit, name_of, printable};

/// Stands for the word at the cursor, so that the real parser can say what that word is.
const CURSOR: &str = "\u{1}";

/// Answers a completion script, or returns `None` if none is asking. The status is `No` where no
/// name is expected.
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
            let colon = if description.is_empty() { "" } else { ":" };
            answer += &format!("{name}{colon}{}\n", description.replace('\\', r"\\"));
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
    if let Some(values) = option_values(line) {
        return Some(values);
    }
    let mut words: Vec<OsString> = line.words.iter().map(|word| expand_tilde(word)).collect();
    words.push(format!("{}{CURSOR}", line.lead()).into());
    let (globals, job) = parse(&words).ok()?;
    globals.change_folder().ok()?;
    let (kind, gating, asker) = match job {
        Job::Expand(args) if args.words == [CURSOR] => {
            (args.kind, Some(args.gating), Asker::Person)
        }
        Job::Expand(args) if args.words.last().is_some_and(|it| it == CURSOR) => {
            return Some(paths(line.typed()));
        }
        Job::Load(args) if args.file.as_deref() == Some(CURSOR) => {
            let files = load_part(
                &globals.workspace().ok()?,
                &args.gating.in_conversation(&globals).ok()?,
                &args.name,
                LoadPart::FileList,
            );
            return Some(
                files
                    .unwrap_or_default()
                    .lines()
                    .map(|it| (it.to_owned(), String::new()))
                    .collect(),
            );
        }
        Job::Show(args) if args.name == CURSOR => (args.kind, None, Asker::Person),
        Job::Pack(args)
            if args.skills.last().is_some_and(|it| it == CURSOR)
                && !line.typed().contains(['/', '.']) =>
        {
            (Some(Kind::Skill), None, Asker::Person)
        }
        Job::Load(args) if args.name == CURSOR => (None, Some(args.gating), Asker::Model),
        Job::Doctor(args) if args.name.as_deref() == Some(CURSOR) => (None, None, Asker::Person),
        Job::Validate(args) => {
            let listed = args.ignore.iter().chain(&args.select);
            let mut rules = listed.chain(args.explain.iter().flatten());
            let offers = Rule::all()
                .into_iter()
                .map(|rule| (rule.id().to_owned(), rule.summary().to_owned()));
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
    let slash = if line.typed().starts_with('/') && asker == Asker::Person {
        "/"
    } else {
        ""
    };
    let names = completions(&globals.workspace().ok()?, &request, asker).into_iter();
    Some(
        names
            .map(|(name, description)| (format!("{slash}{name}"), description))
            .collect(),
    )
}

/// The values of the option at the cursor, if it takes only certain ones.
fn option_values(line: &CommandLine) -> Option<Vec<(String, String)>> {
    let long = line.option()?;
    let mut all = args::command();
    all.build();
    let named = line.words.iter().find_map(|word| all.find_subcommand(word));
    let command = named.unwrap_or(&all);
    let option = command
        .get_arguments()
        .find(|option| option.get_long() == Some(long) && option.get_action().takes_values())?;
    let values = option.get_possible_values();
    let offers = values.iter().map(|value| {
        (
            value.get_name().to_owned(),
            value
                .get_help()
                .map(ToString::to_string)
                .unwrap_or_default(),
        )
    });
    (!values.is_empty()).then(|| offers.collect())
}

/// The files and folders that `typed` may be the start of. It may have an `@` before it.
fn paths(typed: &str) -> Vec<(String, String)> {
    let (folder, start) = typed.split_at(
        typed
            .rfind('/')
            .map_or(usize::from(typed.starts_with('@')), |at| at + 1),
    );
    let children =
        children_of(&Path::new(".").join(expand_tilde(folder.strip_prefix('@').unwrap_or(folder))))
            .map(|it| it.path());
    let visible = children.filter(|it| !name_of(it).starts_with('.') || start.starts_with('.'));
    visible
        .map(|path| {
            (
                format!(
                    "{folder}{}{}",
                    name_of(&path),
                    if path.is_dir() { "/" } else { "" }
                ),
                String::new(),
            )
        })
        .collect()
}

fn expand_tilde(word: &str) -> OsString {
    match (word.strip_prefix("~/"), std::env::home_dir()) {
        (Some(below), Some(home)) => home.join(below).into(),
        _ => word.into(),
    }
}
