//! A scratch project and home, and assertions on a run in them.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use proptest::prelude::ProptestConfig;
use proptest::test_runner::RngSeed;
use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_skills");

const NEEDED_ON_WINDOWS: [&str; 3] = ["SystemRoot", "TEMP", "TMP"];

pub struct World {
    _scratch: tempfile::TempDir,
    pub root: PathBuf,
    pub home: PathBuf,
    variables: Vec<(String, String)>,
}

#[derive(Debug, PartialEq)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl World {
    pub fn new() -> Self {
        let scratch = tempfile::tempdir().unwrap();
        let top = dunce::canonicalize(scratch.path()).unwrap();
        let (root, home) = (top.join("project"), top.join("home"));
        fs::create_dir_all(root.join(".git")).unwrap();
        fs::create_dir(&home).unwrap();
        Self {
            _scratch: scratch,
            root,
            home,
            variables: Vec::new(),
        }
    }

    /// With a real repository in place of the empty `.git`.
    pub fn in_git() -> Self {
        let world = Self::new();
        world.git("init -q");
        world
    }

    /// Commits everything, and clones it with this git `setting`.
    pub fn clone_with(&self, setting: &str) -> Self {
        self.git("add --all");
        self.git("commit -q --allow-empty -m Change");
        let clone = Self::new();
        fs::remove_dir(clone.path(".git")).unwrap();
        clone.git(&format!(
            "clone -q --config {setting} '{}' .",
            self.shown("")
        ));
        clone
    }

    /// Runs `git`, which must succeed, with the words of `line` as a shell would split them.
    #[track_caller]
    pub fn git(&self, line: &str) -> String {
        self.try_git(line).exits(0).out
    }

    pub fn try_git(&self, line: &str) -> Run {
        let line = format!("-c user.name=dev -c user.email=dev@example.com {line}");
        let words = shlex::split(&line).unwrap();
        finish(
            self.process("git"),
            &Vec::from_iter(words.iter().map(String::as_str)),
            b"",
        )
    }

    pub fn with(mut self, variable: &str, value: impl AsRef<Path>) -> Self {
        self.variables.push((
            variable.to_owned(),
            value.as_ref().to_str().unwrap().to_owned(),
        ));
        self
    }

    /// `name` is in the project, or in the home folder if it starts with `~/`.
    pub fn path(&self, name: &str) -> PathBuf {
        name.strip_prefix("~/")
            .map_or_else(|| self.root.join(name), |name| self.home.join(name))
    }

    /// The path of `name`, as the program prints it.
    pub fn shown(&self, name: &str) -> String {
        slashed(&self.path(name))
    }

    /// Where the program keeps its state.
    pub fn state(&self) -> PathBuf {
        self.path("~/.local/state/skills")
    }

    fn make_room(&self, name: &str) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    }

    pub fn file(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::write(self.make_room(name), content).unwrap();
        self
    }

    pub fn link(&self, name: &str, target: impl AsRef<Path>) -> &Self {
        make_link(target.as_ref(), &self.make_room(name)).unwrap();
        self
    }

    /// Copies a folder of this repository into the project. `dot-` in a name stands for a dot.
    pub fn copy_from(&self, folder: &str) -> &Self {
        let top = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
        for entry in walkdir::WalkDir::new(&top)
            .into_iter()
            .flatten()
            .filter(|it| it.path().is_file())
        {
            let name = entry.path().strip_prefix(&top).unwrap().to_str().unwrap();
            self.file(&name.replace("dot-", "."), fs::read(entry.path()).unwrap());
        }
        self
    }

    /// Removes a file, a link or a folder, if it is there.
    pub fn remove(&self, name: &str) -> &Self {
        let path = self.path(name);
        let _ = fs::remove_dir_all(&path).or_else(|_| fs::remove_file(&path));
        assert!(path.symlink_metadata().is_err());
        self
    }

    pub fn rename(&self, from: &str, to: &str) -> &Self {
        fs::rename(self.path(from), self.make_room(to)).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// A skill in `folder`, which is under `.claude/skills` unless it starts with `.` or `~`.
    pub fn skill(&self, folder: &str, more_keys: &str, body: &str) -> &Self {
        let name = folder.rsplit('/').next().unwrap();
        let base = if folder.starts_with(['.', '~']) {
            ""
        } else {
            ".claude/skills/"
        };
        let keys = format!("name: {name}\ndescription: About {name}.\n{more_keys}");
        self.file(
            &format!("{base}{folder}/SKILL.md"),
            format!("---\n{}\n---\n{body}\n", keys.trim_end()),
        )
    }

    pub fn command(&self, name: &str, keys: &str, body: &str) -> &Self {
        let front = if keys.is_empty() {
            String::new()
        } else {
            format!("---\n{keys}\n---\n")
        };
        self.file(
            &format!(".claude/commands/{name}.md"),
            format!("{front}{body}\n"),
        )
    }

    /// `program`, with a PATH that has the binary first, and nothing else of the real environment
    /// but what Windows needs to start a program.
    pub fn process(&self, program: &str) -> Command {
        let folders = [Path::new(BINARY).parent().unwrap().to_owned()].into_iter();
        let path = env::var_os("PATH").unwrap();
        let needed = env::vars().filter(|(name, _)| {
            NEEDED_ON_WINDOWS
                .iter()
                .any(|it| it.eq_ignore_ascii_case(name))
        });
        let mut command = Command::new(program);
        command
            .current_dir(&self.root)
            .env_clear()
            .envs(needed)
            .env(
                "PATH",
                env::join_paths(folders.chain(env::split_paths(&path))).unwrap(),
            )
            .env("HOME", &self.home)
            .env("USERPROFILE", &self.home)
            .env("GIT_CONFIG_NOSYSTEM", "1")
            .envs(self.variables.clone());
        command
    }

    /// Runs `skills` with the blank-separated words of `line`.
    pub fn run(&self, line: &str) -> Run {
        self.feed(&line.split_whitespace().collect::<Vec<_>>(), "")
    }

    pub fn feed(&self, words: &[&str], input: impl AsRef<[u8]>) -> Run {
        finish(self.process(BINARY), words, input.as_ref())
    }

    pub fn sh(&self, script: &str) -> Run {
        finish(self.process("sh"), &["-c", script], b"")
    }

    pub fn names(&self, options: &str) -> Vec<String> {
        let listed = self
            .run(&format!("list --format names {options}"))
            .exits(0)
            .out;
        listed
            .lines()
            .filter(|name| *name != "new-skill")
            .map(str::to_owned)
            .collect()
    }

    /// The findings of `validate` as `rule path:line:column`.
    pub fn findings(&self, options: &str) -> Vec<String> {
        let report = self
            .run(&format!("validate --format json {options}"))
            .json();
        let show = |f: &Value| {
            format!(
                "{} {}:{}:{}",
                text(&f["rule"]),
                text(&f["path"]),
                f["line"],
                f["column"]
            )
        };
        report["findings"]
            .as_array()
            .unwrap()
            .iter()
            .map(show)
            .collect()
    }

    pub fn rules(&self, options: &str) -> Vec<String> {
        self.findings(options)
            .iter()
            .map(|finding| finding.split(' ').next().unwrap().to_owned())
            .collect()
    }
}

