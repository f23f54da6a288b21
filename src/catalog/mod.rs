//! What is installed: the folders, the walk through them, and who wins a name.

mod entry;
pub mod ignores;
pub mod placement;
mod search;
mod trust;
pub mod walk;
mod workspace;

pub use entry::{Entry, Skip, Standing};
pub use search::{has_sidecars, is_skill_file};
pub use trust::Trust;
pub use workspace::{Choices, Place, Scope, Workspace};

use crate::harness::{Clash, Harness, Kind};
use crate::parallel;

pub const BOTH: &[Kind] = &[Kind::Command, Kind::Skill];

pub struct Catalog {
    pub harness: &'static Harness,
    /// By scope, then name, a command before a skill. Skipped and shadowed ones are here too.
    pub entries: Vec<Entry>,
}

impl Catalog {
    pub fn discover(workspace: &Workspace, kinds: &[Kind]) -> Self {
        Self::gather(workspace, kinds, None)
    }

    /// The commands called `name`. A command's name is its path, so no other file is read.
    pub fn commands_named(workspace: &Workspace, name: &str) -> Self {
        let by_path = !workspace.harness.commands.named_by_key;
        Self::gather(workspace, &[Kind::Command], by_path.then_some(name))
    }

    /// Everything that the model could be told of.
    pub fn for_model(workspace: &Workspace) -> Self {
        Self::discover(
            workspace,
            if workspace.harness.commands.advertised {
                BOTH
            } else {
                &[Kind::Skill]
            },
        )
    }

    fn gather(workspace: &Workspace, kinds: &[Kind], only: Option<&str>) -> Self {
        let mut entries = Vec::new();
        for &kind in kinds {
            for (rank, place) in workspace.places(kind).iter().enumerate() {
                let found = search::search(workspace, place, rank, only);
                if entries.is_empty() {
                    entries = found
                } else {
                    entries.extend(found)
                }
            }
        }
        if kinds.contains(&Kind::Command) && workspace.has_builtins() {
            entries.push(Entry::builtin());
        }
        drop_repeats(&mut entries);
        parallel::sort(&mut entries, |a, b| {
            let by_precedence = || {
                (a.kind, a.rank)
                    .cmp(&(b.kind, b.rank))
                    .then_with(|| a.path().cmp(b.path()))
            };
            a.name.cmp(&b.name).then_with(by_precedence)
        });
        if workspace.harness.clash != Clash::BothStay {
            entries
                .chunk_by_mut(|a, b| (a.kind, &a.name) == (b.kind, &b.name))
                .for_each(settle);
        }
        if !entries.is_sorted_by_key(|entry| entry.scope) {
            entries.sort_by_key(|entry| entry.scope);
        }
        Self {
            harness: workspace.harness,
            entries,
        }
    }

    /// For a run that ends once it has printed: freeing a large catalog takes a tenth of the time.
    pub fn keep(self) -> &'static Self {
        Box::leak(Box::new(self))
    }

    pub fn loaded(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| entry.is_loaded())
    }

    pub fn skipped(&self) -> impl Iterator<Item = (&Entry, &Skip)> {
        self.entries
            .iter()
            .filter_map(|entry| match &entry.standing {
                Standing::Skipped(why) => Some((entry, &**why)),
                _ => None,
            })
    }

    /// The shadowed entries worth a word: a copy with the same header hides nothing.
    pub fn hidden_by_others(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| {
            matches!(
                entry.standing,
                Standing::Shadowed {
                    same_header: false,
                    ..
                }
            )
        })
    }
}

/// One file reached twice through links is one entry: under the first folder that loads it, and
/// there under its own path rather than a link's.
fn drop_repeats(entries: &mut Vec<Entry>) {
    let merit = |entry: &Entry| {
        (
            !entry.is_loaded(),
            entry.doubt.is_some(),
            entry.rank,
            entry.spot.linked,
        )
    };
    let is_better = |a: &Entry, b: &Entry| (merit(a), a.path()) < (merit(b), b.path());
    let keepers = walk::repeats(
        entries,
        |entry| (entry.kind, entry.spot.real().as_os_str()),
        is_better,
    );
    walk::keep_best(entries, &keepers);
}

/// Among rivals for one name, in order of precedence, the first that loads shadows the others.
fn settle(rivals: &mut [Entry]) {
    let mut loaded = rivals.iter_mut().filter(|entry| entry.is_loaded());
    let Some(winner) = loaded.next() else { return };
    for loser in loaded {
        let same_header = loser.header_hash == winner.header_hash;
        loser.standing = Standing::Shadowed {
            by: winner.path().into(),
            same_header,
        };
    }
}
