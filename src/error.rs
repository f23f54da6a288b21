//! Everything that can end a run early, and the exit status that each one means.

use std::io;
use std::path::{Path, PathBuf};

use crate::util::{MAX_NAMED, first_few, path_text, shell_word};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The exit status of a run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Done = 0,
    /// The answer is no: unknown name, no match, lint errors, a rejected task change.
    No = 1,
    /// The job could not be done.
    Failed = 2,
    /// The entry exists, but is refused.
    Refused = 3,
}

/// Whether a result reached its reader. A closed pipe is no error.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Delivery {
    Whole,
    ReaderLeft,
}

impl Exit {
    pub fn of(is_yes: bool) -> Self {
        if is_yes { Self::Done } else { Self::No }
    }
}

/// An error that ends a run. Each message is one line, and `help` says what to do next.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{problem}")]
    Usage { problem: String, help: String },
    #[error("cannot {action} {}: {source}", path_text(path))]
    Io {
        action: &'static str,
        path: PathBuf,
        source: io::Error,
    },
    #[error("cannot write to standard output: {0}")]
    Output(io::Error),

    #[error(
        "{}: its format is version {found}, and this release reads version {known}",
        path_text(path)
    )]
    OtherVersion {
        path: PathBuf,
        found: u32,
        known: u32,
    },
    #[error("{}: {problem}", path_text(path))]
    BadFile {
        path: PathBuf,
        problem: String,
        help: String,
    },
    #[error("no {what} is named `{name}`")]
    UnknownName {
        what: &'static str,
        name: String,
        near: Vec<String>,
    },
    #[error("`{skill}` has no file `{path}`")]
    UnknownFile {
        skill: String,
        path: String,
        near: Vec<String>,
    },
    #[error(
        "{} is behind a link that came with the project and leaves it, so its bundled files are not read",
        path_text(path)
    )]
    NeedsTrust { path: PathBuf },
    #[error("{} is not text", path_text(path))]
    NotText { path: PathBuf },
    #[error("more than one plugin offers `{name}`")]
    AmbiguousName { name: String, offers: Vec<String> },
    #[error("`{name}` is not available: {why}")]
    Unavailable {
        name: String,
        why: String,
        advice: &'static str,
    },
    #[error("refusing to expand {}", path_text(path))]
    Refused { path: PathBuf, reasons: Vec<String> },
    #[error(
        "{} would be rejected by an uploader, so no zip is written",
        path_text(path)
    )]
    Unfit { path: PathBuf, reasons: Vec<String> },
    #[error("{}:{line}: `{script}` {failure}", path_text(path))]
    ShellCommand {
        path: PathBuf,
        line: usize,
        script: String,
        failure: String,
    },
    /// `sync` reports this as a conflict, and goes on.
    #[error("{path}: {reason}")]
    InTheWay { path: String, reason: String },
    #[error("{0}")]
    TaskRejected(String),
    /// A fatal signal was delayed while an inline shell command's processes were ended.
    #[error("interrupted by signal {signal}")]
    Interrupted { signal: i32 },
}

impl Error {
    pub fn usage(problem: impl Into<String>, help: impl Into<String>) -> Self {
        Self::Usage {
            problem: problem.into(),
            help: help.into(),
        }
    }

    pub fn bad_file(path: &Path, problem: impl Into<String>, help: impl Into<String>) -> Self {
        Self::BadFile {
            path: path.to_owned(),
            problem: problem.into(),
            help: help.into(),
        }
    }

    /// For `map_err`: names what was being done, and to which file.
    pub fn io(action: &'static str, path: impl AsRef<Path>) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Io {
            action,
            path: path.as_ref().to_owned(),
            source,
        }
    }

    pub fn status(&self) -> Exit {
        match self {
            Self::UnknownName { .. }
            | Self::UnknownFile { .. }
            | Self::AmbiguousName { .. }
            | Self::Unavailable { .. }
            | Self::Unfit { .. }
            | Self::TaskRejected(_) => Exit::No,
            Self::Refused { .. } | Self::NeedsTrust { .. } | Self::NotText { .. } => Exit::Refused,
            _ => Exit::Failed,
        }
    }

    pub fn help(&self) -> Vec<String> {
        match self {
            Self::Usage { help, .. } | Self::BadFile { help, .. } => {
                help.lines().map(str::to_owned).collect()
            }
            Self::UnknownName { near, .. } if near.is_empty() => {
                vec!["`skills list` shows what is installed".to_owned()]
            }
            Self::UnknownFile { skill, near, .. } if near.is_empty() => {
                let word = shell_word(skill);
                vec![format!("`skills load --files {word}` lists its files")]
            }
            Self::UnknownName { near, .. } | Self::UnknownFile { near, .. } => {
                vec![format!("did you mean `{}`?", near.join("`, `"))]
            }
            Self::AmbiguousName { offers, .. } => {
                vec![format!("name one of: {}", first_few(offers, MAX_NAMED))]
            }
            Self::Unavailable { advice, .. } => vec![(*advice).to_owned()],
            Self::OtherVersion { .. } => vec!["if a newer `skills` wrote it, upgrade".to_owned()],
            Self::NeedsTrust { .. } => vec!["if you trust this project, pass `--trust`".to_owned()],

            Self::Refused { reasons, .. } | Self::Unfit { reasons, .. } => reasons.clone(),
            Self::ShellCommand { .. } => {
                vec!["`--shell try` leaves a failing command as written".to_owned()]
            }
            _ => Vec::new(),
        }
    }
}
