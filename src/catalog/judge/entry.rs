//! One skill or command, as one harness has judged it.

use std::io;
use std::path::Path;
use std::sync::Arc;

use super::facts::Facts;
use super::reason::Reason;
use super::verdict::Verdict;
use crate::catalog::find::{Content, FoundFile, Rank, Scope, clean_name};
use crate::document::patterns::Patterns;
use crate::document::{Document, Header, Key, Keys, Kind, ReadError};
use crate::error::{Error, Result};
use crate::harness::{Harness, Naming};
use crate::util::{name_of, path_text};

/// A file, and one harness's verdict on it. It is cheap to clone.
#[derive(Debug, Clone)]
pub struct Entry {
    /// The entry's name. For a skipped file, this is the name that it would have had.
    pub name: String,
    pub kind: Kind,
    pub scope: Scope,
    pub file: Arc<FoundFile>,
    pub facts: Arc<Facts>,
    pub harness: &'static Harness,
    /// The values that the harness takes from it.
    pub header: Arc<Header>,
    pub verdict: Verdict,
    pub rank: Rank,
}

impl Entry {
    pub fn path(&self) -> &Path {
        self.file.path()
    }

    /// The file's path, or `None` for a built-in command.
    pub fn path_on_disk(&self) -> Option<&Path> {
        (self.scope != Scope::Builtin).then(|| self.path())
    }

    pub fn folder(&self) -> &Path {
        self.file.folder()
    }

    /// Its name without its plugin's.
    pub fn bare_name(&self) -> &str {
        self.without_prefix(&self.name)
    }

    fn without_prefix<'n>(&self, name: &'n str) -> &'n str {
        let Some(plugin) = self.file.plugin() else {
            return name;
        };
        let rest = name.strip_prefix(&*clean_name(&plugin.name));
        rest.and_then(|rest| rest.strip_prefix(':')).unwrap_or(name)
    }

    /// Whether it is a skill in a folder called `name`, which may have its plugin's name before it.
    pub fn is_in_folder(&self, name: &str) -> bool {
        self.kind == Kind::Skill && clean_name(&name_of(self.folder())) == self.without_prefix(name)
    }

    pub fn patterns(&self) -> Patterns<'_> {
        (self.harness.gates.parse)(&self.header.paths)
    }

    /// Whether it is hidden until a file matches. Commands and manual skills never are.
    pub fn is_gated(&self) -> bool {
        self.has_paths() && self.patterns().is_gate
    }

    /// Whether its author gave it a gate, whatever the harness makes of that.
    pub fn is_gated_as_written(&self) -> bool {
        let paths = &self.facts.header.paths;
        self.kind == Kind::Skill && !paths.is_empty() && Patterns::parse(paths).is_gate
    }

    pub fn has_paths(&self) -> bool {
        self.kind == Kind::Skill && !self.header.manual && !self.header.paths.is_empty()
    }

    /// Whether the model may load it, once any gate is open.
    pub fn is_for_model(&self) -> bool {
        (self.kind == Kind::Skill || self.harness.commands.advertised) && !self.header.manual
    }

    /// The keys by which the author limits it, and that the harness does not obey.
    pub fn ignored_keys(&self) -> Keys {
        let meant = &self.facts.header;
        let mut keys = meant.restrictions();
        if !meant.manual && self.is_gated_as_written() {
            keys |= Key::Paths;
        }
        if keys.is_empty() {
            return keys;
        }
        let parsed = self.facts.parsed_by(self.harness, self.file.role());
        let mut obeyed = parsed
            .map(|it| it.obeyed & self.harness.honours)
            .unwrap_or_default();
        // A policy file or a setting can stand in for the key.
        if !self.is_for_model() {
            obeyed |= Key::DisableModelInvocation;
        }
        keys - obeyed
    }

    /// Why it is left out, if the fault is in the file or in where it is.
    pub fn skip_reason(&self) -> Option<&Reason> {
        match &self.verdict {
            Verdict::Skipped(reason) | Verdict::NotSearched(reason) => Some(reason),
            _ => None,
        }
    }

    pub fn is_loaded(&self) -> bool {
        matches!(
            self.verdict,
            Verdict::Loads | Verdict::LoadsWithoutFrontmatter(_) | Verdict::Unknown(_)
        )
    }

    pub fn is_same_file(&self, other: &Self) -> bool {
        self.facts.id == other.facts.id
    }

    pub fn is_skipped(&self) -> bool {
        self.skip_reason().is_some()
    }

    /// Whether `name` is a second name that the harness gives it.
    pub fn has_alias(&self, name: &str) -> bool {
        self.harness.naming == Naming::FolderWithAlias
            && self.header.name.as_deref() == Some(name)
            && self.file.plugin().is_none()
    }

    pub fn is_user_invocable(&self) -> bool {
        let can_be_typed =
            self.harness.naming != Naming::FolderWithAlias || !self.name.contains(' ');
        can_be_typed && !self.header.model_only
    }

    pub fn description(&self) -> Option<&str> {
        match &self.header.description {
            Some(description) => Some(description),
            None if self.kind == Kind::Command => Some(&self.name),
            None => None,
        }
    }

    /// Reads the whole file again, for whoever prints or converts its body.
    pub fn open(&self) -> Result<Document> {
        self.read_whole().map_err(|cause| {
            let problem = format!("cannot read {}: {cause}", path_text(self.path()));
            Error::usage(problem, "`skills validate` on that file says what is wrong")
        })
    }

    fn read_whole(&self) -> std::result::Result<Document, ReadError> {
        let mut document = match &self.file.content {
            Content::Inline(text) => Document::parse(&**text)?,
            Content::File { .. } => Document::read_whole(self.file.real(), self.file.format())?,
            Content::Unusable(error) => return Err(io::Error::other(error.to_string()).into()),
        };
        document.check_encoding()?;
        (self.harness.parser.frame_body)(&mut document);
        Ok(document)
    }
}
