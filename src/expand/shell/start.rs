//! The one place that starts a shell.

use std::env::split_paths;
use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use process_wrap::std::CommandWrap;

use super::options::ShellOptions;
use super::process::{Child, Failure, Invocation};
use crate::util::{is_among, name_of, shell_word, slashed};

/// Windows allows no longer value of an environment variable.
const MAX_VARIABLE: usize = 32_000;
/// On Windows, plain `bash` is most often the launcher of WSL, which is in one of these.
const SYSTEM_FOLDERS: [&str; 4] = ["System32", "Sysnative", "SysWOW64", "WindowsApps"];

pub fn start(shell: &ShellOptions, invocation: &Invocation) -> Result<Child, Failure> {
    let exported = Vec::from_iter(
        invocation
            .environment
            .iter()
            .filter(|(name, _)| !differs_only_in_case(name, shell))
            .cloned(),
    );
    let start_plainly = |program: &OsStr| {
        let mut command = Command::new(program);
        command
            .args(["-c", invocation.script, "skills"])
            .args(invocation.positionals)
            .envs(exported.clone());
        spawn(command)
    };
    match &shell.runner {
        Some(runner) => start_plainly(runner.as_os_str()),
        None if cfg!(windows) => start_git_bash(shell, invocation),
        None => match start_plainly("bash".as_ref()) {
            Err(Failure::Start { source, .. }) if source.kind() == io::ErrorKind::NotFound => {
                start_plainly("sh".as_ref())
            }
            outcome => outcome,
        },
    }
}

/// Whether setting `name` would replace another variable, as `path` replaces `PATH` on Windows.
fn differs_only_in_case(name: &str, shell: &ShellOptions) -> bool {
    cfg!(windows)
        && shell
            .inherited
            .keys()
            .any(|own| own != name && own.eq_ignore_ascii_case(name))
}

/// Starts Git Bash. It splits, expands and cuts its command line, so everything goes through one
/// variable.
fn start_git_bash(shell: &ShellOptions, invocation: &Invocation) -> Result<Child, Failure> {
    let fail = |cause: &str| Failure::Start {
        program: "bash".to_owned(),
        source: io::Error::other(cause),
    };
    let path = shell
        .inherited
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case("PATH"));
    let folders: Vec<PathBuf> = path
        .into_iter()
        .flat_map(|(_, path)| split_paths(path))
        .collect();
    let bash = bash_among(&folders)
        .ok_or_else(|| fail("there is none on PATH; install Git for Windows"))?;
    let mut source = "unset SKILLS_SCRIPT; set --".to_owned();
    for word in invocation.positionals {
        source.extend([" ", &shell_word(word)]);
    }
    for (name, value) in invocation.environment {
        let export = if differs_only_in_case(name, shell) {
            ""
        } else {
            "export "
        };
        source += &format!("; {export}{name}={}", shell_word(&value.to_string_lossy()));
    }
    source.extend(["; eval ", &shell_word(invocation.script)]);
    if source.encode_utf16().count() > MAX_VARIABLE {
        return Err(fail("the script and the words are too long for Windows"));
    }
    let mut command = Command::new(bash);
    command
        .args(["-c", "eval \"$SKILLS_SCRIPT\"", "skills"])
        .env("SKILLS_SCRIPT", source);
    spawn(command)
}

fn spawn(mut command: Command) -> Result<Child, Failure> {
    let program = slashed(command.get_program().as_ref());
    command
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    // So that a time-out ends whatever the script has started too.
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);
    command
        .spawn()
        .map_err(|source| Failure::Start { program, source })
}

/// The first real bash in `folders`, which are those of PATH; else that of Git for Windows.
fn bash_among(folders: &[PathBuf]) -> Option<PathBuf> {
    let is_system = |folder: &Path| is_among(&name_of(folder), &SYSTEM_FOLDERS);
    // A relative folder could be the project's own.
    let usable = folders
        .iter()
        .filter(|folder| folder.is_absolute() && !is_system(folder));
    let in_path = usable.clone().map(|folder| folder.join("bash.exe"));
    let with_git = usable.filter(|folder| folder.join("git.exe").is_file());
    let beside_git = with_git.map(|folder| folder.with_file_name("bin").join("bash.exe"));
    let mut shells = in_path.chain(beside_git);
    shells.find(|shell| shell.is_file())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::project;

    #[test]
    fn the_launcher_of_wsl_is_never_chosen() {
        let files = [
            "Windows/system32/bash.exe",
            "WindowsApps/bash.exe",
            "Git/cmd/git.exe",
            "Git/bin/bash.exe",
            "msys/bash.exe",
        ];
        let (_folder, workspace) = project(&files.map(|file| (file, "")));
        let path = ["Windows/system32", "WindowsApps", "Git/cmd", "msys"]
            .map(|it| workspace.root.join(it));
        assert_eq!(
            bash_among(&path),
            Some(workspace.root.join("msys/bash.exe"))
        );
        assert_eq!(
            bash_among(&path[..3]),
            Some(workspace.root.join("Git/bin/bash.exe"))
        );
        assert_eq!(bash_among(&path[..2]), None);
    }
}
