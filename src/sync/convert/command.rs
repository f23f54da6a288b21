//! A command as it is read, once, for every harness that it is converted for.

use std::path::Path;

use super::parts::{self, BodyPart};
use crate::catalog::{FoundFile, Scope};
use crate::document::Document;
use crate::expand::placeholder::{BodyDialect, FolderVariables, PROJECT_DIR};
use crate::harness::{DEFAULT, Syntax};
use crate::sync::base::Base;
use crate::util::{folder_of, slashed};

/// A command's source, taken apart.
pub struct SourceCommand<'a> {
    pub name: String,
    /// The command's path from the base.
    pub source: String,
    /// Its folder, as a model is to be told it on any machine.
    folder: String,
    pub document: &'a Document,
    pub parts: Vec<BodyPart<'a>>,
    /// How a `$0` was read, if it may also be a price.
    pub numbering_note: Option<String>,
    pub variables: FolderVariables<'a>,
}

impl<'a> SourceCommand<'a> {
    pub fn new(file: &FoundFile, document: &'a Document, base: &Base) -> Self {
        let source = base.below(file.path()).unwrap_or_default();
        let home = if base.scope == Scope::User { "~/" } else { "" };
        let folder = slashed(folder_of(Path::new(&source)));
        Self::in_folder(file, document, source, format!("{home}{folder}"))
    }

    pub(super) fn in_folder(
        file: &FoundFile,
        document: &'a Document,
        source: String,
        folder: String,
    ) -> Self {
        let dialect = BodyDialect::of(file, document, &document.header, DEFAULT.in_commands);
        Self {
            name: file.name_by_path(&DEFAULT),
            folder,
            source,
            document,
            parts: parts::parts_of(document, &dialect.scanner),
            numbering_note: dialect.note,
            // These only tell which variables there are.
            variables: FolderVariables {
                has_base_dir: false,
                own: Some(Path::new("")),
                project: Path::new(""),
                plugin: None,
            },
        }
    }

    /// The index of the last positional that it uses.
    pub fn last_word(&self) -> Option<usize> {
        let indices = self.parts.iter().filter_map(|part| match part {
            BodyPart::Word { index, .. } => Some(*index),
            _ => None,
        });
        indices.max()
    }

    /// Fills in the folder variables. No harness knows the source's folder, and only Claude Code
    /// knows the project's.
    pub fn fill_folders(&self, text: &str, syntax: Syntax) -> String {
        self.variables.replace(text, |mention| {
            let value = match (mention.name, syntax) {
                (PROJECT_DIR, Syntax::ClaudeCode) => &text[mention.span.clone()],
                (PROJECT_DIR, _) => ".",
                _ => &self.folder,
            };
            value.to_owned().into()
        })
    }
}
