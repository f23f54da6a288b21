//! What has changed since a revision. This is the only place that starts `git`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::util::{decode, native, relative};

/// The commit at which this branch left a revision of the repository at `top`, and the files that differ from it now.
pub struct Changes<'a> {
    top: &'a Path,
    commit: String,
    pub files: BTreeSet<PathBuf>,
}

impl<'a> Changes<'a> {
    pub fn since(revision: &str, top: &'a Path) -> Result<Self> {
        let commit = merge_base(revision, top)?;
        let changed = run_git(
            top,
            &[
                "diff",
                "--name-only",
                "--no-renames",
                "--relative",
                "-z",
                &commit,
                "--",
            ],
        )?;
        let untracked = run_git(top, &["ls-files", "--others", "--exclude-standard", "-z"])?;
        let names = changed
            .split_terminator('\0')
            .chain(untracked.split_terminator('\0'));
        let files = names.map(|name| native(top.join(name))).collect();
        Ok(Self { top, commit, files })
    }

    /// The text that `file` had then, or `None` if it did not exist.
    pub fn old_text(&self, file: &Path) -> Option<String> {
        let object = format!("{}:./{}", self.commit, relative(self.top, file));
        run_git(self.top, &["cat-file", "blob", &object]).ok()
    }
}

/// The commit at which this branch left `revision`. A shallow clone may lack that, and gets the tip.
fn merge_base(revision: &str, top: &Path) -> Result<String> {
    // This comes first, since it fails with git's own reason if git refuses the repository.
    let is_shallow = run_git(top, &["rev-parse", "--is-shallow-repository"])? == "true";
    let commit = format!("{revision}^{{commit}}");
    let tip = run_git(top, &["rev-parse", "--verify", "--end-of-options", &commit]).map_err(|_| {
        let help = "fetch it first; in a shallow clone, run `git fetch --unshallow`, or set `fetch-depth: 0` in GitHub Actions";
        Error::usage(format!("git has no revision `{revision}` here"), help)
    })?;
    match run_git(top, &["merge-base", &tip, "HEAD"]) {
        Ok(base) => Ok(base),
        Err(_) if is_shallow => Ok(tip),
        Err(error) => Err(Error::usage(
            format!("`{revision}` has no commit in common with this branch"),
            error.help().join("\n"),
        )),
    }
}

/// What git prints, without its last line end. If it fails, the error has its reason.
fn run_git(folder: &Path, arguments: &[&str]) -> Result<String> {
    let mut git = std::process::Command::new("git");
    git.args(["--no-optional-locks", "-c", "core.fsmonitor=false", "-C"]);
    git.arg(folder)
        .args(arguments)
        .env("GIT_NO_LAZY_FETCH", "1");
    let output = git.output().map_err(Error::io("run git in", folder))?;
    if !output.status.success() {
        let problem = format!("`git {}` failed", arguments[0]);
        return Err(Error::usage(problem, decode(&output.stderr).text));
    }
    Ok(decode(&output.stdout)
        .text
        .trim_end_matches('\n')
        .to_owned())
}
