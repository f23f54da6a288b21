//! An entry's bundled files. There are two lists: what travels in a zip or a copy, and what a model
//! may read. Nothing else in or near its folder leaves on the entry's word.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{io, mem};

use crate::catalog::{Class, Entry, FoundFile, MAX_DEPTH, Workspace, is_never_entered};
use crate::document::{Kind, is_skill_file};
use crate::gate::Gate;
use crate::harness::Harness;
use crate::util::git::{IgnoreRules, Ignores};
use crate::util::{
    MAX_NAMED, Remark, clip, decode, first_few, folder_of, is_among, is_temp_file, nfc, path_text,
    read_bytes, relative, resolve, without_dot,
};

/// Links to folders can multiply the files, so they add no more past this number.
const MAX_THROUGH_LINKS: usize = 100_000;
/// A hidden file with such a name is meant to be shared.
const SAMPLE_SUFFIXES: [&str; 3] = [".example", ".sample", ".template"];

/// From the path below the entry's folder, written with `/`, to where that is on disk.
type FileMap = BTreeMap<String, PathBuf>;

/// The files that come with one entry, without the entry's own file.
#[derive(Default)]
pub struct BundledFiles {
    files: FileMap,
    /// What stays behind although the skill may need it, each with the reason.
    pub left_out: Vec<(String, &'static str)>,
    /// Folders that cannot be read.
    pub errors: Vec<(PathBuf, io::Error)>,
    /// A link that came with the project leads out of it, so files are withheld without `--trust`.
    pub needs_trust: bool,
}

impl BundledFiles {
    /// What goes into a zip or a copy.
    pub fn travelling(entry: &FoundFile, workspace: &Workspace, ignores: &Ignores) -> Self {
        Self::find(entry, workspace, ignores, Purpose::Travel)
    }

    /// What a model may read. That is no file of an entry that `hides` keeps from it.
    pub fn readable(
        entry: &FoundFile,
        workspace: &Workspace,
        ignores: &Ignores,
        hides: &dyn Fn(&Path, Kind) -> bool,
    ) -> Self {
        Self::find(entry, workspace, ignores, Purpose::Model(hides))
    }

    /// What a model may read through `gate`.
    pub fn through(gate: &Gate, entry: &Entry, workspace: &Workspace) -> Self {
        Self::readable(
            &entry.file,
            workspace,
            &workspace.git_ignores(),
            &|path, kind| gate.hides(path, kind),
        )
    }

    fn find(entry: &FoundFile, workspace: &Workspace, ignores: &Ignores, purpose: Purpose) -> Self {
        if entry.is_inline() || entry.is_alone {
            return Self::default();
        }
        let folder = entry.real_folder();
        let mut walk = BundleWalk {
            entry,
            workspace,
            ignores,
            purpose,
            folder: &folder,
            links: FileMap::new(),
            found: Self::default(),
        };
        walk.enter(&folder, "", None);
        walk.follow_links();
        let has_left = !entry.is_trusted && !folder.starts_with(&workspace.real_root);
        if has_left && workspace.is_behind_cloned_link(entry.folder(), ignores) {
            return Self {
                needs_trust: !walk.found.files.is_empty(),
                ..Self::default()
            };
        }
        walk.found
    }

    /// The paths below the entry's folder, in order.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    /// Each of the `paths`, and where it really is.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Path)> {
        self.files
            .iter()
            .map(|(path, real)| (path.as_str(), real.as_path()))
    }

    pub fn get(&self, path: &str) -> Option<&Path> {
        let path = path_text(Path::new(path));
        let path = without_dot(&path);
        let exact = self.files.get(path).map(PathBuf::as_path);
        if exact.is_some() || path.is_ascii() {
            return exact;
        }
        let (_, real) = self.iter().find(|(own, _)| nfc(own) == nfc(path))?;
        Some(real)
    }
}

#[derive(Clone, Copy)]
enum Purpose<'a> {
    Travel,
    Model(&'a dyn Fn(&Path, Kind) -> bool),
}

/// Walks an entry's folder. It follows no link until every real file has been found.
struct BundleWalk<'a> {
    entry: &'a FoundFile,
    workspace: &'a Workspace,
    ignores: &'a Ignores,
    purpose: Purpose<'a>,
    folder: &'a Path,
    links: FileMap,
    found: BundledFiles,
}

