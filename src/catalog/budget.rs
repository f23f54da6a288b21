//! How a listing of skills stands against its harness's budget.

use crate::catalog::{Entry, Scope};
use crate::harness::{Budget, BudgetContext, Cut, Harness, Listed, ListedSource, ListingSize};

/// How much of one harness's budget a listing takes.
pub struct BudgetUse {
    pub harness: &'static Harness,
    /// The size of the listing, or `None` if the harness has no known budget.
    pub size: Option<ListingSize>,
    /// The name of each skill that is cut, and how, in the order in which the harness fills its listing.
    pub cut: Vec<(String, Cut)>,
    /// For each listed file, how it is cut and how many characters it then takes.
    by_file: foldhash::HashMap<usize, (Option<Cut>, usize)>,
}

impl BudgetUse {
    /// Fills the listing of `harness` with `entries`. Gated ones take no room.
    pub fn new(harness: &'static Harness, entries: &[&Entry], context: &BudgetContext) -> Self {
        let mut budget = Self {
            harness,
            size: None,
            cut: Vec::new(),
            by_file: Default::default(),
        };
        let Budget::Limited(fill) = harness.budget else {
            return budget;
        };
        let ungated = entries.iter().filter(|it| !it.is_gated());
        let mut listing: Vec<Listed> = ungated.map(|it| listed(it)).collect();
        budget.size = Some(fill(context, &mut listing));
        for skill in listing {
            if let Some(cut) = skill.cut {
                budget.cut.push((skill.name.to_owned(), cut));
            }
            budget
                .by_file
                .insert(skill.id, (skill.cut, skill.characters()));
        }
        budget
    }

    pub fn cut_of(&self, entry: &Entry) -> Option<Cut> {
        self.by_file.get(&entry.facts.id)?.0
    }

    /// How many characters the harness sends for `entry`, if it has a known budget.
    pub fn characters_of(&self, entry: &Entry) -> Option<usize> {
        Some(self.by_file.get(&entry.facts.id)?.1)
    }

    /// Each way in which some skills are cut, the worst first, with their names.
    pub fn cuts(&self) -> impl Iterator<Item = (Cut, Vec<&str>)> {
        let names = |how| {
            self.cut
                .iter()
                .filter(|it| it.1 == how)
                .map(|it| &*it.0)
                .collect::<Vec<_>>()
        };
        [Cut::LeftOut, Cut::NameOnly, Cut::Shortened]
            .map(|how| (how, names(how)))
            .into_iter()
            .filter(|(_, names)| !names.is_empty())
    }
}

fn listed(entry: &Entry) -> Listed<'_> {
    let source = match entry.scope {
        _ if entry.file.plugin().is_some() => ListedSource::Plugin,
        Scope::Project => ListedSource::Project,
        Scope::User | Scope::Builtin => ListedSource::Home,
    };
    Listed {
        id: entry.facts.id,
        name: &entry.name,
        description: entry.description().unwrap_or_default(),
        kind: entry.kind,
        path: entry.path(),
        dir: &entry.file.dir.folder,
        dir_order: entry.rank.order,
        source,
        cut: None,
        name_size: 0,
        description_size: 0,
    }
}
