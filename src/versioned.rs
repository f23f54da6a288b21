//! JSON files that outlive a release. Anyone may have written one.

use std::io;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::util::{Access, TempFile, decode, is_absent, read_within};

const MAX_BYTES: u64 = 256 << 20;

/// A stored format. Its JSON has a `version` field.
pub trait Versioned: Serialize + DeserializeOwned {
    const VERSION: u32;
    /// What to do about a damaged file.
    const HELP: &'static str;

    fn version(&self) -> u32;

    /// Reads the file at `path`, or returns `None` if there is none.
    fn read(path: &Path) -> Result<Option<Self>> {
        match read_within(path, MAX_BYTES) {
            Ok(bytes) => Self::from_text(&decode(&bytes).text, path).map(Some),
            Err(error) if is_absent(path, &error) => Ok(None),
            Err(error) => Err(Error::io("read", path)(error)),
        }
    }

    /// Parses `text`. A format overrides this if it can read more than its own JSON.
    fn from_text(text: &str, path: &Path) -> Result<Self> {
        Self::parse(text, path)
    }

    fn parse(text: &str, path: &Path) -> Result<Self> {
        let parsed = serde_json::from_str::<Self>(text);
        let found = match &parsed {
            Ok(stored) => stored.version(),
            Err(_) => serde_json::from_str(text).map_or(Self::VERSION, |it: AnyVersion| it.version),
        };
        if found > Self::VERSION {
            return Err(Error::OtherVersion {
                path: path.to_owned(),
                found,
                known: Self::VERSION,
            });
        }
        match parsed {
            Ok(_) if found == 0 => Err(Self::damaged(path, "it is damaged: there is no version 0")),
            Ok(stored) => Ok(stored),
            // A link could lead to a private file, whose text the parser's message would quote.
            Err(_) if path.is_symlink() => Err(Self::damaged(path, "it is damaged")),
            Err(error) => Err(Self::damaged(path, &format!("it is damaged: {error}"))),
        }
    }

    /// The new file, ready to be committed.
    fn stage(&self, path: &Path, access: Access) -> io::Result<TempFile> {
        let json = serde_json::to_string_pretty(self)? + "\n";
        TempFile::beside(path, json.as_bytes(), access)
    }

    fn write(&self, path: &Path, access: Access) -> Result<()> {
        let staged = self.stage(path, access);
        staged
            .and_then(TempFile::commit)
            .map_err(Error::io("write", path))
    }

    fn damaged(path: &Path, problem: &str) -> Error {
        Error::bad_file(path, problem, Self::HELP)
    }
}

/// The one field that every version of a stored file has.
#[derive(Deserialize)]
struct AnyVersion {
    version: u32,
}
