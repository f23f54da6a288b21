//! What has changed since a revision. This is the only place that starts `git`.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::util::{decode, native, relative};

/// A revision of the repository at `top`, and the files that differ from it now.
pub struct Changes<'a> {
    top: &'a Path,
    commit: String,
    pub files: BTreeSet<PathBuf>,
}

impl<'a> Changes<'a> {
    pub fn since(revision: &str, top: &'a Path) -> Result<Self> {
        let git =
            |arguments: &[&str]| run_git(top, arguments).map_err(Error::io("run git in", top));
        let Some(commit) = git(&[
            "rev-parse",
            "--verify",
            "--quiet",
            "--end-of-options",
            &format!("{revision}^{{commit}}"),
        ])?
        else {
            return Err(Error::usage(
                format!("git has no revision `{revision}` here"),
                "fetch it first; in a shallow clone, run `git fetch --unshallow`, or set `fetch-depth: 0` in GitHub Actions",
            ));
        };
        let commit = commit.trim().to_owned();
        let mut files = BTreeSet::new();
        for arguments in [
            &[
                "diff",
                "--name-only",
                "--no-renames",
                "--relative",
                "-z",
                &commit,
                "--",
            ][..],
            &["ls-files", "--others", "--exclude-standard", "-z"],
        ] {
            let names = git(arguments)?.ok_or_else(|| {
                Error::usage(
                    format!("`git {}` failed", arguments[0]),
                    "`git status` may say why",
                )
            })?;
            files.extend(
                names
                    .split_terminator('\0')
                    .map(|name| native(top.join(name))),
            );
        }
        Ok(Self { top, commit, files })
    }

    /// `None` if the file did not exist then.
    pub fn old_text(&self, file: &Path) -> Option<String> {
        run_git(
            self.top,
            &[
                "cat-file",
                "blob",
                &format!("{}:./{}", self.commit, relative(self.top, file)),
            ],
        )
        .ok()?
    }
}

/// Its output, or `None` if it fails.
fn run_git(folder: &Path, arguments: &[&str]) -> io::Result<Option<String>> {
    let output = std::process::Command::new("git")
        .args(["--no-optional-locks", "-c", "core.fsmonitor=false", "-C"])
        .arg(folder)
        .args(arguments)
        .env("GIT_NO_LAZY_FETCH", "1")
        .output()?;
    Ok(output
        .status
        .success()
        .then(|| decode(&output.stdout).text.into_owned()))
}