pub fn slashed(path: &Path) -> String {
    let text = path
        .to_str()
        .unwrap()
        .replace(std::path::MAIN_SEPARATOR, "/");
    text.trim_end_matches('/').to_owned()
}

pub fn make_link(target: &Path, path: &Path) -> std::io::Result<()> {
    #[cfg(unix)]
    return std::os::unix::fs::symlink(target, path);
    #[cfg(windows)]
    return std::os::windows::fs::symlink_file(target, path);
}

fn finish(command: Command, words: &[&str], input: &[u8]) -> Run {
    // The time-out only turns a hang into a failure.
    let output = assert_cmd::Command::from_std(command)
        .args(words)
        .write_stdin(input)
        .timeout(Duration::from_secs(120))
        .output()
        .unwrap();
    let (out, err) = (
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    );
    Run {
        status: output.status.code().unwrap_or(-1),
        out,
        err,
    }
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// The same cases on every run. SKILLS_TEST_CASES asks for another number of them.
pub fn seeded(cases: u32) -> ProptestConfig {
    let asked = env::var("SKILLS_TEST_CASES").ok();
    ProptestConfig {
        cases: asked.map_or(cases, |cases| cases.parse().unwrap()),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

impl Run {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{self:#?}");
        self
    }

    /// Succeeded with exactly this output, and said nothing else.
    #[track_caller]
    pub fn prints(self, out: &str) {
        assert_eq!(
            self,
            Run {
                status: 0,
                out: out.to_owned(),
                err: String::new()
            }
        );
    }

    /// Failed with nothing on standard output, and with each of `parts` in the message.
    #[track_caller]
    pub fn fails(self, status: i32, parts: &[&str]) -> Self {
        assert_eq!(self.out, "");
        self.exits(status).says(parts)
    }

    #[track_caller]
    pub fn says(self, parts: &[&str]) -> Self {
        assert!(
            parts.iter().all(|part| self.err.contains(part)),
            "{parts:?} in {self:#?}"
        );
        self
    }

    #[track_caller]
    pub fn shows(self, parts: &[&str]) -> Self {
        assert!(
            parts.iter().all(|part| self.out.contains(part)),
            "{parts:?} in {self:#?}"
        );
        self
    }

    #[track_caller]
    pub fn hides(self, part: &str) -> Self {
        assert!(
            !self.out.contains(part) && !self.err.contains(part),
            "{part:?} in {self:#?}"
        );
        self
    }

    #[track_caller]
    pub fn json(self) -> Value {
        let value: Value =
            serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {self:#?}"));
        assert_eq!(value["version"], 1);
        value
    }
}
