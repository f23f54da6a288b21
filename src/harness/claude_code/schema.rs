//! The types that Claude Code demands in a manifest and a marketplace. Unknown keys are fine.

use serde_json::Value;

use crate::harness::plugin::{members, strings};

/// A key, what its value must be, and the test for that.
type Demand = (&'static str, &'static str, fn(&Value) -> bool);

/// The keys for which one wrong value stops the whole plugin from loading. A key that only
/// describes it may have any type.
pub const COMPONENTS: [Demand; 9] = [
    (
        "agents",
        "the `./` path of each Markdown file, not of a folder",
        |it| are_paths(it, &[".md"]),
    ),
    (
        "hooks",
        "an object, or the `./` path of a JSON file",
        |it| are_paths(it, &[".json"]),
    ),
    (
        "mcpServers",
        "an object, or the `./` path of a JSON file",
        |it| {
            are_paths(it, &[".json", ".mcpb", ".dxt"])
                || strings(it).any(|it| it.starts_with("https://"))
        },
    ),
    (
        "lspServers",
        "an object, or the `./` path of a JSON file",
        |it| are_paths(it, &[".json"]),
    ),
    ("outputStyles", "a path that starts with `./`", |it| {
        are_paths(it, &[""])
    }),
    ("workflows", "a path that starts with `./`", |it| {
        are_paths(it, &[""])
    }),
    ("dependencies", "a list", Value::is_array),
    ("defaultEnabled", "true or false", Value::is_boolean),
    (
        "userConfig",
        "a map of options, each with a `type`, a `title` and a `description`",
        are_options,
    ),
];

/// The keys for which one wrong value stops the plugin from being installed.
pub const ENTRY: [Demand; 9] = [
    ("name", "a name with no space", |it| {
        it.as_str()
            .is_some_and(|name| !name.contains(char::is_whitespace))
    }),
    ("source", "a path with no `..`, or a remote source", |it| {
        it["source"] != "local" && !strings(it).any(|path| path.split('/').any(|part| part == ".."))
    }),
    ("author", "an object with a `name`", |it| {
        it["name"].is_string()
    }),
    ("keywords", "a list", Value::is_array),
    ("tags", "a list", Value::is_array),
    ("category", "a string", Value::is_string),
    ("homepage", "a URL", |it| {
        it.as_str().is_some_and(|url| url.contains(':'))
    }),
    ("version", "a string", Value::is_string),
    ("strict", "true or false", Value::is_boolean),
];

/// The keys for which one wrong value stops the marketplace from being added.
pub const MARKETPLACE: [Demand; 2] = [
    (
        "name",
        "made of ASCII letters, digits, `-`, `_` and `.`",
        |it| strings(it).any(is_plain_name),
    ),
    ("version", "a string", Value::is_string),
];

/// Why `object` does not meet `demands`, and the key, if it does not.
pub fn unmet(demands: &[Demand], object: &Value) -> Option<(String, &'static str)> {
    let (key, shape, _) = demands
        .iter()
        .find(|(key, _, fits)| object.get(key).is_some_and(|value| !fits(value)))?;
    Some((format!("`{key}` must be {shape}"), key))
}

fn are_paths(value: &Value, suffixes: &[&str]) -> bool {
    strings(value)
        .all(|path| path.starts_with("./") && suffixes.iter().any(|it| path.ends_with(it)))
}

fn are_options(value: &Value) -> bool {
    value.is_object()
        && members(value).all(|(_, option)| {
            ["type", "title", "description"]
                .iter()
                .all(|key| option[key].is_string())
        })
}

fn is_plain_name(name: &str) -> bool {
    !name.is_empty()
        && name
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
}
