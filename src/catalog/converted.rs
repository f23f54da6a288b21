//! How a command that `sync` converted is known again: by its comment, and by a hash that stays the
//! same when a formatter has been over the file.

use serde_json::Value;

use crate::document::Document;
use crate::util::{json, sha256};

/// How the comment starts that every converted file has.
pub const MARK: &str = "# Written by `skills sync` from ";
const LAST_LINE: &str = "ARGUMENTS: $ARGUMENTS\n";

/// The source that the comment names, if this is the text of a file that `sync` converted.
pub fn marked_source(text: &str) -> Option<&str> {
    let after_opening = text.strip_prefix("---\n").unwrap_or(text);
    let comment = after_opening.strip_prefix(MARK)?.lines().next()?;
    Some(
        comment
            .rsplit_once("; ")
            .map_or(comment, |(source, _)| source),
    )
}

/// The hash of a converted file. Records store it, so how it is made never changes.
pub fn converted_hash(text: &str) -> String {
    sha256(canonical_markdown(text).as_deref().unwrap_or(text))
}

/// One spelling for all that a formatter may make of a Markdown file's frontmatter, and of the
/// blank lines that `sync` adds: values as JSON, no blank line after them, and two before a last
/// line that takes the typed words.
fn canonical_markdown(text: &str) -> Option<String> {
    let document = Document::parse(text).ok()?;
    let front = document
        .frontmatter
        .as_ref()
        .filter(|front| front.closed && document.faults.is_empty())?;
    let mut canonical = "---\n".to_owned();
    // A comment that a person adds is an edit.
    for comment in document.yaml().lines().filter(|it| it.starts_with('#')) {
        canonical.extend([comment, "\n"]);
    }
    for field in &document.fields {
        let value = match field.switch().filter(|_| field.is_boolean()) {
            Some(is_on) => Value::Bool(is_on),
            None => serde_json::to_value(&field.value).ok()?,
        };
        canonical += &format!("{}: {}\n", field.key, json::yaml_scalar(&value));
    }
    let body = document.text[front.end..].trim_start_matches('\n');
    Some(match body.strip_suffix(LAST_LINE) {
        Some(above) if above.is_empty() || above.ends_with("\n\n") => format!(
            "{canonical}---\n{}\n\n\n{LAST_LINE}",
            above.trim_end_matches('\n')
        ),
        _ => format!(
            "{canonical}---\n{}\n",
            body.strip_suffix('\n').unwrap_or(body)
        ),
    })
}
