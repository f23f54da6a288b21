//! Runs one directive within its limits of time and output.

use std::ffi::{OsStr, OsString};
use std::io::{self, Read};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use super::Shell;
use super::reaper::Reaper;
use crate::text::{clip, collapse};

const MAX_OUTPUT: usize = 1 << 20;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("could not be run by {program}: {source}")]
    Start { program: String, source: io::Error },
    #[error("failed ({status}){}", if stderr.is_empty() { String::new() } else { format!(": {stderr}") })]
    Status { status: ExitStatus, stderr: String },
    #[error("printed more than the limit of 1 MiB")]
    Overflow,
    #[error("did not end within {0:?} (see --timeout)")]
    Timeout(Duration),
    #[error("was interrupted")]
    Interrupted,
    #[error("could not be waited for: {0}")]
    Lost(#[from] io::Error),
}

enum Stream {
    Out(Vec<u8>),
    Err(Vec<u8>),
}

/// The script's standard output. `positionals` and `environment` reach it as data, never as source.
pub fn run(
    shell: &Shell,
    script: &str,
    positionals: &[String],
    environment: &[(&str, OsString)],
) -> Result<Vec<u8>, Failure> {
    let reaper = Reaper::new();
    let start = |program: &OsStr| {
        let mut command = Command::new(program);
        command
            .args(["-c", script, "skills"])
            .args(positionals)
            .envs(environment.iter().cloned());
        reaper.adopt(
            command
                .stdin(Stdio::null())
                .stdout(Stdio::piped())
                .stderr(Stdio::piped()),
        );
        command.spawn().map_err(|source| Failure::Start {
            program: program.display().to_string(),
            source,
        })
    };
    let mut child = match &shell.runner {
        Some(runner) => start(runner.as_os_str()),
        None => start("bash".as_ref()).or_else(|failure| match &failure {
            Failure::Start { source, .. } if source.kind() == io::ErrorKind::NotFound => {
                start("sh".as_ref())
            }
            _ => Err(failure),
        }),
    }?;
    let outcome = watch(&mut child, shell.timeout, &reaper);
    if outcome.is_err() || reaper.is_interrupted() {
        reaper.end_all(&mut child);
    }
    outcome
}

fn watch(child: &mut Child, timeout: Duration, reaper: &Reaper) -> Result<Vec<u8>, Failure> {
    let started = Instant::now();
    let (sender, receiver) = mpsc::channel();
    let (stdout, stderr, for_stderr) = (child.stdout.take(), child.stderr.take(), sender.clone());
    std::thread::Builder::new()
        .spawn(move || sender.send(Stream::Out(beginning(stdout, MAX_OUTPUT + 1))))?;
    std::thread::Builder::new().spawn(move || {
        let mut stderr = stderr;
        let kept = beginning(stderr.as_mut(), 4096);
        // The rest is drained, or a talkative command would block.
        let _ = stderr.map(|mut rest| io::copy(&mut rest, &mut io::sink()));
        for_stderr.send(Stream::Err(kept))
    })?;

    let (mut output, mut complaint) = (None, None);
    loop {
        match receiver.recv_timeout(Duration::from_millis(10)) {
            Ok(Stream::Out(bytes)) if bytes.len() > MAX_OUTPUT => return Err(Failure::Overflow),
            Ok(Stream::Out(bytes)) => output = Some(bytes),
            Ok(Stream::Err(bytes)) => complaint = Some(bytes),
            Err(mpsc::RecvTimeoutError::Disconnected) => {
                std::thread::sleep(Duration::from_millis(1))
            }
            Err(mpsc::RecvTimeoutError::Timeout) => {}
        }
        if reaper.is_interrupted() {
            return Err(Failure::Interrupted);
        }
        // As with `$(...)`, success does not wait for a background job that holds only standard error.
        if let Some(status) = output
            .is_some()
            .then(|| child.try_wait())
            .transpose()?
            .flatten()
        {
            match &complaint {
                _ if status.success() => return Ok(output.unwrap_or_default()),
                // This is how `grep` says that it found nothing.
                Some(stderr) if status.code() == Some(1) && stderr.is_empty() => {
                    return Ok(output.unwrap_or_default());
                }
                Some(stderr) => {
                    let stderr =
                        clip(&collapse(&String::from_utf8_lossy(stderr)), 400).into_owned();
                    return Err(Failure::Status { status, stderr });
                }
                None => {}
            }
        }
        if started.elapsed() >= timeout {
            return Err(Failure::Timeout(timeout));
        }
    }
}

fn beginning(stream: Option<impl Read>, limit: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ = stream.map(|stream| stream.take(limit as u64).read_to_end(&mut bytes));
    bytes
}
