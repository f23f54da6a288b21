//! What one harness makes of a file that we know of.

use std::collections::HashMap;
use std::path::Path;

use serde::Serialize;

use crate::catalog::{BOTH, Catalog, Entry, Place, Scope, Skip, Standing, Workspace, placement};
use crate::harness::{Clash, Harness, Kind, OURS, Quirk};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Outcome {
    /// `None` if the harness's behaviour is not known.
    pub loads: Option<bool>,
    pub reason: Option<String>,
    pub mend: Option<String>,
    /// The harness does not read the folder that the file is in.
    #[serde(skip)]
    pub is_elsewhere: bool,
}

impl Outcome {
    fn new(loads: Option<bool>, reason: impl Into<String>, mend: Option<&str>) -> Self {
        Self {
            loads,
            reason: Some(reason.into()),
            mend: mend.map(str::to_owned),
            is_elsewhere: false,
        }
    }

    fn because(loads: Option<bool>, quirk: Quirk) -> Self {
        let (cause, mend) = quirk.explain();
        Self::new(
            loads,
            if loads.is_none() {
                format!("unknown when {cause}")
            } else {
                cause.to_owned()
            },
            Some(mend),
        )
    }
}

pub struct View<'a> {
    workspace: &'a Workspace,
    places: Vec<Place>,
    by_file: HashMap<&'a Path, &'a Entry>,
    by_name: HashMap<(Kind, &'a str), &'a Entry>,
    /// The winners that have a rival with another header, and that rival.
    contested: HashMap<&'a Path, &'a Path>,
}

impl<'a> View<'a> {
    pub fn new(workspace: &'a Workspace, catalog: &'a Catalog) -> Self {
        let contested = catalog
            .hidden_by_others()
            .filter_map(|loser| match &loser.standing {
                Standing::Shadowed { by, .. } => Some((&**by, loser.path())),
                _ => None,
            });
        Self {
            workspace,
            places: BOTH
                .iter()
                .flat_map(|&kind| workspace.places(kind))
                .collect(),
            by_file: catalog
                .entries
                .iter()
                .map(|entry| (entry.spot.real(), entry))
                .collect(),
            by_name: catalog
                .loaded()
                .map(|entry| ((entry.kind, entry.name.as_str()), entry))
                .collect(),
            contested: contested.collect(),
        }
    }

    pub fn outcome(&self, ours: &Entry) -> Outcome {
        if let Some(theirs) = self.by_file.get(ours.spot.real()) {
            return self.judge(theirs);
        }
        // A project often keeps one copy of a skill for each harness.
        match self
            .by_name
            .get(&(ours.kind, ours.name.as_str()))
            .filter(|copy| copy.scope == ours.scope)
        {
            Some(copy) => Outcome::new(
                self.judge(copy).loads,
                format!("from the copy at {}", self.show(copy.path())),
                None,
            ),
            None => self.never_reaches(ours),
        }
    }

    fn judge(&self, theirs: &Entry) -> Outcome {
        let harness = self.workspace.harness;
        let rename = Some("rename or remove one of the two");
        let toss_up = |rival| {
            Outcome::new(
                None,
                format!("unknown whether it or {} wins the name", self.show(rival)),
                rename,
            )
        };
        let is_unpredictable = harness.clash == Clash::Unpredictable;
        match (&theirs.standing, theirs.doubt) {
            (Standing::Skipped(why), _) => match **why {
                Skip::Quirk(quirk) => Outcome::because(Some(false), quirk),
                // These are our own limits and guards; the harness may have none.
                ref why if why.is_our_own() => {
                    Outcome::new(None, format!("unknown, since {why}"), None)
                }
                ref why => Outcome::new(Some(false), why.to_string(), Some(why.mend())),
            },
            (
                Standing::Shadowed {
                    by,
                    same_header: true,
                },
                _,
            ) => Outcome::new(
                Some(true),
                format!("from the copy at {}", self.show(by)),
                None,
            ),
            (Standing::Shadowed { by, .. }, _) if is_unpredictable => toss_up(by),
            (Standing::Shadowed { by, .. }, _) => Outcome::new(
                Some(false),
                format!("{} wins the name", self.show(by)),
                rename,
            ),
            (Standing::Loaded, Some(quirk)) if harness.loses_header.contains(&quirk) => {
                let (cause, mend) = quirk.explain();
                Outcome::new(
                    Some(true),
                    format!("with every field lost, since {cause}"),
                    Some(mend),
                )
            }
            (Standing::Loaded, Some(quirk)) => Outcome::because(None, quirk),
            (Standing::Loaded, None) => {
                match self
                    .contested
                    .get(theirs.path())
                    .filter(|_| is_unpredictable)
                {
                    Some(rival) => toss_up(rival),
                    None if theirs.description().is_none() => {
                        Outcome::new(Some(true), "but unlisted, with no description", None)
                    }
                    None => Outcome {
                        loads: Some(true),
                        ..Outcome::default()
                    },
                }
            }
        }
    }

