//! Runs one inline shell command within its limits of time and output.

use std::ffi::OsString;
use std::io::{self, Read};
use std::process::ExitStatus;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::ChildWrapper;

use super::interrupt::Interrupts;
use super::options::ShellOptions;
use super::start::start;
use crate::util::{clip, collapse};

pub type Child = Box<dyn ChildWrapper>;

const MAX_OUTPUT: usize = 1 << 20;
const MAX_STDERR: usize = 4096;

/// Why an inline shell command gave no output.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("was not run: {0}")]
    NotCovered(String),
    #[error("could not be run by {program}: {source}")]
    Start { program: String, source: io::Error },
    #[error("failed ({0})")]
    Silent(ExitStatus),
    #[error("failed ({status}): {stderr}")]
    Loud { status: ExitStatus, stderr: String },
    #[error("printed more than the limit of 1 MiB")]
    Overflow,
    #[error("did not end within {0:?} (see --timeout)")]
    Timeout(Duration),
    #[error("was interrupted")]
    Interrupted { signal: i32 },
    #[error("could not be waited for: {0}")]
    Lost(#[from] io::Error),
}

/// A script and its input. `positionals` and `environment` reach it as data, never as source.
pub struct Invocation<'a> {
    pub script: &'a str,
    pub positionals: &'a [String],
    pub environment: &'a [(&'a str, OsString)],
}

/// A stream that has ended, or gone past its limit.
enum Stream {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
}

/// The script's standard output.
pub fn run(shell: &ShellOptions, invocation: &Invocation) -> Result<Vec<u8>, Failure> {
    let interrupts = Interrupts::defer();
    let mut child = start(shell, invocation)?;
    let mut outcome = watch(&mut child, shell.timeout, &interrupts);
    if let Some(signal) = interrupts.caught() {
        outcome = Err(Failure::Interrupted { signal });
    }
    if outcome.is_err() {
        let _ = child.kill();
    }
    outcome
}

fn watch(
    child: &mut Child,
    timeout: Duration,
    interrupts: &Interrupts,
) -> Result<Vec<u8>, Failure> {
    let started = Instant::now();
    let streams = read_streams(child)?;
    let mut stdout = None;
    let mut stderr = None;
    loop {
        match streams.recv_timeout(Duration::from_millis(10)) {
            Ok(Stream::Stdout(bytes)) if bytes.len() > MAX_OUTPUT => return Err(Failure::Overflow),
            Ok(Stream::Stdout(bytes)) => stdout = Some(bytes),
            Ok(Stream::Stderr(bytes)) => stderr = Some(bytes),
            Err(RecvTimeoutError::Disconnected) => thread::sleep(Duration::from_millis(1)),
            Err(RecvTimeoutError::Timeout) => {}
        }
        if let Some(signal) = interrupts.caught() {
            return Err(Failure::Interrupted { signal });
        }
        // As with `$(...)`, success does not wait for a background job that keeps only standard error open.
        if stdout.is_some()
            && let Some(status) = child.try_wait()?
            && (status.success() || stderr.is_some())
        {
            check_status(status, &stderr.unwrap_or_default())?;
            return Ok(stdout.unwrap_or_default());
        }
        if started.elapsed() >= timeout {
            return Err(Failure::Timeout(timeout));
        }
    }
}

fn check_status(status: ExitStatus, stderr: &[u8]) -> Result<(), Failure> {
    // This is how `grep` says that it found nothing.
    let found_nothing = status.code() == Some(1) && stderr.is_empty();
    if status.success() || found_nothing {
        return Ok(());
    }
    let stderr = clip(&collapse(&String::from_utf8_lossy(stderr)), 400).into_owned();
    Err(if stderr.is_empty() {
        Failure::Silent(status)
    } else {
        Failure::Loud { status, stderr }
    })
}

fn read_streams(child: &mut Child) -> io::Result<Receiver<Stream>> {
    let (sender, receiver) = mpsc::channel();
    if let Some(stdout) = child.stdout().take() {
        let sender = sender.clone();
        thread::Builder::new()
            .spawn(move || sender.send(Stream::Stdout(read_at_most(MAX_OUTPUT + 1, stdout))))?;
    }
    if let Some(mut stderr) = child.stderr().take() {
        thread::Builder::new().spawn(move || {
            let kept = read_at_most(MAX_STDERR, &mut stderr);
            // The rest is drained, or a talkative command would block.
            let _ = io::copy(&mut stderr, &mut io::sink());
            sender.send(Stream::Stderr(kept))
        })?;
    }
    Ok(receiver)
}

fn read_at_most(limit: usize, stream: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ = stream.take(limit as u64).read_to_end(&mut bytes);
    bytes
}
