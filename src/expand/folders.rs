//! The folder variables. Unlike arguments, they expand in code too.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::path::Path;

use super::substitute::check_size;
use crate::catalog::{Entry, Workspace};
use crate::error::Result;
use crate::harness::Kind;

pub const SKILL_DIR: &str = "CLAUDE_SKILL_DIR";
const PROJECT_DIR: &str = "CLAUDE_PROJECT_DIR";
const PLUGIN_ROOT: &str = "CLAUDE_PLUGIN_ROOT";
pub const BASE_DIR: &str = "{baseDir}";

pub struct Folders<'a> {
    kind: Kind,
    /// `None` for a built-in.
    own: Option<&'a Path>,
    project: &'a Path,
    /// How many folders above `own` it is. Looked for only if the text asks.
    plugin: OnceCell<Option<usize>>,
}

impl<'a> Folders<'a> {
    pub fn new(kind: Kind, file: Option<&'a Path>, project: &'a Path) -> Self {
        Self {
            kind,
            own: file.and_then(Path::parent),
            project,
            plugin: OnceCell::new(),
        }
    }

    pub fn of(entry: &'a Entry, workspace: &'a Workspace) -> Self {
        Self::new(entry.kind, entry.file(), &workspace.root)
    }

    fn plugin(&self) -> Option<&'a Path> {
        let mut above = self.own?.ancestors();
        let height = self.plugin.get_or_init(|| {
            above
                .clone()
                .position(|folder| folder.join(".claude-plugin").exists())
        });
        above.nth((*height)?)
    }

    /// Each variable that has a value.
    pub fn variables(&self) -> impl Iterator<Item = (&'static str, &'a Path)> {
        [SKILL_DIR, PROJECT_DIR, PLUGIN_ROOT]
            .into_iter()
            .filter_map(|name| Some((name, self.value(name)?)))
    }

    fn value(&self, name: &str) -> Option<&'a Path> {
        match name {
            SKILL_DIR => self.own,
            PROJECT_DIR => Some(self.project),
            _ => self.plugin(),
        }
    }

    /// The length and value of the variable that `text` starts with.
    pub fn at_start(&self, text: &str) -> Option<(usize, &'a Path)> {
        if self.kind == Kind::Skill && text.starts_with(BASE_DIR) {
            return Some((BASE_DIR.len(), self.own?));
        }
        let inner = text.strip_prefix("${")?;
        let is_named = |name: &&str| {
            inner
                .strip_prefix(name)
                .is_some_and(|rest| rest.starts_with('}'))
        };
        let name = [SKILL_DIR, PROJECT_DIR, PLUGIN_ROOT]
            .into_iter()
            .find(is_named)?;
        Some((name.len() + "${}".len(), self.value(name)?))
    }

    /// Refuses a body of the file at `path` that its variables would blow up past the limit.
    pub fn check_size(&self, body: &str, path: &Path) -> Result<()> {
        let variables = memchr::memchr2_iter(b'$', b'{', body.as_bytes())
            .filter_map(|at| self.at_start(&body[at..]));
        check_size(
            body.len()
                + variables
                    .map(|(_, folder)| folder.as_os_str().len())
                    .sum::<usize>(),
            path,
        )
    }

    /// `text` with the variables expanded.
    pub fn fill(&self, text: &str) -> String {
        self.replace(text, Path::to_string_lossy)
    }

    /// `text` with a plain `.` for each variable that has a value.
    pub fn without_variables(&self, text: &str) -> String {
        self.replace(text, |_| ".".into())
    }

    fn replace(&self, text: &str, value: fn(&Path) -> Cow<str>) -> String {
        let (mut filled, mut copied) = (String::with_capacity(text.len()), 0);
        for at in memchr::memchr2_iter(b'$', b'{', text.as_bytes()) {
            if let Some((length, folder)) = self.at_start(&text[at..]) {
                filled.extend([&text[copied..at], &value(folder)]);
                copied = at + length;
            }
        }
        filled + &text[copied..]
    }
}
