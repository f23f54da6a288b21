//! The three standard streams. Results go to standard output, and everything else to standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Read, StdoutLock, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use owo_colors::{OwoColorize, Style};
use serde::Serialize;

use crate::error::{Delivery, Error, Exit, Result};
use crate::util::{Level, Remark, json, parallel, printable, wrap};

const MAX_INPUT: u64 = 64 << 20;

pub type Stdout = BufWriter<StdoutLock<'static>>;

/// The only way to the standard streams.
#[derive(Clone, Copy)]
pub struct Console {
    pub quiet: bool,
    pub colour: clap::ColorChoice,
}

/// The two formats that most subcommands have.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum TextOrJson {
    Text,
    Json,
}

#[derive(Serialize)]
struct Envelope<T> {
    version: u8,
    #[serde(flatten)]
    content: T,
}

impl Console {
    /// Streams a result that is already safe for a terminal.
    pub fn write(&self, result: impl FnOnce(&mut Stdout) -> io::Result<()>) -> Result<Delivery> {
        let mut out = BufWriter::with_capacity(64 << 10, io::stdout().lock());
        match result(&mut out).and_then(|()| out.flush()) {
            Ok(()) => Ok(Delivery::Whole),
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(Delivery::ReaderLeft),
            Err(error) => Err(Error::Output(error)),
        }
    }

    /// Prints text that came from files, ending in one newline. A pipe gets it byte for byte, and a
    /// terminal without control characters.
    pub fn print(&self, text: &str) -> Result<Delivery> {
        let text = text.trim_end_matches('\n');
        if text.is_empty() {
            return Ok(Delivery::Whole);
        }
        if !io::stdout().is_terminal() {
            return self.write(|out| writeln!(out, "{text}"));
        }
        self.write(|out| {
            for line in text.split('\n') {
                let cells: Vec<_> = line
                    .trim_end_matches('\r')
                    .split('\t')
                    .map(printable)
                    .collect();
                writeln!(out, "{}", cells.join("\t"))?;
            }
            Ok(())
        })
    }

    /// Prints text that we styled, with the colours taken out unless they are wanted.
    pub fn print_styled(&self, text: &str) -> Result<Delivery> {
        if self.is_colourful() {
            return self.write(|out| out.write_all(text.as_bytes()));
        }
        self.write(|out| write!(out, "{}", anstream::adapter::strip_str(text)))
    }

    pub fn json(&self, content: impl Serialize) -> Result<Delivery> {
        self.write(|out| {
            json::write_line(
                out,
                &Envelope {
                    version: 1,
                    content,
                },
            )
        })
    }

    pub fn is_colourful(&self) -> bool {
        self.colour_choice(&io::stdout()) != ColorChoice::Never
    }

    fn colour_choice(&self, stream: &impl anstream::stream::RawStream) -> ColorChoice {
        match self.colour {
            clap::ColorChoice::Auto => AutoStream::choice(stream),
            clap::ColorChoice::Always => ColorChoice::Always,
            clap::ColorChoice::Never => ColorChoice::Never,
        }
    }

    /// Whether a person sees standard error. Some notes are for them, and a log is better without.
    pub fn is_watched(&self) -> bool {
        !self.quiet && io::stderr().is_terminal()
    }

    pub fn note(&self, message: impl Into<String>) {
        self.tell([Remark::note(message)]);
    }

    pub fn tell(&self, remarks: impl IntoIterator<Item = Remark>) {
        for Remark {
            level,
            message,
            details,
        } in remarks.into_iter().filter(|_| !self.quiet)
        {
            match level {
                Level::Warning => self.say("warning", Style::new().yellow(), message, &details),
                Level::Hint if !self.is_watched() => {}
                Level::Note | Level::Hint => {
                    self.say("note", Style::new().cyan(), message, &details)
                }
            }
        }
    }

    /// Prints each of `failures`. The status is `otherwise` if there is none.
    pub fn finish(&self, failures: &[Error], otherwise: Exit) -> Exit {
        failures
            .iter()
            .fold(otherwise, |_, failure| self.fail(failure))
    }

    pub fn fail(&self, error: &Error) -> Exit {
        self.say("error", Style::new().red(), error, &error.help());
        error.status()
    }

    fn say(&self, label: &str, style: Style, message: impl Display, more: &[String]) {
        // A log is searched line by line, and a person reads better what is broken at spaces.
        let width = terminal_size::terminal_size_of(io::stderr()).map(|(width, _)| width.0);
        let fitted = |line: String, indent| match width {
            Some(width) => wrap(&line, width.into(), indent),
            None => line + "\n",
        };
        let label = label.style(style.bold());
        let mut text = fitted(
            format!("{label}: {}", printable(&message.to_string())),
            "  ",
        );
        for line in more {
            text += &fitted(format!("  {}", printable(line)), "    ");
        }
        self.complain(&text);
    }

    /// Writes styled text to standard error.
    pub fn complain(&self, text: &str) {
        let mut stderr = AutoStream::new(io::stderr(), self.colour_choice(&io::stderr()));
        // With standard error gone, there is nowhere left to complain.
        let _ = stderr.write_all(text.as_bytes());
    }

    /// Does `work`, with a line of progress on a terminal if it takes over a second.
    pub fn with_progress<T>(&self, work: impl FnOnce() -> T) -> T {
        if !self.is_watched() {
            return work();
        }
        thread::scope(|scope| {
            let (_done_on_drop, done) = mpsc::channel();
            let _ = thread::Builder::new().spawn_scoped(scope, move || show_progress(&done));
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
            let problem = "standard input is over the limit of 64 MiB";
            return Err(Error::usage(problem, "send less at a time"));
        }
        let (text, _, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
        if is_damaged {
            self.tell([Remark::warning(
                "standard input is not UTF-8; each bad byte became U+FFFD",
            )]);
        }
        Ok(text.into_owned())
    }
}

fn show_progress(done: &Receiver<()>) {
    let mut pause = Duration::from_secs(1);
    let mut line = String::new();
    while done.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
        line = format!("\rworking: {} steps done", parallel::visited());
        let _ = io::stderr().write_all(line.as_bytes());
        pause = Duration::from_millis(100);
    }
    if !line.is_empty() {
        let _ = write!(io::stderr(), "\r{}\r", " ".repeat(line.len()));
    }
}

pub fn terminal_width() -> usize {
    let width = match terminal_size::terminal_size_of(std::io::stdout()) {
        Some((width, _)) => usize::from(width.0),
        None => std::env::var("COLUMNS")
            .unwrap_or_default()
            .parse()
            .unwrap_or(100),
    };
    width.clamp(30, 1000)
}
