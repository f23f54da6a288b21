//! `doctor`: which skills and commands reach each harness, what they cost there, and what to fix.
//! `usage/` answers the related question of which ones are really used.
//!
//! Start reading at [`examine`], which gathers the facts. The other files put them into words.

mod costs;
mod details;
mod elsewhere;
mod folders;
mod json;
mod outcome;
mod problems;
mod reach;
mod screen;
pub mod usage;

use std::collections::HashSet;
use std::path::PathBuf;

use serde::Serialize;

use self::elsewhere::Elsewhere;
use self::folders::SearchedFolder;
use crate::catalog::{
    BudgetUse, Catalog, Comparison, Entry, Lookup, Scope, Walk, Workspace, clean_name,
};
use crate::document::Kind;
use crate::error::Result;
use crate::harness::{BARE_SKILLS, BudgetContext, DEFAULT, Harness, HarnessSet, HookSetup};
use crate::prompt::{listing_tokens, tokens};
use crate::sync::{Advisor, InUse, outdated_warnings};
use crate::util::git::Repository;
use crate::util::{Remark, parallel};

/// All that `doctor` found out.
pub struct Checkup<'a> {
    workspace: &'a Workspace,
    comparison: Comparison,
    advisor: Advisor<'a>,
    /// The name that was asked about, if any.
    name: Option<&'a str>,
    /// The entries that we load, and then those that only some other harness finds.
    subjects: Vec<Entry>,
    /// Those that the text speaks of. JSON speaks of all.
    harnesses: Vec<&'static Harness>,
    in_use: InUse,
    /// The harnesses in which `skills hook` is set up.
    hooked: HarnessSet,
    /// For each harness, the folders of skills that its settings add.
    added_folders: Vec<(&'static Harness, Vec<PathBuf>)>,
    elsewhere: Vec<Elsewhere>,
    budgets: Vec<BudgetUse>,
    outdated: Vec<Remark>,
    pub remarks: Vec<Remark>,
    repository: Repository,
}

/// What `doctor` is asked for.
pub struct CheckupRequest<'a> {
    /// With none, every skill that loads anywhere. With one, every file that goes or would go by it.
    pub name: Option<&'a str>,
    pub harnesses: &'a [&'static Harness],
    pub all: bool,
    /// JSON speaks of every harness, and the first screen only of those that it shows.
    pub is_for_json: bool,
    pub window: Option<usize>,
}

pub fn examine<'a>(
    workspace: &'a Workspace,
    request: &CheckupRequest<'a>,
) -> Result<&'a Checkup<'a>> {
    let name = request.name;
    let mut in_use = InUse::find(workspace, request.harnesses);
    let needs_all = request.all || request.is_for_json || name.is_some();
    let is_needed = |harness: &&Harness| needs_all || in_use.harnesses.contains(harness);
    let programs = Vec::from_iter(Harness::programs().filter(is_needed));
    let warning = in_use.warning.take();
    let known_in_use = if in_use.is_known {
        &in_use.harnesses[..]
    } else {
        &[]
    };
    let caveats = known_in_use
        .iter()
        .filter_map(|harness| (harness.caveat)(&workspace.places(harness)));
    let remarks = warning
        .into_iter()
        .chain(caveats.map(Remark::note))
        .collect();
    let comparison = Comparison::load(&Walk::for_comparison(workspace, &programs));
    let wanted = name.map(|name| clean_name(name.strip_prefix('/').unwrap_or(name)));
    let subjects = subjects(&comparison, wanted.as_deref(), known_in_use);
    let mut elsewhere = elsewhere::find(&comparison.ours, &workspace.under(&DEFAULT));
    elsewhere.retain(|skill| wanted.as_ref().is_none_or(|name| skill.name == *name));
    if let Some(name) = &wanted
        && subjects.is_empty()
        && elsewhere.is_empty()
    {
        Lookup::new(&comparison.ours, |_| true).find(name, "command or skill")?;
    }
    let has_hook =
        |harness| HookSetup::of(harness).is_some_and(|it| it.is_in(&workspace.places(harness)));
    let added_folders = programs
        .iter()
        .map(|&harness| (harness, (harness.added_folders)(&workspace.places(harness))));
    let checkup = Checkup {
        hooked: HarnessSet::from_iter(programs.iter().copied()).filter(has_hook),
        added_folders: added_folders.collect(),
        workspace,
        advisor: Advisor::new(workspace),
        name,
        subjects,
        harnesses: if request.all {
            programs
        } else {
            in_use.harnesses.clone()
        },
        in_use,
        remarks,
        elsewhere,
        budgets: parallel::map_heavy(Vec::from_iter(&comparison.theirs), |it| {
            let context = BudgetContext {
                places: Some(&workspace.places(it.harness)),
                window: request.window,
            };
            BudgetUse::new(it.harness, &it.listed(), &context)
        }),
        outdated: outdated_warnings(workspace, &comparison.ours.dirs),
        repository: Repository::open(&workspace.real_root, &workspace.environment),
        comparison,
    };
    // The run ends once it has printed, and freeing all this takes time.
    Ok(Box::leak(Box::new(checkup)))
}

