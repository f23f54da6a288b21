//! An entry's own files. Nothing else in or near its folder is given to a model on its word.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs::FileType;
use std::ops::Bound;
use std::path::{Path, PathBuf};

use crate::catalog::{Candidate, MAX_DEPTH, is_skill_file};
use crate::document::Document;
use crate::git::{IgnoreRules, Ignores};
use crate::patterns::Patterns;
use crate::util::{
    children_of, folder_of, join_exactly, read_bytes, relative, resolve, without_dot,
};

const NEVER_OWN: [&str; 2] = ["node_modules", "__pycache__"];
/// Links to folders multiply the files, so they add no more once there are this many.
const MAX_THROUGH_LINKS: usize = 100_000;

/// From the path below the entry's folder, written with `/`, to where that is on disk.
type Files = BTreeMap<String, PathBuf>;

#[derive(Default)]
pub struct OwnFiles {
    /// With their links resolved.
    files: Files,
}

impl OwnFiles {
    pub fn of(entry: &Candidate, ignores: &Ignores) -> Self {
        if entry.is_inline() || entry.is_alone {
            return Self::default();
        }
        let folder = entry.real_folder();
        let own_name = entry.path().file_name().unwrap_or_default();
        let mut listing = Listing::read(&folder, String::new());
        if listing.children.len() <= 1 {
            return Self::default();
        }
        let outer = ignores.inside(folder_of(&folder));
        let mut rules = ignores.enter(&outer, &folder, |name| listing.has(name));
        rules.spare(&folder.join(own_name));
        let rules = Some(rules);
        listing.children.retain(|(name, _)| name != own_name);
        let mut walk = Walk::default();
        walk.add(listing, rules.as_ref(), 0);

        let mut linked = Files::new();
        for (name, link) in &walk.links {
            let target = resolve(link);
            if target.starts_with(&folder) {
                walk.add_behind_link(name, &relative(&folder, &target), &mut linked);
            }
        }
        walk.files.append(&mut linked);
        Self { files: walk.files }
    }

    /// In order.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    /// Each of the `paths`, and where it really is.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Path)> {
        let files = self.files.iter();
        files.map(|(path, real)| (path.as_str(), real.as_path()))
    }

    pub fn get(&self, path: &str) -> Option<&Path> {
        self.files.get(without_dot(path)).map(PathBuf::as_path)
    }
}

struct Listing<'a> {
    folder: &'a Path,
    /// The way to it from the entry's folder: empty, or ending in `/`.
    prefix: String,
    children: Vec<(OsString, FileType)>,
}

impl<'a> Listing<'a> {
    fn read(folder: &'a Path, prefix: String) -> Self {
        let children =
            children_of(folder).filter_map(|it| Some((it.file_name(), it.file_type().ok()?)));
        Self {
            folder,
            prefix,
            children: children.collect(),
        }
    }

    fn has(&self, name: &str) -> bool {
        self.children.iter().any(|(child, _)| child == name)
    }
}

/// Follows no link, so all that it finds is really below the folder where it starts.
#[derive(Default)]
struct Walk {
    files: Files,
    links: Files,
}

impl Walk {
    fn enter(&mut self, listing: Listing, rules: Option<&IgnoreRules>, depth: usize) {
        let mut children = listing.children.iter();
        if children.any(|(name, _)| is_withheld_skill(listing.folder, name)) {
            return;
        }
        let mut rules = rules.map(|rules| rules.below(listing.folder));
        if listing.has(".gitignore")
            && let Some(rules) = &mut rules
        {
            rules.add_file(listing.folder, ".gitignore");
        }
        self.add(listing, rules.as_ref(), depth);
    }

    fn add(&mut self, listing: Listing, rules: Option<&IgnoreRules>, depth: usize) {
        for (name, file_type) in listing.children {
            let path = join_exactly(listing.folder, &name);
            let name = name.to_string_lossy();
            if name.starts_with('.') || NEVER_OWN.contains(&&*name) {
                continue;
            }
            let below = [&*listing.prefix, &name].concat();
            if file_type.is_dir() {
                let is_ignored = rules.is_some_and(|rules| rules.ignores_folder(&path));
                if !is_ignored && depth < MAX_DEPTH {
                    self.enter(Listing::read(&path, below + "/"), rules, depth + 1);
                }
            } else if rules.is_some_and(|rules| rules.ignores_file(&path)) {
                continue;
            } else if file_type.is_symlink() {
                self.links.insert(below, path);
            } else if file_type.is_file() {
                self.files.insert(below, path);
            }
        }
    }

    /// Adds to `linked` those of the files that the link `name` leads to. It points at `target`.
    fn add_behind_link(&self, name: &str, target: &str, linked: &mut Files) {
        if let Some(file) = self.files.get(target) {
            linked.insert(name.to_owned(), file.clone());
            return;
        }
        let prefix = if target == "." {
            String::new()
        } else {
            format!("{target}/")
        };
        let from_there = (Bound::Included(&*prefix), Bound::Unbounded);
        for (path, file) in self.files.range::<str, _>(from_there) {
            let Some(below) = path.strip_prefix(&prefix) else {
                return;
            };
            if self.files.len() + linked.len() >= MAX_THROUGH_LINKS {
                return;
            }
            linked.insert(format!("{name}/{below}"), file.clone());
        }
    }
}

/// Whether the file `name` is a skill that a model may not simply load. Its parent must not be a way around that.
fn is_withheld_skill(folder: &Path, name: &OsStr) -> bool {
    if !name.to_str().is_some_and(is_skill_file) {
        return false;
    }
    let Ok(Ok(document)) = read_bytes(&folder.join(name)).map(Document::parse) else {
        return false;
    };
    document.header.manual || Patterns::parse(&document.header.paths).is_gate
}
