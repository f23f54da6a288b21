//! A record, manifest or settings file that holds one JSON object.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::plugin::{Place, Problem};
use crate::document::{ReadError, read_text};

pub struct JsonFile {
    pub path: PathBuf,
    pub value: Value,
}

/// The text of the file at `path`. `None` if there is no such file.
pub fn text_of(path: &Path) -> Result<Option<String>, Problem> {
    match read_text(path) {
        Ok(text) => Ok(Some(text)),
        Err(ReadError::Io(error)) if is_absent(path, error.kind()) => Ok(None),
        Err(error) => Err(Problem::invalid(path, error.to_string())),
    }
}

fn is_absent(path: &Path, error: ErrorKind) -> bool {
    match error {
        ErrorKind::NotFound | ErrorKind::NotADirectory => true,
        // Behind a folder that we may not enter, there is no sign that it exists.
        _ => path.symlink_metadata().is_err(),
    }
}

impl JsonFile {
    /// `None` if there is no such file.
    pub fn read(path: &Path) -> Result<Option<Self>, Problem> {
        text_of(path)?
            .map(|text| Self::parse(path, &text))
            .transpose()
    }

    /// As `read`, for a harness that takes `//` and `/* */` comments.
    pub fn read_with_comments(path: &Path) -> Result<Option<Self>, Problem> {
        text_of(path)?
            .map(|text| Self::parse(path, &blank_out_comments(&text)))
            .transpose()
    }

    fn parse(path: &Path, text: &str) -> Result<Self, Problem> {
        match serde_json::from_str(text) {
            Ok(value @ Value::Object(_)) => Ok(Self {
                path: path.to_owned(),
                value,
            }),
            Ok(_) => Err(Problem::invalid(path, "it is not a JSON object")),
            Err(error) => Err(Problem {
                place: Place::At {
                    line: error.line(),
                    column: error.column(),
                },
                ..Problem::invalid(path, format!("it is invalid JSON: {error}"))
            }),
        }
    }

    pub fn invalid(&self, cause: impl Into<String>) -> Problem {
        Problem::invalid(&self.path, cause)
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

/// `text` with only the line ends of its comments left, so that lines keep their numbers.
fn blank_out_comments(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(at) = rest.find(['"', '/']) {
        plain += &rest[..at];
        rest = &rest[at..];
        let (length, is_comment) = if rest.starts_with("//") {
            (rest.find('\n').unwrap_or(rest.len()), true)
        } else if let Some(inner) = rest.strip_prefix("/*") {
            (
                inner
                    .find("*/")
                    .map_or(rest.len(), |end| end + "/**/".len()),
                true,
            )
        } else if rest.starts_with('"') {
            (string_length(rest), false)
        } else {
            (1, false)
        };
        let (token, after) = rest.split_at(length);
        plain.extend(token.chars().filter(|&c| !is_comment || c == '\n'));
        rest = after;
    }
    plain + rest
}

fn string_length(text: &str) -> usize {
    let mut chars = text.char_indices().skip(1);
    while let Some((at, c)) = chars.next() {
        match c {
            '"' => return at + 1,
            '\\' => drop(chars.next()),
            _ => {}
        }
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_go_and_strings_stay() {
        let text = "// a\n{\"b\": \"\\\" //c\" /* d\n */}";
        assert_eq!(blank_out_comments(text), "\n{\"b\": \"\\\" //c\" \n}");
    }
}
