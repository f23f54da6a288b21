//! `doctor`: which skills and commands reach each harness, what they cost there, and what to fix.
//! `usage/` answers the related question of which ones are really used.
//!
//! Start reading at [`examine`], which gathers the facts. The other files put them into words.

mod costs;
mod details;
mod elsewhere;
mod folders;
mod grid;
mod json;
mod outcome;
mod overview;
mod problems;
pub mod usage;

use std::collections::HashSet;

use serde::Serialize;

use self::elsewhere::Elsewhere;
use self::folders::SearchedFolder;
use crate::catalog::{
    BudgetUse, Catalog, Comparison, Entry, Lookup, Scope, Walk, Workspace, clean_name,
};
use crate::document::Kind;
use crate::error::Result;
use crate::harness::{BARE_SKILLS, BudgetContext, DEFAULT, Harness};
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
    elsewhere: Vec<Elsewhere>,
    budgets: Vec<BudgetUse>,
    outdated: Vec<Remark>,
    pub remarks: Vec<Remark>,
    window: Option<usize>,
    repository: Repository,
}

/// What `doctor` is asked for.
pub struct CheckupRequest<'a> {
    /// With none, every skill that loads anywhere. With one, every file that goes or would go by it.
    pub name: Option<&'a str>,
    pub harnesses: &'a [&'static Harness],
    pub all: bool,

    pub window: Option<usize>,
}

pub fn examine<'a>(
    workspace: &'a Workspace,
    request: &CheckupRequest<'a>,
) -> Result<&'a Checkup<'a>> {
    let name = request.name;
    let programs = Vec::from_iter(Harness::programs());
    let InUse {
        harnesses: in_use,
        is_known,
        warning,
    } = InUse::find(workspace, request.harnesses);
    let known_in_use = if is_known { &in_use[..] } else { &[] };
    let caveats = known_in_use
        .iter()
        .filter_map(|it| (it.caveat)(&workspace.places(it)));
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
    let checkup = Checkup {
        workspace,
        advisor: Advisor::new(workspace),
        name,
        subjects,
        harnesses: if request.all { programs } else { in_use },
        remarks,
        window: request.window,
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
    let mut subjects: Vec<Entry> = ours
        .entries
        .iter()
        .chain(aliases)
        .filter(is_wanted)
        .cloned()
        .collect();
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

impl Tokens {
    fn of(entry: &Entry) -> Self {
        Self {
            listing: listing_tokens(entry),
            body: entry
                .facts
                .body
                .as_ref()
                .map_or(0, |body| tokens(body.size)),
        }
    }
}

impl Checkup<'_> {
    pub fn to_text(&self, width: usize) -> String {
        match self.name {
            Some(_) => details::tell(self, width),
            None => overview::show(self, width),
        }
    }

    pub fn has_skipped(&self) -> bool {
        self.concerned().iter().any(Entry::is_skipped)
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
