//! The problems in plugins' manifests and marketplaces, as findings.

use std::path::Path;

use super::diagnostic::{Diagnostic, Diagnostics};
use super::rule::Rule;
use super::settings::LintSettings;
use crate::find::folder_described_by;
use crate::plugin::{JsonPlace, PluginProblem, ProblemKind};
use crate::util::{Lines, Span, read_text, resolve};

/// The text of a manifest, or nothing if it is a link that leads out of its folder.
pub fn read(path: &Path) -> String {
    let real = resolve(path);
    match folder_described_by(path) {
        Some(folder) if real.starts_with(resolve(folder)) => read_text(&real).unwrap_or_default(),
        _ => String::new(),
    }
}

/// `problems` are all in the file that holds `text`.
pub fn check(problems: &[PluginProblem], text: &str, settings: &LintSettings) -> Vec<Diagnostic> {
    let mut found = Diagnostics::new(settings);
    for problem in problems {
        let (rule, help) = match problem.kind {
            ProblemKind::Invalid => (
                Rule::InvalidManifest,
                "correct it; until then its harness loads none of the plugin",
            ),
            ProblemKind::MissingPath => (
                Rule::MissingPluginPath,
                "correct the path, or take it out; it starts at the plugin's or the marketplace's folder",
            ),
        };
        if found.wants(rule) {
            found.add(rule, span_of(&problem.place, text), &problem.cause, help);
        }
    }
    found.finish(&[])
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
