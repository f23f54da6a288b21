//! Whether git ignores a file, for callers that ask about many. Each ignore file is compiled once.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use super::index::{Tracked, index_path};
use super::rules::IgnoreRules;
use crate::files::folder_of;
use crate::per_folder::PerFolder;

type Lazy<T> = LazyLock<T, Box<dyn FnOnce() -> T + Send>>;

/// It does not notice an ignore file that changes, so it is to last for one job only.
pub struct Ignores {
    global_excludes: Option<PathBuf>,
    /// `None` outside any repository.
    known: PerFolder<Option<Inside>>,
}

/// What holds inside one folder.
#[derive(Clone)]
struct Inside {
    rules: IgnoreRules,
    /// The folder itself is, or one above it.
    is_ignored: bool,
    index: Arc<Lazy<Index>>,
}

enum Index {
    Absent,
    Unreadable,
    Has(Tracked),
}

impl Ignores {
    pub fn new(global_excludes: Option<PathBuf>) -> Self {
        Self {
            global_excludes,
            known: PerFolder::default(),
        }
    }

    /// Whether the rules ignore the file at `path`, or a folder above it.
    pub fn ignores(&self, path: &Path) -> bool {
        let inside = self.inside(folder_of(path));
        inside.is_some_and(|inside| inside.ignores(path))
    }

    /// The rules inside the folder of `file`, which `has` certain names in it. `None` if they ignore
    /// `file` too, unless it was committed in spite of them, which is how it comes to be in a clone.
    pub fn beside(&self, file: &Path, has: impl Fn(&str) -> bool) -> Option<IgnoreRules> {
        let inside = self.enter(folder_of(file), has)?;
        let may_be_tracked = || match &**inside.index {
            Index::Absent => false,
            Index::Unreadable => true,
            Index::Has(tracked) => tracked.has(file),
        };
        (!inside.ignores(file) || may_be_tracked()).then_some(inside.rules)
    }

    fn inside(&self, folder: &Path) -> Option<Inside> {
        let has = |name: &str| folder.join(name).exists();
        self.known.get_or(folder, || self.enter(folder, has))
    }

    fn enter(&self, folder: &Path, has: impl Fn(&str) -> bool) -> Option<Inside> {
        let mut inside = if has(".git") {
            let top = folder.to_owned();
            Inside {
                rules: IgnoreRules::of_repository(folder, self.global_excludes.as_deref()),
                is_ignored: false,
                index: Arc::new(LazyLock::new(Box::new(move || Index::of(&top)))),
            }
        } else {
            let mut outer = self.inside(folder.parent()?)?;
            outer.is_ignored |= outer.rules.ignores_folder(folder);
            outer
        };
        if has(".gitignore") {
            inside.rules = inside.rules.with_gitignore(folder);
        }
        Some(inside)
    }
}

impl Inside {
    fn ignores(&self, file: &Path) -> bool {
        self.is_ignored || self.rules.ignores_file(file)
    }
}

impl Index {
    fn of(top: &Path) -> Self {
        match Tracked::in_repository(top) {
            Some(tracked) => Self::Has(tracked),
            None if index_path(top).is_file() => Self::Unreadable,
            None => Self::Absent,
        }
    }
}
