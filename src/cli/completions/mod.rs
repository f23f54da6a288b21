//! `skills completions`: clap's script for the options, and a hook that asks this binary for names.

mod line;
mod names;

use clap_complete::Shell;

pub use self::names::answer_shell;
use super::args;

pub fn script(shell: Shell) -> String {
    let mut options = Vec::new();
    clap_complete::generate(shell, &mut args::command(), "skills", &mut options);
    let options = String::from_utf8_lossy(&options);
    match shell {
        Shell::Bash => format!("{options}\n{}", include_str!("hook.bash")),
        // zsh calls the function that is named after the file, so the hook must take that name.
        Shell::Zsh => {
            let hook = format!("\n{}\n_skills_options() {{", include_str!("hook.zsh"));
            options.replacen("\n_skills() {", &hook, 1)
        }
        Shell::Fish => format!("{options}\n{}", include_str!("hook.fish")),
        _ => options.into_owned(),
    }
}
