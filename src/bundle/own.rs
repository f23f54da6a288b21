//! An entry's own files. Nothing else in or near its folder is given to a model on its word.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use crate::catalog::{Candidate, MAX_DEPTH, is_skill_file};
use crate::document::{Document, read_bytes};
use crate::files::{children_of, name_of, relative, resolve};
use crate::gate::Patterns;
use crate::git::{IgnoreRules, Ignores};

const NEVER_OWN: [&str; 2] = ["node_modules", "__pycache__"];
/// Links to folders multiply the files, so they add no more once there are this many.
const MOST_THROUGH_LINKS: usize = 100_000;

#[derive(Default)]
pub struct OwnFiles {
    /// From the path below the entry's folder, written with `/`, to where the file really is.
    files: BTreeMap<String, PathBuf>,
}

impl OwnFiles {
    pub fn of(entry: &Candidate, ignores: &Ignores) -> Self {
        if entry.is_inline() || entry.is_alone {
            return Self::default();
        }
        let folder = entry.real_folder();
        let itself = folder.join(entry.path().file_name().unwrap_or_default());
        let children = Vec::from_iter(children_of(&folder));
        if children.len() <= 1 {
            return Self::default();
        }
        // Someone who keeps a skill out of git still wants all of it, so then there are no rules.
        let rules = ignores.beside(&itself, |name| has(&children, name));
        let mut walk = Walk::default();
        walk.add(children, rules.as_ref(), 0);
        walk.files.remove(&itself);
        walk.links.retain(|link| *link != itself);

        let mut own = Self::default();
        for file in &walk.files {
            own.files.insert(relative(&folder, file), file.clone());
        }
        walk.links.sort();
        for link in &walk.links {
            let target = resolve(link);
            if target.starts_with(&folder) {
                own.add_link(&relative(&folder, link), &target, &walk.files);
            }
        }
        own
    }

    /// Adds whichever of `files` the link leads to.
    fn add_link(&mut self, name: &str, target: &PathBuf, files: &BTreeSet<PathBuf>) {
        if files.contains(target) {
            self.files.insert(name.to_owned(), target.clone());
            return;
        }
        for file in files.range::<PathBuf, _>(target..) {
            if !file.starts_with(target) || self.files.len() >= MOST_THROUGH_LINKS {
                return;
            }
            let path = format!("{name}/{}", relative(target, file));
            self.files.insert(path, file.clone());
        }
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
        let path = path.trim_start_matches("./");
        self.files.get(path).map(PathBuf::as_path)
    }
}

/// Follows no link, so all that it finds is really below the folder where it starts.
#[derive(Default)]
struct Walk {
    files: BTreeSet<PathBuf>,
    links: Vec<PathBuf>,
}

impl Walk {
    fn enter(&mut self, folder: &Path, rules: Option<&IgnoreRules>, depth: usize) {
        let children = Vec::from_iter(children_of(folder));
        if children.iter().any(|it| is_withheld_skill(&it.path())) {
            return;
        }
        let mut rules = rules.cloned();
        if has(&children, ".gitignore") {
            rules = rules.map(|rules| rules.with_gitignore(folder));
        }
        self.add(children, rules.as_ref(), depth);
    }

    fn add(&mut self, children: Vec<fs::DirEntry>, rules: Option<&IgnoreRules>, depth: usize) {
        for child in children {
            let path = child.path();
            let name = name_of(&path);
            let Ok(file_type) = child.file_type() else {
                continue;
            };
            if name.starts_with('.') || NEVER_OWN.contains(&&*name) {
                continue;
            }
            if file_type.is_dir() {
                let is_ignored = rules.is_some_and(|rules| rules.ignores_folder(&path));
                if !is_ignored && depth < MAX_DEPTH {
                    self.enter(&path, rules, depth + 1);
                }
            } else if rules.is_some_and(|rules| rules.ignores_file(&path)) {
                continue;
            } else if file_type.is_symlink() {
                self.links.push(path);
            } else if file_type.is_file() {
                self.files.insert(path);
            }
        }
    }
}

fn has(children: &[fs::DirEntry], name: &str) -> bool {
    children.iter().any(|child| child.file_name() == name)
}

/// Whether `path` is a skill that a model may not simply load. Its parent must not be a way around that.
fn is_withheld_skill(path: &Path) -> bool {
    if !is_skill_file(&name_of(path)) {
        return false;
    }
    let Ok(Ok(document)) = read_bytes(path).map(Document::parse) else {
        return false;
    };
    document.header.manual || Patterns::parse(&document.header.paths).is_gate()
}
