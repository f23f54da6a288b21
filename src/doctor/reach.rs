//! Which harnesses each name reaches. A harness has a name if it loads any file of that name.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use super::Checkup;
use super::outcome::Outcome;
use crate::catalog::{Catalog, Content, Entry, FindError, Scope};
use crate::document::Kind;
use crate::util::parallel;

/// The files that share one name, and what each harness makes of them.
pub struct Reach<'a> {
    pub files: Vec<&'a Entry>,
    /// For each harness that is shown, its outcome for each of the files.
    pub outcomes: Vec<Vec<Outcome>>,
}

/// How many of the project's names one harness has.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub total: usize,
    pub loaded: usize,
    pub unknown: usize,
}

/// The project's names, and those in the home folder and in plugins.
pub fn of_every_name<'a>(checkup: &'a Checkup) -> Vec<Reach<'a>> {
    let ours = &checkup.comparison.ours;
    let theirs = checkup.shown().flat_map(|catalog| &catalog.entries);
    let only_theirs =
        theirs.filter(|entry| !entry.facts.is_output && ours.entry_for(&entry.facts).is_none());
    let mut seen = HashSet::new();
    let mut by_name: BTreeMap<_, Vec<&Entry>> = BTreeMap::new();
    for entry in ours.entries.iter().chain(only_theirs) {
        let is_off = entry.file.plugin().is_some_and(|it| it.disabled.is_some());
        if entry.scope != Scope::Builtin && !is_off && seen.insert(entry.facts.id) {
            let files = by_name.entry((entry.scope, &entry.name, entry.kind));
            files.or_default().push(entry);
        }
    }
    parallel::map(by_name.into_values().collect(), |files| {
        let outcomes_in = |catalog| {
            files
                .iter()
                .map(|file| checkup.outcome(file, catalog))
                .collect()
        };
        Reach {
            outcomes: checkup.shown().map(outcomes_in).collect(),
            files,
        }
    })
}

impl Reach<'_> {
    pub fn is_the_projects(&self) -> bool {
        is_the_projects(self.files[0])
    }

    /// Whether the harness in this `column` loads any of the files. `None` if that is unknown.
    pub fn loads(&self, column: usize) -> Option<bool> {
        let has = |answer| self.outcomes[column].iter().any(|it| it.loads == answer);
        if has(Some(true)) {
            return Some(true);
        }
        (!has(None)).then_some(false)
    }
}

impl Tally {
    pub fn of(names: &[Reach], kind: Kind, column: usize) -> Self {
        let mut tally = Self::default();
        for name in names
            .iter()
            .filter(|name| name.is_the_projects() && name.files[0].kind == kind)
        {
            let loads = name.loads(column);
            tally.total += 1;
            tally.loaded += usize::from(loads == Some(true));
            tally.unknown += usize::from(loads.is_none());
        }
        tally
    }
}

/// Whether `entry` is one of the project's own. A plugin that is installed for the project is not.
pub fn is_the_projects(entry: &Entry) -> bool {
    // A plugin whose manifest is faulty has one entry, which stands for all of it.
    let is_faulty_plugin = matches!(&entry.file.content, Content::Unusable(error) if matches!(**error, FindError::Plugin(_)));
    let is_of_plugin = entry.file.plugin().is_some() || is_faulty_plugin;
    entry.scope == Scope::Project && (!is_of_plugin || entry.file.is_from_tree())
}

/// Whether a person would expect `entry` in the harness of `catalog`. A plugin, or a skill in one
/// harness's home folder, was installed for that harness alone.
pub fn is_meant_for(entry: &Entry, catalog: &Catalog) -> bool {
    let Some(folder) = entry
        .file
        .dir
        .relative_dir()
        .filter(|_| entry.scope == Scope::User)
    else {
        return is_the_projects(entry) || catalog.entry_for(&entry.facts).is_some();
    };
    let mut own_dirs = catalog.harness.own_dirs.iter();
    folder.ends_with(".agents/skills") || own_dirs.any(|own| Path::new(folder).starts_with(own))
}