impl BundleWalk<'_> {
    /// Adds the files in `folder`, whose path below the entry is `prefix`: empty, or ending in `/`.
    /// `outer` has the parent's ignore rules, if the walk came from there.
    fn enter(&mut self, folder: &Path, prefix: &str, outer: Option<&IgnoreRules>) {
        let mut children = match self.workspace.listings.of(folder) {
            Ok(children) => children.to_vec(),
            Err(error) => return self.found.errors.push((folder.to_owned(), error)),
        };
        if prefix.is_empty() {
            children.retain(|(name, _)| Some(&**name) != self.entry.path().file_name());
        }
        let has = |wanted: &str| children.iter().any(|(name, _)| name == wanted);
        let is_hidden_skill = |(name, _): &(OsString, _)| {
            is_skill_file(&name.to_string_lossy()) && self.hides(&folder.join(name), Kind::Skill)
        };
        if children.is_empty()
            || (!prefix.is_empty() && (has("pyvenv.cfg") || children.iter().any(is_hidden_skill)))
        {
            return;
        }
        let rules = self.rules_in(folder, outer, &has);
        for (name, file_type) in &children {
            let path = folder.join(name);
            let shown_name = name.to_string_lossy();
            let below = [prefix, &shown_name].concat();
            if is_litter(&shown_name)
                || (matches!(self.purpose, Purpose::Model(_)) && is_hidden(&below))
            {
                continue;
            }
            if name.to_str().is_none() {
                self.found.left_out.push((below, "its name is not UTF-8"));
            } else if file_type.is_dir() {
                self.add_folder(&path, below, &rules);
            } else if file_type.is_file() || file_type.is_symlink() {
                self.add_file(path, below, file_type.is_symlink(), &rules);
            }
        }
    }

    fn rules_in(
        &self,
        folder: &Path,
        outer: Option<&IgnoreRules>,
        has: &dyn Fn(&str) -> bool,
    ) -> IgnoreRules {
        let mut rules = match outer {
            Some(outer) => self.ignores.enter(outer, folder, has),
            None => self
                .ignores
                .enter(&self.ignores.inside(folder_of(folder)), folder, has),
        };
        if rules.repository.is_none() && has(".gitignore") {
            rules.add_file(folder, ".gitignore");
        }
        if folder == self.folder {
            rules.spare(&folder.join(self.entry.path().file_name().unwrap_or_default()));
        }
        rules
    }

    fn add_folder(&mut self, path: &Path, below: String, rules: &IgnoreRules) {
        if rules.ignores_folder(path) && !leads_to_policy_file(&below) {
            return;
        }
        if below.split('/').count() > MAX_DEPTH {
            return self
                .found
                .left_out
                .push((below, "it is too many folders down"));
        }
        self.enter(path, &(below + "/"), Some(rules));
    }

    fn add_file(&mut self, path: PathBuf, below: String, is_link: bool, rules: &IgnoreRules) {
        // Without its policy file, a skill that only a person may invoke would be open to the model.
        let must_travel =
            || matches!(self.purpose, Purpose::Travel) && leads_to_policy_file(&below);
        if (rules.ignores_file(&path) && !must_travel()) || self.is_hidden_neighbour(&path) {
            return;
        }
        if is_private(&below, &path, rules) {
            return self
                .found
                .left_out
                .push((below, "it is hidden, and git does not track it"));
        }
        if is_link {
            self.links.insert(below, path);
        } else if let Some(target) = rules.link_as_text(&path) {
            self.links.insert(below, target);
        } else {
            self.found.files.insert(below, path);
        }
    }

    /// Whether `path` is another entry that the model may not see. Beside a command or a loose
    /// skill, any Markdown file may be one.
    fn is_hidden_neighbour(&self, path: &Path) -> bool {
        let has_neighbours =
            self.entry.kind() == Kind::Command || self.entry.class == Class::LooseSkill;
        has_neighbours
            && path.extension().is_some_and(|it| it == "md")
            && self.hides(path, self.entry.kind())
    }

    fn hides(&self, path: &Path, kind: Kind) -> bool {
        matches!(self.purpose, Purpose::Model(hides) if hides(path, kind))
    }

    fn follow_links(&mut self) {
        let unlinked = if self.links.is_empty() {
            return;
        } else {
            self.found.files.clone()
        };
        for (name, link) in mem::take(&mut self.links) {
            let target = resolve(&link);
            let before = self.found.files.len();
            if target == self.entry.real() {
                self.found.files.insert(name.clone(), target);
            } else if target.starts_with(self.folder) {
                self.add_inner_link(&name, &relative(self.folder, &target), &unlinked);
            } else if self.may_travel(&target) {
                self.add_outer_link(&name, target);
            }
            if self.found.files.len() == before {
                self.found
                    .left_out
                    .push((name, "it is a link to a file that is left out"));
            }
        }
        let nested = mem::take(&mut self.links).into_keys();
        self.found
            .left_out
            .extend(nested.map(|name| (name, "it is a link behind another link")));
    }

    /// Adds those of the `unlinked` files that the link `name` leads to. It points at `target`.
    fn add_inner_link(&mut self, name: &str, target: &str, unlinked: &FileMap) {
        let files = &mut self.found.files;
        if let Some(file) = unlinked.get(target) {
            files.insert(name.to_owned(), file.clone());
        }
        let prefix = if target == "." {
            String::new()
        } else {
            format!("{target}/")
        };
        for (path, file) in unlinked.range(prefix.clone()..) {
            let Some(below) = path
                .strip_prefix(&prefix)
                .filter(|_| files.len() < MAX_THROUGH_LINKS)
            else {
                return;
            };
            files.insert(format!("{name}/{below}"), file.clone());
        }
    }

    fn add_outer_link(&mut self, name: &str, target: PathBuf) {
        if target.is_file() {
            self.found.files.insert(name.to_owned(), target);
        } else if target.is_dir() && self.found.files.len() < MAX_THROUGH_LINKS {
            self.enter(&target, &format!("{name}/"), None);
        }
    }

    /// Whether `target`, outside the skill's folder, is a part of the project that anyone may see.
    fn may_travel(&self, target: &Path) -> bool {
        let root = &self.workspace.real_root;
        let is_in_project = target.starts_with(root)
            && self.folder.starts_with(root)
            && !self.folder.starts_with(target);
        if !matches!(self.purpose, Purpose::Travel) || !is_in_project {
            return false;
        }
        let rules = self.ignores.inside(folder_of(target));
        let way = relative(self.folder, target).replace("../", "");
        let is_ignored = if target.is_dir() {
            rules.ignores_folder(target)
        } else {
            rules.ignores_file(target)
        };
        // A home folder that is a repository is full of files that are no project's.
        let is_plain = !is_ignored
            && !is_hidden(&way)
            && !way.split('/').any(is_litter)
            && !self.workspace.is_home(root);
        (is_plain || (rules.tracks(target) && target.is_file()))
            && !target.starts_with(root.join(".git"))
    }
}

