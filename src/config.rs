//! `.skills.toml`, as a person wrote it. The comments on the fields go into its JSON Schema.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Deserializer, Serialize};

use crate::document::Kind;
use crate::error::{Error, Result};
use crate::util::{is_absent, line_of, read_text};

pub const FILE_NAME: &str = ".skills.toml";

/// The configuration of `skills`, in the project root.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct ConfigFile {
    #[serde(deserialize_with = "table")]
    #[cfg_attr(test, schemars(with = "ValidateOptions"))]
    pub validate: ValidateOptions,
    #[serde(deserialize_with = "table")]
    #[cfg_attr(test, schemars(with = "SyncOptions"))]
    pub sync: SyncOptions,
}

/// What `skills validate` checks, and how strictly.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct ValidateOptions {
    /// The rules to turn off.
    pub ignore: Vec<String>,
    /// Globs of the files and folders to leave out.
    pub exclude: Vec<String>,
    /// The harnesses to check against, or `spec`, or `upload`.
    #[serde(deserialize_with = "one_or_many")]
    #[cfg_attr(test, schemars(with = "OneOrMany"))]
    pub target: Vec<String>,
    /// Whether warnings fail the run too.
    pub strict: bool,
    /// Another level for each of these rules.
    pub severity: BTreeMap<String, Severity>,
    /// The file of known findings, from the project root.
    pub baseline: Option<PathBuf>,
    /// What the project root contains, where the names of its files do not show that.
    pub kind: Option<Kind>,
    /// False to report the findings in test data and archives at their full level.
    pub lower_samples: Option<bool>,
    /// For each glob, the rules to turn off in the files that match.
    #[serde(rename = "per-file-ignores")]
    pub per_file_ignores: BTreeMap<String, Vec<String>>,
}

/// What `skills sync` does.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct SyncOptions {
    /// The harnesses to sync to, unless `--to` names some.
    #[serde(deserialize_with = "one_or_many")]
    #[cfg_attr(test, schemars(with = "OneOrMany"))]
    pub to: Vec<String>,
    /// More folders of skills to sync, as paths from the project root.
    #[serde(deserialize_with = "one_or_many")]
    #[cfg_attr(test, schemars(with = "OneOrMany"))]
    pub from: Vec<String>,
    /// The entries to leave alone, each as `NAME` or `HARNESS/NAME`.
    pub exclude: Vec<String>,
    /// True to copy skills, false to link them. By default, whichever was done before.
    pub copy: Option<bool>,
}

/// How much a finding matters.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    strum::AsRefStr,
)]
#[strum(serialize_all = "lowercase")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// It breaks the standard, or stops some harness from loading the file.
    Error,
    /// Very likely a mistake.
    Warning,
    /// Worth knowing.
    Note,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
#[serde(untagged, expecting = "expected a string or a list of strings")]
enum OneOrMany {
    One(String),
    Many(Vec<String>),
}

/// Reads the configuration, or gives the defaults if there is no such file. `help` goes into an
/// error.
pub fn read(path: &Path, help: &str) -> Result<ConfigFile> {
    let unusable = |problem: String| Error::bad_file(path, problem, help);
    let text = match read_text(path) {
        Ok(text) => text,
        Err(error) if is_absent(path, &error) => {
            return Ok(ConfigFile::default());
        }
        Err(error) => return Err(unusable(error.to_string())),
    };
    toml::from_str(&text).map_err(|error| {
        let line = line_of(&text, error.span().map_or(0, |span| span.start));
        // A link could lead to a private file, whose text the parser's message would quote.
        let cause = if path.is_symlink() {
            "it is not a valid configuration"
        } else {
            error.message().trim()
        };
        unusable(format!("line {line}: {cause}"))
    })
}

/// Accepts only a table. Serde alone would fill a struct from a list too.
fn table<'de, D: Deserializer<'de>, T: Deserialize<'de>>(toml: D) -> Result<T, D::Error> {
    struct Table<T>(PhantomData<T>);
    impl<'de, T: Deserialize<'de>> serde::de::Visitor<'de> for Table<T> {
        type Value = T;
        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a table")
        }
        fn visit_map<A: serde::de::MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
            T::deserialize(serde::de::value::MapAccessDeserializer::new(map))
        }
    }
    toml.deserialize_map(Table(PhantomData))
}

fn one_or_many<'de, D: Deserializer<'de>>(toml: D) -> std::result::Result<Vec<String>, D::Error> {
    Ok(match OneOrMany::deserialize(toml)? {
        OneOrMany::One(one) => vec![one],
        OneOrMany::Many(many) => many,
    })
}
