//! `.skills-sync.json`: what `sync` wrote. It comes with a clone, so it is checked before it is believed.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::ops::Not;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::util::{
    Access, Error, MAX_LINKS, Result, Versioned, absolute, decode, folder_of, resolve, sha256,
    slashed,
};

pub const RECORD_NAME: &str = ".skills-sync.json";
/// How the comment starts that every converted file has.
pub const MARK: &str = "# Written by `skills sync` from ";

/// All that `sync` wrote under one base.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Record {
    version: u32,
    /// It was written ahead of the changes, and the run has not come to their end.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub unfinished: bool,
    /// Each file and link, by its path from the base.
    pub outputs: BTreeMap<String, Recorded>,
}

/// One file or link that `sync` wrote.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Recorded {
    /// The file that it was made from; for a link, the skill's `SKILL.md`.
    pub source: String,
    pub harnesses: BTreeSet<String>,
    pub content: Fingerprint,
    /// What an unfinished run may have left there instead.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replaces: Option<Fingerprint>,
}

/// What tells whether an output was edited.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fingerprint {
    /// Where it points.
    Link(String),
    /// The SHA-256 of its bytes.
    Copy(String),
    /// The SHA-256 of its text, with LF line ends, since git may change those.
    Converted(String),
}

impl Versioned for Record {
    const VERSION: u32 = 1;
    const HELP: &'static str =
        "restore it from git; or delete it, and with it the links and copies that `sync` made";

    fn version(&self) -> u32 {
        self.version
    }
}

impl Record {
    pub fn empty() -> Self {
        Self {
            version: Self::VERSION,
            unfinished: false,
            outputs: BTreeMap::new(),
        }
    }

    /// The record under `base`, or an empty one.
    pub fn under(base: &Path) -> Result<Self> {
        let path = base.join(RECORD_NAME);
        if path.is_symlink() {
            return Err(Self::damaged(&path, "it is a link"));
        }
        Ok(Self::read(&path)?.unwrap_or_else(Self::empty))
    }

    /// With nothing to record, there is no file.
    pub fn save(&self, base: &Path) -> Result<()> {
        let path = base.join(RECORD_NAME);
        if self.outputs.is_empty() {
            return fs::remove_file(&path).map_err(Error::io("remove", &path));
        }
        self.write(&path, Access::Usual)
    }
}

impl Fingerprint {
    /// Whether a file with these `bytes` is what was written.
    pub fn matches(&self, bytes: &[u8]) -> bool {
        match self {
            Self::Link(_) => false,
            Self::Copy(hash) => sha256(bytes) == *hash,
            // With no mark it is a person's file, whatever hash the record gives.
            Self::Converted(hash) => {
                let text = decode(bytes).text;
                is_marked(&text) && sha256(text) == *hash
            }
        }
    }
}

/// Whether this is the text of a file that `sync` converted, or its frontmatter.
pub fn is_marked(text: &str) -> bool {
    text.trim_start_matches("---\n").starts_with(MARK)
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
        self.record
            .outputs
            .get(&slashed(real.strip_prefix(&self.base).ok()?))
    }

    /// Whether `sync` made the link at `path`, or one that it leads through.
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
