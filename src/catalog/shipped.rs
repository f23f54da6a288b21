//! `--from`: what a repository ships, which is exactly what `validate` checks there.

use std::path::Path;
use std::sync::Arc;

use super::candidate::Candidate;
use super::classify::Class;
use super::entry::{Entry, State};
use super::plugin_sources::{listed_command, unusable};
use super::skip::SkipReason;
use super::source::{Scope, Source, Tier};
use super::survey::{Start, Survey};
use super::workspace::Workspace;
use crate::harness::{Evidence, Kind, Quirk};
use crate::plugins::{self, Part};
use crate::util::{parallel, relative};

/// The entries below `path`, with ranks from `first_rank` on. The shallower path wins a name.
pub fn entries(
    path: &Path,
    kinds: &[Kind],
    first_rank: usize,
    workspace: &Workspace,
) -> Vec<Entry> {
    let start = Start {
        path: path.to_owned(),
        kind: None,
    };
    let surveyed = Survey::new(workspace, &|_, _| false).run(&[start]);
    let mut files: Vec<Candidate> = surveyed.files.into_iter().map(|found| found.file).collect();
    for plugin in surveyed.manifests.plugins {
        for part in &plugin.parts {
            if matches!(part, Part::Inline { file, .. } if surveyed.manifest_paths.contains(file)) {
                files.extend(listed_command(part, &Source::of_plugin(&plugin, part)));
            }
        }
    }
    files.retain(|file| kinds.contains(&file.kind()));
    files.extend(
        surveyed
            .manifests
            .problems
            .iter()
            .map(|problem| unusable(problem, kinds, workspace)),
    );
    files.sort_by_cached_key(|file| (file.path().components().count(), file.path().to_owned()));

    let ranked = files.into_iter().zip(first_rank..).collect();
    parallel::filter_map(ranked, |(file, rank)| read(file, rank, workspace))
}

fn read(mut file: Candidate, rank: usize, workspace: &Workspace) -> Option<Entry> {
    if workspace.harness.evidence != Evidence::Design && !file.source.is_part_of_plugin() {
        file = file.as_if_installed();
    }
    let mut entry = Entry::read(file, workspace)?.ranked(rank);
    entry.scope = Scope::Project;
    entry.tier = Tier::Later;
    if entry.file.class == Class::LooseSkill {
        entry.state = State::Skipped(Arc::new(SkipReason::Quirk(Quirk::AtTop)));
    }
    Some(entry)
}

/// The way to the project's root, if entries seem to be shipped there in some other layout.
pub fn root_that_ships(workspace: &Workspace) -> Option<String> {
    let root = &workspace.real_root;
    let has_usual_names = root.join("SKILL.md").exists()
        || ["skills", "plugins"]
            .iter()
            .any(|name| root.join(name).is_dir());
    let has_marketplace = root.join(".claude-plugin").is_dir();
    let seems_to_ship = has_usual_names || has_marketplace || plugins::has_manifest(root);
    (seems_to_ship && !workspace.is_narrowed()).then(|| relative(workspace.cwd(), root))
}
