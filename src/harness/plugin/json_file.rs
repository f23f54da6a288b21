//! A record, manifest or settings file that contains one JSON object.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::types::{JsonPlace, PluginProblem};
use crate::util::read_text;

/// A file's path, and the JSON object in it.
pub struct JsonFile {
    pub path: PathBuf,
    pub value: Value,
}

/// The text of the file at `path`. `None` if there is no such file.
pub fn settings_text(path: &Path) -> Result<Option<String>, PluginProblem> {
    match read_text(path) {
        Ok(text) => Ok(Some(text)),
        // Behind a folder that we may not enter, there is no sign that it exists.
        Err(error) if error.kind() == ErrorKind::NotFound || path.symlink_metadata().is_err() => {
            Ok(None)
        }
        Err(error) => Err(PluginProblem::invalid(path, error.to_string())),
    }
}

impl JsonFile {
    /// Reads the file at `path`, or returns `None` if there is none.
    pub fn read(path: &Path) -> Result<Option<Self>, PluginProblem> {
        settings_text(path)?
            .map(|text| Self::parse(path, &text))
            .transpose()
    }

    /// As `read`, for a harness that takes `//` and `/* */` comments.
    pub fn read_with_comments(path: &Path) -> Result<Option<Self>, PluginProblem> {
        let Some(mut text) = settings_text(path)? else {
            return Ok(None);
        };
        // What it cannot strip, the parser reports.
        let _ = json_strip_comments::strip(&mut text);
        Self::parse(path, &text).map(Some)
    }

    fn parse(path: &Path, text: &str) -> Result<Self, PluginProblem> {
        match serde_json::from_str(text) {
            Ok(value @ Value::Object(_)) => Ok(Self {
                path: path.to_owned(),
                value,
            }),
            Ok(_) => Err(PluginProblem::invalid(path, "it is not a JSON object")),
            Err(error) => Err(PluginProblem {
                place: JsonPlace::At {
                    line: error.line(),
                    column: error.column(),
                },
                ..PluginProblem::invalid(path, format!("it is invalid JSON: {error}"))
            }),
        }
    }

    pub fn invalid(&self, cause: impl Into<String>) -> PluginProblem {
        PluginProblem::invalid(&self.path, cause)
    }
}

/// The members of `value`, if it is an object.
pub fn members(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

/// The items of `value` if it is a list, or else `value` alone.
pub fn items(value: &Value) -> &[Value] {
    match value {
        Value::Array(items) => items,
        Value::Null => &[],
        single => std::slice::from_ref(single),
    }
}

/// The strings among [`items`].
pub fn strings(value: &Value) -> impl Iterator<Item = &str> {
    items(value).iter().filter_map(Value::as_str)
}
