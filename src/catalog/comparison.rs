//! Several harnesses' verdicts on the same files, from one walk and one reading of each.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::{Catalog, read_all};
use crate::catalog::{
    Entry, Extent, Facts, FoundFile, ReadFile, Reason, Scope, SearchDir, Walk, Workspace,
};
use crate::document::Kind;
use crate::harness::{DEFAULT, HarnessSet, Quirk};

/// Our own catalog, and those of some other harnesses.
pub struct Comparison {
    pub ours: Catalog,
    pub theirs: Vec<Catalog>,
    /// The skills that lie inside another, by the folder of each skill around them.
    inner_skills: HashMap<PathBuf, Vec<InnerSkill>>,
}

type InnerSkill = (Arc<FoundFile>, Arc<Facts>);

/// Finds a catalog's entries by their file. The values are indices into `entries`.
#[derive(Default)]
pub(super) struct FileIndex {
    by_id: foldhash::HashMap<usize, usize>,
    /// The outputs of `sync`, by the path of their source.
    by_source: HashMap<PathBuf, usize>,
    /// The loaded entries, by their names without a plugin's prefix.
    by_bare_name: foldhash::HashMap<String, Vec<usize>>,
}

impl Comparison {
    pub fn load(walk: &Walk) -> Self {
        let installed = walk.installed();
        // What a policy file says matters to every harness, since the others would ignore it.
        let with_policy = HarnessSet::ALL.filter(|harness| harness.policy_file.is_some());
        let files = read_all(
            installed.files,
            walk.harnesses.with(with_policy),
            Extent::Whole,
        );
        Self::new(walk.workspace, walk.harnesses, &installed.dirs, &files)
    }

    pub fn new(
        workspace: &Workspace,
        harnesses: HarnessSet,
        dirs: &[Arc<SearchDir>],
        files: &[ReadFile],
    ) -> Self {
        let mut inner_skills: HashMap<PathBuf, Vec<_>> = HashMap::new();
        for ReadFile { paths, facts } in files {
            for file in paths.iter().filter(|path| {
                path.kind() == Kind::Skill && path.context.in_skill.contains(&DEFAULT)
            }) {
                for outer in file.folder().ancestors().take(file.context.depth).skip(1) {
                    let inner = inner_skills.entry(outer.to_owned()).or_default();
                    inner.push((file.clone(), facts.clone()));
                }
            }
        }
        let catalog = |harness| Catalog::judged(workspace, harness, dirs, files);
        Self {
            ours: catalog(&DEFAULT),
            theirs: harnesses
                .iter()
                .filter(|it| it.is_external)
                .map(catalog)
                .collect(),
            inner_skills,
        }
    }

    pub fn skills_inside(&self, skill: &Entry) -> &[InnerSkill] {
        if self.inner_skills.is_empty() {
            return &[];
        }
        self.inner_skills
            .get(skill.folder())
            .map_or(&[], Vec::as_slice)
    }
}

impl Catalog {
    /// This harness's entry for the same file as `facts`, loaded or not.
    pub fn entry_for(&self, facts: &Facts) -> Option<&Entry> {
        Some(&self.entries[*self.index().by_id.get(&facts.id)?])
    }

    /// What this harness has in place of `subject`: the same file, else what `sync` made of it, else
    /// another file of that name, since a project often keeps a copy for each harness.
    pub fn counterpart(&self, subject: &Entry, workspace: &Workspace) -> Result<&Entry, Reason> {
        let itself = self.entry_for(&subject.facts);
        let usable = itself.filter(|entry| !entry.is_skipped());
        let found = usable.or_else(|| self.output_of(subject)).or(itself);
        found
            .or_else(|| self.copy_of(subject))
            .ok_or_else(|| self.why_not_found(&subject.file, workspace))
    }

    /// The entry that stands for `subject` here, though it comes from another file.
    fn copy_of(&self, subject: &Entry) -> Option<&Entry> {
        fn plugin_of(entry: &Entry) -> Option<&str> {
            Some(&entry.file.plugin()?.name)
        }
        let named = |name: &str| {
            let places = self.index().by_bare_name.get(name).into_iter().flatten();
            places.map(|&place| &self.entries[place])
        };
        let is_copy = |other: &&Entry| {
            other.kind == subject.kind
                && (plugin_of(other) == plugin_of(subject)
                    || other.facts.has_same_text(&subject.facts))
        };
        let copy = named(subject.bare_name())
            .filter(is_copy)
            .min_by_key(|it| it.scope != subject.scope);
        // Codex installs a plugin's command as a skill with this name.
        copy.or_else(|| {
            let plugin = plugin_of(subject).filter(|_| subject.kind == Kind::Command)?;
            let name = format!("source-command-{}", subject.bare_name().replace(':', "-"));
            named(&name).find(|other| plugin_of(other) == Some(plugin))
        })
    }

    pub fn output_of(&self, source: &Entry) -> Option<&Entry> {
        let outputs = &self.index().by_source;
        if outputs.is_empty() {
            return None;
        }
        Some(&self.entries[*outputs.get(source.path())?])
    }

    fn why_not_found(&self, file: &FoundFile, workspace: &Workspace) -> Reason {
        let dir = &file.dir;
        if dir.read_by().contains(self.harness) {
            let by_name = if file.kind() == Kind::Skill {
                Quirk::WrongCase
            } else {
                Quirk::WrongSuffix
            };
            return Reason::Quirk(
                file.context
                    .not_searched_by(self.harness)
                    .unwrap_or(by_name),
            );
        }
        let mut its_own = self.harness.search_paths(file.kind()).in_project();
        match (dir.scope, dir.relative_dir(), &dir.plugin) {
            (Scope::Builtin, ..) => Reason::Builtin,
            (.., Some(plugin)) => Reason::OtherPlugin(plugin.clone()),
            (Scope::Project, Some(path), _)
                if its_own.any(|own| own == path)
                    && !self.harness.turns_off(path, &workspace.environment) =>
            {
                Reason::OutOfReach(path)
            }
            (Scope::Project, Some(path), _) => Reason::OtherFolder(path.into()),
            _ => Reason::OtherFolder(workspace.show(&dir.folder).into()),
        }
    }

    fn index(&self) -> &FileIndex {
        self.index.get_or_init(|| {
            let mut index = FileIndex::default();
            index.by_id.reserve(self.entries.len());
            for (place, entry) in self.entries.iter().enumerate() {
                index.by_id.insert(entry.facts.id, place);
                if entry.is_loaded() {
                    let namesakes = index.by_bare_name.entry(entry.bare_name().to_owned());
                    namesakes.or_default().push(place);
                }
                if let (true, Some(recorded), Some(base)) = (
                    entry.facts.is_output,
                    &entry.file.recorded,
                    &entry.file.dir.base,
                ) {
                    index.by_source.insert(base.join(&recorded.source), place);
                }
            }
            index
        })
    }
}
