//! Answers `skills __complete SHELL LINE [WORD]`, which the completion scripts call on Tab.
//!
//! clap's own dynamic completion would paste a name such as `$(cmd)` into bash unquoted.

use std::ffi::OsString;

use crate::catalog::{BOTH, Catalog, Entry};
use crate::cli::table::{cell, fit};
use crate::cli::{Console, Job, parse};
use crate::error::Status;
use crate::gate::{Gate, Play};
use crate::harness::Kind;
use crate::lint::Rule;
use crate::text::printable;

/// Stands for the word at the cursor, so that the real parser can say what that word is.
const CURSOR: &str = "\u{1}";

/// `None` unless a completion script is asking. The status is `No` where no name is expected.
pub fn answer_shell(arguments: &[OsString]) -> Option<Status> {
    let [_, marker, shell, line, readline_word @ ..] = arguments else {
        return None;
    };
    (marker == "__complete").then_some(())?;
    let (mut words, quote) = split(&line.to_string_lossy());
    let current = words.pop().unwrap_or_default();
    // In `--ignore=a,b` the name starts after the last `=` or `,`.
    let is_list =
        current.starts_with("--") || words.last().is_some_and(|option| option == "--ignore");
    let (lead, typed) = current.split_at(
        current
            .rfind(['=', ','])
            .filter(|_| is_list)
            .map_or(0, |at| at + 1),
    );
    words.push(format!("{lead}{CURSOR}"));
    let Some(names) = (!typed.starts_with('-'))
        .then(|| candidates(words))
        .flatten()
    else {
        return Some(Status::No);
    };

    let mut answer = String::new();
    for (name, about) in names.iter().filter(|(name, _)| printable(name) == **name) {
        let about = fit(&cell(about), 70);
        answer += &match shell.to_str() {
            Some("zsh") => {
                format!(
                    "{}:{}\n",
                    name.replace('\\', r"\\").replace(':', r"\:"),
                    about.replace('\\', r"\\")
                )
            }
            Some("fish") => format!(
                "{}{name}\t{about}\n",
                lead.rsplit('=').next().unwrap_or_default()
            ),
            _ if name.starts_with(typed) => {
                // Readline replaces only what follows the last `:` or `=`.
                let replaced = readline_word
                    .first()
                    .map(|word| word.to_string_lossy())
                    .unwrap_or_default();
                let replaced = split(&format!(
                    "{}{replaced}",
                    quote.map(String::from).unwrap_or_default()
                ))
                .0
                .concat();
                let kept = current.strip_suffix(&replaced).map_or(0, str::len);
                for_bash(&format!("{lead}{name}")[kept..], quote) + "\n"
            }
            _ => continue,
        };
    }
    Some(
        Console::new(true, clap::ColorChoice::Never)
            .print(&answer)
            .map_or(Status::Failed, |()| Status::Done),
    )
}

/// The names that could stand at the cursor, each with a description.
fn candidates(words: Vec<String>) -> Option<Vec<(String, String)>> {
    let at_home = |word: String| match (word.strip_prefix("~/"), std::env::home_dir()) {
        (Some(below), Some(home)) => home.join(below).into_os_string(),
        _ => word.into(),
    };
    let (globals, job) = parse(words.into_iter().map(at_home).collect()).ok()?;
    let entries = |play: Play, is_offered: &dyn Fn(&Gate, &Entry) -> bool| {
        let workspace = globals
            .change_folder()
            .and_then(|()| globals.workspace())
            .ok()?;
        let gate = Gate::new(
            &workspace,
            Catalog::discover(&workspace, BOTH).keep(),
            &play,
        );
        let offered = gate.in_play().filter(|entry| is_offered(&gate, entry));
        Some(
            offered
                .map(|entry| {
                    (
                        entry.name.clone(),
                        entry
                            .header
                            .description
                            .as_deref()
                            .unwrap_or_default()
                            .to_owned(),
                    )
                })
                .collect(),
        )
    };
    let conversation = globals.conversation().ok().flatten();
    match job {
        Job::Expand(args) if args.words == [CURSOR] => entries(
            args.gating.play(conversation.as_ref()).ok()?,
            &|_, entry| {
                args.kind.is_none_or(|kind| kind == entry.kind)
                    && (entry.kind == Kind::Command || !entry.header.model_only)
            },
        ),
        Job::Load(args) if args.name == CURSOR => entries(
            args.gating.play(conversation.as_ref()).ok()?,
            &|gate, entry| gate.is_for_model(entry),
        ),
        Job::Doctor(args) if args.name.as_deref() == Some(CURSOR) => entries(
            Play {
                no_gate: true,
                ..Play::default()
            },
            &|_, _| true,
        ),
        Job::Validate(args)
            if args
                .ignore
                .iter()
                .chain(args.explain.iter().flatten())
                .any(|rule| rule == CURSOR) =>
        {
            Some(
                Rule::ALL
                    .iter()
                    .map(|rule| (rule.id().to_owned(), rule.summary().to_owned()))
                    .collect(),
            )
        }
        _ => None,
    }
}

/// The words of an unfinished command line, the last perhaps empty, and the quote that is still open.
fn split(line: &str) -> (Vec<String>, Option<char>) {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    let mut chars = line.chars();
    while let Some(c) = chars.next() {
        match (c, quote) {
            _ if quote == Some(c) => quote = None,
            ('\\', None | Some('"')) => word.get_or_insert_default().extend(chars.next()),
            ('\'' | '"', None) => {
                quote = Some(c);
                word.get_or_insert_default();
            }
            (' ' | '\t' | '\n', None) => words.extend(word.take()),
            _ => word.get_or_insert_default().push(c),
        }
    }
    words.push(word.unwrap_or_default());
    (words, quote)
}

/// `text` as it must be typed inside the quote that is open, if any.
fn for_bash(text: &str, quote: Option<char>) -> String {
    let escaped = |c: char| match (quote, c) {
        (Some('\''), '\'') => r"'\''".to_owned(),
        (Some('"'), '!') => r#""\!""#.to_owned(),
        (Some('"'), '"' | '$' | '`' | '\\') => format!("\\{c}"),
        (None, _) if c.is_ascii() && !c.is_ascii_alphanumeric() && !"-_./:,+@%=".contains(c) => {
            format!("\\{c}")
        }
        _ => c.to_string(),
    };
    text.chars().map(escaped).collect()
}
