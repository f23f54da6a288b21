//! Test data, archives and translated docs. Nothing loads them, so nobody would fix a finding there.

use std::path::Path;

use super::scope::LintScope;
use crate::catalog::FoundFile;
use crate::document::is_skill_file;
use crate::util::{folder_of, is_among, name_of};

const SAMPLE_FOLDERS: [&str; 12] = [
    "fixture",
    "fixtures",
    "test",
    "tests",
    "testdata",
    "test-data",
    "test_data",
    "test-fixtures",
    "archive",
    "archived",
    "archives",
    "deprecated",
];

const TRANSLATION_FOLDERS: [&str; 4] = ["docs", "i18n", "locales", "translations"];
/// The language codes that count without a region. Others, such as `ai`, `go` and `ui`, are more
/// often topics.
const LANGUAGES: &str = "ar de es fr hi it ja ko nl pl pt ru th tr uk vi zh";

fn is_sample_folder(folder: &Path) -> bool {
    let name = name_of(folder);
    let name = name.trim_matches(['_', '.']);
    if is_among(name, &SAMPLE_FOLDERS) {
        return true;
    }
    TRANSLATION_FOLDERS.contains(&&*name_of(folder_of(folder))) && is_locale(name)
}

/// Whether `name` is a locale, such as `ja` or `pt-BR`.
fn is_locale(name: &str) -> bool {
    match name.split_once(['-', '_']) {
        Some((language, region)) => language.len() == 2 && region.starts_with(char::is_uppercase),
        None => LANGUAGES.split(' ').any(|it| it == name),
    }
}

impl LintScope {
    /// Whether `file` is such a sample, and nothing outside the samples loads it.
    pub fn is_sample(&self, file: &FoundFile) -> bool {
        let own = if is_skill_file(&name_of(file.path())) {
            file.folder()
        } else {
            file.path()
        };
        let Some(folder) = self.sample_folder_above(own) else {
            return false;
        };
        let is_outside = |path: &Path| !path.starts_with(folder);
        let is_installed =
            file.dir.relative_dir().is_some() && file.dir.base.as_deref().is_some_and(is_outside);
        let plugin = file
            .plugin()
            .filter(|_| file.dir.is_part_of_plugin() && file.unshipped.is_none());
        let is_shipped =
            plugin.is_some_and(|it| is_outside(it.listed_in.as_deref().unwrap_or(&it.folder)));
        !is_installed && !is_shipped
    }

    /// Whether the manifest at `path` is in a sample that no marketplace outside it lists.
    pub fn is_sample_manifest(&self, path: &Path) -> bool {
        let Some(folder) = self.sample_folder_above(path) else {
            return false;
        };
        let mut owners = self
            .plugins
            .iter()
            .filter(|plugin| path.starts_with(&plugin.folder) && plugin.folder.starts_with(folder));
        owners.all(|plugin| {
            plugin
                .listed_in
                .as_ref()
                .is_none_or(|file| file.starts_with(folder))
        })
    }

    /// The outermost folder of samples above `path`, and below the PATH that it was found under.
    fn sample_folder_above<'p>(&self, path: &'p Path) -> Option<&'p Path> {
        let samples = Vec::from_iter(path.ancestors().skip(1).filter(|it| is_sample_folder(it)));
        let root = &self.workspace.root;
        if samples.is_empty() || self.keeps_samples {
            return None;
        }
        // A file that a hook names outright counts as the walk from the root would count it.
        let named = self
            .starts
            .iter()
            .filter(|start| path.starts_with(start) && start.is_dir());
        let top = named.max().or(path.starts_with(root).then_some(root))?;
        samples.into_iter().rfind(|folder| !top.starts_with(folder))
    }
}
