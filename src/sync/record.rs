//! `.skills-sync.json`: what `sync` wrote. It comes with a clone, so it is checked before it is believed.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::base::{Base, is_below, leads_down};
use crate::catalog::Scope;
use crate::harness::{Harness, Kind};
use crate::util::{Access, Error, Result, Versioned, clip};

pub const FILE_NAME: &str = ".skills-sync.json";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Record {
    version: u32,
    /// It was written ahead of the changes, and the run has not come to their end.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub unfinished: bool,
    /// Each file and link, by its path from the base.
    pub outputs: BTreeMap<String, Recorded>,
}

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

    pub fn of(base: &Base) -> Result<Self> {
        let path = base.on_disk(FILE_NAME);
        if path.is_symlink() {
            return Err(Self::damaged(&path, "it is a link"));
        }
        let record = Self::read(&path)?.unwrap_or_else(Self::empty);
        for (output, recorded) in &record.outputs {
            if !is_possible(output, recorded, base) {
                let problem = format!("`sync` cannot have written `{}`", clip(output, 200));
                return Err(Self::damaged(&path, &problem));
            }
        }
        Ok(record)
    }

    /// With nothing to record, there is no file.
    pub fn save(&self, base: &Base) -> Result<()> {
        let path = base.on_disk(FILE_NAME);
        if self.outputs.is_empty() {
            return fs::remove_file(&path).map_err(Error::io("remove", &path));
        }
        self.write(&path, Access::Usual)
    }
}

impl Recorded {
    /// Those of its harnesses that this release knows.
    pub fn harnesses(&self) -> impl Iterator<Item = &'static Harness> {
        Harness::programs().filter(|harness| self.harnesses.contains(harness.name))
    }
}

fn is_possible(path: &str, recorded: &Recorded, base: &Base) -> bool {
    let Some(folder) = base.folder_of(path) else {
        // A variable that is not set now may have moved one of the user's folders there.
        return base.scope == Scope::User && leads_down(path);
    };
    let output = folder.output_of(path);
    let fits = |content: &Fingerprint| match (content, folder.source.kind) {
        (Fingerprint::Link(_), Kind::Skill) => path == output,
        (_, Kind::Skill) => path != output,
        (_, Kind::Command) => matches!(content, Fingerprint::Converted(_)),
    };
    let source = &recorded.source;
    let is_own_source = source == output || is_below(source, output);
    leads_down(source)
        && !is_own_source
        && fits(&recorded.content)
        && recorded.replaces.as_ref().is_none_or(fits)
}
