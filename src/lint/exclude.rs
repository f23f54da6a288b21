//! `--exclude`, which sees a path only from the project down.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use globset::{Glob, GlobBuilder, GlobSet};

use crate::error::{Error, Result};
use crate::util::path_text;

/// A list of globs, compiled.
pub struct Excludes {
    /// As in `.gitignore`, a glob with no slash in it matches at any depth.
    at_any_depth: GlobSet,
    anchored: GlobSet,
    /// The anchored globs that are a plain path, or one with `/**` after it. There may be thousands.
    plain: HashSet<PathBuf>,
    folders: HashSet<PathBuf>,
    absolute: GlobSet,
    /// Where else anchored globs start, besides the project root.
    also_from: Option<PathBuf>,
}

impl Excludes {
    pub fn new(globs: &[String], also_from: Option<&Path>) -> Result<Self> {
        let mut at_any_depth = Vec::new();
        let mut anchored = Vec::new();
        let mut absolute = Vec::new();
        let (mut plain, mut folders) = (HashSet::new(), HashSet::new());
        let is_plain = |glob: &str| !glob.contains(['*', '?', '[', '{', '\\']);
        for written in globs {
            let written = path_text(Path::new(written));
            let glob = written.trim_end_matches('/');
            if !glob.contains('/') {
                at_any_depth.push(compile(&format!("**/{glob}"))?);
            } else if glob.starts_with("**/") {
                at_any_depth.push(compile(glob)?);
            } else {
                let undotted = glob.strip_prefix("./").unwrap_or(glob);
                let from_top = undotted.trim_start_matches('/');
                match from_top.strip_suffix("/**") {
                    Some(folder) if is_plain(folder) => _ = folders.insert(folder.into()),
                    None if is_plain(from_top) => _ = plain.insert(from_top.into()),
                    _ => anchored.push(compile(from_top)?),
                }
            }
            if Path::new(glob).is_absolute() {
                absolute.push(compile(glob)?);
            }
        }
        Ok(Self {
            at_any_depth: GlobSet::new(at_any_depth).map_err(invalid)?,
            anchored: GlobSet::new(anchored).map_err(invalid)?,
            absolute: GlobSet::new(absolute).map_err(invalid)?,
            plain,
            folders,
            also_from: also_from.map(Path::to_owned),
        })
    }

    fn is_anchored_match(&self, path: &Path) -> bool {
        let is_in_folder = || path.ancestors().skip(1).any(|it| self.folders.contains(it));
        self.plain.contains(path) || is_in_folder() || self.anchored.is_match(path)
    }

    /// Whether a glob matches `path`. `top` is the project root, or for a path outside it that
    /// path's repository.
    pub fn matches(&self, path: &Path, top: &Path) -> bool {
        if let Ok(below) = path.strip_prefix(top)
            && (self.at_any_depth.is_match(below) || self.is_anchored_match(below))
        {
            return true;
        }
        if let Some(folder) = &self.also_from
            && let Ok(below) = path.strip_prefix(folder)
            && self.is_anchored_match(below)
        {
            return true;
        }
        self.absolute.is_match(path)
    }
}

fn compile(glob: &str) -> Result<Glob> {
    GlobBuilder::new(glob)
        .literal_separator(true)
        .backslash_escape(true)
        .build()
        .map_err(invalid)
}

fn invalid(error: globset::Error) -> Error {
    Error::usage(error.to_string(), "escape a literal `[` or `{` with `\\`")
}
