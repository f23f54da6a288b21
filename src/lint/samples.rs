//! Samples: test data, archives, superseded releases, starters, templates and translated docs. Nothing
//! loads them as they are, so nobody would fix a finding there.

use std::path::Path;

use super::scope::LintScope;
use crate::catalog::FoundFile;
use crate::document::{Document, Key, is_skill_file};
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

/// A skill in one of these, or with one for its own folder, is meant to be copied and finished.
const STARTER_FOLDERS: [&str; 6] = [
    "starter",
    "starters",
    "starter-skill",
    "template",
    "template-skill",
    "skill-template",
];
const TRANSLATION_FOLDERS: [&str; 4] = ["docs", "i18n", "locales", "translations"];
/// The language codes that count without a region. Others, such as `ai`, `go` and `ui`, are more
/// often topics.
const LANGUAGES: &str = "ar de es fr hi it ja ko nl pl pt ru th tr uk vi zh";

fn is_sample_folder(folder: &Path) -> bool {
    let name = name_of(folder);
    let name = name.trim_matches(['_', '.']);
    if is_among(name, &SAMPLE_FOLDERS) || is_starter(folder) {
        return true;
    }
    TRANSLATION_FOLDERS.contains(&&*name_of(folder_of(folder))) && is_locale(name)
}

fn is_starter(folder: &Path) -> bool {
    is_among(name_of(folder).trim_matches(['_', '.']), &STARTER_FOLDERS)
}

/// The numbers of a folder named after a release, such as `v1.0` or `2.3.1`.
fn release_of(name: &str) -> Option<Vec<u64>> {
    let numbers = name.strip_prefix('v').unwrap_or(name).split('.');
    let release: Vec<u64> = numbers.map(|it| it.parse().ok()).collect::<Option<_>>()?;
    (release.len() > 1 || name.starts_with('v')).then_some(release)
}

/// Whether the name or the description is a gap to fill in, such as `{{NAME}}`.
pub fn has_gaps(document: &Document) -> bool {
    let fields = [Key::Name, Key::Description]
        .into_iter()
        .filter_map(|key| document.field(key));
    fields.into_iter().any(|field| {
        let written = document.text[field.value_span.clone()].trim_matches(['"', '\'', ' ']);
        written.starts_with("{{") || (field.known == Some(Key::Name) && written.contains("{{"))
    })
}

/// Whether `name` is a locale, such as `ja` or `pt-BR`.
fn is_locale(name: &str) -> bool {
    match name.split_once(['-', '_']) {
        Some((language, region)) => language.len() == 2 && region.starts_with(char::is_uppercase),
        None => LANGUAGES.split(' ').any(|it| it == name),
    }
}

impl LintScope {
    /// Whether `file` is a template, or a sample that nothing outside the samples loads.
    pub fn is_sample(&self, file: &FoundFile, is_template: bool) -> bool {
        if is_template {
            return !self.keeps_samples;
        }
        // A skill may well be called `tests`, so its own folder counts only if it is a starter.
        let has_own_name = is_skill_file(&name_of(file.path())) && !is_starter(file.folder());
        let own = if has_own_name {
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
        let is_shipped = plugin.is_some_and(|plugin| {
            is_outside(plugin.listed_in.as_deref().unwrap_or(&plugin.folder))
        });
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

    fn is_superseded(&self, folder: &Path) -> bool {
        let Some(release) = release_of(&name_of(folder)) else {
            return false;
        };
        let siblings = self.names_in(folder_of(folder));
        siblings
            .iter()
            .filter_map(|name| release_of(name.to_str()?))
            .any(|other| other > release)
    }

    /// The outermost folder of samples above `path`, and below the PATH that it was found under.
    fn sample_folder_above<'p>(&self, path: &'p Path) -> Option<&'p Path> {
        if self.keeps_samples {
            return None;
        }
        let folders = path.ancestors().skip(1);
        let samples = Vec::from_iter(
            folders.filter(|folder| is_sample_folder(folder) || self.is_superseded(folder)),
        );
        let root = &self.workspace.root;
        if samples.is_empty() {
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
