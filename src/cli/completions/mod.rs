//! `skills completions`: clap's script for the options, and a hook that asks this binary for names.

mod names;

use clap_complete::Shell;
pub use names::answer_shell;

use super::{Console, Status};
use crate::error::Result;

const EXAMPLES: &str = "Examples:
  source <(skills completions bash)   In ~/.bashrc
  source <(skills completions zsh)    In ~/.zshrc, after compinit
  skills completions fish | source    In ~/.config/fish/config.fish";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell. In bash, zsh and fish, the names of entries and rules complete too
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Status> {
        console.print(&script(self.shell)).map(|()| Status::Done)
    }
}

pub fn script(shell: Shell) -> String {
    let mut options = Vec::new();
    clap_complete::generate(shell, &mut super::command(), "skills", &mut options);
    let options = String::from_utf8_lossy(&options);
    match shell {
        Shell::Bash => format!("{options}\n{}", include_str!("hook.bash")),
        // zsh calls the function that is named after the file, so the hook must take that name.
        Shell::Zsh => options.replacen(
            "\n_skills() {",
            &format!("\n{}\n_skills_options() {{", include_str!("hook.zsh")),
            1,
        ),
        Shell::Fish => format!("{options}\n{}", include_str!("hook.fish")),
        _ => options.into_owned(),
    }
}
