//! Streams one transcript: a file with a JSON object, a row, on each line.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use memchr::memmem;
use serde_json::Value;
use walkdir::WalkDir;

use super::Recorder;
use crate::document::SKILL_FILE;
use crate::gate::Asker;
use crate::util::{Environment, commands_in, relative, slashed};

const BLOCK: u64 = 1 << 18;
/// So many rows at most are parsed to find a file's shape and its first time.
const OPENING_ROWS: usize = 200;
/// `skills load` and our MCP server put this before a skill's folder, in any harness.
const OUR_LOAD: &str = "Relative paths in this skill resolve against ";
const READING_PROGRAMS: [&str; 6] = ["cat", "head", "tail", "nl", "Get-Content", "sed"];

/// One use of an entry.
pub struct Use {
    /// Identifies the use in every copy that a fork or a resumed session made.
    pub key: String,
    pub by: Asker,
    pub target: UseTarget,
    pub time: SystemTime,
    /// Where the session ran.
    pub folder: PathBuf,
}

/// How a transcript names what was used.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum UseTarget {
    Name(String),
    Command(String),
    /// It counts only if that skill has `context: fork`.
    TypedFork(String),
    File(PathBuf),
}

/// What has been read of one file so far.
pub struct Transcript<'a> {
    pub path: PathBuf,
    pub environment: &'a Environment,
    pub is_known: bool,
    pub rows_parsed: usize,
    pub oldest: Option<SystemTime>,
    pub uses: Vec<Use>,
    /// The tools that were given a `SKILL.md`, and whose calls we do not parse.
    pub unparsed: BTreeSet<String>,
    /// Where the session is now, and everywhere that it has been.
    pub folder: PathBuf,
    pub folders: BTreeSet<PathBuf>,
    /// Reads of one skill in one turn are one use.
    pub turn: String,
    /// The `SKILL.md`s of each call whose result has yet to come.
    pending: Vec<(String, PathBuf)>,
    /// The time of the latest row that has one. Until then it is the file's, so that a use never
    /// seems too old.
    time: SystemTime,
}

impl<'a> Transcript<'a> {
    pub fn read(
        path: &Path,
        recorder: &Recorder,
        environment: &'a Environment,
    ) -> io::Result<Self> {
        if path.extension().is_none_or(|it| it != "jsonl") {
            return Err(io::ErrorKind::Unsupported.into());
        }
        let mut transcript = Self {
            path: path.to_owned(),
            environment,
            is_known: false,
            rows_parsed: 0,
            oldest: None,
            uses: Vec::new(),
            unparsed: BTreeSet::new(),
            folder: PathBuf::new(),
            folders: BTreeSet::new(),
            turn: String::new(),
            pending: Vec::new(),
            time: path.metadata()?.modified()?,
        };
        let mut file = File::open(path)?;
        let mut buffer = Vec::with_capacity(2 * BLOCK as usize);
        loop {
            let carried = buffer.len();
            let is_at_end = (&mut file).take(BLOCK).read_to_end(&mut buffer)? == 0;
            let whole_lines = if is_at_end {
                carried
            } else {
                memchr::memrchr(b'\n', &buffer[carried..]).map_or(0, |at| carried + at + 1)
            };
            transcript.read_lines(&buffer[..whole_lines], recorder);
            buffer.drain(..whole_lines);
            if is_at_end {
                return Ok(transcript);
            }
        }
    }

    fn read_lines(&mut self, lines: &[u8], recorder: &Recorder) {
        // One search for each needle is several times as fast as one for all of them.
        let needles = recorder.needles.iter().chain([&OUR_LOAD]);
        let hits = needles.flat_map(|needle| memmem::find_iter(lines, needle));
        let hits = BTreeSet::from_iter(hits);
        let mut start = 0;
        while start < lines.len() {
            let is_opening = self.rows_parsed < OPENING_ROWS
                && !(self.is_known && self.oldest.is_some() && !self.folders.is_empty());
            if !is_opening && self.pending.is_empty() {
                let Some(&hit) = hits.range(start..).next() else {
                    return;
                };
                start = memchr::memrchr(b'\n', &lines[..hit]).map_or(0, |at| at + 1);
            }
            let end =
                memchr::memchr(b'\n', &lines[start..]).map_or(lines.len(), |at| start + at + 1);
            self.rows_parsed += 1;
            if let Some(row) = parse_row(&lines[start..end]) {
                self.note_time(&row["timestamp"]);
                self.note_time(&row["startTime"]);
                (recorder.read_row)(&row, self);
                self.add_our_loads(&lines[start..end]);
            }
            start = end;
        }
    }

    /// Each harness wraps a tool's answer in its own way, and some repeat it. So this goes by the text
    /// of ours, and counts a skill once for each transcript.
    fn add_our_loads(&mut self, line: &[u8]) {
        for at in memmem::find_iter(line, OUR_LOAD) {
            let rest = &line[at + OUR_LOAD.len()..];
            let first = rest.split(|byte| b"\\\"".contains(byte)).next();
            let folder = first.unwrap_or(rest);
            let file = Path::new(&*String::from_utf8_lossy(folder)).join(SKILL_FILE);
            // In a harness that goes by reads, a turn is one use however the skill was loaded.
            let key = if self.turn.is_empty() {
                slashed(&self.path)
            } else {
                self.turn.clone()
            };
            if file.has_root() {
                self.add(&key, Asker::Model, UseTarget::File(file));
            }
        }
    }

