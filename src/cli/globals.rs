//! The options that every subcommand takes, and the environment.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::ValueHint::DirPath;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::catalog::{SearchOptions, Workspace};
use crate::error::{Error, Result};
use crate::gate::Activation;
use crate::harness::{DEFAULT, Harness};
use crate::prompt::conversation::Conversation;
use crate::util::{Environment, resolve};

#[derive(clap::Args)]
#[command(next_help_heading = "Global options", next_display_order = 100)]
pub struct Globals {
    /// Run as if started in DIR
    #[arg(short = 'C', value_name = "DIR", global = true, value_hint = DirPath)]
    folders: Vec<PathBuf>,
    /// The project root [default: the nearest folder with a .git, else the working folder]
    #[arg(long, value_name = "DIR", global = true, value_hint = DirPath)]
    root: Option<PathBuf>,
    /// Search only the harness folders under DIR; repeatable, earlier first
    #[arg(long, value_name = "DIR", global = true, value_hint = DirPath)]
    base: Vec<PathBuf>,
    /// Search only this folder of skills, or this one skill; repeatable
    #[arg(long, value_name = "DIR", global = true, value_hint = DirPath)]
    pub skills_dir: Vec<PathBuf>,
    /// Search only this folder of commands; repeatable
    #[arg(long, value_name = "DIR", global = true, value_hint = DirPath)]
    commands_dir: Vec<PathBuf>,
    /// Search only what this repository, marketplace, plugin or skill ships; repeatable
    #[arg(long, value_name = "PATH", global = true, value_hint = clap::ValueHint::AnyPath)]
    from: Vec<PathBuf>,
    /// Do not search the home folder
    #[arg(long, global = true)]
    no_user: bool,
    /// Do not search installed plugins
    #[arg(long, global = true)]
    no_plugins: bool,
    /// Find, read and expand files as that harness does. `doctor` and `usage` take several
    #[arg(long = "harness", value_name = "NAME", global = true, value_delimiter = ',', value_parser = harness_by_name())]
    pub harnesses: Vec<&'static Harness>,
    /// Trust the project's files: their links may lead anywhere, and --shell may run them
    #[arg(long, global = true)]
    trust: bool,
    /// The conversation whose state to use [env: SKILLS_CONVERSATION]
    #[arg(long, value_name = "ID", global = true, allow_hyphen_values = true)]
    conversation: Option<String>,
    /// When to use colour
    #[arg(long, value_name = "WHEN", global = true, default_value = "auto")]
    pub color: clap::ColorChoice,
    /// Print no warnings or notes
    #[arg(short, long, global = true)]
    pub quiet: bool,
}

// The options that activate gated skills. A doc comment here would replace the subcommand's help.
#[derive(clap::Args)]
pub struct Gating {
    /// Include the gated skills that match this file; repeatable
    #[arg(long, value_name = "PATH", value_hint = clap::ValueHint::AnyPath)]
    touched: Vec<PathBuf>,
    /// Include every gated skill
    #[arg(long)]
    no_gate: bool,
}

impl Gating {
    /// What these options activate, and what the conversation, if any, has recorded.
    pub fn in_conversation(&self, globals: &Globals) -> Result<Activation> {
        let mut activation = self.alone();
        if let Some(conversation) = globals.conversation()? {
            activation.recorded = conversation.read()?.activated;
        }
        Ok(activation)
    }

    pub fn alone(&self) -> Activation {
        let touched = self
            .touched
            .iter()
            .map(|path| path.to_string_lossy().into_owned());
        Activation {
            no_gate: self.no_gate,
            touched: touched.collect(),
            ..Activation::default()
        }
    }
}

/// The name of a harness, as an option takes it.
pub fn harness_value(name: &'static str) -> clap::builder::PossibleValue {
    clap::builder::PossibleValue::new(name).aliases(name.strip_suffix("-code"))
}

fn harness_by_name() -> impl TypedValueParser<Value = &'static Harness> {
    PossibleValuesParser::new(Harness::selectable().map(|it| harness_value(it.name)))
        .map(|name| Harness::named(&name).unwrap_or(&DEFAULT))
}

impl Globals {
    pub fn change_folder(&self) -> Result<()> {
        for folder in &self.folders {
            env::set_current_dir(folder).map_err(Error::io("use the folder", folder))?;
        }
        Ok(())
    }

    pub fn workspace(&self) -> Result<Workspace> {
        if self.harnesses.iter().any(|it| *it != self.harnesses[0]) {
            let help = "name one; only `doctor` and `usage` take more";
            return Err(Error::usage("`--harness` names several harnesses", help));
        }
        self.workspace_in(Path::new("."))
    }

    /// As if started in `folder`, with the view of the first `--harness`.
    pub fn workspace_in(&self, folder: &Path) -> Result<Workspace> {
        let trusted_folders = match variable("SKILLS_TRUSTED") {
            Some(list) => env::split_paths(&list).collect(),
            None => Vec::new(),
        };
        let environment = Environment {
            // Windows gives it as it was typed.
            cwd: resolve(
                &std::path::absolute(folder).map_err(Error::io("use the folder", folder))?,
            ),
            home: home(),
            variable,
        };
        let options = SearchOptions {
            root: self.root.clone(),
            bases: self.base.clone(),
            skills_dirs: self.skills_dir.clone(),
            commands_dirs: self.commands_dir.clone(),
            from: self.from.clone(),
            no_user: self.no_user,
            no_plugins: self.no_plugins,
            trust_all: self.trust,
            trusted_folders,
            no_settings: false,
            no_record: false,
        };
        Workspace::new(
            options,
            environment,
            self.harnesses.first().copied().unwrap_or(&DEFAULT),
        )
    }

    pub fn conversation(&self) -> Result<Option<Conversation>> {
        let id = match (&self.conversation, variable("SKILLS_CONVERSATION")) {
            (Some(id), _) => id.clone(),
            (None, Some(id)) => id.into_string().map_err(|_| {
                let help = "give an id that is text";
                Error::usage("SKILLS_CONVERSATION is not UTF-8", help)
            })?,
            (None, None) => return Ok(None),
        };
        Conversation::new(&id, &state_home()?).map(Some)
    }

    pub fn required_conversation(&self, who: &str) -> Result<Conversation> {
        let help = "pass `--conversation ID`, or set SKILLS_CONVERSATION";
        self.conversation()?
            .ok_or_else(|| Error::usage(format!("`{who}` needs a conversation"), help))
    }
}

/// Reads an environment variable. An empty one counts as unset. So does a relative `XDG_*`, which
/// would make a project's files the user's own.
pub fn variable(name: &str) -> Option<OsString> {
    let value = env::var_os(name).filter(|value| !value.is_empty())?;
    (!name.starts_with("XDG_") || Path::new(&value).is_absolute()).then_some(value)
}

fn home() -> Option<PathBuf> {
    env::home_dir()
}

pub fn state_home() -> Result<PathBuf> {
    if let Some(folder) = variable("XDG_STATE_HOME") {
        return Ok(folder.into());
    }
    match home() {
        Some(home) => Ok(home.join(".local/state")),
        None => Err(Error::usage(
            "there is no home folder to keep the conversation in",
            "set XDG_STATE_HOME",
        )),
    }
}