fn subjects(comparison: &Comparison, name: Option<&str>, in_use: &[&Harness]) -> Vec<Entry> {
    let is_wanted = |entry: &&Entry| match name {
        Some(name) => entry.name == name || entry.bare_name() == name || entry.is_in_folder(name),
        None => entry.kind == Kind::Skill && entry.is_loaded(),
    };
    let ours = &comparison.ours;
    let aliases = ours.aliases.iter().filter(|it| it.kind == Kind::Command);
    let wanted = ours.entries.iter().chain(aliases).filter(is_wanted);
    let mut subjects: Vec<Entry> = wanted.cloned().collect();
    let mut seen = HashSet::new();
    for entry in comparison
        .theirs
        .iter()
        .flat_map(|it| &it.entries)
        .filter(is_wanted)
    {
        let counts =
            entry.file.dir.relative_dir() != Some(BARE_SKILLS) || in_use.contains(&entry.harness);
        if counts
            && !entry.facts.is_output
            && ours.entry_for(&entry.facts).is_none()
            && seen.insert(entry.facts.id)
        {
            subjects.push(entry.clone());
        }
    }
    subjects.sort_by_key(|entry| !entry.is_loaded());
    subjects
}

/// Estimates of what a skill costs.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Tokens {
    /// Spent in every conversation.
    listing: usize,
    /// Spent when it is loaded.
    body: usize,
}

impl Checkup<'_> {
    pub fn to_text(&self, width: usize) -> String {
        match self.name {
            Some(_) => details::tell(self, width),
            None => screen::show(self, width),
        }
    }

    /// Whether a file that we cannot use is skipped by a harness in use too.
    pub fn has_skipped(&self) -> bool {
        let in_use = self
            .comparison
            .theirs
            .iter()
            .filter(|it| self.in_use.harnesses.contains(&it.harness));
        let mut missed = in_use.flat_map(Catalog::skipped_and_missed);
        let skipped = self.concerned().iter().filter(|it| it.is_skipped());
        let skipped = HashSet::<usize>::from_iter(skipped.map(|it| it.facts.id));
        missed.any(|(entry, _)| skipped.contains(&entry.facts.id))
    }

    fn tokens_of(&self, entry: &Entry) -> Tokens {
        // We list no command, but some harnesses do.
        let theirs = self.shown().filter_map(|it| it.entry_for(&entry.facts));
        let listed = theirs.filter(|entry| entry.kind == Kind::Command && entry.is_loaded());
        Tokens {
            listing: listed.chain([entry]).map(listing_tokens).max().unwrap_or(0),
            body: entry
                .facts
                .body
                .as_ref()
                .map_or(0, |body| tokens(body.size)),
        }
    }

    fn added_folders(&self, harness: &Harness) -> &[PathBuf] {
        let found = self.added_folders.iter().find(|(own, _)| *own == harness);
        found.map_or(&[], |(_, folders)| folders)
    }

    /// The entries whose being left out is reported.
    fn concerned(&self) -> &[Entry] {
        if self.name.is_some() {
            &self.subjects
        } else {
            &self.comparison.ours.entries
        }
    }

    /// The catalogs of the harnesses that the text speaks of.
    fn shown(&self) -> impl Iterator<Item = &Catalog> {
        self.comparison
            .theirs
            .iter()
            .filter(|it| self.harnesses.contains(&it.harness))
    }

    fn budget_of(&self, harness: &Harness) -> Option<&BudgetUse> {
        self.budgets.iter().find(|it| it.harness == harness)
    }

    /// Whether it is in the project, and a new worktree or clone would lack it.
    fn is_untracked(&self, entry: &Entry) -> bool {
        let is_the_projects = entry.scope == Scope::Project
            && entry.file.dir.relative_dir().is_some()
            && entry.path().starts_with(&self.workspace.root);
        is_the_projects
            && self.repository.is_in_use()
            && self
                .repository
                .lacks(&self.workspace.under_real_root(entry.path()))
    }

    fn folders(&self) -> Vec<SearchedFolder> {
        let mut all = Vec::new();
        for catalog in [&self.comparison.ours]
            .into_iter()
            .chain(&self.comparison.theirs)
        {
            folders::add(&mut all, catalog);
        }
        all
    }
}
