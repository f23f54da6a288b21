//! The three standard streams. Results go to standard output, and everything else to standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::sync::mpsc;
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use owo_colors::{OwoColorize, Style};
use serde::Serialize;

use crate::catalog::{Catalog, Workspace};
use crate::error::{Error, Result, Status};
use crate::parallel;
use crate::text::{clip, count, first_few, printable};

const MAX_INPUT: u64 = 64 << 20;

pub struct Console {
    quiet: bool,
    colour: clap::ColorChoice,
}

#[derive(Serialize)]
struct Versioned<T> {
    version: u8,
    #[serde(flatten)]
    content: T,
}

impl Console {
    pub fn new(quiet: bool, colour: clap::ColorChoice) -> Self {
        Self { quiet, colour }
    }

    /// Streams a result that is already safe for a terminal. A reader that has had enough is no error.
    pub fn write(&self, result: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let mut out = BufWriter::with_capacity(64 << 10, io::stdout().lock());
        match result(&mut out).and_then(|()| out.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Error::Output(error)),
            _ => Ok(()),
        }
    }

    /// Prints text that came from files, ending in one newline. A pipe gets it byte for byte.
    pub fn print(&self, text: &str) -> Result<()> {
        let text = text.trim_end_matches('\n');
        self.write(|out| match text {
            "" => Ok(()),
            _ if io::stdout().is_terminal() => text.split('\n').try_for_each(|line| {
                let cells: Vec<_> = line
                    .trim_end_matches('\r')
                    .split('\t')
                    .map(printable)
                    .collect();
                writeln!(out, "{}", cells.join("\t"))
            }),
            _ => writeln!(out, "{text}"),
        })
    }

    /// Prints text that we styled, with the colours taken out unless they are wanted.
    pub fn print_styled(&self, text: &str) -> Result<()> {
        self.write(|out| match self.is_colourful() {
            true => out.write_all(text.as_bytes()),
            false => write!(out, "{}", anstream::adapter::strip_str(text)),
        })
    }

    pub fn json(&self, content: impl Serialize) -> Result<()> {
        self.write(|out| {
            // serde writes a few bytes at a time, which is slow through a trait object.
            let mut out = BufWriter::new(out);
            serde_json::to_writer(
                &mut out,
                &Versioned {
                    version: 1,
                    content,
                },
            )?;
            writeln!(out).and_then(|()| out.flush())
        })
    }

    pub fn is_colourful(&self) -> bool {
        self.choice(|| AutoStream::choice(&io::stdout())) != ColorChoice::Never
    }

    fn choice(&self, detect: impl FnOnce() -> ColorChoice) -> ColorChoice {
        match self.colour {
            clap::ColorChoice::Auto => detect(),
            clap::ColorChoice::Always => ColorChoice::Always,
            clap::ColorChoice::Never => ColorChoice::Never,
        }
    }

    pub fn note(&self, message: impl Display) {
        self.note_with(message, &[]);
    }

    /// A note, with more lines below it.
    pub fn note_with(&self, message: impl Display, more: &[String]) {
        if !self.quiet {
            self.say("note", Style::new().cyan(), message, more);
        }
    }

    /// A note for a person who is watching, which a log is better without.
    pub fn aside(&self, message: impl FnOnce() -> Option<String>) {
        if let Some(message) = io::stderr().is_terminal().then(message).flatten() {
            self.note(message);
        }
    }

    pub fn warn(&self, message: impl Display) {
        if !self.quiet {
            self.say("warning", Style::new().yellow(), message, &[]);
        }
    }

    pub fn fail(&self, error: &Error) -> Status {
        self.say("error", Style::new().red(), error, &error.help());
        error.status()
    }

    fn say(&self, label: &str, style: Style, message: impl Display, more: &[String]) {
        let mut text = format!(
            "{}: {}\n",
            label.style(style.bold()),
            printable(&message.to_string())
        );
        text.extend(more.iter().map(|line| format!("  {}\n", printable(line))));
        let choice = self.choice(|| AutoStream::choice(&io::stderr()));
        // With standard error gone, there is nowhere left to complain.
        let _ = AutoStream::new(io::stderr(), choice).write_all(text.as_bytes());
    }

    /// Says what discovery left out, so that no skill is dropped silently.
    pub fn report_left_out(&self, workspace: &Workspace, catalog: &Catalog) {
        let show = |path| clip(&workspace.show(path), 200).into_owned();
        let skipped: Vec<String> = catalog
            .skipped()
            .map(|(entry, why)| format!("{} ({why})", show(entry.path())))
            .collect();
        let shadowed: Vec<String> = catalog
            .hidden_by_others()
            .map(|entry| show(entry.path()))
            .collect();
        for (files, fate) in [
            (skipped, "skipped"),
            (shadowed, "shadowed by another of the same name"),
        ] {
            if !files.is_empty() {
                self.warn(format!(
                    "{} {fate}: {}; see `skills list --all`",
                    count(files.len(), "file"),
                    first_few(&files, 3)
                ));
            }
        }
    }

    /// Does `work`, with a line of progress on a terminal if it takes over a second.
    pub fn with_progress<T>(&self, work: impl FnOnce() -> T) -> T {
        if self.quiet || !io::stderr().is_terminal() {
            return work();
        }
        std::thread::scope(|scope| {
            let (_done_on_drop, waiting) = mpsc::channel::<()>();
            let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
                let (mut pause, mut line) = (Duration::from_secs(1), String::new());
                while waiting.recv_timeout(pause) == Err(mpsc::RecvTimeoutError::Timeout) {
                    line = format!("\rworking: {} steps done", parallel::visited());
                    let _ = io::stderr().write_all(line.as_bytes());
                    pause = Duration::from_millis(100);
                }
                if !line.is_empty() {
                    let _ = write!(io::stderr(), "\r{:1$}\r", "", line.len());
                }
            });
            work()
        })
    }

    /// All of standard input. Line ends are kept, since a diff may be about them.
    pub fn read_input(&self) -> Result<String> {
        let mut bytes = Vec::new();
        io::stdin()
            .lock()
            .take(MAX_INPUT + 1)
            .read_to_end(&mut bytes)
            .map_err(Error::io("read", "standard input"))?;
        if bytes.len() as u64 > MAX_INPUT {
            return Err(Error::usage(
                "standard input is over the limit of 64 MiB",
                "send less at a time",
            ));
        }
        let decoded = crate::document::to_unicode(bytes);
        let (text, bad_byte) = (decoded.text, decoded.bad_byte);
        if let Some(at) = bad_byte {
            let line = crate::text::line_of(&text, at);
            self.warn(format!(
                "line {line} of standard input is not UTF-8; each such byte became U+FFFD"
            ));
        }
        Ok(match text.strip_prefix('\u{feff}') {
            Some(unmarked) => unmarked.to_owned(),
            None => text,
        })
    }
}
