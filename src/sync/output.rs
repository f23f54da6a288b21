//! What should exist for one source to load somewhere.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::catalog::Fingerprint;
use crate::error::{Error, Result};
use crate::util::Access;

/// What `sync` does at one path.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, strum::AsRefStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum ChangeKind {
    Link,
    Copy,
    Write,
    Remove,
    Adopt,
}

/// A link, a file, or a skill's folder. It is made whole, or left as it is. Paths are from the base.
pub struct Output {
    pub path: String,
    pub action: ChangeKind,
    /// The source's entry file.
    pub source: String,
    pub harnesses: BTreeSet<String>,
    /// The entry's own file comes first.
    pub files: Vec<OutputFile>,
}

impl OutputFile {
    /// A copy of the file at `real`, which is `source` from the base.
    pub fn copy(path: String, source: String, real: &Path) -> Result<Self> {
        let read = Fingerprint::of_copy(real).and_then(|it| Ok((it, real.metadata()?)));
        let (fingerprint, metadata) = read.map_err(Error::io("read", real))?;
        Ok(Self {
            path,
            source,
            fingerprint,
            access: Access::like(&metadata),
            content: OutputContent::CopyOf(real.to_owned()),
        })
    }

    pub fn link(path: &str, source: &str, target: String) -> Self {
        Self {
            path: path.to_owned(),
            source: source.to_owned(),
            fingerprint: Fingerprint::Link(target.clone()),
            access: Access::Usual,
            content: OutputContent::LinkTo(target),
        }
    }
}

/// One file or link of an [`Output`].
#[derive(Clone)]
pub struct OutputFile {
    pub path: String,
    pub source: String,
    pub fingerprint: Fingerprint,
    pub access: Access,
    pub content: OutputContent,
}

/// Where an output's bytes come from.
#[derive(Clone)]
pub enum OutputContent {
    LinkTo(String),
    CopyOf(PathBuf),
    Text(String),
}