    /// Notes a call of a `tool` that we do not know, if it may have read a skill.
    pub fn add_unparsed(&mut self, tool: &str, input: &Value) {
        if input.to_string().contains(SKILL_FILE) {
            self.unparsed.insert(tool.to_owned());
        }
    }

    pub fn note_time(&mut self, time: &Value) {
        if let Ok(time) = humantime::parse_rfc3339(str_of(time)) {
            self.time = time;
            self.oldest = Some(self.oldest.map_or(time, |it| it.min(time)));
        }
    }

    pub fn move_to(&mut self, folder: &Value) {
        if let Some(folder) = folder.as_str() {
            self.folder = folder.into();
            self.folders.insert(folder.into());
        }
    }

    pub fn start_turn(&mut self, turn: String) {
        self.turn = turn;
        self.forget_calls();
    }

    pub fn add(&mut self, key: &str, by: Asker, target: UseTarget) {
        self.uses.push(Use {
            key: key.to_owned(),
            by,
            target,
            time: self.time,
            folder: self.folder.clone(),
        });
    }

    pub fn add_in_turn(&mut self, by: Asker, target: UseTarget) {
        self.add(&self.turn.clone(), by, target);
    }

    /// Notes that the call `id` reads `files`. They count once it has succeeded.
    pub fn start_call(&mut self, id: &str, files: Vec<PathBuf>) {
        let skills = files.into_iter().filter(|it| it.ends_with(SKILL_FILE));
        self.pending
            .extend(skills.map(|file| (id.to_owned(), file)));
    }

    pub fn forget_calls(&mut self) {
        self.pending.clear();
    }

    pub fn end_call(&mut self, id: &str, has_succeeded: bool) {
        for (_, file) in Vec::from_iter(self.pending.extract_if(.., |(own, _)| own == id)) {
            if has_succeeded {
                self.add_in_turn(Asker::Model, UseTarget::File(file));
            }
        }
    }

    /// The files that `script` prints, when it is run in `folder`.
    pub fn files_read_by(&self, script: &str, folder: &str) -> Vec<PathBuf> {
        let mut folder = self.environment.path_from(&self.folder, folder);
        let mut files = Vec::new();
        for words in commands_in(script) {
            let program = words[0].rsplit('/').next().unwrap_or_default();
            let edits = program == "sed"
                && words
                    .iter()
                    .any(|word| word.starts_with("-i") || word.starts_with("--in-place"));
            if let [_, target] = &words[..]
                && program == "cd"
            {
                folder = self.environment.path_from(&folder, target);
            } else if READING_PROGRAMS.contains(&program) && !edits {
                let inputs = words.windows(2).filter(|pair| pair[0] != ">");
                files.extend(inputs.map(|pair| self.environment.path_from(&folder, &pair[1])));
            }
        }
        files
    }
}

/// Parses a row. JavaScript writes half of an emoji where it cuts a text, which a Rust string
/// cannot contain.
fn parse_row(line: &[u8]) -> Option<Value> {
    serde_json::from_slice(line)
        .or_else(|_| serde_json::from_str(&String::from_utf8_lossy(line).replace("\\ud", "\\u0")))
        .ok()
}

pub fn str_of(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// A message's `content` if that is a string, else the `text` of its first item.
pub fn text_of_content(content: &Value) -> &str {
    content
        .as_str()
        .unwrap_or_else(|| str_of(&content[0]["text"]))
}

/// The name in a typed `/NAME ...`.
pub fn typed_name(text: &str) -> Option<&str> {
    text.strip_prefix('/')?
        .split(char::is_whitespace)
        .next()
        .filter(|name| !name.is_empty() && !name.contains('/'))
}

/// The regular files at most `depth` folders below `folder` whose paths from there are wanted. A
/// folder that cannot be listed is among them, so that it counts as unreadable.
pub fn files_below(
    folder: Option<PathBuf>,
    depth: usize,
    is_wanted: impl Fn(&str) -> bool,
) -> Vec<PathBuf> {
    let Some(folder) = folder else {
        return Vec::new();
    };
    let mut files = Vec::new();
    for found in WalkDir::new(&folder).follow_links(true).max_depth(depth) {
        match found {
            Ok(file)
                if file.file_type().is_file() && is_wanted(&relative(&folder, file.path())) =>
            {
                files.push(file.into_path())
            }
            Err(error)
                if error
                    .io_error()
                    .is_some_and(|it| it.kind() == io::ErrorKind::PermissionDenied) =>
            {
                files.extend(error.path().map(Path::to_owned))
            }
            _ => {}
        }
    }
    files
}

/// A time as `usage` prints it.
pub fn timestamp(time: SystemTime) -> String {
    humantime::format_rfc3339_seconds(time).to_string()
}
