//! What git ignores, as `git check-ignore` says it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gix_glob::pattern::Case;

use super::repository::{Absence, Repository};
use crate::util::{
    Access, Environment, PerFolder, folder_of, read_text, read_within, relative,
    resolve_as_far_as_it_exists, slashed,
};

/// The ignore rules that apply inside one folder. A walk takes them along on its way down.
#[derive(Debug, Clone, Default)]
pub struct IgnoreRules {
    /// The ignore files, outermost first.
    files: Vec<Arc<IgnoreFile>>,
    /// The folder itself is ignored, or one above it.
    is_ignored: bool,
    pub repository: Option<Arc<Repository>>,
}

#[derive(Debug, Clone)]
struct IgnoreFile {
    folder: PathBuf,
    patterns: gix_ignore::Search,
}

/// Git's ignore rules for any path. They are cached, so use one of these for one job only.
#[derive(Debug)]
pub struct Ignores {
    environment: Environment,
    known: PerFolder<IgnoreRules>,
}

impl Ignores {
    pub fn new(environment: &Environment) -> Self {
        Self {
            environment: environment.clone(),
            known: PerFolder::default(),
        }
    }

    pub fn ignores(&self, file: &Path) -> bool {
        self.inside(folder_of(file)).ignores_file(file)
    }

    /// Whether the file has a run bit in a clone. It is `None` for an untracked file on Windows.
    pub fn run_bit_in_git(&self, file: &Path) -> Option<bool> {
        self.run_bit_in_index(file)
            .or_else(|| cfg!(unix).then(|| self.is_executable(file)))
    }

    /// Whether `file` has a run bit. Windows has none, so there git's index decides.
    pub fn is_executable(&self, file: &Path) -> bool {
        if cfg!(unix) {
            return file
                .metadata()
                .is_ok_and(|it| Access::like(&it).is_executable());
        }
        self.run_bit_in_index(file) == Some(true)
    }

    fn run_bit_in_index(&self, file: &Path) -> Option<bool> {
        let mode = self.inside(folder_of(file)).repository?.mode_of(file)?;
        Some(mode == gix_index::entry::Mode::FILE_EXECUTABLE)
    }

    /// Why `file` is missing, if that is only because git has not checked it out.
    pub fn absence_of(&self, file: &Path) -> Option<Absence> {
        if file.symlink_metadata().is_ok() {
            return None;
        }
        // A folder of skills may be a link into a submodule.
        let file = resolve_as_far_as_it_exists(file);
        self.inside(folder_of(&file)).repository?.absence_of(&file)
    }

    /// Whether git tracks `file`, and checks it out with CRLF line ends whatever it has.
    pub fn converts_line_ends(&self, file: &Path) -> bool {
        let rules = self.inside(folder_of(file));
        rules.tracks(file) && rules.repository.is_some_and(|it| it.adds_carriage_returns)
    }

    pub fn inside(&self, folder: &Path) -> IgnoreRules {
        self.known.get_or(folder, || {
            let outer = folder.parent().map(|parent| self.inside(parent));
            self.enter(&outer.unwrap_or_default(), folder, |name| {
                folder.join(name).exists()
            })
        })
    }

    /// The rules inside `folder`, which `has` certain names in it, from the `outer` ones of its parent.
    pub fn enter(
        &self,
        outer: &IgnoreRules,
        folder: &Path,
        has: impl Fn(&str) -> bool,
    ) -> IgnoreRules {
        let mut rules = if has(".git") {
            IgnoreRules::from_repository(Repository::open(folder, &self.environment))
        } else {
            outer.below(folder)
        };
        if rules.repository.is_some() && has(".gitignore") {
            rules.add_file(folder, ".gitignore");
        }
        rules
    }
}

impl IgnoreRules {
    fn from_repository(repository: Repository) -> Self {
        let mut rules = Self::default();
        for file in &repository.exclude_files {
            rules.add_file(&repository.top, file);
        }
        Self {
            repository: Some(Arc::new(repository)),
            ..rules
        }
    }

    /// The same rules, inside the sub-folder `folder`.
    pub fn below(&self, folder: &Path) -> Self {
        Self {
            is_ignored: self.matches(folder, true),
            ..self.clone()
        }
    }

    /// Adds the patterns that `file` gives for `folder`, if it exists.
    pub fn add_file(&mut self, folder: &Path, file: impl AsRef<Path>) {
        let file = folder.join(file);
        let Ok(bytes) = read_within(&file, u64::MAX) else {
            return;
        };
        let mut patterns = gix_ignore::Search::default();
        let _ = patterns.add_patterns_buffer(&bytes, file, None, Default::default());
        self.files.push(Arc::new(IgnoreFile {
            folder: folder.to_owned(),
            patterns,
        }));
    }

    /// Sets aside the patterns that match `file` or a folder above it. Someone who keeps a skill out of
    /// git still wants its files, but not the secrets that other patterns name.
    pub fn spare(&mut self, file: &Path) {
        let case = self.case();
        if !self.matches(file, false) {
            return;
        }
        self.is_ignored = false;
        for ignore_file in &mut self.files {
            let IgnoreFile { folder, patterns } = Arc::make_mut(ignore_file);
            for step in file.ancestors().take_while(|step| step != folder) {
                let path = relative(folder, step);
                while let Some(found) = patterns.pattern_matching_relative_path(
                    path.as_str().into(),
                    Some(step != file),
                    case,
                ) {
                    let pattern = found.pattern.clone();
                    patterns.patterns[0]
                        .patterns
                        .retain(|line| line.pattern != pattern);
                }
            }
        }
    }

    pub fn ignores_file(&self, path: &Path) -> bool {
        self.matches(path, false) && !self.tracks(path)
    }

    /// A folder is ignored only if git tracks nothing in it.
    pub fn ignores_folder(&self, path: &Path) -> bool {
        self.matches(path, true) && !self.tracks(path)
    }

    /// Where the link at `path` points, if git checked it out as a text file.
    pub fn link_as_text(&self, path: &Path) -> Option<PathBuf> {
        let repository = self.repository.as_ref().filter(|it| !it.has_links)?;
        let is_link = repository.mode_of(path)? == gix_index::entry::Mode::SYMLINK;
        Some(folder_of(path).join(is_link.then(|| read_text(path))?.ok()?))
    }

    pub fn tracks(&self, path: &Path) -> bool {
        self.repository.as_ref().and_then(|it| it.tracks(path)) == Some(true)
    }

    fn case(&self) -> Case {
        self.repository
            .as_ref()
            .map_or(Case::Sensitive, |it| it.case)
    }

    fn matches(&self, path: &Path, is_folder: bool) -> bool {
        let is_matched_by = |file: &Arc<IgnoreFile>| {
            let path = slashed(path.strip_prefix(&file.folder).ok()?);
            let found = file.patterns.pattern_matching_relative_path(
                path.as_str().into(),
                Some(is_folder),
                self.case(),
            )?;
            Some(!found.pattern.is_negative())
        };
        self.is_ignored || self.files.iter().rev().find_map(is_matched_by) == Some(true)
    }
}
