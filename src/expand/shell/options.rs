//! What the caller says about inline shell.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

/// What `--shell` does with inline shell commands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, clap::ValueEnum)]
pub enum ShellMode {
    /// Refuse an entry that has any
    #[default]
    Refuse,
    /// Leave them as text
    Keep,
    /// Run all of them, or none
    Run,
    /// Run those that are allowed; leave the rest as text, with a note
    Try,
}

impl ShellMode {
    pub fn runs(self) -> bool {
        matches!(self, Self::Run | Self::Try)
    }
}

/// Whether and how inline shell commands run.
#[derive(Debug, Default)]
pub struct ShellOptions {
    pub mode: ShellMode,
    /// The caller's own rules.
    pub allow: Vec<String>,
    pub runner: Option<PathBuf>,
    pub timeout: Duration,
    /// The environment variables that are already set. A declared name never replaces one.
    pub inherited: HashMap<OsString, OsString>,
}
