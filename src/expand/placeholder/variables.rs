//! The folder variables, such as `${CLAUDE_SKILL_DIR}`. Unlike arguments, they expand in code too.

use std::borrow::Cow;
use std::path::Path;

use crate::catalog::{FoundFile, Scope};
use crate::document::Kind;
use crate::error::{Error, Result};
use crate::util::{Span, path_text};

pub const SKILL_DIR: &str = "CLAUDE_SKILL_DIR";
pub const PROJECT_DIR: &str = "CLAUDE_PROJECT_DIR";
const PLUGIN_ROOT: &str = "CLAUDE_PLUGIN_ROOT";
pub const NAMES: [&str; 3] = [SKILL_DIR, PROJECT_DIR, PLUGIN_ROOT];
const BASE_DIR: &str = "{baseDir}";

/// A small body could otherwise multiply its variables, arguments or inline shell commands past all memory.
const MAX_MESSAGE: usize = 128 << 20;

/// The values of the folder variables, for one file.
pub struct FolderVariables<'a> {
    /// Whether `{baseDir}` counts.
    pub has_base_dir: bool,
    /// The entry's own folder, or `None` for a built-in command.
    pub own: Option<&'a Path>,
    pub project: &'a Path,
    pub plugin: Option<&'a Path>,
}

/// A variable in a text.
pub struct VariableMention<'a> {
    pub span: Span,
    pub name: &'static str,
    pub value: &'a Path,
}

impl<'a> FolderVariables<'a> {
    pub fn all(file: &'a FoundFile, project: &'a Path) -> Self {
        let mut variables = Self::for_text(file, project, "");
        if let Some(own) = variables.own {
            variables.plugin = match file.plugin() {
                Some(plugin) => Some(&plugin.folder),
                None => own
                    .ancestors()
                    .find(|folder| folder.join(".claude-plugin").exists()),
            };
        }
        variables
    }

    /// The variables that Claude Code fills. It has no `{baseDir}`, and gives a command no folder
    /// of its own.
    pub fn of_claude_code(file: &'a FoundFile, project: &'a Path) -> Self {
        Self {
            has_base_dir: false,
            own: (file.kind() == Kind::Skill).then(|| file.folder()),
            project,
            plugin: file.plugin().map(|plugin| &*plugin.folder),
        }
    }

    /// The variables that `text` may need. The plugin's is found only on demand, since that takes a
    /// system call for each folder above.
    pub fn for_text(file: &'a FoundFile, project: &'a Path, text: &str) -> Self {
        if memchr::memmem::find(text.as_bytes(), PLUGIN_ROOT.as_bytes()).is_some() {
            return Self::all(file, project);
        }
        let own = (file.dir.scope != Scope::Builtin).then(|| file.folder());
        Self {
            has_base_dir: file.kind() == Kind::Skill,
            own,
            project,
            plugin: None,
        }
    }

    /// Each variable that has a value.
    pub fn values(&self) -> impl Iterator<Item = (&'static str, &'a Path)> {
        NAMES
            .into_iter()
            .filter_map(|name| Some((name, self.value(name)?)))
    }

    fn value(&self, name: &str) -> Option<&'a Path> {
        match name {
            SKILL_DIR => self.own,
            PROJECT_DIR => Some(self.project),
            _ => self.plugin,
        }
    }

    /// The variables in `text` that have a value, in order.
    pub fn mentions(&self, text: &str) -> impl Iterator<Item = VariableMention<'a>> {
        memchr::memchr2_iter(b'$', b'{', text.as_bytes()).filter_map(|at| self.mention_at(text, at))
    }

    fn mention_at(&self, text: &str, at: usize) -> Option<VariableMention<'a>> {
        let rest = &text[at..];
        if self.has_base_dir && rest.starts_with(BASE_DIR) {
            return Some(VariableMention {
                span: at..at + BASE_DIR.len(),
                name: SKILL_DIR,
                value: self.own?,
            });
        }
        let inner = rest.strip_prefix("${")?;
        let name = NAMES.into_iter().find(|name| inner.starts_with(name))?;
        if !inner[name.len()..].starts_with('}') {
            return None;
        }
        Some(VariableMention {
            span: at..at + name.len() + "${}".len(),
            name,
            value: self.value(name)?,
        })
    }

    /// Refuses a body of the file at `path` that its variables would blow up past the limit.
    pub fn check_size(&self, body: &str, path: &Path) -> Result<()> {
        let added: usize = self
            .mentions(body)
            .map(|mention| mention.value.as_os_str().len())
            .sum();
        check_message_size(body.len() + added, path)
    }

    /// `text` with the variables expanded.
    pub fn fill(&self, text: &str) -> String {
        self.replace(text, |mention| path_text(mention.value))
    }

    /// `text` with each variable that has a value replaced by what `with` makes of it.
    pub fn replace(
        &self,
        text: &str,
        mut with: impl FnMut(&VariableMention<'a>) -> Cow<'a, str>,
    ) -> String {
        let mut filled = String::with_capacity(text.len());
        let mut copied = 0;
        for mention in self.mentions(text) {
            filled += &text[copied..mention.span.start];
            filled += &with(&mention);
            copied = mention.span.end;
        }
        filled + &text[copied..]
    }
}

/// Refuses a message of this many `bytes`, made from the file at `path`, if it is past the limit.
pub fn check_message_size(bytes: usize, path: &Path) -> Result<()> {
    if bytes <= MAX_MESSAGE {
        return Ok(());
    }
    let problem = "once it is filled in, the body is over the limit of 128 MiB";
    let help = "use fewer placeholders and inline shell commands, or pass long text with `--stdin`";
    Err(Error::bad_file(path, problem, help))
}
