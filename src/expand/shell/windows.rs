//! Which shell to run on Windows, where plain `bash` is most often the launcher of WSL. That would
//! run a directive in another system, without its environment variables.

use std::path::{Path, PathBuf};

use crate::util::name_of;

/// Where the launcher and its aliases are.
const SYSTEM_FOLDERS: [&str; 4] = ["System32", "Sysnative", "SysWOW64", "WindowsApps"];

/// The first real bash in `folders`, which are those of PATH; else Git for Windows's; else `sh`.
pub fn shell_among(folders: &[PathBuf]) -> PathBuf {
    let is_system = |folder: &Path| {
        let name = name_of(folder);
        SYSTEM_FOLDERS
            .iter()
            .any(|it| it.eq_ignore_ascii_case(&name))
    };
    // A relative folder could be the project's own.
    let usable = folders
        .iter()
        .filter(|it| it.is_absolute() && !is_system(it));
    let in_path = usable.clone().map(|folder| folder.join("bash.exe"));
    let with_git = usable.filter(|folder| folder.join("git.exe").is_file());
    let beside_git = with_git.map(|folder| folder.with_file_name("bin").join("bash.exe"));
    let mut shells = in_path.chain(beside_git);
    shells.find(|shell| shell.is_file()).unwrap_or("sh".into())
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
        assert_eq!(shell_among(&path), workspace.root.join("msys/bash.exe"));
        assert_eq!(
            shell_among(&path[..3]),
            workspace.root.join("Git/bin/bash.exe")
        );
        assert_eq!(shell_among(&path[..2]), Path::new("sh"));
    }
}