    /// Why the harness's walk does not come to the file.
    fn never_reaches(&self, ours: &Entry) -> Outcome {
        let (harness, path) = (self.workspace.harness, ours.path());
        if let Some(place) = self
            .places
            .iter()
            .find(|place| place.kind == ours.kind && path.starts_with(&place.path))
        {
            let quirk = placement::off_the_path(place, path)
                .into_iter()
                .find(|quirk| harness.passes_over.contains(quirk));
            let otherwise = if ours.kind == Kind::Skill {
                Quirk::WrongCase
            } else {
                Quirk::Grouped
            };
            return Outcome::because(Some(false), quirk.unwrap_or(otherwise));
        }
        let all = || {
            [&OURS]
                .into_iter()
                .chain(Harness::programs())
                .flat_map(|row| row.folders(ours.kind).all())
        };
        let folder = path
            .ancestors()
            .find_map(|folder| all().find(|known| folder.ends_with(known)));
        let its_own = harness.folders(ours.kind);
        match folder {
            _ if ours.scope == Scope::Builtin => {
                Outcome::new(Some(false), "it is built into `skills`", None)
            }
            _ if its_own.project.is_empty() => {
                Outcome::new(Some(false), "it has no Markdown commands", None)
            }
            Some(folder)
                if ours.scope == Scope::Project
                    && its_own.in_project().any(|own| own == folder) =>
            {
                let reason = format!("it reads `{folder}` in the working folder only");
                Outcome::new(
                    Some(false),
                    reason,
                    Some(Quirk::AboveWorkingFolder.explain().1),
                )
            }
            _ => {
                let home = if ours.scope == Scope::User { "~/" } else { "" };
                let folder = folder.map_or_else(
                    || self.show(ours.folder()),
                    |folder| format!("{home}{folder}"),
                );
                let mend = links_for(vec![harness], ours).pop();
                Outcome {
                    is_elsewhere: true,
                    ..Outcome::new(
                        Some(false),
                        format!("`{folder}` is not read"),
                        mend.as_deref(),
                    )
                }
            }
        }
    }

    fn show(&self, path: &Path) -> String {
        self.workspace.show(path)
    }
}

/// The fewest folders that between them are read by all of `harnesses`, each as a step to take.
pub fn links_for(mut harnesses: Vec<&Harness>, entry: &Entry) -> Vec<String> {
    let read_by = |harness: &Harness| -> Vec<&'static str> {
        let folders = harness.folders(entry.kind);
        let at_home = folders
            .user
            .iter()
            .copied()
            .filter(|folder| folder.starts_with('.'));
        if entry.scope == Scope::User {
            at_home.collect()
        } else {
            folders.in_project().collect()
        }
    };
    let (home, what) = (
        if entry.scope == Scope::User { "~/" } else { "" },
        if entry.kind == Kind::Skill {
            "folder"
        } else {
            "file"
        },
    );
    let mut steps = Vec::new();
    loop {
        let candidates = harnesses.iter().flat_map(|harness| read_by(harness)).rev();
        let by_reach = |folder: &&str| {
            let reads = |harness: &Harness| read_by(harness).contains(folder);
            (
                harnesses.iter().filter(|h| reads(h)).count(),
                Harness::programs().filter(|h| reads(h)).count(),
            )
        };
        let Some(best) = candidates.max_by_key(by_reach) else {
            return steps;
        };
        harnesses.retain(|harness| !read_by(harness).contains(&best));
        steps.push(format!(
            "link the {}'s {what} into `{home}{best}`",
            entry.kind.as_str()
        ));
    }
}
