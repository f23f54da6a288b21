//! `.skills-sync.json`: what `sync` wrote. It comes with a clone, so it is checked before it is believed.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io;
use std::ops::Not;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use super::converted::{converted_hash, marked_source};
use crate::error::{Error, Result};
use crate::harness::Harness;
use crate::util::git::sides_of_conflict;
use crate::util::{
    Access, MAX_LINKS, absolute, decode, folder_of, read_text, relative, resolve, sha256,
    sha256_ignoring_line_ends, sha256_of_file, slashed,
};
use crate::versioned::Versioned;

pub const RECORD_NAME: &str = ".skills-sync.json";

/// All that `sync` wrote under one base.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Record {
    version: u32,
    /// This record was saved before the changes that it names, and that run has not finished.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub unfinished: bool,
    /// Each file and link, by its path from the base.
    pub outputs: BTreeMap<String, Recorded>,
    /// The file has conflict markers, and this is both of its sides.
    #[serde(skip)]
    pub is_merged: bool,
}

/// One file or link that `sync` wrote.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Recorded {
    /// The file that it was made from; for a link, the skill's `SKILL.md`.
    pub source: String,
    #[serde(serialize_with = "on_one_line")]
    pub harnesses: BTreeSet<String>,
    pub content: Fingerprint,
    /// What an unfinished run, or the other side of a merge, may have left there instead.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replaces: Option<Fingerprint>,
    /// Both sides of a merge changed it, so git may have made a third text of the two.
    #[serde(skip)]
    pub is_merged: bool,
}

/// Writes a list that fits on its line as Prettier would, so that it leaves the record alone.
fn on_one_line<S: serde::Serializer>(names: &BTreeSet<String>, out: S) -> Result<S::Ok, S::Error> {
    const ROOM: usize = 80 - r#"      "harnesses": ,"#.len();
    let quoted = names.iter().map(|name| Value::from(&**name).to_string());
    let list = format!("[{}]", Vec::from_iter(quoted).join(", "));
    match RawValue::from_string(list) {
        Ok(list) if list.get().len() <= ROOM => list.serialize(out),
        _ => names.serialize(out),
    }
}

/// What tells whether an output was edited.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fingerprint {
    /// Where it points.
    Link(String),
    /// The SHA-256 of its bytes, with or without the CRs of a text.
    Copy(String),
    /// The hash of its text, by [`converted_hash`] or else exactly.
    Converted(String),
}

impl Versioned for Record {
    const VERSION: u32 = 1;
    const HELP: &'static str =
        "restore it from git; or delete it, and with it the links and copies that `sync` made";

    fn version(&self) -> u32 {
        self.version
    }

    fn from_text(text: &str, path: &Path) -> Result<Self> {
        let Some([ours, theirs]) = sides_of_conflict(text) else {
            return Self::parse(text, path);
        };
        let mut record = Self::parse(&ours, path)?;
        for (output, theirs) in Self::parse(&theirs, path)?.outputs {
            let slot = record.outputs.entry(output);
            let ours = slot.or_insert_with(|| theirs.clone());
            ours.harnesses.extend(theirs.harnesses);
            if ours.content != theirs.content {
                ours.replaces = Some(theirs.content);
                ours.is_merged = true;
            }
        }
        Ok(Self {
            is_merged: true,
            ..record
        })
    }
}

impl Record {
    pub fn empty() -> Self {
        Self {
            version: Self::VERSION,
            unfinished: false,
            outputs: BTreeMap::new(),
            is_merged: false,
        }
    }

    /// The harnesses that something was written for.
    pub fn harnesses(&self) -> Vec<&'static Harness> {
        let has_output = |name| {
            self.outputs
                .values()
                .any(|output| output.harnesses.contains(name))
        };
        Harness::programs()
            .filter(|it| has_output(it.name))
            .collect()
    }

    /// The record under `base`, or an empty one.
    pub fn under(base: &Path) -> Result<Self> {
        let path = base.join(RECORD_NAME);
        if path.is_symlink() {
            return Err(Self::damaged(&path, "it is a link"));
        }
        Ok(Self::read(&path)?.unwrap_or_else(Self::empty))
    }

    /// Writes the record under `base`. An empty record removes the file instead.
    pub fn save(&self, base: &Path) -> Result<()> {
        let path = base.join(RECORD_NAME);
        if self.outputs.is_empty() {
            return if path.exists() {
                fs::remove_file(&path).map_err(Error::io("remove", &path))
            } else {
                Ok(())
            };
        }
        self.write(&path, Access::Usual)
    }
}

