//! Which folders to link an entry into, so that some harnesses read it.

use crate::catalog::{Entry, Scope};
use crate::harness::{Harness, Kind};

/// The fewest folders that between them are read by all of `harnesses`, each as a step to take.
pub fn links_for(mut harnesses: Vec<&Harness>, entry: &Entry) -> Vec<String> {
    let home = if entry.scope == Scope::User { "~/" } else { "" };
    let what = match entry.kind {
        Kind::Skill => "the skill's folder",
        Kind::Command => "the command's file",
    };
    let mut steps = Vec::new();
    while let Some(folder) = most_read_folder(&harnesses, entry) {
        harnesses.retain(|harness| !folders_for(harness, entry).contains(&folder));
        steps.push(format!("link {what} into `{home}{folder}`"));
    }
    steps
}

/// Of equally good ones for `harnesses`, the one that most others read too.
fn most_read_folder(harnesses: &[&Harness], entry: &Entry) -> Option<&'static str> {
    let candidates = harnesses
        .iter()
        .flat_map(|harness| folders_for(harness, entry));
    candidates.rev().max_by_key(|folder| {
        let reads = |harness: &Harness| folders_for(harness, entry).contains(folder);
        let wanted = harnesses.iter().filter(|harness| reads(harness)).count();
        let all = Harness::programs().filter(|harness| reads(harness)).count();
        (wanted, all)
    })
}

fn folders_for(harness: &Harness, entry: &Entry) -> Vec<&'static str> {
    let folders = harness.folders(entry.kind);
    match entry.scope {
        Scope::User => folders.at_home().collect(),
        Scope::Project | Scope::Builtin => folders.in_project().collect(),
    }
}
