//! The versioned JSON files that a project commits. Anyone may have written one.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::document::{decode, regular_size};
use crate::draft::{Access, Draft};
use crate::error::{Error, Result};

const MAX_BYTES: u64 = 256 << 20;

pub trait Stored: Serialize + DeserializeOwned {
    const VERSION: u32;
    /// What to do about a damaged one.
    const HELP: &'static str;

    fn version(&self) -> u32;

    /// `None` if there is no such file.
    fn read(path: &Path) -> Result<Option<Self>> {
        let metadata = match path.metadata() {
            Ok(metadata) => metadata,
            Err(error) if error.kind() == ErrorKind::NotFound && !path.is_symlink() => {
                return Ok(None);
            }
            Err(error) => return Err(Error::io("read", path)(error)),
        };
        match regular_size(&metadata) {
            Ok(size) if size <= MAX_BYTES => {}
            Ok(_) => return Err(Self::damaged(path, "it is over the limit of 256 MiB")),
            Err(error) => return Err(Self::damaged(path, &error.to_string())),
        }
        let text = decode(fs::read(path).map_err(Error::io("read", path))?).text;
        let parsed = serde_json::from_str::<Self>(&text);
        let version = match &parsed {
            Ok(stored) => stored.version(),
            Err(_) => serde_json::from_str(&text).map_or(Self::VERSION, |it: Versioned| it.version),
        };
        if version != Self::VERSION {
            return Err(Error::BadFile {
                path: path.to_owned(),
                problem: format!(
                    "its format is version {version}, and this release reads version {}",
                    Self::VERSION
                ),
                help: "if a newer `skills` wrote it, upgrade".to_owned(),
            });
        }
        match parsed {
            Ok(stored) => Ok(Some(stored)),
            // A link could lead to a private file, whose text the parser's message would quote.
            Err(_) if path.is_symlink() => Err(Self::damaged(path, "it is damaged")),
            Err(error) => Err(Self::damaged(path, &format!("it is damaged: {error}"))),
        }
    }

    fn write(&self, path: &Path) -> Result<()> {
        let write = || {
            let json = serde_json::to_string_pretty(self)? + "\n";
            Draft::beside(path, json.as_bytes(), Access::Usual)?.commit()
        };
        write().map_err(Error::io("write", path))
    }

    fn damaged(path: &Path, problem: &str) -> Error {
        Error::BadFile {
            path: path.to_owned(),
            problem: problem.to_owned(),
            help: Self::HELP.to_owned(),
        }
    }
}

/// All that can be counted on in another version's file.
#[derive(Deserialize)]
struct Versioned {
    version: u32,
}