impl Recorded {
    pub fn new(source: &str, harnesses: &BTreeSet<String>, content: Fingerprint) -> Self {
        Self {
            source: source.to_owned(),
            harnesses: harnesses.clone(),
            content,
            replaces: None,
            is_merged: false,
        }
    }

    /// Whether a file with these `bytes` is what was written.
    pub fn matches(&self, bytes: &[u8]) -> bool {
        let mut known = self.replaces.iter().chain([&self.content]);
        known.any(|it| it.matches(bytes))
            || (self.is_merged && marked_source(&decode(bytes).text).is_some())
    }

    /// Whether the source's path under `base` has become a link to this copy, which is at `real`.
    /// The copy is then the only one left.
    pub fn has_become_source(&self, base: &Path, real: &Path) -> bool {
        matches!(self.content, Fingerprint::Copy(_)) && resolve(&base.join(&self.source)) == real
    }
}

impl Fingerprint {
    pub fn of_copy(path: &Path) -> io::Result<Self> {
        sha256_ignoring_line_ends(File::open(path)?).map(Self::Copy)
    }

    pub fn is_link(&self) -> bool {
        matches!(self, Self::Link(_))
    }

    /// Whether it is the hash of the file at `path` as that is spelt, and not of its canonical form.
    pub fn is_exact_hash_of(&self, path: &Path) -> bool {
        match self {
            Self::Link(_) => false,
            Self::Copy(hash) => path.is_file() && sha256_of_file(path).is_ok_and(|it| it == *hash),
            Self::Converted(hash) => read_text(path).is_ok_and(|it| sha256(it) == *hash),
        }
    }

    fn matches(&self, bytes: &[u8]) -> bool {
        match self {
            Self::Link(_) => false,
            Self::Copy(hash) => {
                sha256(bytes) == *hash
                    || sha256_ignoring_line_ends(bytes).is_ok_and(|it| it == *hash)
            }
            // With no mark it is a person's file, whatever hash the record gives.
            Self::Converted(hash) => {
                let text = decode(bytes).text;
                marked_source(&text).is_some()
                    && (converted_hash(&text) == *hash || sha256(&*text) == *hash)
            }
        }
    }
}

/// A record, and the folder that its paths start at, with its links resolved.
#[derive(Debug)]
pub struct BaseRecord {
    pub base: PathBuf,
    pub record: Record,
}

impl BaseRecord {
    /// A record that cannot be used hides nothing. `sync` itself says what is wrong with it.
    pub fn read(base: &Path) -> Option<Self> {
        let record = Record::under(base)
            .ok()
            .filter(|it| !it.outputs.is_empty())?;
        Some(Self {
            base: resolve(base),
            record,
        })
    }

    /// What is recorded for the file at `real`.
    pub fn at(&self, real: &Path) -> Option<&Recorded> {
        let recorded = self.record.outputs.get(&relative(&self.base, real))?;
        (!recorded.has_become_source(&self.base, real)).then_some(recorded)
    }

    /// Whether `sync` made the link at `path`, or another link that it leads through.
    pub fn has_link(&self, path: &Path) -> bool {
        let mut path = path.to_owned();
        for _ in 0..MAX_LINKS {
            let Ok(target) = path.read_link() else { break };
            if self
                .at(&path)
                .is_some_and(|it| it.content == Fingerprint::Link(slashed(&target)))
            {
                return true;
            }
            let next = absolute(folder_of(&path), &target);
            path = resolve(folder_of(&next)).join(next.file_name().unwrap_or_default());
        }
        false
    }
}
