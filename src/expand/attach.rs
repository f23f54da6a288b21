//! The files that go with a message. A body is someone else's text, so it may not name just any.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use crate::bundle::{BundledFiles, Form, Mention, text_of};
use crate::catalog::{Entry, Scope, Workspace};
use crate::gate::Gate;
use crate::util::git::Ignores;
use crate::util::{MAX_NAMED, absolute, nfc, normalize, printable, resolve, slashed, without_dot};

const MAX_BYTES: usize = 512 << 10;
const USUAL_EXTENSIONS: &str = "c cpp cs css csv go h html java js json jsx kt lock log md pdf php png py rb rs sh sql swift toml ts tsx txt xml yaml yml";

/// A file that is appended to the message.
pub struct Attachment {
    /// The path as the body or the person wrote it.
    pub name: String,
    pub path: PathBuf,
    text: String,
}

impl Attachment {
    pub fn as_paragraph(&self) -> String {
        let longest_run = self.text.split(|c| c != '`').map(str::len).max();
        let fence = "`".repeat(longest_run.unwrap_or(0).max(2) + 1);
        let is_ended = self.text.is_empty() || self.text.ends_with('\n');
        let line_end = if is_ended { "" } else { "\n" };
        format!(
            "File: {}\n{fence}\n{}{line_end}{fence}",
            printable(&self.name),
            self.text
        )
    }
}

/// Who asked for a file. A person may name any, and a body only some.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NamedBy {
    Body,
    Person,
}

/// A file that exists.
struct Named {
    name: String,
    path: PathBuf,
    real: PathBuf,
    /// Why it may not be attached.
    bar: Option<&'static str>,
}

/// Collects the files that a body and the typed words name.
pub struct Gatherer<'a> {
    entry: &'a Entry,
    workspace: &'a Workspace,
    /// Most bodies name no file, and need no walk.
    ignores: LazyCell<Ignores, Box<dyn FnOnce() -> Ignores + 'a>>,
    own: LazyCell<BundledFiles, Box<dyn FnOnce() -> BundledFiles + 'a>>,
    named: Vec<Named>,
    /// Each `@path` that looks like a file's, and names none.
    missing: BTreeSet<String>,
}

impl<'a> Gatherer<'a> {
    pub fn new(entry: &'a Entry, gate: &'a Gate, workspace: &'a Workspace) -> Self {
        Self {
            entry,
            workspace,
            ignores: LazyCell::new(Box::new(|| workspace.git_ignores())),
            own: LazyCell::new(Box::new(|| BundledFiles::through(gate, entry, workspace))),
            named: Vec::new(),
            missing: BTreeSet::new(),
        }
    }

    /// Adds the file that `mention` names. `text` is the mention with its placeholders filled in.
    pub fn add(&mut self, mention: &Mention, text: &str, by: NamedBy) {
        for name in mention.readings(text) {
            let mut files = self.places(&name, mention.form, by);
            files.retain(|path| path.is_file());
            let mut named: Vec<Named> = files
                .into_iter()
                .map(|path| self.judge(&name, path, mention.form, by))
                .collect();
            named.sort_by_key(|file| file.bar.is_some());
            if let Some(file) = named.into_iter().next() {
                self.named.push(file);
                return;
            }
        }
        let path = mention.readings(text).pop().unwrap_or_default();
        if mention.form == Form::At && looks_like_file(&path, by) {
            self.missing.insert(path);
        }
    }

    /// Where a file called `name` is looked for, in order.
    fn places(&self, name: &str, form: Form, by: NamedBy) -> Vec<PathBuf> {
        let workspace = self.workspace;
        let folder = self.entry.folder();
        let beside = normalize(&folder.join(name));
        let is_in_other_form = !name.is_ascii() && !beside.exists();
        let own = is_in_other_form
            .then(|| {
                self.own
                    .paths()
                    .find(|own| nfc(own) == nfc(without_dot(name)))
            })
            .flatten();
        let beside = own.map_or(beside, |own| folder.join(own));
        let from_root = absolute(&workspace.root, Path::new(name));
        if form != Form::At {
            let mut places = vec![beside, from_root];
            places.retain(|path| path.starts_with(folder));
            return places;
        }
        if let Some(rest) = name
            .strip_prefix('~')
            .and_then(|it| it.strip_prefix(std::path::is_separator))
        {
            return workspace
                .environment
                .home
                .iter()
                .map(|home| home.join(rest))
                .collect();
        }
        let from_cwd = absolute(workspace.cwd(), Path::new(name));
        match by {
            NamedBy::Body => vec![beside, from_cwd, from_root],
            NamedBy::Person => vec![from_cwd, from_root, beside],
        }
    }

