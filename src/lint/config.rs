//! `.skills.toml`, as a person wrote it.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::Path;

use serde::{Deserialize, Deserializer};

use super::rule::Severity;
use crate::document::{ReadError, read_text};
use crate::error::{Error, Result};
use crate::text::line_of;

/// The `[validate]` table. The command line's options have the same shape.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub ignore: Vec<String>,
    pub exclude: Vec<String>,
    #[serde(deserialize_with = "one_or_many")]
    pub target: Vec<String>,
    pub strict: bool,
    pub severity: BTreeMap<String, Severity>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ConfigFile {
    validate: Options,
}

/// The defaults, if there is no such file.
pub fn read(path: &Path) -> Result<Options> {
    let text = match read_text(path) {
        Ok(text) => text,
        Err(ReadError::Io(error)) if error.kind() == ErrorKind::NotFound && !path.is_symlink() => {
            return Ok(Options::default());
        }
        Err(error) => return Err(unusable(path, error.to_string())),
    };
    match toml::from_str::<ConfigFile>(&text) {
        Ok(file) => Ok(file.validate),
        Err(error) => {
            let line = line_of(&text, error.span().map_or(0, |span| span.start));
            // A link could lead to a private file, whose text the parser's message would quote.
            let cause = if path.is_symlink() {
                "it is not a valid configuration"
            } else {
                error.message().trim()
            };
            Err(unusable(path, format!("line {line}: {cause}")))
        }
    }
}

fn unusable(path: &Path, problem: String) -> Error {
    Error::BadFile {
        path: path.to_owned(),
        problem,
        help: "`--no-config` leaves this file unread".to_owned(),
    }
}

fn one_or_many<'de, D: Deserializer<'de>>(toml: D) -> std::result::Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a string or a list of strings")]
    enum OneOrMany {
        One(String),
        Many(Vec<String>),
    }
    Ok(match OneOrMany::deserialize(toml)? {
        OneOrMany::One(one) => vec![one],
        OneOrMany::Many(many) => many,
    })
}