fn is_hidden(below: &str) -> bool {
    below.starts_with('.') || below.contains("/.")
}

fn is_private(below: &str, path: &Path, rules: &IgnoreRules) -> bool {
    is_hidden(below) && !SAMPLE_SUFFIXES.iter().any(|it| below.ends_with(it)) && !rules.tracks(path)
}

/// Whether `below` is a policy file, or the folder of one.
fn leads_to_policy_file(below: &str) -> bool {
    let mut policy_files = Harness::programs().filter_map(|it| it.policy_file);
    policy_files.any(|file| {
        Path::new(below).ends_with(file.path)
            || Path::new(below).ends_with(folder_of(Path::new(file.path)))
    })
}

/// What a system or a program leaves in any folder.
pub fn is_system_litter(name: &str) -> bool {
    let known = [
        ".DS_Store",
        "Thumbs.db",
        "ehthumbs.db",
        "desktop.ini",
        "Icon\r",
        "__pycache__",
        "__MACOSX",
    ];
    is_among(name, &known) || name.starts_with("._") || name.ends_with(":Zone.Identifier")
}

fn is_litter(name: &str) -> bool {
    let is_backup = ["~", ".bak", ".orig", ".swp", ".swo"]
        .iter()
        .any(|it| name.ends_with(it))
        || (name.starts_with('#') && name.ends_with('#'))
        || name.starts_with(".#");
    is_backup || is_never_entered(name) || is_system_litter(name) || is_temp_file(Path::new(name))
}

/// A bundled file, decoded as an entry is. `None` if it is not text.
pub fn text_of(path: &Path) -> io::Result<Option<String>> {
    let bytes = read_bytes(path)?;
    let decoded = decode(&bytes);
    let is_text = decoded.bad_byte.is_none() && !decoded.text.contains('\0');
    Ok(is_text.then(|| decoded.text.into_owned()))
}

impl BundledFiles {
    /// Names what stays behind of the skill `name`, if anything does.
    pub fn warning(&self, name: &str) -> Option<Remark> {
        let files = self
            .left_out
            .iter()
            .map(|(path, reason)| format!("{} ({reason})", clip(path, 100)));
        (!self.left_out.is_empty()).then(|| {
            let named = first_few(files, MAX_NAMED);
            Remark::warning(format!("left out of `{name}`: {named}"))
        })
    }
}