    fn judge(&self, name: &str, path: PathBuf, form: Form, by: NamedBy) -> Named {
        let real = resolve(&path);
        let bar = if by == NamedBy::Person || self.is_own(&path) {
            None
        } else if form == Form::At {
            self.bar_in_project(&real)
        } else {
            Some(if self.own.needs_trust {
                "without `--trust`, files behind a link that leaves the project are not read"
            } else {
                "it is not one of the entry's bundled files"
            })
        };
        Named {
            name: name.to_owned(),
            path,
            real,
            bar,
        }
    }

    fn is_own(&self, path: &Path) -> bool {
        let below = path.strip_prefix(self.entry.folder());
        below.is_ok_and(|below| self.own.get(&slashed(below)).is_some())
    }

    fn bar_in_project(&self, real: &Path) -> Option<&'static str> {
        // A home folder that is a repository does not make all of it one project.
        let own_base = self.entry.file.dir.base.as_deref().filter(|_| {
            self.workspace.is_home(&self.workspace.real_root) && self.entry.scope == Scope::Project
        });
        let Ok(below) = real.strip_prefix(own_base.unwrap_or(&self.workspace.real_root)) else {
            return Some("it is outside the project");
        };
        if below
            .iter()
            .any(|part| part.as_encoded_bytes().starts_with(b"."))
        {
            return Some("it is hidden, or in a hidden folder");
        }

        self.ignores.ignores(real).then_some("git ignores it")
    }

    /// Reads each file once, and adds a note for each that is left out.
    pub fn finish(self, notes: &mut Vec<String>) -> Vec<Attachment> {
        let open = self.named.iter().filter(|file| file.bar.is_none());
        let allowed: HashSet<&Path> = open.map(|file| &*file.real).collect();
        // The message is the entry's text already.
        let mut done = HashSet::from([self.entry.file.real()]);
        let missing = self
            .missing
            .iter()
            .filter(|path| self.named.iter().all(|it| !it.name.starts_with(*path)));
        notes.extend(
            missing
                .take(MAX_NAMED)
                .map(|path| format!("{path} is not attached: there is no such file")),
        );
        let mut attachments = Vec::new();
        let mut room = MAX_BYTES;
        for file in &self.named {
            let is_allowed_elsewhere = file.bar.is_some() && allowed.contains(&*file.real);
            if is_allowed_elsewhere || !done.insert(&file.real) {
                continue;
            }
            match read_within(file, room) {
                Ok(text) => {
                    room -= text.len();
                    attachments.push(Attachment {
                        name: file.name.clone(),
                        path: file.path.clone(),
                        text,
                    });
                }
                Err(why) => notes.push(format!("{} is not attached: {why}", file.name)),
            }
        }
        attachments
    }
}

/// Whether an `@path` is meant as a file, and not as a person such as `@sam.lee` or a package such
/// as `@types/node`.
fn looks_like_file(path: &str, by: NamedBy) -> bool {
    let extension = Path::new(path)
        .extension()
        .and_then(|it| it.to_str())
        .unwrap_or_default();
    let is_usual = by == NamedBy::Person && USUAL_EXTENSIONS.split(' ').any(|it| it == extension);
    let has_extension =
        extension.starts_with(char::is_alphabetic) && extension.chars().all(char::is_alphanumeric);
    has_extension
        && (path.contains(std::path::is_separator) || is_usual)
        && !path.contains(['$', '{', '*', '@'])
}

fn read_within(file: &Named, room: usize) -> Result<String, String> {
    if let Some(bar) = file.bar {
        return Err(format!("{bar}; to send it, type `@` and its path"));
    }
    match text_of(&file.real) {
        Ok(Some(text)) if text.len() <= room => Ok(text),
        Ok(Some(_)) => Err("it would take the attachments past 512 KiB".to_owned()),
        Ok(None) => Err("it is not text".to_owned()),
        Err(cause) => Err(cause.to_string()),
    }
}
