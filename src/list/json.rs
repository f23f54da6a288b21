//! The rows as JSON. Fields are only ever added.

use std::borrow::Cow;

use serde::{Serialize, Serializer};

use super::{Row, Status};
use crate::catalog::{Scope, Workspace};
use crate::document::{Argument, Kind, Node};
use crate::util::path_text;

/// The JSON of `list` and `search`.
#[derive(Serialize)]
pub struct ListJson<'a> {
    root: Cow<'a, str>,
    #[serde(serialize_with = "one_at_a_time")]
    entries: &'a [Row<'a>],
}

impl<'a> ListJson<'a> {
    pub fn new(rows: &'a [Row], workspace: &'a Workspace) -> Self {
        Self {
            root: path_text(&workspace.root),
            entries: rows,
        }
    }
}

fn one_at_a_time<S: Serializer>(rows: &[Row], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(rows.iter().map(EntryJson::new))
}

#[derive(Serialize)]
struct EntryJson<'a> {
    name: &'a str,
    kind: Kind,
    scope: Scope,
    status: Status,
    reason: Option<&'a str>,
    path: Option<Cow<'a, str>>,
    trusted: bool,
    description: Option<&'a str>,
    when_to_use: Option<&'a str>,
    paths: &'a [String],
    argument_hint: Option<&'a str>,
    arguments: &'a [Argument],
    allowed_tools: &'a [String],
    model_invocable: bool,
    user_invocable: bool,
    model: Option<&'a str>,
    context: Option<&'a str>,
    license: Option<&'a str>,
    compatibility: Option<&'a str>,
    metadata: Option<&'a Node>,
    plugin: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
}

impl<'a> EntryJson<'a> {
    fn new(row: &'a Row) -> Self {
        let entry = row.entry;
        let header = &entry.header;
        Self {
            name: &entry.name,
            kind: entry.kind,
            scope: entry.scope,
            status: row.status,
            reason: row.reason.as_deref(),
            path: entry.path_on_disk().map(path_text),
            trusted: entry.file.is_trusted,
            description: entry.description(),
            when_to_use: header.when_to_use.as_deref(),
            paths: &header.paths,
            argument_hint: header.argument_hint.as_deref(),
            arguments: &header.arguments,
            allowed_tools: &header.allowed_tools,
            model_invocable: entry.is_for_model(),
            user_invocable: entry.is_user_invocable(),
            model: header.model.as_deref(),
            context: header.context.as_deref(),
            license: header.license.as_deref(),
            compatibility: header.compatibility.as_deref(),
            metadata: header.metadata.as_deref(),
            plugin: entry.file.plugin().map(|plugin| plugin.name.as_str()),
            score: row.score,
        }
    }
}
