//! Several harnesses' verdicts on the same files, from one walk and one reading of each.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::{Catalog, read_all};
use crate::catalog::find::{FoundFile, Scope, SearchDir, Walk, Workspace};
use crate::catalog::judge::{Entry, Extent, Facts, ReadFile, Reason};
use crate::document::Kind;
use crate::harness::{DEFAULT, Harness, HarnessSet, Quirk};

/// Our own catalog, and those of some other harnesses.
pub struct Comparison {
    pub ours: Catalog,
    pub theirs: Vec<Catalog>,
    /// The skills that lie inside another, by the folder of each skill around them.
    inner_skills: HashMap<PathBuf, Vec<InnerSkill>>,
}

type InnerSkill = (Arc<FoundFile>, Arc<Facts>);

/// What a harness has of a file that we or another harness found.
pub enum Coverage<'a> {
    /// It finds this very file, perhaps through a link.
    Itself(&'a Entry),
    /// It finds what `sync` made of the file.
    Output(&'a Entry),
    /// It loads another file of that name. A project often keeps a copy for each harness.
    Copy(&'a Entry),
    NotSearched(Reason),
}

/// Places in a catalog's entries.
#[derive(Default)]
pub(super) struct FileIndex {
    by_id: foldhash::HashMap<usize, usize>,
    /// Those of `sync`'s outputs, by the path of their source.
    by_source: HashMap<PathBuf, usize>,
}

impl Comparison {
    /// A walk that finds all that a comparison with `harnesses` needs.
    pub fn walk<'a>(workspace: &'a Workspace, harnesses: &[&Harness]) -> Walk<'a> {
        let all = harnesses.iter().copied().chain([&DEFAULT]).collect();
        let mut walk = Walk::new(workspace, all, Kind::BOTH);
        walk.enters_skills = true;
        walk
    }

    pub fn load(walk: &Walk) -> Self {
        Self::load_some(walk, walk.harnesses)
    }

    /// The harnesses that are not among those `in_full` judge only the files that our own view lacks.
    pub fn load_some(walk: &Walk, in_full: HarnessSet) -> Self {
        let installed = walk.installed();
        // What a policy file says matters to every harness, since the others would ignore it.
        let readers = walk
            .harnesses
            .with(HarnessSet::ALL.filter(|it| it.policy_file.is_some()));
        let files = read_all(installed.files, readers, Extent::Whole);
        let mut comparison = Self::new(walk.workspace, in_full, &installed.dirs, &files);
        let lacking = files
            .iter()
            .filter(|file| comparison.ours.entry_for(&file.facts).is_none());
        let lacking = Vec::from_iter(lacking.cloned());
        for harness in walk
            .harnesses
            .without(in_full)
            .iter()
            .filter(|it| it.is_external)
        {
            comparison.theirs.push(Catalog::judged(
                walk.workspace,
                harness,
                &installed.dirs,
                &lacking,
            ));
        }
        comparison
    }

    pub fn new(
        workspace: &Workspace,
        harnesses: HarnessSet,
        dirs: &[Arc<SearchDir>],
        files: &[ReadFile],
    ) -> Self {
        let mut inner_skills: HashMap<PathBuf, Vec<_>> = HashMap::new();
        for ReadFile { paths, facts } in files {
            for file in paths
                .iter()
                .filter(|it| it.kind() == Kind::Skill && it.context.in_skill.contains(&DEFAULT))
            {
                for outer in file.folder().ancestors().take(file.context.depth).skip(1) {
                    inner_skills
                        .entry(outer.to_owned())
                        .or_default()
                        .push((file.clone(), facts.clone()));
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

    pub fn coverage(&self, subject: &Entry, workspace: &Workspace) -> Coverage<'_> {
        let itself = self.entry_for(&subject.facts);
        if itself.is_none_or(Entry::is_skipped)
            && let Some(output) = self.output_of(subject)
        {
            return Coverage::Output(output);
        }
        if let Some(entry) = itself {
            return Coverage::Itself(entry);
        }
        match self.loaded_as(subject.kind, subject.scope, &subject.name) {
            Some(copy) => Coverage::Copy(copy),
            None => Coverage::NotSearched(self.why_not_found(&subject.file, workspace)),
        }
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
