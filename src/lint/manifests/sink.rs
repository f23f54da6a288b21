//! Collects what the rules say about JSON files, which name a place by a string or a line.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::catalog::folder_described_by;
use crate::harness::plugin::{JsonPlace, PluginProblem};
use crate::lint::settings::LintSettings;
use crate::lint::{Diagnostic, Diagnostics, Rule};
use crate::util::{Lines, Span, folder_of, read_text, stays_in};

/// The diagnostics in manifests, marketplaces and the other JSON files of plugins.
pub struct JsonDiagnostics<'a> {
    pub settings: &'a LintSettings,
    /// Each file's text, and what was found in it.
    pub by_file: BTreeMap<PathBuf, (String, Diagnostics<'a>)>,
}

impl JsonDiagnostics<'_> {
    pub fn add(
        &mut self,
        rule: Rule,
        problem: &PluginProblem,
        help: &'static str,
    ) -> &mut Diagnostic {
        let unread = || {
            (
                quotable_text(&problem.file),
                Diagnostics::new(self.settings),
            )
        };
        let known = self.by_file.entry(problem.file.clone());
        let (text, found) = known.or_insert_with(unread);
        // Finding the place means a search of the text, which is wasted on what is not shown.
        let span = if found.wants(rule) {
            span_of(&problem.place, text)
        } else {
            0..0
        };
        found.add(rule, span, &problem.cause, help)
    }
}

/// The text is empty behind a link that leaves the plugin, since it could be a private file's.
fn quotable_text(path: &Path) -> String {
    let plugin = folder_described_by(path).unwrap_or(folder_of(path));
    if !stays_in(plugin, path) {
        return String::new();
    }
    read_text(path).unwrap_or_default()
}

fn span_of(place: &JsonPlace, text: &str) -> Span {
    match place {
        JsonPlace::Whole => 0..0,
        JsonPlace::At { line, column } => {
            let at = text.floor_char_boundary(Lines::new(text).offset(*line, *column).unwrap_or(0));
            at..text.ceil_char_boundary(at + 1)
        }
        JsonPlace::String(string) => {
            let written = serde_json::Value::from(string.as_str()).to_string();
            text.find(&written)
                .map_or(0..0, |at| at..at + written.len())
        }
    }
}
